"""The cells of an xls workbook, as Excel saved them up to 2003."""

import io

import xlrd
from xlrd.biffh import XLRDError
from xlrd.book import Book
from xlrd.sheet import Cell, Sheet

from kiltis_infra.files.sheets.grid import COLUMNS_READ, Rows, SheetError
from kiltis_infra.files.sheets.remarks import SheetRemark
from kiltis_infra.files.sheets.shown import shown

# An xlsx workbook with a password is a stream of this name, in the container that xls has.
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


def visible_sheets(data: bytes) -> dict[str, Rows]:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except XLRDError as error:
        if "encrypted" in str(error) or _ENCRYPTED_STREAM in data:
            raise SheetError(SheetRemark.WORKBOOK_LOCKED()) from None
        if "Can't find workbook" in str(error):
            raise SheetError(SheetRemark.FILE_IS_ARCHIVE()) from None
        raise
    return {sheet.name: _rows(book, sheet) for sheet in book.sheets() if not sheet.visibility}


def _rows(book: Book, sheet: Sheet) -> Rows:
    for index in range(sheet.nrows):
        if any(sheet.row_types(index)):
            yield index + 1, [_text(book, cell) for cell in sheet.row(index)[:COLUMNS_READ]]


def _text(book: Book, cell: Cell) -> str:
    if cell.value == "":
        return ""
    style = book.xf_list[cell.xf_index or 0]
    match cell.ctype:
        case xlrd.XL_CELL_TEXT:
            return shown(cell.value, struck_out=bool(book.font_list[style.font_index].struck_out))
        case xlrd.XL_CELL_BOOLEAN:
            return shown(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(int(cell.value), "#VALUE!")
        case xlrd.XL_CELL_DATE if 0 <= (days := float(cell.value)) < 2_900_000:  # A date ends at year 9999.
            moment = xlrd.xldate_as_datetime(days, book.datemode)
            return shown(moment.time() if days < 1 else moment)
    number_format = book.format_map.get(style.format_key)
    return shown(cell.value, number_format=(number_format and number_format.format_str) or "")
