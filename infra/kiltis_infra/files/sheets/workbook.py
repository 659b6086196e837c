"""Reading the sheets of an xlsx workbook as text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from kiltis_infra.files.sheets.grid import (
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    Line,
    SheetError,
    StruckOut,
    clean_lines,
)
from kiltis_infra.files.sheets.remarks import SheetRemark

MAX_SHEETS = 20
LAST_ROW_OF_A_SHEET = 1_048_576

# It warns of styles and validations that it would lose on saving, and we never save.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def readings(data: bytes) -> dict[str, Iterator[Line]]:
    """The lines of each visible sheet, by its name. Each is parsed only as far as it is read."""
    with _damage_explained():
        book = openpyxl.load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(sheets) > MAX_SHEETS:
        raise SheetError(SheetRemark.TOO_MANY_SHEETS(most=MAX_SHEETS))
    return {sheet.title: clean_lines(_rows(sheet)) for sheet in sheets}


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except SheetError:
        raise
    except Exception as error:  # A damaged part surfaces as whatever its parser happens to raise.
        raise SheetError(SheetRemark.WORKBOOK_DAMAGED()) from error


def _unpacked(data: bytes) -> io.BytesIO:
    """The same archive uncompressed. Unpacking it here holds each part to the size that it declares."""
    unpacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(unpacked, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if not any(re.fullmatch(r"xl/workbook\w*\.xml", name) for name in parts):
            kind = (
                SheetRemark.FILE_IS_OPEN_DOCUMENT if "content.xml" in parts else SheetRemark.FILE_IS_ARCHIVE
            )
            raise SheetError(kind())
        if sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
            raise SheetError(SheetRemark.WORKBOOK_TOO_LARGE(megabytes=MAX_UNPACKED_BYTES // 10**6))
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("xlsx allows no other compression")
            with source.open(part) as content:
                target.writestr(name, content.read(part.file_size))
    return unpacked


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    with _damage_explained():
        sheet.reset_dimensions()  # Some programs declare a sheet smaller than it is.
        blank = None
        for number, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS + 1), start=1):
            if number > LAST_ROW_OF_A_SHEET:
                raise ValueError("a row beyond the end of the sheet")
            if cells is blank:  # Every row of a gap is the same object, and a gap can be a million rows.
                continue
            if all(cell.value is None for cell in cells):
                blank = cells
            else:
                yield number, ["" if cell.value is None else _text(cell) for cell in cells]


def _text(cell: Any) -> str:
    match cell.value:
        case str(text):
            return StruckOut(unescape(text)) if cell.font.strike else unescape(text)
        case bool(truth):
            return str(truth).upper()
        case int(number) if re.fullmatch("0+", cell.number_format):  # Shown with leading zeros, as in 007.
            return str(number).zfill(len(cell.number_format))
        case float(number):
            return f"{number:.15g}"  # The digits that a spreadsheet shows; the rest is rounding noise.
        case datetime.datetime() as moment:
            return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case other:
            return str(other)
