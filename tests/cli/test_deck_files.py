"""Decks as JSON and as tables, the way people save them."""

import io
import json

import msgspec
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_deck
from kiltis_domain.games.fuksimatrikkeli.deck import CardEffect
from kiltis_domain.refusal import Refusal
from kiltis_service.decks.files import read_deck
from kiltis_service.decks.sheet import deck_as_csv
from tests.support.fuksi import generated_deck

CSV = """\
type,id,name,group,tapahtumateho,hinausmomentti,pohina,aritmemetiikka,emphasis,effect,amount,attribute,when
deck,,Example,,,,,,,,,,
restaurant,r1,Corner Café,,,,,,tapahtumateho + pohina,,,,
group,g1,Quarks,,,,,,,draw,1,,
group,g2,Leptons,,,,,,,,,,
fuksi,f1,Äijä,g1,1,2,4,2,,,,,
effect,e1,Free Coffee,,,,,,,bonus,-2,,next_round
"""


def example():
    points = {"tapahtumateho": 1, "hinausmomentti": 2, "pohina": 4, "aritmemetiikka": 2}
    return {
        "name": "Example",
        "restaurants": [{"id": "r1", "name": "Corner Café", "emphasis": ["tapahtumateho", "pohina"]}],
        "groups": [
            {"id": "g1", "name": "Quarks", "effect": {"kind": "draw", "amount": 1}},
            {"id": "g2", "name": "Leptons", "effect": None},
        ],
        "fuksis": [{"id": "f1", "name": "Äijä", "group": "g1", **points}],
        "effects": [
            {
                "id": "e1",
                "name": "Free Coffee",
                "effect": {"kind": "bonus", "amount": -2, "when": "next_round"},
            }
        ],
    }


def read(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return read_deck(text.encode()).deck


def refusal_of(content):
    with pytest.raises(Refusal) as refused:
        read(content)
    return refused.value


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in CSV.splitlines():
        book.active.append([int(cell) if cell.lstrip("-").isdigit() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


FINNISH = """\
Tyyppi;Nimi;Ryhmä;Tapahtumateho;Hinausmomentti;Pöhinä;Aritmemetiikka;Painotus;Efekti;Määrä;Milloin
Pakka;Example;;;;;;;;;
Ravintola;Corner  Café;;;;;;Pöhinä ja Tapahtumateho;;;
;Äijä;quarks;1;2,0;4;2;;;;
Ryhmä;Quarks;;;;;;;Draw;1;
Ryhmä;Leptons;;;;;;;-;;
;Free Coffee;;;;;;;Bonus;−2;Ensi kierroksella
"""
SAVED = {
    "semicolons": CSV.replace(",", ";").encode(),
    "tabs in UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CSV.replace("pohina", "Pöhinä").replace("\n", "\r\n").encode("cp1252"),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "upper-case header": (CSV[:108].upper() + CSV[108:]).encode(),
    "title and blank rows": ("[Draft] Our deck\n\n" + CSV.replace("\n", "\n,,,\n\n")).encode(),
    "sorted": "\n".join([CSV.splitlines()[0], *sorted(CSV.splitlines()[1:], reverse=True)]).encode(),
    "Finnish with no ids": FINNISH.encode(),
    "xlsx": workbook(),
    "JSON in UTF-16": json.dumps(example(), indent=2, sort_keys=True).encode("utf-16"),
    "JSON in Windows-1252": json.dumps(example(), ensure_ascii=False).encode("cp1252"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_deck_has_one_id_however_it_was_saved(way):
    assert read_deck(SAVED[way]).deck.content_id() == read(example()).content_id()


def test_ids_and_mechanics_never_change():
    """Stored decks are found by these ids, and matches pin these bytes."""
    assert read(example()).content_id() == "bbb4c6c67fabf370cc88fe9e65f97303"
    assert built_in_deck().content_id() == "df4f50cbad25da639714287e6254dd91"
    assert read(example()).mechanics() == (
        b'{"effects":[{"effect":{"amount":-2,"kind":"bonus","when":"next_round"},"id":"e1"}],'
        b'"fuksis":[{"aritmemetiikka":2,"group":"g1","hinausmomentti":2,"id":"f1","pohina":4,"tapahtumateho":1}],'
        b'"groups":[{"effect":{"amount":1,"kind":"draw"},"id":"g1"},{"effect":null,"id":"g2"}],'
        b'"restaurants":[{"emphasis":["tapahtumateho","pohina"],"id":"r1"}]}'
    )


def test_a_name_changes_the_id_and_not_the_mechanics():
    renamed = read(CSV.replace("Äijä", "Muija"))
    assert renamed.content_id() != read(CSV).content_id()
    assert renamed.mechanics() == read(CSV).mechanics()


@pytest.mark.parametrize("deck", [built_in_deck(), *(generated_deck(seed, 2) for seed in range(4))])
def test_an_export_reads_back_as_the_same_deck(deck):
    for data in (deck_as_csv(deck), deck_as_csv(deck, ";"), msgspec.json.encode(deck)):
        assert read_deck(data) == read_deck(data, "json" if data.startswith(b"{") else "table")
        assert read_deck(data).deck == deck


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.text("=+-@'\";, \n\u200b\u0308aÃ¤ä01e", max_size=8) | st.text(st.characters(exclude_categories=["C"]))
)
def test_any_name_survives_the_spreadsheet(name):
    document = example()
    document["name"] = document["fuksis"][0]["name"] = document["groups"][0]["name"] = name[:30]
    deck = read(document)
    assert read_deck(deck_as_csv(deck)).deck == deck


def test_a_plain_list_of_fuksis_gets_ids_groups_and_restaurants_and_says_so():
    file = read_deck(
        "Nimi,Ryhmä,Tapahtumateho,Hinausmomentti,Pöhinä,Aritmemetiikka,Kuva\n"
        "A,Säde,9,0,0,0,a.png\nB,Sade,0,9,0,0,\nC,säde,0,0,9,0,\n".encode()
    )
    assert [(fuksi.id, fuksi.group) for fuksi in file.deck.fuksis] == [
        ("f1", "g1"),
        ("f2", "g2"),
        ("f3", "g1"),
    ]
    assert [(group.name, group.effect) for group in file.deck.groups] == [("Säde", None), ("Sade", None)]
    assert len({restaurant.emphasis for restaurant in file.deck.restaurants}) == 6
    assert [
        "Kuva" in file.warnings[0].text,
        "restaurant" in file.warnings[1].text,
        "group" in file.warnings[2].text,
    ] == [True] * 3


PLAIN = "Ryhmä;Tapahtumateho;Hinausmomentti;Pöhinä;Aritmemetiikka\n"


def test_a_group_typed_loosely_is_the_same_group_and_a_misspelt_one_is_shown():
    typed = ["Kvarkit", "kvarkit.", "\uff2bvarkit", "KVARKIT ,", "Kvarkti", "C+", "C-"]
    file = read_deck((PLAIN + "".join(f"{group};9;0;0;0\n" for group in typed)).encode())
    assert [fuksi.group for fuksi in file.deck.fuksis] == ["g1", "g1", "g1", "g1", "g2", "g3", "g4"]
    assert file.warnings[-1].text.endswith(": 'Kvarkit' (4), 'Kvarkti' (1), 'C+' (1), 'C-' (1)")


@pytest.mark.parametrize("typed", ["G1", "Quarks."])
def test_a_group_row_is_found_by_a_loosely_typed_id_or_name(typed):
    assert read(CSV.replace("Äijä,g1", f"Äijä,{typed}")) == read(CSV)


def test_an_empty_cell_is_zero_only_where_the_other_points_make_nine():
    assert read(PLAIN + "A;;4;;5\nA;9") == read(PLAIN + "A;0;4;0;5\nA;9;0;0;0")
    assert refusal_of(PLAIN + "A;;4;0;4\nA;9;x;0;0").faults == (
        "row 2, f1: tapahtumateho is missing",
        "row 3, f2: hinausmomentti must be a whole number, not 'x'",
    )


def test_a_bad_table_is_refused_with_every_fault_by_row_and_card():
    refusal = refusal_of(
        CSV
        + "fuksi,f13,A,g1,2,2,4,2,,,,,\n"
        + "fuksi,f1,B,Bosons,x,,4,-1,,,,,\n"
        + "restaurant,r2,C,,,,,,pohina + pohina,,,,\n"
        + "effect,e2,D,,,,,,,explode,,,\n"
        + "effect,e3,E,,,,,,,draw,11,,next_round\n"
        + "effect,e4,F,,,,,,,emphasise,2,,\n"
        + "wizard,w1,G,,,,,,,,,,\n"
        + "group,Aino Aalto,H,,,,,,,,,,\n"
    )
    assert refusal.code.ground == 422
    assert refusal.faults == (
        "row 8, f13: attributes add up to 10, not 9",
        "row 9, f1: the id is used already, in row 6",
        "row 9, f1: the deck has no group 'Bosons'",
        "row 9, f1: tapahtumateho must be a whole number, not 'x'",
        "row 9, f1: hinausmomentti is missing",
        "row 9, f1: aritmemetiikka must be from 0 to 9, not -1",
        "row 10, r2: emphasis must be two different ones of tapahtumateho, hinausmomentti, pohina, "
        "aritmemetiikka, not 'pohina', 'pohina'",
        "row 11, e2: kind must be one of bonus, emphasise, lowest_wins, draw, discard, steal, peek, recover, "
        "poach, not 'explode'",
        "row 12, e3: amount must be from 1 to 10, not 11",
        "row 12, e3: draw is an action, so it cannot wait for the next round",
        "row 13, e4: attribute is missing",
        "row 13, e4: when is missing",
        "row 13, e4: the effect emphasise has no field 'amount'",
        "row 14: type must be deck, restaurant, group, fuksi or effect, not 'wizard'",
        "row 15: the id 'Aino Aalto' must be 1 to 32 letters a-z, digits, - or _, "
        "starting with a letter or a digit",
    )


@pytest.mark.parametrize(
    ("change", "status", "fault"),
    [
        ({"pohina": 5}, 422, "attributes add up to 10, not 9"),
        ({"name": "a\0b"}, 422, "the name holds a control character or half a surrogate pair"),
        ({"name": "\ud800"}, 422, "the name holds a control character or half a surrogate pair"),
        ({"name": "x" * 101}, 422, "the name has 101 characters, and the most is 100"),
        ({"pohina": "4"}, 400, "pohina must be a whole number, not '4'"),
        ({"tapahtumateho": True}, 400, "tapahtumateho must be a whole number, not True"),
        ({"group": ["g1"]}, 400, "group must be text, not a list"),
        ({"colour": None}, 400, "a fuksi has no field 'colour'"),
    ],
)
def test_bad_json_is_refused_by_card_and_field(change, status, fault):
    document = example()
    document["fuksis"][0] |= change
    refusal = refusal_of(document)
    assert (refusal.code.ground, refusal.faults) == (status, (f"fuksis[0], f1: {fault}",))


def test_when_means_nothing_on_a_group():
    document = example()
    document["groups"][0]["effect"] = {"kind": "bonus", "amount": 1, "when": "now"}
    assert read(document).groups[0].effect == CardEffect("bonus", 1)


@pytest.mark.parametrize(
    ("content", "status", "says"),
    [
        ("", 422, "the file is empty"),
        ("name,group\nA,B\n", 422, 'there is no column "tapahtumateho"'),
        (PLAIN, 422, "row 1: there are no cards under the header"),
        (CSV.replace("fuksi,", "fuski,"), 422, "row 6: type must be"),
        ('{"name": "a", "name": "b"}', 400, "cannot be read one way only"),
        ('{"name": ', 400, "cut off"),
        ('// ours\n{"fuksis": []}', 400, "Line 1 is not JSON"),
        ('{"fuksis": [] /* ours */}', 400, "JSON has no comments"),
        ('{"fuksis": [],\n}', 400, "Remove the comma"),
        ('```json\n{"fuksis": []}\n```', 400, "Remove the ``` lines"),
        ("{} {}", 400, "more JSON follows"),
        ("[" * 5000, 400, "nested too deep"),
        ("[]", 400, "is an object"),
        (CSV + "fuksi,,A,g1,9,0,0,0\n" * 400, 422, "a deck has 1 to 400, not 401"),
        (CSV + "x\n" * 5000, 422, "far more"),
        (" " * 1_000_001, 413, "1 MB at most"),
    ],
    ids=range(16),
)
def test_a_file_that_is_no_deck_is_refused_with_the_cause(content, status, says):
    refusal = refusal_of(content)
    assert refusal.code.ground == status
    assert says in refusal.detail
