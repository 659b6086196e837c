import codecs
import unicodedata

import pytest

from kiltis_domain.remark import texts_of
from kiltis_infra.files.sheets import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_FILE_BYTES,
    MAX_ROWS,
    SheetError,
    read_table,
    whole_number,
)

COLUMNS = {"name": ["nimi", "player"], "pohina": []}
CLEAN = 'name,pohina\nÄlyvapaa Öljy,1\nŠakkimatti,2\n"Fuksi, Ikuinen",3\n'
SEMICOLONS = "name;pohina\nÄlyvapaa Öljy;1\nŠakkimatti;2\nFuksi, Ikuinen;3\n"
EXPECTED = [("Älyvapaa Öljy", "1"), ("Šakkimatti", "2"), ("Fuksi, Ikuinen", "3")]


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_table(data, COLUMNS, required=["name"], **options)


def names(content, **options):
    return [row["name"] for row in read(content, **options).rows]


def refusal(content, **options):
    with pytest.raises(SheetError) as caught:
        read(content, **options)
    return caught.value


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "sep line": "sep=|\n" + SEMICOLONS.replace(";", "|"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "unicode line ends": CLEAN.replace("\n", "\u2028"),
    "no final newline": CLEAN.strip(),
    "dos end of file": CLEAN + "\x1a",
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    **{name: SEMICOLONS.encode(name) for name in ("cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "two encodings": "name,pohina\nÄlyvapaa Öljy,1\n".encode() + CLEAN.split("1\n")[1].encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "other headings": CLEAN.replace("name,pohina", " NIMI: ,Pöhinä *"),
    "headings in two languages": CLEAN.replace("name", "Nimi / Name"),
    "spaces": 'name, pohina\n\xa0Älyvapaa Öljy\u200b , 1\nŠakkimatti, "2"\n "Fuksi, Ikuinen" , 3\n',
    "blank rows": "\n;;\n" + SEMICOLONS.replace("\n", "\n  \n;\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "title with other separators": "Wappu, 2026, kevät\n\n" + SEMICOLONS,
    "title that looks like a header": "Name,Wappu cup\n\n" + CLEAN,
    "header repeated": CLEAN.replace("2\n", "2\nname,pohina\n"),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    assert [(row["name"], row["pohina"]) for row in read(SAVED_AS[way]).rows] == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
def test_each_csv_encoding_that_excel_offers_keeps_finnish_letters(encoding):
    table = read("Nimi\nPöhisijä\nÅngström\n".encode(encoding))
    assert [row["name"] for row in table.rows] == ["Pöhisijä", "Ångström"]
    assert "not UTF-8" in table.notes[0].text


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    table = read('Wappu cup\n\nNimi;Terveiset\nKvarkki;"two\r\nlines"\n;\nHinaaja\n')
    assert [(row.number, row.cells) for row in table.rows] == [
        (4, ("Kvarkki", "two\nlines")),
        (6, ("Hinaaja", "")),
    ]
    assert (table.header_row, table.headings, table.columns) == (3, ("Nimi", "Terveiset"), {"name": 0})
    assert table.rows[0]["pohina"] == ""
    assert texts_of(table.notes) == ("skipped row 1, above the header in row 3",)


def test_one_column_is_not_split_at_its_commas():
    assert names('Nimi\nFuksi, Ikuinen\n"Iso" Matti\n"A; B"\n') == ["Fuksi, Ikuinen", '"Iso" Matti', "A; B"]


def test_a_bare_list_is_read_only_when_asked_for():
    people = "Kvarkki\nFuksi, Ikuinen\nWappu\n"
    assert names(people, bare_list="name") == ["Kvarkki", "Fuksi, Ikuinen", "Wappu"]
    assert refusal(people).column == "name"


@pytest.mark.parametrize(
    "content",
    [
        "Kvarkki,kvarkki@example.org\nWappu,wappu@example.org\n",
        "Kvarkki,kvarkki@example.org\nWappu\nHinaaja\n",
        "Nimi\nKvarkki;kvarkki@example.org\nWappu\n",
    ],
)
def test_another_column_never_slips_into_a_name(content):
    assert refusal(content, bare_list="name").row in (1, 2)


def test_an_unclear_column_can_be_named_by_the_user():
    form = "Aikaleima,Kuka olet?,Rooli\n1.5.2026 12:00:01,Kvarkki,Player\n1.5.2026 12:03:44,Wappu,Host\n"
    unclear = refusal(form, bare_list="name")
    assert (unclear.column, unclear.headings) == ("name", ("Aikaleima", "Kuka olet?", "Rooli"))
    assert names(form, chosen={"name": "kuka olet"}) == ["Kvarkki", "Wappu"]
    assert 'no column "Kuka"' in str(refusal(form, chosen={"name": "Kuka"}))


def test_two_candidates_for_a_column_are_not_guessed_between():
    both = "Nimi,Player\nA,B\n"
    assert str(refusal(both)) == 'row 1: columns A "Nimi" and B "Player" could each be "name"'
    assert names(both, chosen={"name": "Player"}) == ["B"]


REFUSED = {
    "the file is empty": " \n;;\n",
    "row 2: column A holds the control character U+0000": "name\nKvarkki\0\n",
    "row 3: column B holds the control character U+0081": b"name,x\na,b\nc,\x81\n",
    "row 2: column A opens a quote": 'name,x\n"Kvarkki,1\nWappu,2\n"Fuksi, Ikuinen",3\n',
    "row 2: there are 3 cells, but the header has 2": "x,name\nFuksi, Ikuinen,Kvarkki\n",
    "too many accents": "name\na" + "\u0301\u0316" * 300,
    "more than 100000 lines": "name" + "\n" * 100_000 + "Kvarkki",
    "workbook is damaged": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    "PDF": b"%PDF-1.7\n",
    "binary": bytes(range(256)) * 4,
    "web page": "<!DOCTYPE html><title>Sign in</title>",
    "JSON": '[{"name": "Kvarkki"}]',
    "cut short": CLEAN.encode("utf-16")[:-1],
    "larger than 2 MB": bytes(MAX_FILE_BYTES + 1),
    f"more than {MAX_ROWS} rows": "name\n" + "a\n" * (MAX_ROWS + 1),
    f"row 1: there are more than {MAX_COLUMNS} columns": "name" + ",x" * MAX_COLUMNS + "\n",
    "row 2: column A is longer than": "name\n" + "a" * (MAX_CELL_LENGTH + 1),
    "row 1: column A holds the control character U+001B": "\x1b[1mname,x\nKvarkki,1\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(cause):
    assert cause in str(refusal(REFUSED[cause], bare_list="name"))


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *[(cell, 3) for cell in ("3", "3.0", "3,0", "3,00", "+3", " 03 ", "\uff13")],
        *[(cell, -3) for cell in ("-3", "−3", "–3", "- 3")],
        *[
            (cell, None)
            for cell in ("", "3.5", "3,01", "1,000", "1.000", "1e3", "2²", "1_0", "x", "9" * 5000)
        ],
    ],
    ids=lambda value: str(value)[:10],
)
def test_whole_numbers(cell, number):
    assert whole_number(cell) == number
