"""docs/verification.md is enough to write a verifier from, and Kiltis does what it says."""

import json
import re
from collections import Counter, defaultdict
from datetime import timedelta
from itertools import pairwise, product
from pathlib import Path

import msgspec
import pytest
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match import commands
from kiltis_domain.match.creation import deck_hash
from kiltis_domain.proof import chain, chance, hashing, signed
from kiltis_domain.verification.check import check_record
from kiltis_infra.evidence.signatures import is_signed
from tests.support import second_verifier as second
from tests.support.records import (
    HOST,
    PLAYERS,
    SERVER_KEY,
    Scribe,
    bodies_of,
    eventful_match,
    first,
    public,
    resigned,
)

PAGE = (Path(__file__).parents[3] / "docs" / "verification.md").read_text("utf-8")
VECTORS = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])
MATCH, SEED = VECTORS["match"], bytes.fromhex(VECTORS["seed"])
SIGNER = SigningKey(bytes.fromhex(VECTORS["private_key"]))
PLAYER = SigningKey(bytes.fromhex(VECTORS["player_private_key"]))
BODIES = [link["body"] for link in VECTORS["chain"]]
GIVEN = {name: VECTORS[name] for name in ("match", "seed", "private_key", "player_private_key")}
GIVEN |= {"public_key": public(SIGNER), "player_key": public(PLAYER)}
CHANCE_EVENTS = {event.type_name for game in second.GAMES for event in GAMES[game].events if event.by_chance}


def in_hex(value):
    return json.loads(json.dumps(value, default=bytes.hex))


def links(salt_of, leaf_of, hash_of):
    last_hash = bytes(32)
    for seq, body in enumerate(BODIES, start=1):
        leaf = leaf_of(salt_of(seq), body.encode())
        last_hash = hash_of(last_hash, leaf)
        yield {"body": body, "salt": salt_of(seq), "leaf": leaf, "hash": last_hash}


def players_vectors(move, passing, resignation):
    messages = {"move": move, "pass": passing, "resignation": resignation}
    return {"move_message": move} | {
        f"{name}_signature": PLAYER.sign(each).signature for name, each in messages.items()
    }


def test_kiltis_gives_the_vectors():
    key = chance.match_key(SEED, [chance.entropy_hash("Pöhinä"), b""])
    one, two = links(lambda seq: chain.salt_of(SEED, seq), chain.leaf_of, chain.hash_of)
    draw = chance.Draw(key, "example", 0)
    derived = {
        "frame": hashing.framed("example", "ä", 12, b"\x00\xff"),
        "commitment": chance.commitment(MATCH, SEED),
        "deck_hash": deck_hash(b"{}"),
        "entropy_hash": chance.entropy_hash("Pöhinä"),
        "match_key": key,
        "practice_key": chance.practice_key("Wappu"),
        "chain": [one, two],
        "key_id": signed.key_id_of(public(SIGNER)),
        "receipt_signature": SIGNER.sign(signed.receipt_message(MATCH, 1, one["hash"])).signature,
        "seal_signature": SIGNER.sign(signed.seal_message(MATCH, 2, two["hash"])).signature,
        **players_vectors(
            signed.move_message(MATCH, 1, 7, two["hash"], ["f12", "e3"]),
            signed.move_message(MATCH, 1, 7, two["hash"], []),
            signed.resignation_message(MATCH, 1, two["hash"]),
        ),
        "dice": [chance.Draw(key, "dice_rolled", counter).die() for counter in range(12)],
        "shuffle": chance.Draw(key, "deck_shuffled", 0).shuffled("abcdefghijkl"),
        "below": [draw.below(2**31 + 1) for _ in range(4)],
    }
    assert in_hex(GIVEN | derived) == VECTORS


def test_the_pages_recipe_gives_the_vectors():
    key = second.mac(SEED, "match-key", second.sha("entropy", "Pöhinä"), b"")
    one, two = links(
        lambda seq: second.mac(SEED, "salt", seq),
        lambda *parts: second.sha("leaf", *parts),
        lambda *parts: second.sha("chain", *parts),
    )
    draw = second.words(key, "example", 0)
    derived = {
        "frame": second.frame("example", "ä", 12, b"\x00\xff"),
        "commitment": second.sha("commitment", MATCH, SEED),
        "deck_hash": second.sha("deck", "{}"),
        "entropy_hash": second.sha("entropy", "Pöhinä"),
        "match_key": key,
        "practice_key": second.sha("practice-key", "Wappu"),
        "chain": [one, two],
        "key_id": second.key_id(public(SIGNER)),
        "receipt_signature": SIGNER.sign(second.frame("receipt", MATCH, 1, one["hash"])).signature,
        "seal_signature": SIGNER.sign(second.frame("seal", MATCH, 2, two["hash"])).signature,
        **players_vectors(
            second.frame("move", MATCH, 1, 7, two["hash"], "f12", "e3"),
            second.frame("move", MATCH, 1, 7, two["hash"]),
            second.frame("resign", MATCH, 1, two["hash"]),
        ),
        "dice": [1 + second.below(second.words(key, "dice_rolled", counter), 6) for counter in range(12)],
        "shuffle": second.shuffle(second.words(key, "deck_shuffled", 0), "abcdefghijkl"),
        "below": [second.below(draw, 2**31 + 1) for _ in range(4)],
    }
    assert in_hex(GIVEN | derived) == VECTORS


def second_opinion(record, *receipts):
    record, receipts = msgspec.json.decode(msgspec.json.encode([record, receipts]))
    return second.verify(record, [public(SERVER_KEY).hex()], receipts)


def test_an_unseated_players_entropy_leaves_the_key():
    scribe = Scribe("insinooriksi")
    scribe.send(commands.Join("Wappu"), PLAYERS[0])
    scribe.send(commands.Unseat(0), HOST)
    for _ in scribe.match.seats:
        scribe.send(commands.AddBot("random"), HOST)
    assert second_opinion(scribe.record())


@pytest.fixture(scope="module")
def scribes():
    scribes = [eventful_match(game, number) for game in second.GAMES for number in range(20)]
    reshuffling = {"deck_end": "reshuffle", "max_reshuffles": 2}
    scribes += [
        Scribe("fuksimatrikkeli", match_id=name, options=reshuffling).start().finish() for name in "abc"
    ]
    called = Scribe("insinooriksi", move_seconds=None, away_after=2).start()
    called.move()
    called.send(commands.CallTime(), PLAYERS[0], after=300)
    called.send(commands.Tick(outage_ended_at=called.now + timedelta(seconds=1)))
    return [
        *scribes,
        called.finish(),
        Scribe("fuksimatrikkeli", options={"deck_end": "vote"}).start().finish(),
    ]


def test_the_second_verifier_derives_every_draw_of_both_games(scribes):
    seen = Counter()
    for scribe in scribes:
        draws = second_opinion(scribe.record(), scribe.receipt(2))
        assert draws == scribe.match.draws
        seen |= draws

    assert set(seen) == CHANCE_EVENTS
    assert seen["deck_shuffled"] == 3
    assert all(f"| `{event_type}` |" in PAGE for event_type in CHANCE_EVENTS)


def test_those_matches_meet_every_case_of_prompts_and_deadlines(scribes):
    """The second verifier has held each of them to what the page says."""
    moved, asked = set(), set()
    for scribe in scribes:
        for before, event in pairwise(link.event for link in scribe.links):
            if before.type_name in second.MOVES_THE_DEADLINE:
                clocked = bool(scribe.match.created.move_seconds) or event.type_name == "lobby_extended"
                moved.add((before.type_name, event.type_name, clocked))
            asked |= {event.type_name, *(ask.kind for ask in getattr(event, "asks", ()))}
    assert moved == {
        *product(["match_resumed", "clock_restarted"], ["prompt_opened"], [True, False]),
        *product(["match_resumed", "clock_restarted"], ["lobby_extended"], [True]),
        ("time_called", "prompt_opened", False),
    }
    kinds = {kind for game in second.GAMES for kind in GAMES[game].prompt_kinds}
    assert asked >= {*kinds, "fuksi_poached", "fuksi_recovered"}
    assert all(f"`{kind}`" in PAGE for kind in kinds)


def test_a_stored_event_leaves_out_only_what_the_page_lists(scribes):
    left_out = defaultdict(set)
    for link in (link for scribe in scribes for link in scribe.links):
        for field in set(link.event.__struct_encode_fields__) - set(json.loads(link.body)["data"]):
            left_out[link.event.type_name].add(field)
    assert left_out == {
        "match_created": {"kept", "rematch_of", "away_after"},
        "player_joined": {"key"},
        "move_made": {"seen", "signature"},
        "seat_forfeited": {"seen", "signature"},
    }


@pytest.mark.parametrize(
    ("complaint", "change"),
    [
        ("prompt", lambda data: data.update(id=2)),
        ("prompt", lambda data: data.update(seats=[0, 1, 2])),
        (
            "prompt",
            lambda data: data.update(
                prompt={"id": 1, "kind": "play", "options": [], "min": 1, "max": 1, "deadline": None}
            ),
        ),
        ("deadline", lambda data: data.update(deadline="2026-09-01T18:02:06.250000Z")),  # afresh
        ("options", lambda data: data["asks"][0]["options"].reverse()),
    ],
)
def test_both_verifiers_reject_a_resumed_prompt_that_is_not_as_the_page_says(complaint, change):
    scribe = Scribe("insinooriksi").start()
    scribe.send(commands.Pause(), HOST)
    seq = scribe.send(commands.Resume(), HOST) + 1
    record = scribe.finish().record()
    bodies = bodies_of(record)
    change(bodies[seq - 1]["data"])
    assert check_record(resigned(record, bodies), is_signed).bad_seq == seq
    with pytest.raises(second.Rejected, match=f"^{complaint} {seq}$"):
        second_opinion(resigned(record, bodies))


@pytest.mark.parametrize(
    ("game", "event_type", "field", "change"),
    [
        ("insinooriksi", "dice_rolled", "value", lambda value: 7 - value),
        ("fuksimatrikkeli", "deck_shuffled", "order", lambda order: [*order[:-2], order[-1], order[-2]]),
    ],
)
def test_the_second_verifier_catches_chance_altered_and_signed_again(game, event_type, field, change):
    record = Scribe(game).start().finish().record()
    bodies = bodies_of(record)
    body = first(bodies, event_type)
    body["data"][field] = change(body["data"][field])
    with pytest.raises(second.Rejected, match=f"^chance {body['seq']}$"):
        second_opinion(resigned(record, bodies))


def test_the_second_verifier_catches_a_dropped_event_and_a_false_seal():
    scribe = Scribe("insinooriksi").start().finish()
    record = scribe.record()
    with pytest.raises(second.Rejected, match=r"^place 5$"):
        second_opinion(msgspec.structs.replace(record, events=record.events[:4] + record.events[5:]))
    seal = msgspec.structs.replace(record.seal, signature=scribe.receipt(record.seal.seq).signature)
    with pytest.raises(BadSignatureError):
        second_opinion(msgspec.structs.replace(record, seal=seal))
