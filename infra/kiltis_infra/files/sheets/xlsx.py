"""The cells of an xlsx workbook, Strict or not."""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from kiltis_infra.files.sheets.grid import COLUMNS_READ, Rows
from kiltis_infra.files.sheets.shown import shown

LAST_ROW_OF_A_SHEET = 1_048_576
# Strict Open XML names its namespaces and relationships differently, and openpyxl knows only the usual names.
_STRICT_NAME = re.compile(rb"""(=\s*["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_USUAL_NAME = rb"\1http://schemas.openxmlformats.org/\2/2006/"

# It warns of styles and validations that it would lose on saving, and we never save.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def visible_sheets(parts: Mapping[str, bytes]) -> dict[str, Rows]:
    """Each is parsed only as far as it is read."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, _STRICT_NAME.sub(_USUAL_NAME, content))
    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    return {sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # Some programs declare a sheet smaller than it is.
    for number, row in enumerate(sheet.iter_rows(), start=1):
        if number > LAST_ROW_OF_A_SHEET:
            raise ValueError("a row beyond the end of the sheet")
        if row and any(texts := [_text(cell) for cell in row[:COLUMNS_READ]]):
            yield number, texts


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, str):
        return shown(unescape(cell.value), struck_out=cell.font.strike)
    return shown(cell.value, number_format=cell.number_format)
