"""The one way in: a file's bytes to a table with known columns."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from kiltis_domain.remark import FileRemark, Phrase
from kiltis_infra.files.sheets import delimited, workbook
from kiltis_infra.files.sheets.decoding import decode
from kiltis_infra.files.sheets.grid import MAX_FILE_BYTES, Line, SheetError, column_letters
from kiltis_infra.files.sheets.header import Headings
from kiltis_infra.files.sheets.remarks import SheetRemark, listed, short

HEADER_SEARCH_LINES = 30

_FILE_NAME = re.compile(r".*\.(?:[ct]sv|txt|xlsx?|ods|json)", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    """`number` is the row's place in the file, from 1. `row["name"]` is "" for a column the file lacks."""

    number: int
    cells: tuple[str, ...]
    values: Mapping[str, str]
    struck_out: tuple[int, ...] = ()  # Positions in `cells`.

    def __getitem__(self, column: str) -> str:
        return self.values[column]


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]  # Every cell of the header; none for a bare list.
    header_row: int | None
    columns: Mapping[str, int]  # The columns that were found, each with its position in `headings`.
    rows: tuple[Row, ...]
    above: tuple[Line, ...]  # Titles and other lines above the header.
    notes: tuple[FileRemark, ...]  # What was guessed or skipped, to show to the person who sent the file.


def read_table(
    data: bytes,
    columns: Mapping[str, Iterable[str]],
    *,
    required: Collection[str] = (),
    chosen: Mapping[str, str] | None = None,
    bare_list: str | None = None,
    allow_rivals: bool = False,
) -> Table:
    """Read CSV-like text or a workbook, or raise `SheetError`.

    `columns` gives each column's key and its other headings. `chosen` holds headings named by the user, to
    replace those. A file of one column and no header is read as the column `bare_list`, if one is given.
    With `allow_rivals`, the first of a column's several headings is read, for a caller that chooses itself.
    """
    if len(data) > MAX_FILE_BYTES:
        raise SheetError(SheetRemark.FILE_TOO_LARGE(megabytes=MAX_FILE_BYTES // 10**6))
    chosen = chosen or {}
    headings = Headings(columns, chosen)
    is_workbook = workbook.is_workbook(data)
    reading, notes = _best_sheet(data, headings) if is_workbook else _best_split(data, headings, bare_list)
    lines, header = reading.all_lines(), reading.header
    if not lines:
        raise SheetError(SheetRemark.FILE_EMPTY())
    if header is None:
        if bare_list is None or chosen or not _is_one_column(lines):
            wanted = next(iter([*chosen, *required, *columns]))
            likeliest = max(reading.opening, key=lambda line: len(line.filled))
            raise _missing(wanted, chosen, likeliest)
        notes.append(SheetRemark.NO_HEADER(column=bare_list))
        return _table(lines, columns, {bare_list: len(lines[0].cells) - 1}, None, notes)
    for column in (*chosen, *required):
        if column not in header.positions:
            raise _missing(column, chosen, header.line)
    if not is_workbook:
        _check_widths(lines, header.line)
    for column, positions in header.positions.items():
        if len(positions) > 1 and not allow_rivals:
            raise ambiguous(column, positions, header.line.cells, header.line.number)
    found = {column: positions[0] for column, positions in header.positions.items()}
    return _table(lines, columns, found, header.line, notes)


class _Reading:
    """One way to read the file, judged by its first lines. Its faults count only if it is the one chosen."""

    def __init__(self, name: str, lines: Iterator[Line], headings: Headings) -> None:
        self.name = name
        self.opening: list[Line] = []
        self._rest = lines
        self._fault: SheetError | None = None
        try:
            self.opening.extend(islice(lines, HEADER_SEARCH_LINES))
        except SheetError as fault:
            self._fault = fault
        self.header = headings.find(self.opening)
        self.columns_found = len(self.header.positions) if self.header else 0

    def all_lines(self) -> list[Line]:
        if self._fault:
            raise self._fault
        return [*self.opening, *self._rest]


def _best_sheet(data: bytes, headings: Headings) -> tuple[_Reading, list[FileRemark]]:
    sheets = [_Reading(name, lines, headings) for name, lines in workbook.readings(data).items()]
    if not sheets:
        raise SheetError(SheetRemark.NO_VISIBLE_SHEET())
    best = max(sheets, key=lambda sheet: (sheet.columns_found, bool(sheet.opening)))
    others = [sheet.name for sheet in sheets if sheet.opening and sheet is not best]
    return best, [SheetRemark.ONE_SHEET_READ(sheet=best.name, others=listed(others))] if others else []


def _best_split(data: bytes, headings: Headings, bare_list: str | None) -> tuple[_Reading, list[FileRemark]]:
    text, guessed = decode(data)
    splits = [_Reading(separator, lines, headings) for separator, lines in delimited.readings(text).items()]
    if not splits:
        raise SheetError(SheetRemark.FILE_EMPTY())
    splits = [split for split in splits if not _joins_headings(split, splits)]
    best = max(splits, key=lambda split: (split.columns_found, _evident_width(split)))
    notes = [guessed] if guessed else []
    if text.splitlines() == [text] and text.strip():
        # What arrives when curl's -d has dropped the line breaks, or the @ before a file's name is missing.
        if _FILE_NAME.fullmatch(text.strip()):
            raise SheetError(SheetRemark.FILE_IS_ITS_NAME())
        one_line = SheetRemark.SINGLE_LINE()
        if not bare_list or best.header or [len(line.cells) for line in best.opening] != [1]:
            raise SheetError(one_line)
        notes.append(one_line)
    return best, notes


def _joins_headings(split: _Reading, splits: Sequence[_Reading]) -> bool:
    """Headings compare without punctuation, so `First Last` would match the unsplit line `First,Last`."""
    if split.name != delimited.NO_SEPARATOR or split.header is None:
        return False
    start = split.header.line.number
    for other in splits:
        widths = [line.width for line in other.opening if line.number >= start]
        if len(widths) > 1 and widths[0] > 1 and 2 * widths[1:].count(widths[0]) > len(widths[1:]):
            return len(next(line for line in other.opening if line.number >= start).filled) > 1
    return False


def _evident_width(split: _Reading) -> int:
    """How many columns a separator makes of the header or, with none, of at least half of the lines."""
    if split.header:
        return split.header.line.width
    if not split.opening:  # Of readings that fail at once, one with a separator knows the cause best.
        return 0 if split.name else -1
    return sorted(line.width for line in split.opening)[len(split.opening) // 2]


def _is_one_column(lines: Sequence[Line]) -> bool:
    return all(len(line.filled) == 1 and len(line.cells) == len(lines[0].cells) for line in lines)


def _check_widths(lines: Sequence[Line], header: Line) -> None:
    """A separator typed inside a cell pushes the cells after it under the wrong headings."""
    for line in lines:
        if line.number > header.number and len(line.cells) > header.width:
            raise SheetError(SheetRemark.ROW_TOO_WIDE(cells=len(line.cells), width=header.width), line.number)


def ambiguous(column: str, positions: Iterable[int], headings: Sequence[str], row: int | None) -> SheetError:
    rivals = {column_letters(at): short(headings[at]) for at in positions}
    english = " and ".join(f'{letter} "{heading}"' for letter, heading in rivals.items())
    cause = SheetRemark.COLUMN_AMBIGUOUS(column=column, rivals=Phrase(tuple(rivals), english))
    return SheetError(cause, row, column=column, headings=list(filter(None, headings)))


def _missing(column: str, chosen: Mapping[str, str], header: Line) -> SheetError:
    cause = SheetRemark.COLUMN_MISSING(
        column=short(chosen.get(column, column)), headings=listed(header.filled)
    )
    return SheetError(cause, header.number, column=column, headings=header.filled)


def _table(
    lines: Sequence[Line],
    wanted: Collection[str],
    found: dict[str, int],
    header: Line | None,
    notes: list[FileRemark],
) -> Table:
    start = lines.index(header) if header else 0
    if start == 1:
        notes.append(SheetRemark.TITLE_SKIPPED(row=lines[0].number, header=lines[start].number))
    elif start:
        first, last = lines[0].number, lines[start - 1].number
        notes.append(SheetRemark.TITLES_SKIPPED(first=first, last=last, header=lines[start].number))
    width = max(len(line.cells) for line in lines[start:])
    rows = []
    for line in lines[start + 1 if header else 0 :]:
        if header and len(header.filled) > 1 and line.cells == header.cells:
            notes.append(SheetRemark.HEADER_REPEATED(row=line.number))
            continue
        cells = line.cells + ("",) * (width - len(line.cells))
        values = dict.fromkeys(wanted, "") | {column: cells[at] for column, at in found.items()}
        rows.append(Row(line.number, cells, values, line.struck_out))
    return Table(
        headings=header.cells if header else (),
        header_row=header.number if header else None,
        columns=found,
        rows=tuple(rows),
        above=tuple(lines[:start]),
        notes=tuple(notes),
    )
