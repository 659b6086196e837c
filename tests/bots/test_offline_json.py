import json

import pytest

from kiltis_service.public import OfflineMatch, Refusal
from tests.support.client import start_match
from tests.support.node import kiltis

# These tell of a service, its accounts or its clock.
OWN_TO_EACH = ("id", "host", "created_at", "ended_at", "now", "hash", "commitment")


def comparable(match):
    seats = [seat | {"player": bool(seat["player"]), "name": bool(seat["name"])} for seat in match["seats"]]
    return match | {field: type(match[field]) for field in OWN_TO_EACH} | {"seats": seats}


@pytest.fixture(scope="module")
def uploaded(service):
    sheet = kiltis("simulate", "--print-deck", check=True).stdout.replace("Front Row,g1", "Ours,g2")
    deck = service.player().post("/v1/decks", content=sheet.encode())
    return service.spectator.get(f"/v1/decks/{deck['id']}")


@pytest.mark.parametrize("kind", ["insinooriksi", "built-in", "uploaded"])
def test_a_seat_gets_the_same_json_offline_as_from_the_api_at_every_move(service, uploaded, kind):
    game = kind if kind == "insinooriksi" else "fuksimatrikkeli"
    deck = {"built-in": service.spectator.get("/v1/decks/default"), "uploaded": uploaded}.get(kind)
    player, options = service.player(), {"deck": deck["id"]} if deck else {}
    online = start_match(
        [player], game, ["greedy"], practice_seed="wappu", move_seconds=None, options=options
    )
    offline = OfflineMatch(
        game, [None, "greedy"], seed="wappu", deck=uploaded if kind == "uploaded" else None
    )
    assert offline.deck_json() == deck
    assert comparable(offline.match_json(None)) == comparable(service.spectator.match(online))
    match = player.match(online)
    while prompt := match["prompt"]:
        assert comparable(offline.match_json(0)) == comparable(match)
        offline.move(0, choices := prompt["options"][-max(1, prompt["min"]) :])
        match = player.command(online, "move", prompt=prompt["id"], choices=choices)["match"]
    assert comparable(offline.match_json(0)) == comparable(match)


def test_a_deck_is_taken_parsed_as_text_or_as_a_record_holds_it(service, uploaded):
    host = service.player()
    match = host.create("fuksimatrikkeli", options={"deck": uploaded["id"]}, practice_seed="wappu")
    for _ in range(2):
        ended = host.command(match, "add_bot", strategy="greedy")["match"]
    for deck in (
        uploaded,
        json.dumps(uploaded),
        json.dumps(uploaded).encode("utf-8-sig"),
        host.get(f"/v1/matches/{match}/record")["deck"],
    ):
        offline = OfflineMatch("fuksimatrikkeli", ["greedy"] * 2, seed="wappu", deck=deck)
        assert offline.match_json(None)["state"] == ended["state"]
        assert offline.deck_json()["hash"] == uploaded["hash"]


@pytest.mark.parametrize(
    ("game", "change", "says"),
    [("insinooriksi", {}, "has no deck"), ("fuksimatrikkeli", {"fuksis": "many"}, "fuksis")],
)
def test_a_deck_that_cannot_be_used_is_refused(uploaded, game, change, says):
    with pytest.raises(Refusal) as refused:
        OfflineMatch(game, [None, None], seed="", deck=uploaded | change)
    assert says in " ".join((refused.value.detail, *refused.value.faults))


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_the_table_lacks_is_refused(seat):
    with pytest.raises(Refusal, match="from 0 to 1"):
        OfflineMatch("insinooriksi", [None, None], seed="").match_json(seat)
