"""Finding the table in a file of sign-ups, and its names: under the host's heading, or unaided."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from kiltis_domain.remark import Phrase
from kiltis_infra.files.entrant_columns import (
    EMAIL,
    NAME_HEADINGS,
    NameChoice,
    NameColumns,
    asks_for_name,
    choose_names,
    heads_other_things,
)
from kiltis_infra.files.entrant_remarks import EntrantRemark
from kiltis_infra.files.sheets import SheetError, Table, fold, read_table
from kiltis_infra.files.sheets.remarks import listed, short

_MOST_TITLE_ROWS = 3


def read_names_table(data: bytes, name_column: str | None) -> tuple[Table, NameChoice]:
    """The table's `notes` state any choice that was made. Raises `SheetError`."""
    if name_column:
        table = _named_table(data, name_column)
        choice = NameChoice(NameColumns.of(table))
    else:
        table = _found_table(data)
        choice = choose_names(table)
    _check(table, choice.columns, allow_addresses=bool(name_column))
    chosen, others = headings_at(table, choice.columns.positions), headings_at(table, choice.passed_over)
    if choice.passed_over:
        note = EntrantRemark.NAME_COLUMN_CHOSEN(headings=chosen, others=others)
    elif choice.guessed:
        note = EntrantRemark.NAME_COLUMN_GUESSED(headings=chosen)
    else:
        return table, choice
    return replace(table, notes=(*table.notes, note)), choice


def headings_at(table: Table, positions: Iterable[int]) -> Phrase:
    headings = tuple(" ".join(table.headings[at].split()) for at in positions if table.headings)
    return Phrase(headings, " and ".join(f'"{heading}"' for heading in headings))


def _named_table(data: bytes, name_column: str) -> Table:
    first, _, last = (part.strip() for part in name_column.partition("+"))
    if first and last:
        try:
            return _read_columns(data, {"first name": first, "last name": last})
        except SheetError as error:  # The plus may be part of one heading.
            if not error.column or fold(name_column) not in map(fold, error.headings):
                raise
    try:
        return _read_columns(data, {"name": name_column})
    except SheetError as error:  # A plus that is typed into a URL arrives as a space.
        wanted, headings = fold(name_column), {fold(heading): heading for heading in error.headings}
        for start, heading in headings.items():
            if wanted.startswith(start) and (other := headings.get(wanted.removeprefix(start))):
                return _read_columns(data, {"first name": heading, "last name": other})
        raise


def _read_columns(data: bytes, chosen: Mapping[str, str]) -> Table:
    return read_table(data, dict.fromkeys(chosen, ()), chosen=chosen)


def _found_table(data: bytes) -> Table:
    try:
        table = read_table(data, NAME_HEADINGS, bare_list="name", allow_rivals=True)
    except SheetError as error:
        if question := next(filter(asks_for_name, error.headings), None):
            return read_table(data, {"name": ()}, chosen={"name": question}, allow_rivals=True)
        raise
    if table.header_row is None:
        top = table.rows[0]
        if asks_for_name(top["name"]):
            return _read_columns(data, {"name": top["name"]})
        if heads_other_things(top["name"]):
            cause = EntrantRemark.LIST_OF_OTHER_THINGS(heading=short(top["name"]))
            # A column of addresses has a graver fault, which `_check` names.
            if not any(EMAIL.search(row["name"]) for row in table.rows):
                raise SheetError(cause, top.number, column="name", headings=[top["name"]])
    elif len(table.headings) == 1 and len(table.above) > _MOST_TITLE_ROWS:
        # Two lists joined, or somebody called Nimi: what is above is no title, and must not be lost.
        raise SheetError(EntrantRemark.NAMES_ABOVE_HEADER(), table.header_row)
    return table


def _check(table: Table, columns: NameColumns, *, allow_addresses: bool) -> None:
    """Raises if what was taken for the names is plainly something else."""
    names = [name for name in map(columns.name_in, table.rows) if name]
    if table.rows and not names:
        cause = EntrantRemark.NAME_COLUMN_EMPTY
    elif not allow_addresses and 2 * sum(bool(EMAIL.search(name)) for name in names) > len(names):
        cause = EntrantRemark.NAME_COLUMN_OF_ADDRESSES
    else:
        return
    headings = [heading for heading in table.headings if heading]
    if not headings:  # A bare list has no empty rows.
        raise SheetError(EntrantRemark.LIST_OF_ADDRESSES())
    raise SheetError(cause(headings=listed(headings)), table.header_row, column="name", headings=headings)
