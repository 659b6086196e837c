import datetime

import pytest

from kiltis_infra.files.sheets import MAX_UNPACKED_BYTES, SheetError, read_table
from tests.support.workbooks import (
    SAVED,
    archive,
    ods_row,
    parts_of,
    saved,
    with_rows_in_ods,
    with_sheet_edited,
    workbook,
)


def strict(data):
    """As Excel's "Strict Open XML Spreadsheet" has it: other namespaces, and dates as text."""
    changes = {
        b"schemas.openxmlformats.org/spreadsheetml/2006/": b"purl.oclc.org/ooxml/spreadsheetml/",
        b"schemas.openxmlformats.org/officeDocument/2006/": b"purl.oclc.org/ooxml/officeDocument/",
        b"<workbook ": b'<workbook conformance="strict" ',
        b't="n"><v>46143</v>': b't="d"><v>2026-05-01</v>',
    }
    parts = parts_of(data)
    for usual, other in changes.items():
        assert any(usual in content for content in parts.values()), usual
        parts = {name: content.replace(usual, other) for name, content in parts.items()}
    return archive(parts)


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


@pytest.mark.parametrize("form", ["xlsx", "strict", "ods", "xls"])
def test_every_format_reads_alike(form):
    """It has a hidden sheet and a hidden row, merged cells, a comment, formulas, a percentage and euros."""
    data = (SAVED / f"list.{form.replace('strict', 'xlsx')}").read_bytes()
    table = read(strict(data) if form == "strict" else data)
    assert [row["name"] for row in table.rows] == [
        *("Pöhisijä  Ö", "Perui", "007", "3", "0.3", "TRUE", "2026-05-01", "2026-05-01 18:30:00", "18:30:00"),
        *("a\nb", "7", "Kvarkki", "#N/A", "#DIV/0!", "0.5", "007", "12.5", "Twin", "Twin", "Last"),
    ]
    assert [row.number for row in table.rows] == [*range(4, 23), 30]
    assert [(row["name"], row.struck_out) for row in table.rows if row.struck_out] == [("Perui", (1,))]
    assert 'only the sheet "List" was read, not "Notes"' in map(str, table.notes)


def test_repeated_rows_of_ods_are_counted_and_cost_nothing_when_blank():
    rows = ods_row("Nimi") + ods_row("Twin", rows=2) + ods_row(" ", 10**9, 10**9) + ods_row("Far")
    table = read(with_rows_in_ods(rows))
    assert [(row.number, row["name"]) for row in table.rows] == [(2, "Twin"), (3, "Twin"), (10**9 + 4, "Far")]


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
        ("damaged", lambda: (SAVED / "list.xls").read_bytes()[:3000]),
        ("damaged", lambda: with_rows_in_ods("<table:table-row>")),
        ("password", (SAVED / "locked.xlsx").read_bytes),
        ("password", (SAVED / "locked.ods").read_bytes),
        ("password", (SAVED / "locked.xls").read_bytes),
        ("more than 10000 rows", lambda: with_rows_in_ods(ods_row("Nimi", rows=10**12))),
        ("more than 200 columns", lambda: with_rows_in_ods(ods_row("Nimi", columns=10**12))),
        ("longer than", lambda: with_rows_in_ods(ods_row('a<text:s text:c="999999999999"/>b'))),
        ("empty", lambda: saved(workbook(Sheet=[]))),
    ],
)
def test_a_bad_workbook_is_refused_with_its_cause(cause, make):
    with pytest.raises(SheetError, match=cause):
        read(make())
