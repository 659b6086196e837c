import dataclasses
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiltis_domain.remark import texts_of
from kiltis_infra.files import entrant_files
from kiltis_infra.files.entrant_files import read_entrants
from kiltis_service import text

NAMES = ["Älyvapaa Öljy", "Ikuinen Fuksi"]


def read(content, **options):
    """With its faults and warnings in English."""
    found = read_entrants(content.encode() if isinstance(content, str) else content, **options)
    return dataclasses.replace(found, faults=texts_of(found.faults), warnings=texts_of(found.warnings))


def names_in(content, **options):
    found = read(content, **options)
    assert not found.faults
    return [each.name for each in found.entrants]


@pytest.mark.parametrize(
    "content",
    [
        "name,email\nÄlyvapaa Öljy,a@example.org\nIkuinen Fuksi,b@example.org\n",
        "Kilta;NIMI:\r\nKemia; Älyvapaa Öljy \r\n;\r\nSähkö;Ikuinen Fuksi\r\n".encode("cp1252"),
        "Sukunimi,Etunimi\nÖljy,Älyvapaa\nFuksi,Ikuinen",
        "Name,Surname\nÄlyvapaa,Öljy\nIkuinen Fuksi,Fuksi",
        "Name,First name,Last name\nÄlyvapaa Öljy,Ä,Ö\n,Ikuinen,Fuksi",
        "Nimi,Joukkueen nimi,Lempinimi\nÄlyvapaa Öljy,A,B\nIkuinen Fuksi,C,D",
        "Älyvapaa Öljy\nIkuinen Fuksi\n",
        "Osallistujat\nÄlyvapaa Öljy\nIkuinen Fuksi\n",
        "Wapputurnaus\n\nNimi\nÄlyvapaa Öljy\nIkuinen Fuksi\n",
        "ID,Email,Name,Mikä on nimesi?\n1,anonymous,,Älyvapaa Öljy\n2,anonymous,,Ikuinen Fuksi",
        "Aikaleima,1. Etunimesi,2. Sukunimesi\n1.5.2026,Älyvapaa,Öljy\n1.5.2026,Ikuinen,Fuksi",
    ],
)
def test_files_as_people_save_them_give_the_same_names(content):
    assert names_in(content) == NAMES


@pytest.mark.parametrize(
    "question",
    [
        "What is your name? (Not your team's)",
        "Etu- ja sukunimi",
        "First and last name",
        "Millä nimellä pelaat?",
    ],
)
def test_a_form_export_is_read_by_its_question_and_says_so(question):
    found = read(
        f"Timestamp,Email Address,What is the name of your guild?,{question}\n"
        "2026/04/30 18:02:11,a@example.org,Kemia,Älyvapaa Öljy\n"
    )
    assert [(each.row, each.name) for each in found.entrants] == [(2, "Älyvapaa Öljy")]
    assert found.warnings == (f'the names were read from "{question}"',)


def test_a_workbook_is_read():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [["Ilmoittautuneet"], [], ["#", "Nimi"], *enumerate(NAMES)]:
        book.active.append(row)
    book.save(saved)
    assert [(each.row, each.name) for each in read(saved.getvalue()).entrants] == list(enumerate(NAMES, 4))


@pytest.mark.parametrize(
    "headings",
    [("Kuka", "Mistä"), ("Your real name", "Your nickname"), ("Name", "Nimi"), ("Team name", "Captain")],
)
def test_an_unclear_column_is_listed_for_the_host_to_name(headings):
    content = ",".join(headings) + "\nWappu,Hinaaja\n"
    found = read(content)
    assert (found.entrants, found.columns) == ((), headings)
    assert all(heading in found.faults[0] for heading in headings)
    assert names_in(content, name_column=headings[1].upper()) == ["Hinaaja"]
    assert names_in(content, name_column="+".join(headings)) == ["Wappu Hinaaja"]


def test_a_named_column_that_is_not_there_is_no_cause_to_guess():
    found = read("name,club\nWappu,Tieto", name_column="Kuka")
    assert (found.entrants, found.columns) == ((), ("name", "club"))


@pytest.mark.parametrize(
    "content",
    [
        "a@example.org\nb@example.org",
        "email\na@example.org",
        "Name,Club\na@example.org,Tieto",
        "Name\nWappu\nHinaaja\nKvarkki <k@example.org>",
    ],
)
def test_addresses_are_never_taken_for_names_unasked(content):
    found = read(content)
    assert "e-mail address" in found.faults[0]
    assert not any("@" in each.name for each in found.entrants)


def test_a_host_who_names_a_column_of_addresses_is_warned():
    found = read("email,club\na@example.org,Tieto", name_column="email")
    assert found.warnings == ("row 2: the name holds an e-mail address, and names are public",)


def test_names_above_a_heading_are_not_lost_as_a_title():
    assert read("Aa\nBb\nCc\nDd\nNimi\nEe").faults[0].startswith("row 5: this reads as a header")


def test_a_bare_list_keeps_its_first_name():
    assert names_in("Nick\nWappu") == ["Nick", "Wappu"]


def test_last_names_alone_are_pointed_out():
    assert read("Kuka,Sukunimi\nIkuinen,Fuksi").warnings == ("only last names were found",)
    assert read("Etunimi,Sukunimi\n,Fuksi").warnings[-1] == "only last names were found"


def test_duplicates_are_kept_with_a_warning():
    found = read("Nimi\nPöhisijä\nWappu\npohisija\n🎲\n🃏", entered=["WAPPU"])
    assert [each.already_entered for each in found.entrants] == [False, True, False, False, False]
    assert found.warnings == (
        'row 3: "Wappu" is already entered as "WAPPU"',
        'row 4: "pohisija" is a duplicate of row 2',
    )


def test_every_bad_row_is_named():
    found = read(f'name,club\n,Tieto\n{"x" * 101},Kone\n"Two\nlines",Kemia\n{"x" * 100},Sähkö')
    assert found.faults == (
        "row 3: the name has 101 characters, and the most is 100",
        "row 4: the name must be one line, with no tabs or control characters",
    )
    assert found.warnings == ("row 2: there is no name, so the row is skipped",)


@pytest.mark.parametrize(
    ("content", "cause"), [("", "empty"), ("Nimi\n", "no entrants"), ("%PDF-1.7", "PDF")]
)
def test_a_file_with_nobody_in_it_says_why(content, cause):
    assert cause in read(content).faults[0]


@given(st.text(st.characters(codec="utf-8"), max_size=110), st.text("a \u200e\u0308\t", max_size=3))
def test_every_name_read_is_one_that_the_api_takes_as_it_is(first, last):
    assert entrant_files.LONGEST_NAME == text.LONGEST_NAME
    quoted = first.replace('"', '""')
    for each in read(f'Etunimi,Sukunimi\n"{quoted}","{last}"').entrants:
        assert text.clean_name(each.name) == each.name
        assert len(each.name) <= text.LONGEST_NAME


@pytest.mark.parametrize("typed", ["Etu Suku", "Etu,Suku"])
@pytest.mark.parametrize(
    "content", ["Etu,Suku\nIkuinen,Fuksi", "Suku;Etu\nFuksi;Ikuinen", "Etu,Kilta,Suku\nIkuinen,Tieto,Fuksi"]
)
def test_two_headings_need_no_escaped_plus(content, typed):
    assert names_in(content, name_column=typed) == ["Ikuinen Fuksi"]


def test_one_heading_may_hold_a_comma():
    assert names_in("Kuka, siis\nWappu\nHinaaja", name_column="Kuka, siis") == ["Wappu", "Hinaaja"]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ("entrants.csv", "a file's name"),
        ("name,emailWappu,w@example.orgHinaaja,h@example.org", "a single line"),
        ("name,clubWappu,TietoHinaaja,Kone", "a single line"),
    ],
)
def test_a_file_that_curl_did_not_send_whole_says_how_to(sent, cause):
    (fault,) = read(sent).faults
    assert (cause in fault, "--data-binary @FILE" in fault) == (True, True)


def test_one_unbroken_line_is_a_name_with_a_warning():
    assert "a single line" in read("nameWappuHinaaja").warnings[0]


def test_what_a_spreadsheet_adds_is_not_quietly_a_person():
    found = read("Nimi\n#1 Fani\n#N/A\n#VIITTAUS!\nSumu\nYhteensä: 4")
    assert [fault[:5] for fault in found.faults] == ["row 3", "row 4"]
    assert found.warnings == ('row 6: "Yhteensä: 4" reads like a total, not a person',)
