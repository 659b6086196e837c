"""The cells of an OpenDocument spreadsheet."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from kiltis_infra.files.sheets.grid import COLUMNS_READ, MAX_CELL_LENGTH, Rows, SheetError
from kiltis_infra.files.sheets.remarks import SheetRemark
from kiltis_infra.files.sheets.shown import shown

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
# An error, or a truth that is kept as 1 or 0.
_NO_NUMBER = re.compile(r"#[A-Z].*|[^\W\d]+")
_DURATION = re.compile(r"PT(\d+)H(\d\d)M(\d\d)[.\d]*S")

Run = tuple[range, list[str]]
"""The numbers of rows that are alike, and their cells. A file of 1 kB can have a million such rows."""


def visible_sheets(parts: Mapping[str, bytes]) -> dict[str, Rows]:
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise SheetError(SheetRemark.WORKBOOK_LOCKED())
    book = _Book()
    for name in ("styles.xml", "content.xml"):
        if name in parts:
            for _, element in iterparse(io.BytesIO(parts[name])):
                book.take(element)
    if not book.is_spreadsheet:
        raise SheetError(SheetRemark.FILE_IS_OPEN_DOCUMENT())
    return {name: _rows(runs) for name, runs in book.sheets.items()}


def _rows(runs: Sequence[Run]) -> Rows:
    return ((number, cells) for numbers, cells in runs for number in numbers)


class _Book:
    """Takes each element as it ends, and keeps only the text of its rows."""

    def __init__(self) -> None:
        self.is_spreadsheet = False
        self.sheets: dict[str, list[Run]] = {}
        self._hidden: set[str | None] = set()
        self._struck_out: set[str | None] = set()
        self._start_sheet()

    def take(self, element: Element) -> None:
        if element.tag == f"{_TABLE}table-row":
            self._take_row(element)
        elif element.tag == f"{_TABLE}table-column":
            count = min(_repeats(element, "columns"), COLUMNS_READ - len(self._column_styles))
            self._column_styles += [element.get(f"{_TABLE}default-cell-style-name")] * count
        elif element.tag == f"{_TABLE}table":
            if element.get(f"{_TABLE}style-name") not in self._hidden:
                self.sheets[element.get(f"{_TABLE}name", "")] = self._runs
            self._start_sheet()
        elif element.tag == f"{_STYLE}style":
            self._take_style(element)
        elif element.tag == f"{_OFFICE}spreadsheet":
            self.is_spreadsheet = True
        else:
            return
        element.clear()

    def _start_sheet(self) -> None:
        self._runs: list[Run] = []
        self._column_styles: list[str | None] = []
        self._next_row = 1

    def _take_style(self, style: Element) -> None:
        name = style.get(f"{_STYLE}name", "")
        properties = {key: value for group in style for key, value in group.items()}
        if properties.get(f"{_TABLE}display") == "false":
            self._hidden.add(name)
        inherited = "solid" if style.get(f"{_STYLE}parent-style-name") in self._struck_out else "none"
        if properties.get(f"{_STYLE}text-line-through-style", inherited) != "none":
            self._struck_out.add(name)

    def _take_row(self, row: Element) -> None:
        numbers = range(self._next_row, self._next_row + _repeats(row, "rows"))
        self._next_row = numbers.stop
        row_style = row.get(f"{_TABLE}default-cell-style-name")
        texts: list[str] = []
        start = 0
        for cell in (each for each in row if each.tag in _CELLS):
            columns = range(start, min(start + _repeats(cell, "columns"), COLUMNS_READ))
            start = columns.stop
            if columns and (text := _text(cell)):
                texts += [""] * (columns.start - len(texts))
                style = cell.get(f"{_TABLE}style-name", row_style)
                texts += (shown(text, struck_out=self._is_struck_out(style, at)) for at in columns)
        if any(map(str.strip, texts)):
            self._runs.append((numbers, texts))

    def _is_struck_out(self, style: str | None, column: int) -> bool:
        if style is None and column < len(self._column_styles):
            style = self._column_styles[column]
        return style in self._struck_out


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _text(cell: Element) -> str:
    """A cell has its value, and paragraphs that show it in the writer's language and format."""
    written = "\n".join("".join(_pieces(paragraph)) for paragraph in cell.findall(f"{_TEXT}p"))
    with suppress(KeyError, ValueError):
        match cell.get(f"{_OFFICE}value-type"):
            case "float" | "percentage" | "currency" if not _NO_NUMBER.fullmatch(written):
                zeros = "0" * len(written) if re.fullmatch(r"0\d+", written) else ""
                return shown(float(cell.attrib[f"{_OFFICE}value"]), number_format=zeros)
            case "boolean":
                return shown(cell.attrib[f"{_OFFICE}boolean-value"] in ("true", "1"))
            case "date":
                return shown(datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"]))
            case "time" if time := _DURATION.fullmatch(cell.attrib[f"{_OFFICE}time-value"]):
                return ":".join(time.groups())
    return written or cell.get(f"{_OFFICE}string-value", "")


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if space := _SPACES.get(child.tag):
            yield space * min(int(child.get(f"{_TEXT}c", 1)), MAX_CELL_LENGTH + 1)
        elif child.tag.startswith(_TEXT):
            yield from _pieces(child)
        yield child.tail or ""
