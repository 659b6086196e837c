"""Lines of cells before any has a meaning, and the limits on them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from kiltis_domain.remark import FileRemark
from kiltis_infra.files.sheets.cells import clean_text
from kiltis_infra.files.sheets.guard import unguard
from kiltis_infra.files.sheets.remarks import SheetRemark

MAX_FILE_BYTES = 2_000_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_ROWS = 10_000
MAX_COLUMNS = 200
MAX_CELL_LENGTH = 10_000
# In a workbook. One more than a table may have shows that it has too many.
COLUMNS_READ = MAX_COLUMNS + 1

Rows = Iterator[tuple[int, list[str]]]
"""The cells of each row, with its number."""

CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Composing a pile of accents takes time in the square of its height.
PILE_OF_MARKS = re.compile(r"(?<![^\w\s!-~])[^\w\s!-~]{500}")


class SheetError(Exception):
    """A file cannot be read as the table that was asked for. The message names the cause, and the row if any.

    When the fault is a missing or doubtful column, `column` is its key and `headings` what the file offers.
    """

    def __init__(
        self,
        cause: FileRemark,
        row: int | None = None,
        *,
        column: str | None = None,
        headings: Sequence[str] = (),
    ) -> None:
        self.fault = cause.in_row(row)
        super().__init__(self.fault.text)
        self.row = row
        self.column = column
        self.headings = tuple(headings)


class StruckOut(str):
    """The text of a workbook's cell that has a line through it."""

    __slots__ = ()


@dataclass(frozen=True)
class Line:
    """A row that is not blank. `cells` ends at the last filled one; `width` counts empty ones after it."""

    number: int
    cells: tuple[str, ...]
    width: int
    struck_out: tuple[int, ...] = ()  # Positions in `cells`.

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def clean_lines(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Line]:
    count = 0
    for number, raw in rows:
        cells = [_clean(cell, number, index) if cell else "" for index, cell in enumerate(raw)]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        if len(cells) > MAX_COLUMNS:
            raise SheetError(SheetRemark.TOO_MANY_COLUMNS(most=MAX_COLUMNS), number)
        if (count := count + 1) > MAX_ROWS:
            raise SheetError(SheetRemark.TOO_MANY_ROWS(most=MAX_ROWS), number)
        struck_out = tuple(index for index, cell in enumerate(raw) if isinstance(cell, StruckOut))
        yield Line(number, tuple(cells), len(raw), struck_out)


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _clean(cell: str, row: int, index: int) -> str:
    if len(cell) > MAX_CELL_LENGTH:
        raise SheetError(SheetRemark.CELL_TOO_LONG(letter=column_letters(index), most=MAX_CELL_LENGTH), row)
    if control := CONTROL_CHARACTER.search(cell):
        code = f"U+{ord(control[0]):04X}"
        raise SheetError(SheetRemark.CONTROL_CHARACTER(letter=column_letters(index), character=code), row)
    if PILE_OF_MARKS.search(cell):
        raise SheetError(SheetRemark.PILE_OF_MARKS(letter=column_letters(index)), row)
    return unguard(clean_text(cell))
