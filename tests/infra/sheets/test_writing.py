from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kiltis_infra.files.sheets import SheetError, clean_text, read_table, write_csv

PIECES = [
    *"'\"=+-@,;\t\n 017.eä#!|`/",
    "TRUE",
    "May",
    "sep=",
    "```",
    '="',
    "name",
    "👨\u200d🔬",
    "\u2028",
    "\u0308",
]
cells = st.lists(st.sampled_from(PIECES), max_size=6).map("".join).map(clean_text)
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def written(cell):
    return write_csv([[cell]]).decode("utf-8-sig").strip()


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+358", "-x", "@x", "007", "1-2", "1e5", "3.10", "12:30", "50 %", "May 4", "TRUE", "#N/A"],
)
def test_text_that_a_spreadsheet_would_run_or_convert_is_guarded(text):
    assert written(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Kvarkki", "e1", "f13", "May", "'t Hooft", "Anna-Liisa", "2 Fast", "R2-D2"])
def test_other_text_is_written_as_it_is(text):
    assert written(text) == text


def test_a_formula_cannot_hide_behind_another_separator():
    assert written("a;=1+1") == '"a;\'=1+1"'


def test_numbers_stay_numbers_and_excel_is_told_of_utf_8():
    rows = [["Pöhinä", -2, Decimal("1.50"), None]]
    assert write_csv(rows) == "\ufeffPöhinä,-2,1.50,\r\n".encode()
    assert write_csv(rows, separator=";") == "\ufeffPöhinä;-2;1,50;\r\n".encode()


def test_text_that_another_program_kept_as_a_formula_reads_as_the_text():
    assert read_table(b'name\n="007"\n', {"name": []}).rows[0]["name"] == "007"


@seeded
@given(
    st.integers(1, 3),
    st.lists(st.tuples(cells.filter(bool), cells, cells), max_size=4),
    st.sampled_from(",;"),
)
@example(3, [("1,-", "'=1", "'\n'+")], ",")
def test_reading_gives_back_exactly_what_was_written(width, rows, separator):
    rows = [row[:width] for row in rows]
    data = write_csv([("name", "club", "group")[:width], *rows], separator=separator)
    assert [row.cells for row in read_table(data, {"name": []}).rows] == rows


@seeded
@given(st.lists(st.sampled_from([piece.encode() for piece in PIECES]) | st.binary(max_size=2)).map(b"".join))
def test_any_bytes_give_clean_cells_or_a_sheet_error(data):
    with suppress(SheetError):
        table = read_table(data, {"name": []}, bare_list="name")
        assert all(cell == clean_text(cell) for row in table.rows for cell in row.cells)
