"""A file of sign-ups, as people save it, read into entrants' names. No other column is kept."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from msgspec import structs

from kiltis_domain.remark import FileRemark, Phrase
from kiltis_infra.files.entrant_columns import EMAIL, NameChoice
from kiltis_infra.files.entrant_marks import Mark, mark_in_name, marks_in_cells, section_under
from kiltis_infra.files.entrant_remarks import EntrantRemark
from kiltis_infra.files.entrant_tables import headings_at, read_names_table
from kiltis_infra.files.sheets import SheetError, Table, fold, folded_words

LONGEST_NAME = 100

_FORM_UPLOAD = re.compile(
    rb"\s*--[^\r\n]*\r?\n(?:[\w-]+:[^\r\n]*\r?\n)*?content-disposition: *form-data", re.I
)
_SPREADSHEET_ERROR = re.compile(r"(?:^| )(#N/A|#[A-ZÄÖ/0]+[!?])(?: |$)")
_TOTAL = re.compile(r"(?:grand ?)?(?:total|sum|yhteensä|yht|summa)[\W\d]*", re.IGNORECASE)
_MARKED = {
    "queued": EntrantRemark.MARKED_QUEUED,
    "cancelled": EntrantRemark.MARKED_CANCELLED,
    "unconfirmed": EntrantRemark.MARKED_UNCONFIRMED,
    "unknown": EntrantRemark.STATUS_UNKNOWN,
}


@dataclass(frozen=True)
class NamedRow:
    """`already_entered`: the tournament has this name, as folded. `taken`: it is to be entered."""

    row: int
    name: str
    already_entered: bool = False
    taken: bool = True
    warnings: tuple[FileRemark, ...] = ()


@dataclass(frozen=True)
class EntrantFile:
    """Nothing should be entered from a file with `faults`. `warnings` has those of the `rows` too.

    Where the fault is that the name column is unclear, `columns` holds the headings to choose from.
    """

    rows: tuple[NamedRow, ...] = ()
    warnings: tuple[FileRemark, ...] = ()
    faults: tuple[FileRemark, ...] = ()
    columns: tuple[str, ...] = ()

    @property
    def entrants(self) -> tuple[NamedRow, ...]:
        return tuple(each for each in self.rows if each.taken)


@dataclass(frozen=True)
class _SignUp:
    """`doubts` are remarks that still lack their `name` and `outcome`."""

    row: int
    name: str
    takes_part: bool
    doubts: Sequence[Callable[..., FileRemark]]


def read_entrants(
    data: bytes,
    *,
    name_column: str | None = None,
    entered: Iterable[str] = (),
    skip_entered: bool = False,
    take: Sequence[range] = (),
    drop: Sequence[range] = (),
) -> EntrantFile:
    """Read CSV or a workbook, at the cost of `read_table`.

    `name_column` is a heading, or two joined by `+`. `entered` holds the names that the tournament has.
    The rows in `take` are entered whatever the file says of them, and those in `drop` never.
    """
    if _FORM_UPLOAD.match(data):
        return EntrantFile(faults=(EntrantRemark.MULTIPART_FORM(),))
    try:
        table, choice = read_names_table(data, name_column)
    except SheetError as error:
        if not error.column:
            return EntrantFile(faults=(error.fault,))
        advice = "say which heading holds the names, or give that column the heading Name"
        advised = structs.replace(error.fault, text=f"{error}; {advice}")
        return EntrantFile(faults=(advised,), columns=error.headings)
    sign_ups, skipped = _sign_ups(table, choice)
    listed = {fold(name): name for name in entered}
    faults = [] if table.rows else [EntrantRemark.NO_ENTRANTS()]
    wanted = _rows_in(take, [each.row for each in sign_ups], faults)
    unwanted = _rows_in(drop, [row.number for row in table.rows], faults)
    rows = []
    for each in sign_ups:
        known = fold(each.name) in listed
        by_default = each.takes_part and not (skip_entered and known)
        taken = (by_default or each.row in wanted) and each.row not in unwanted
        row = NamedRow(each.row, each.name, known, taken, tuple(_warnings_of(each, taken=taken)))
        if not (fault := _fault_of(each.name, allow_address=bool(name_column))):
            rows.append(row)
        elif taken:
            faults.append(fault.in_row(each.row))
        else:
            skipped += row.warnings
    rows = list(_with_duplicates(rows, listed))
    notes = list(table.notes)
    if rows and choice.columns.only_last_names(table.rows):
        notes.append(EntrantRemark.ONLY_LAST_NAMES())
    # A long list of warnings is cut short, so those of the rows left out come first.
    left_out = [*skipped, *(warning for row in rows if not row.taken for warning in row.warnings)]
    others = [warning for row in rows if row.taken for warning in row.warnings]
    warnings = (*notes, *sorted(left_out, key=lambda warning: warning.row or 0), *others)
    return EntrantFile(tuple(rows), warnings, tuple(faults))


def _sign_ups(table: Table, choice: NameChoice) -> tuple[list[_SignUp], list[FileRemark]]:
    """The rows that have a name, and a warning for each of the others."""
    positions = choice.columns.positions
    marks = marks_in_cells(table, {*positions, *choice.passed_over})
    sign_ups, skipped = [], []
    section: Mark | None = None
    for row in table.rows:
        filled = [cell for cell in row.cells if cell]
        is_heading, below = section_under(filled[0], section) if len(filled) == 1 else (False, None)
        if is_heading:
            section = below
            skipped.append(EntrantRemark.SECTION_HEADING(heading=filled[0]).in_row(row.number))
            continue
        doubts: list[Callable[..., FileRemark]] = []
        if _is_blank(name := choice.columns.name_in(row)) and choice.spare:
            name, spare = choice.spare.name_in(row), headings_at(table, choice.spare.positions)
            doubts.append(partial(EntrantRemark.NAME_FROM_OTHER_COLUMN, headings=spare))
        if _is_blank(name):
            skipped.append(EntrantRemark.NAME_MISSING().in_row(row.number))
            continue
        if any(at in row.struck_out for at in positions):
            doubts.append(EntrantRemark.NAME_STRUCK_OUT)
        name, aside = mark_in_name(name)
        said = [mark for mark in (aside, marks.get(row.number), section) if mark]
        takes_part = not doubts and all(mark.status == "unknown" for mark in said)
        if mark := min(said, key=lambda mark: mark.status == "unknown", default=None):
            doubts.append(partial(_MARKED[mark.status], mark=mark.text))
        sign_ups.append(_SignUp(row.number, name, takes_part, doubts))
    return sign_ups, skipped


def _rows_in(spans: Sequence[range], numbers: Sequence[int], faults: list[FileRemark]) -> set[int]:
    """A span with none of the `numbers` was meant for another file, or is mistyped."""
    chosen: set[int] = set()
    for span in spans:
        found = numbers[bisect_left(numbers, span.start) : bisect_left(numbers, span.stop)]
        if not found:
            rows = str(span.start) if len(span) == 1 else f"{span.start}–{span.stop - 1}"
            faults.append(EntrantRemark.NO_SUCH_ROW(rows=rows))
        chosen.update(found)
    return chosen


def _warnings_of(sign_up: _SignUp, *, taken: bool) -> Iterator[FileRemark]:
    name, row = sign_up.name[:LONGEST_NAME], sign_up.row
    outcome = Phrase("entered", "entered") if taken else Phrase("left_out", "left out")
    for doubt in sign_up.doubts:
        yield doubt(name=name, outcome=outcome).in_row(row)
    if EMAIL.search(name):
        yield EntrantRemark.ADDRESS_IN_NAME().in_row(row)
    if _TOTAL.fullmatch(name):
        yield EntrantRemark.NAME_LIKE_TOTAL(name=name).in_row(row)


def _is_blank(name: str) -> bool:
    return set(map(unicodedata.category, name)) <= {"Cf", "Zs"}


def _fault_of(name: str, *, allow_address: bool) -> FileRemark | None:
    if set(map(unicodedata.category, name)) & {"Cc", "Zl", "Zp"}:
        return EntrantRemark.NAME_NOT_ONE_LINE()
    if error := _SPREADSHEET_ERROR.search(name):
        return EntrantRemark.NAME_IS_ERROR(error=error[1])
    if len(name) > LONGEST_NAME:
        return EntrantRemark.NAME_TOO_LONG(length=len(name), most=LONGEST_NAME)
    return EntrantRemark.ADDRESS_REFUSED() if EMAIL.search(name) and not allow_address else None


def _with_duplicates(rows: Sequence[NamedRow], listed: Mapping[str, str]) -> Iterator[NamedRow]:
    in_any_order = {_in_any_order(name): name for name in listed.values()}
    # Somebody who cancelled and signed up again is no duplicate of their cancelled row.
    first_rows = {fold(each.name): each.row for each in reversed(rows) if each.taken}
    for each in rows:
        found = []
        if (listed_as := listed.get(fold(each.name))) == each.name:
            found.append(EntrantRemark.NAME_ENTERED(name=each.name))
        elif listed_as:
            found.append(EntrantRemark.NAME_ENTERED_AS(name=each.name, entered=listed_as))
        elif alike := in_any_order.get(_in_any_order(each.name)):
            found.append(EntrantRemark.NAME_ENTERED_REORDERED(name=each.name, entered=alike))
        if (first_row := first_rows.setdefault(fold(each.name), each.row)) != each.row:
            found.append(EntrantRemark.NAME_REPEATED(name=each.name, row=first_row))
        yield replace(each, warnings=(*each.warnings, *(warning.in_row(each.row) for warning in found)))


def _in_any_order(name: str) -> str:
    """Chess programs write "Kuusi, Aamu"."""
    return " ".join(sorted(folded_words(name).split())) or name
