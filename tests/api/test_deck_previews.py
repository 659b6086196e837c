"""Trying a deck out, its warnings as codes, and the built-in deck in Finnish."""

import uuid

import pytest

from tests.support.client import refused
from tests.support.faulty_files import fuksi_list
from tests.support.tournaments import Desk


def try_out(player, content, **query):
    return player.post("/v1/decks", content=content, dry_run="true", **query)


def test_a_dry_run_answers_as_the_upload_does_and_stores_nothing(service):
    player, sheet = service.player(), fuksi_list([uuid.uuid4().hex] * 12)
    tried = try_out(player, sheet)
    refused(player.request("GET", f"/v1/decks/{tried['id']}"), 404, "not_found")
    assert player.post("/v1/decks", content=sheet) == tried
    assert player.post("/v1/decks", tried)["id"] == tried["id"]

    player.request("DELETE", f"/v1/decks/{tried['id']}/names")
    again = try_out(player, sheet)
    assert (again["fuksis"][0]["name"], again["warning_details"][-1]["code"]) == ("f1", "names_erased")


def test_likely_slips_come_before_the_warnings_and_leave_their_list_alone(service):
    deck = try_out(service.player(), fuksi_list([*["Kvarkit"] * 11, "Kvarkti"], "Nmi"))
    slips, others = deck["warning_details"][:3], deck["warning_details"][3:]
    assert [(each["code"], each["params"]) for each in slips] == [
        ("column_misspelt", {"heading": "Nmi", "column": "nimi"}),
        ("cards_unnamed", {"count": 12, "ids": ["f1", "f2", "f3"]}),
        ("group_misspelt", {"group": "Kvarkti", "size": 1, "other": "Kvarkit", "other_size": 11}),
    ]
    assert [each["text"] for each in others] == deck["warnings"]
    assert deck["warnings"][0] == "left out, as no deck has such a column: 'Nmi'"


@pytest.mark.parametrize(
    ("sizes", "slips"),
    [
        ({"Kvarkit": 8, "Kvarkti": 2, "Bosonit": 8}, ["group_misspelt"]),
        ({"Säde": 8, "Sade": 1, "Bosonit": 8}, ["group_misspelt"]),
        ({"Säde": 8, "Sade": 7}, []),
        ({"Ryhmä 1": 9, "Ryhmä 2": 3}, []),
        ({"Kvarkit": 8, "Muut": 1, "Bosonit": 8}, ["group_of_one"]),
        ({"Kvarkit": 10, "Muut": 1, "Bosonit": 1}, []),
    ],
)
def test_only_a_group_that_stands_out_is_doubted(service, sizes, slips):
    deck = try_out(service.player(), fuksi_list(name for name, size in sizes.items() for _ in range(size)))
    assert [each["code"] for each in deck["warning_details"]] == [
        *slips,
        "restaurants_implied",
        "groups_implied",
    ]


def test_a_refusal_gives_each_fault_as_a_code_with_its_place(service):
    player = service.player()
    problem = player.request("POST", "/v1/decks", content=fuksi_list("A").replace(b";1;", b";2;")).json()
    (text,) = problem["faults"]
    assert problem["fault_details"] == [
        {"code": "wrong_points", "params": {"total": 10, "points": 9}, "text": text, "row": 2, "entry": "f1"}
    ]
    problem = player.request("POST", "/v1/decks", content=b'{"a": 1, "a": 2}').json()
    assert "faults" not in problem
    assert problem["fault_details"][0]["params"] == {"line": 1, "key": "a"}


def test_a_misspelt_heading_is_named_before_the_faults_that_it_causes(service):
    player = service.player()
    sheet = player.request("GET", "/v1/decks/default?format=csv&lang=fi").content
    problem = player.request("POST", "/v1/decks", content=sheet.replace(b"efekti", b"efketi", 1)).json()
    first, *others = problem["fault_details"]
    assert (first["code"], first["row"]) == ("column_misspelt", 1)
    assert first["params"] == {"heading": "efketi", "column": "efekti"}
    assert "efketi" in problem["detail"]
    assert min(each["row"] for each in others) > 1


def test_an_import_gives_its_faults_and_warnings_as_codes(service):
    desk = Desk(service.player())
    (warning,) = desk.upload("Nimi\nWappu\nwappu", dry_run="true").json()["warning_details"]
    assert (warning["code"], warning["row"], warning["params"]) == (
        "name_repeated",
        3,
        {"name": "wappu", "row": 2},
    )
    problem = desk.upload("Nimi\n" + "#N/A\n" * 203).json()
    assert [each["text"] for each in problem["fault_details"]] == problem["faults"]
    assert problem["fault_details"][-1] == {
        "code": "more_remarks",
        "params": {"count": 3},
        "text": "and 3 more",
    }


def test_the_built_in_deck_differs_in_finnish_by_its_names_alone(service):
    english, finnish = (service.spectator.get("/v1/decks/default", lang=lang) for lang in ("en", "fi"))
    assert english == service.spectator.get("/v1/decks/default")
    assert (finnish["id"], finnish["hash"]) == ("default", english["hash"])
    parts = ("restaurants", "groups", "fuksis", "effects")
    pairs = [
        (en["name"], fi["name"])
        for part in parts
        for en, fi in zip(english[part], finnish[part], strict=True)
    ]
    assert ("Loyalty Card", "Leimakortti") in pairs
    assert {fi for en, fi in pairs if en == fi} == {"Kazoo", "Alibi", "Epsilon", "Lemma"}
    assert len({fi for _, fi in pairs}) == len(pairs)
    assert max(len(word) for _, fi in pairs for word in fi.replace("-", " ").split()) <= 15


@pytest.mark.parametrize("form", ["json", "csv"])
def test_the_finnish_template_is_the_built_in_deck_until_it_is_changed(service, form):
    player = service.player()
    template = player.request(
        "GET", "/v1/decks/default", format=form, lang="fi", separator="semicolon"
    ).content
    if form == "csv":
        assert template.decode("utf-8-sig").startswith("tyyppi;tunnus;nimi;ryhmä;")
        assert "efekti;e11;Tenttiviikko;;;;;;;pienin voittaa;;;ensi kierroksella" in template.decode()
    assert player.post("/v1/decks", content=template, lang="fi") == player.get("/v1/decks/default", lang="fi")
    changed = try_out(player, template.replace(b"Kolvi", b"Juotin"))
    assert (changed["id"] == "default", changed["hash"]) == (False, player.get("/v1/decks/default")["hash"])
