"""A file of sign-ups, as people save it, read into entrants' names. Every other column is dropped."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from kiltis_domain.remark import FileRemark, Phrase
from kiltis_infra.files.entrant_columns import NAME_HEADINGS, name_columns
from kiltis_infra.files.entrant_remarks import EntrantRemark
from kiltis_infra.files.sheets import Row, SheetError, Table, fold, read_table

LONGEST_NAME = 100

_EMAIL = re.compile(r"[^\s@]@[\w-]+\.\w")
_FORM_UPLOAD = re.compile(
    rb"\s*--[^\r\n]*\r?\n(?:[\w-]+:[^\r\n]*\r?\n)*?content-disposition: *form-data", re.I
)
_SPREADSHEET_ERROR = re.compile(r"(?:^| )(#N/A|#[A-ZÄÖ/0]+[!?])(?: |$)")
_TOTAL = re.compile(r"(?:grand ?)?(?:total|sum|yhteensä|yht|summa)[\W\d]*", re.IGNORECASE)
_MOST_TITLE_ROWS = 3


@dataclass(frozen=True)
class NamedRow:
    """`already_entered`: somebody in the tournament has this name, as folded."""

    row: int
    name: str
    already_entered: bool = False


@dataclass(frozen=True)
class EntrantFile:
    """Nothing should be entered from a file with `faults`.

    Where the fault is that the name column is unclear, `columns` holds the headings to choose from.
    """

    entrants: tuple[NamedRow, ...] = ()
    warnings: tuple[FileRemark, ...] = ()
    faults: tuple[FileRemark, ...] = ()
    columns: tuple[str, ...] = ()


def read_entrants(data: bytes, *, name_column: str | None = None, entered: Iterable[str] = ()) -> EntrantFile:
    """Read CSV or xlsx. It takes processor time in step with the file, so a server calls it in a thread.

    `name_column` is a heading, or two joined by `+`. `entered` holds the names that the tournament has.
    """
    if _FORM_UPLOAD.match(data):
        return EntrantFile(faults=(EntrantRemark.MULTIPART_FORM(),))
    try:
        table = _named_table(data, name_column) if name_column else _found_table(data)
    except SheetError as error:
        if not error.column:
            return EntrantFile(faults=(error.fault,))
        advice = "say which heading holds the names, or give that column the heading Name"
        advised = structs.replace(error.fault, text=f"{error}; {advice}")
        return EntrantFile(faults=(advised,), columns=error.headings)
    warnings, faults, named = list(table.notes), [], []
    for row in table.rows:
        name = _name_in(row)
        if fault := _fault_of(name):
            faults.append(fault.in_row(row.number))
        elif not _EMAIL.search(name):
            named.append(NamedRow(row.number, name))
        elif name_column:
            named.append(NamedRow(row.number, name))
            warnings.append(EntrantRemark.ADDRESS_IN_NAME().in_row(row.number))
        else:
            faults.append(EntrantRemark.ADDRESS_REFUSED().in_row(row.number))
    warnings += [
        EntrantRemark.NAME_LIKE_TOTAL(name=each.name).in_row(each.row)
        for each in named
        if _TOTAL.fullmatch(each.name)
    ]
    if named and not any(row.values.get("name") or row.values.get("first name") for row in table.rows):
        warnings.append(EntrantRemark.ONLY_LAST_NAMES())
    if not table.rows:
        faults.append(EntrantRemark.NO_ENTRANTS())
    taken = {fold(name): name for name in entered}
    entrants = tuple(replace(each, already_entered=fold(each.name) in taken) for each in named)
    return EntrantFile(entrants, (*warnings, *_duplicates(entrants, taken)), tuple(faults))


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
        table = read_table(data, NAME_HEADINGS, bare_list="name")
    except SheetError as error:
        if guess := error.column and name_columns(error.headings):
            return _guessed_table(data, guess)
        raise
    if table.header_row is None:
        if guess := name_columns([table.rows[0]["name"]]):
            return _guessed_table(data, guess)
    elif len(table.headings) == 1 and len(table.above) > _MOST_TITLE_ROWS:
        # Two lists joined, or somebody called Nimi: what is above is no title, and must not be lost.
        raise SheetError(EntrantRemark.NAMES_ABOVE_HEADER(), table.header_row)
    elif table.rows and not any(map(_name_in, table.rows)):
        # An anonymous Microsoft Forms export has an empty Name column beside the form's own question.
        others = [each for at, each in enumerate(table.headings) if at not in table.columns.values()]
        if guess := name_columns(others):
            return _guessed_table(data, guess)
    return _checked(table)


def _guessed_table(data: bytes, guess: Mapping[str, str]) -> Table:
    table = _checked(_read_columns(data, guess))
    headings = tuple(" ".join(heading.split()) for heading in guess.values())
    english = " and ".join(f'"{heading}"' for heading in headings)
    note = EntrantRemark.NAME_COLUMN_GUESSED(headings=Phrase(headings, english))
    return replace(table, notes=(*table.notes, note))


def _checked(table: Table) -> Table:
    """The table, unless what was taken for its names is plainly something else."""
    names = [name for name in map(_name_in, table.rows) if name]
    if table.rows and not names:
        cause = EntrantRemark.NAME_COLUMN_EMPTY
    elif 2 * sum(bool(_EMAIL.search(name)) for name in names) > len(names):
        cause = EntrantRemark.NAME_COLUMN_OF_ADDRESSES
    else:
        return table
    headings = [heading for heading in table.headings if heading]
    if not headings:  # A bare list has no empty rows.
        raise SheetError(EntrantRemark.LIST_OF_ADDRESSES())
    shown = tuple(heading[:60] for heading in headings[:20])
    listed = Phrase(shown, ", ".join(f'"{heading}"' for heading in shown))
    raise SheetError(cause(headings=listed), table.header_row, column="name", headings=headings)


def _name_in(row: Row) -> str:
    whole, first, last = (row.values.get(part, "") for part in NAME_HEADINGS)
    # Beside a Surname column, Name is a first name, unless it holds the surname already.
    if whole and (first or not last or set(map(fold, last.split())) <= set(map(fold, whole.split()))):
        return whole
    return f"{whole or first} {last}".strip()


def _fault_of(name: str) -> FileRemark | None:
    categories = set(map(unicodedata.category, name))
    if categories <= {"Cf", "Zs"}:
        return EntrantRemark.NAME_MISSING()
    if categories & {"Cc", "Zl", "Zp"}:
        return EntrantRemark.NAME_NOT_ONE_LINE()
    if error := _SPREADSHEET_ERROR.search(name):
        return EntrantRemark.NAME_IS_ERROR(error=error[1])
    if len(name) > LONGEST_NAME:
        return EntrantRemark.NAME_TOO_LONG(length=len(name), most=LONGEST_NAME)
    return None


def _duplicates(entrants: Sequence[NamedRow], taken: Mapping[str, str]) -> Iterator[FileRemark]:
    first_rows: dict[str, int] = {}
    for each in entrants:
        folded = fold(each.name)
        if taken.get(folded) == each.name:
            yield EntrantRemark.NAME_ENTERED(name=each.name).in_row(each.row)
        elif each.already_entered:
            yield EntrantRemark.NAME_ENTERED_AS(name=each.name, entered=taken[folded]).in_row(each.row)
        if (first_row := first_rows.setdefault(folded, each.row)) != each.row:
            yield EntrantRemark.NAME_REPEATED(name=each.name, row=first_row).in_row(each.row)
