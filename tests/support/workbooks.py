"""Workbooks, sound and otherwise."""

import io
import zipfile
from pathlib import Path

import openpyxl

# Saved by LibreOffice Calc 7.4: list.* are one workbook in each format, and locked.* have a password.
# That of locked.xlsx was added with msoffcrypto-tool.
SAVED = Path(__file__).parents[1] / "infra/sheets/saved"
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        for name, content in parts.items():
            target.writestr(name, content)
    return file.getvalue()


def with_sheet_edited(edit):
    parts = parts_of(saved(workbook(Sheet=[["Nimi"], ["Kvarkki"], [7]])))
    edited = edit(parts[SHEET])
    assert edited != parts[SHEET]
    return archive(parts | {SHEET: edited})


def parts_of(data):
    source = zipfile.ZipFile(io.BytesIO(data))
    return {name: source.read(name) for name in source.namelist()}


def with_empty_cells(count):
    row = b"<row>" + b"<c/>" * count + b"</row>"
    return with_sheet_edited(lambda xml: xml.replace(b"</sheetData>", row + b"</sheetData>"))


def with_rows_in_ods(rows):
    parts = parts_of((SAVED / "list.ods").read_bytes())
    content = parts["content.xml"].decode()
    before, after = content.split("<table:table ")[0], content.split("</table:table>")[-1]
    return archive(parts | {"content.xml": f"{before}<table:table>{rows}</table:table>{after}"})


def ods_row(text, rows=1, columns=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p>'
        "</table:table-cell></table:table-row>"
    )
