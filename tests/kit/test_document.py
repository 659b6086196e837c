"""What the document promises to client authors, apart from any one reply."""

import re

import jsonschema_rs
import pytest

from kiltis_domain.games.registry import GAMES
from kiltis_service.http.api_guide import EXAMPLES
from tests.support.contract import Contract


def operations(document):
    return [operation for path in document["paths"].values() for operation in path.values()]


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_fit_their_schemas(document, name):
    for example in document["components"]["schemas"][name]["examples"]:
        Contract(document).check(example, name)


@pytest.mark.parametrize("wrong", [{"deadline": "soon"}, {"kind": "dance"}, {"min": "1"}, {"hint": "work"}])
def test_a_departure_is_noticed(document, wrong):
    with pytest.raises(jsonschema_rs.ValidationError):
        Contract(document).check(EXAMPLES["Prompt"][0] | wrong, "Prompt")


def test_the_example_requests_are_accepted(service):
    player = service.player()
    for path, name in {
        "/v1/matches": "NewMatch",
        "/v1/decks": "Deck",
        "/v1/tournaments": "NewTournament",
    }.items():
        assert {player.request("POST", path, example).status_code for example in EXAMPLES[name]} == {201}


def test_every_match_event_is_told_by_its_type(document):
    mapping = document["components"]["schemas"]["MatchEvent"]["discriminator"]["mapping"]
    assert set(mapping) == {event.type_name for game in GAMES.values() for event in game.vocabulary.types}


def test_every_error_code_is_listed_with_its_status(document):
    listed = document["components"]["schemas"]["ErrorCode"]
    given = {
        (status, code)
        for operation in operations(document)
        for status, response in operation["responses"].items()
        for code in response.get("x-codes", ())
    }
    table = set(re.findall(r"^\| (\d+) \| `(\w+)` \| \S", listed["description"], re.MULTILINE))
    before_routing = {
        ("405", "method_not_allowed"),
        ("408", "headers_too_slow"),
        ("431", "headers_too_large"),
    }
    assert table - given == {*before_routing, ("500", "internal_error")}
    assert {code for _, code in given | table} == set(listed["enum"])


def test_names_read_well_and_everything_is_explained(document):
    assert all(re.fullmatch("[A-Z][A-Za-z]+", name) for name in document["components"]["schemas"])
    names = [operation["operationId"] for operation in operations(document)]
    assert len(set(names)) == len(names)
    assert [each["operationId"] for each in operations(document) if not each.get("summary")] == []
    assert [tag["name"] for tag in document["tags"] if not tag["description"]] == []
