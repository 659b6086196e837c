"""Moves signed by their players, over HTTP."""

import json

import msgspec
import pytest

from kiltis_domain.match.commands import Command
from kiltis_service.public import verify_record
from tests.support.client import refused
from tests.support.signing import Pen

AINO, OTHER = Pen("Aino"), Pen("another device")


@pytest.fixture
def table(service):
    """The host, who has no seat, then a player with a key and two without, and their match."""
    host, *players = (service.player(name) for name in ("Isäntä", "Aino", "Eino", "Leino"))
    match = host.create(seats=3)
    players[0].command(match, "join", key_=AINO.key)
    for player in players[1:]:
        player.command(match, "join")
    return host, *players, match


def test_a_match_shows_its_hash_and_its_seats_keys(table):
    host, *_, match = table
    view, events = host.match(match), host.events(match)
    assert [seat["key"] for seat in view["seats"]] == [AINO.key, None, None]
    assert (view["seq"], view["hash"]) == (events[-1]["seq"], events[-1]["hash"])
    assert host.match(match, at=2)["hash"] == events[1]["hash"]
    assert ["key" in event["data"] for event in events[1:4]] == [True, False, False]


def test_a_client_of_the_stream_signs_the_hash_of_its_prompt(table):
    _, aino, eino, _, match = table
    with aino.stream(f"/v1/matches/{match}/stream") as events:
        opened = next(event for event in events if event["type"] == "prompt_opened")
    eino.move(match, "home")
    move = AINO.move(opened | {"id": match, "you": 0, "prompt": opened["data"]["prompt"]}, "work")

    assert "event" in refused(
        aino.attempt(match, "move", **move | {"choices": ["home"]}), 422, "bad_signature"
    )
    receipt = aino.command(match, "move", **move, key="twice")["receipt"]
    assert json.loads(receipt["body"])["data"] == {"seat": 0, "by": "player"} | move | {"choices": ["work"]}
    assert aino.command(match, "move", **move, key="twice")["receipt"] == receipt


def test_joining_again_neither_locks_out_nor_swaps_the_key(service):
    aino, eino = service.player("Aino"), service.player("Eino")
    match = aino.create()
    assert "no valid" in refused(aino.attempt(match, "join", key_="00" * 32), 422, "bad_signature")
    joined = aino.command(match, "join", key_=AINO.key, key="lost reply")
    assert aino.command(match, "join", key_=AINO.key, key="lost reply")["receipt"] == joined["receipt"]
    refused(aino.attempt(match, "join", key_=OTHER.key), 409, "already_seated")
    refused(eino.attempt(match, "join", key_=AINO.key), 409, "key_taken")
    eino.command(match, "join")

    refused(aino.attempt(match, "move", **OTHER.move(aino.match(match), "work")), 422, "bad_signature")
    assert aino.move(match, "work")["match"]["seats"][0]["key"] == AINO.key


@pytest.mark.parametrize(
    "request_body",
    [
        b'{"type":"join","entropy":null}',
        b'{"type":"move","prompt":1,"choices":["home"]}',
        b'{"type":"resign"}',
    ],
)
def test_an_unsigned_request_is_hashed_as_it_was_for_stored_idempotency_keys(request_body):
    assert msgspec.json.encode(msgspec.json.decode(request_body, type=Command)) == request_body


def test_until_the_end_a_signature_shows_only_to_its_author(service, table):
    host, aino, eino, leino, match = table
    path, operator = f"/v1/matches/{match}", service.operator
    move = AINO.move(aino.match(match), "dronk")
    seq = aino.command(match, "move", **move)["receipt"]["seq"]
    replies = [eino.move(match, "home"), leino.move(match, "home")]  # The cards are turned over.
    resignation = AINO.resignation(aino.match(match))
    last = aino.command(match, "resign", **resignation)["receipt"]["seq"]
    dispute = aino.post(f"{path}/disputes", {"seq": seq, "reason": "Valitsin dronk."})["id"]
    outlets = [f"{path}/{each}" for each in ("events", "replay", "audit", f"disputes/{dispute}")]

    def read(reader, **query):
        return [reader.get(outlet, **query) for outlet in outlets]

    def streamed(reader):
        with reader.stream(f"{path}/stream") as events:
            return [next(events) for _ in range(last)]

    def shows(reply):
        return [signed["signature"] in json.dumps(reply) for signed in (move, resignation)]

    # The author reads first, so that a frame shared between readers would carry the signature.
    assert [shows(each) for each in (streamed(aino), *read(aino))] == [[True, True]] * 4 + [[True, False]]
    replies += [read(operator, as_="all"), read(operator, as_=0), operator.get("/v1/feed", scope="all")]
    for reader in (eino, host, operator, service.spectator):
        replies += [streamed(reader), read(reader), reader.match(match), reader.get(f"{path}/disputes")]
    assert shows(replies) == [False, False]

    _, replay, audit, disputed = read(service.spectator)
    lines = [line for told in replay["rounds"] for line in told["lines"]]
    assert [line["seq"] for line in lines if line["signed"]] == [seq, last]
    assert [entry["seq"] for entry in audit["entries"] if entry.get("signed")] == [seq, last]
    assert [line["seq"] for line in disputed["evidence"]["round"]["lines"] if line["signed"]] == [seq]

    operator.command(match, "abort")
    assert shows(service.spectator.events(match)) == [True, True]
    record, commitment = host.get(f"{path}/record"), host.match(match)["commitment"]
    verdict = verify_record(record, commitment=commitment, player_keys=AINO.key)
    assert (verdict.sound, verdict.commitment_checked, verdict.player_keys[0].signed) == (
        True,
        True,
        (seq, last),
    )
    assert (verdict.checked.signed_moves, verdict.checked.unsigned_moves) == (2, 2)
