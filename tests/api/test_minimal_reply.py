import pytest

from tests.support.client import accepted, refused, start_match
from tests.support.contract import Contract
from tests.support.tournaments import Desk

MINIMAL = {"Prefer": "return=minimal"}


def send(player, match, command, headers, **options):
    return player.request("POST", f"/v1/matches/{match}/commands", command, headers=headers, **options)


def test_a_minimal_reply_is_the_receipt_that_a_whole_one_has(service):
    players = service.players(2)
    match = start_match(players)
    move = {"type": "move", "prompt": players[0].match(match)["prompt"]["id"], "choices": ["work"]}
    minimal = send(players[0], match, move, MINIMAL, key="once")
    whole = send(players[0], match, move, {}, key="once")

    assert accepted(minimal) == {"receipt": accepted(whole)["receipt"]}
    assert minimal.headers["preference-applied"] == "return=minimal"
    assert "preference-applied" not in whole.headers
    assert whole.json()["match"]["prompt"] is None
    Contract(service.spectator.get("/openapi.json")).check_reply(minimal)

    again = send(players[0], match, move, MINIMAL, key="twice")
    refused(again, 409, "stale_prompt")
    assert "preference-applied" not in again.headers


@pytest.mark.parametrize(
    ("prefer", "fields"),
    [
        ("respond-async, wait=5,return=minimal", {"receipt"}),
        ('Return = "minimal"; why=speed', {"receipt"}),
        ("return=minimal, return=representation", {"receipt"}),
        ("return=representation, return=minimal", {"match", "receipt"}),
        ('note="a, return=minimal"', {"match", "receipt"}),
        ("return=minimalist", {"match", "receipt"}),
        ("", {"match", "receipt"}),
    ],
)
def test_prefer_is_read_as_its_standard_says(service, prefer, fields):
    (player,) = service.players(1)
    assert set(accepted(send(player, player.create(), {"type": "join"}, {"Prefer": prefer}))) == fields


def test_a_tournaments_matches_have_followed_a_command_with_a_minimal_reply(service):
    desk = Desk(*service.players(1), mode="online")
    desk.seat_players(service, 4)
    desk.command("pair_round")
    reply = desk.host.post(f"{desk.path}/commands", {"type": "start_round"}, headers=MINIMAL)

    assert set(reply) == {"receipt"}
    assert reply["receipt"]["match"] == desk.id
    assert len(desk.host.get("/v1/matches", tournament=desk.id)["matches"]) == 1


def test_a_page_elsewhere_may_prefer(service):
    origin = {"Origin": "https://example.org"}
    asking = origin | {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "prefer"}
    assert service.spectator.request("OPTIONS", "/v1/matches/m_1/commands", headers=asking).status_code == 204

    (player,) = service.players(1)
    reply = send(player, player.create(), {"type": "join"}, origin | MINIMAL)
    assert "preference-applied" in reply.headers["access-control-expose-headers"].lower()
