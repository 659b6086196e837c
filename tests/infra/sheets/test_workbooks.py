import datetime
import io
import zipfile

import openpyxl
import pytest

from kiltis_infra.files.sheets import MAX_UNPACKED_BYTES, SheetError, read_table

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
    source = zipfile.ZipFile(io.BytesIO(saved(workbook(Sheet=[["Nimi"], ["Kvarkki"], [7]]))))
    parts = {name: source.read(name) for name in source.namelist()}
    edited = edit(parts[SHEET])
    assert edited != parts[SHEET]
    return archive(parts | {SHEET: edited})


def read(data):
    return read_table(data, {"name": ["nimi"]}, required=["name"])


def test_the_table_is_found_on_a_later_sheet_below_a_title():
    book = workbook(
        Old=[["Nimi"], ["Gone"]],
        Notes=[["Bring dice"]],
        List=[["Wappu cup"], [], [None, "NIMI"], [None, " Pöhisijä "], [], [None, "Wappu"]],
    )
    book["Old"].sheet_state = "hidden"
    book.active = 1
    table = read(saved(book))
    assert [(row.number, row["name"]) for row in table.rows] == [(4, "Pöhisijä"), (6, "Wappu")]
    assert 'only the sheet "List" was read, not "Notes"' in map(str, table.notes)


def test_values_read_as_a_spreadsheet_shows_them():
    values = [7, 3.0, 0.1 + 0.2, True, datetime.datetime.fromisoformat("2026-05-01"), "a_x000D_\nb"]
    book = workbook(Sheet=[["Nimi"], *([value] for value in values)])
    book["Sheet"]["A2"].number_format = "000"
    assert [row["name"] for row in read(saved(book)).rows] == [
        "007",
        "3",
        "0.3",
        "TRUE",
        "2026-05-01",
        "a\nb",
    ]


def test_a_wrongly_declared_size_loses_no_rows():
    data = with_sheet_edited(lambda xml: xml.replace(b'ref="A1:A3"', b'ref="A1:A1"'))
    assert [row["name"] for row in read(data).rows] == ["Kvarkki", "7"]


def test_a_formula_reads_as_its_result():
    data = with_sheet_edited(lambda xml: xml.replace(b"<v>7</v>", b"<f>3+4</f><v>7</v>"))
    assert read(data).rows[1]["name"] == "7"


@pytest.mark.parametrize(
    ("cause", "make"),
    [
        ("damaged", lambda: saved(workbook(Sheet=[["Nimi"]]))[:-100]),
        ("damaged", lambda: with_sheet_edited(lambda xml: xml[:-200])),
        ("damaged", lambda: with_sheet_edited(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml)),
        ("damaged", lambda: with_sheet_edited(lambda xml: xml.replace(b'r="3"', b'r="9999999999"'))),
        ("unpacks to over", lambda: with_sheet_edited(lambda xml: xml + b" " * MAX_UNPACKED_BYTES)),
        ("OpenDocument", lambda: archive({"content.xml": "<a/>"})),
        ("not a workbook", lambda: archive({"entrants.csv": "Nimi"})),
        ("empty", lambda: saved(workbook(Sheet=[]))),
    ],
)
def test_a_bad_workbook_is_refused_with_its_cause(cause, make):
    with pytest.raises(SheetError, match=cause):
        read(make())
