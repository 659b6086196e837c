"""docs/verification.md is enough to write a verifier from, and Kiltis does what it says."""

import json
import re
from collections import Counter
from pathlib import Path

import msgspec
import pytest
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match import commands
from kiltis_domain.match.creation import deck_hash
from kiltis_domain.proof import chain, chance, hashing, signed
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
BODIES = [link["body"] for link in VECTORS["chain"]]
GIVEN = {name: VECTORS[name] for name in ("match", "seed", "private_key")} | {"public_key": public(SIGNER)}
CHANCE_EVENTS = {event.type_name for game in second.GAMES for event in GAMES[game].events if event.by_chance}


def in_hex(value):
    return json.loads(json.dumps(value, default=bytes.hex))


def links(salt_of, leaf_of, hash_of):
    last_hash = bytes(32)
    for seq, body in enumerate(BODIES, start=1):
        leaf = leaf_of(salt_of(seq), body.encode())
        last_hash = hash_of(last_hash, leaf)
        yield {"body": body, "salt": salt_of(seq), "leaf": leaf, "hash": last_hash}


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


def test_the_second_verifier_derives_every_draw_of_both_games():
    scribes = [eventful_match(game, number) for game in second.GAMES for number in range(20)]
    reshuffling = {"deck_end": "reshuffle", "max_reshuffles": 2}
    scribes += [
        Scribe("fuksimatrikkeli", match_id=name, options=reshuffling).start().finish() for name in "abc"
    ]
    seen = Counter()
    for scribe in scribes:
        draws = second_opinion(scribe.record(), scribe.receipt(2))
        assert draws == scribe.match.draws
        seen |= draws

    assert set(seen) == CHANCE_EVENTS
    assert seen["deck_shuffled"] == 3
    assert all(f"| `{event_type}` |" in PAGE for event_type in CHANCE_EVENTS)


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
