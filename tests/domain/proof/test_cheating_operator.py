"""An operator who alters a match, and then hashes and signs it all again with the real key."""

import copy
import json
import random
from itertools import combinations

import pytest
from msgspec.structs import replace

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match import commands
from kiltis_domain.match.creation import deck_hash
from kiltis_domain.verification.check import check_record
from kiltis_infra.evidence.signatures import is_signed
from tests.support.records import (
    HOST,
    PLAYERS,
    SERVER_KEY,
    Scribe,
    bodies_of,
    eventful_match,
    first,
    public,
    renumbered,
    resigned,
)

ODD_VALUES = [None, True, -1, 2**53 - 1, "", "x", [], [[]], {}, {"x": 1}, "9999-12-31T23:59:59.999999Z"]


@pytest.fixture(scope="module", params=GAMES)
def record(request):
    """A match with a timeout, a host's pause and a stand-in."""
    scribe = Scribe(request.param).start()
    scribe.send(commands.Tick(), after=120)
    scribe.send(commands.Pause(), HOST)
    scribe.send(commands.Resume(), HOST)
    scribe.move()
    scribe.send(commands.Resign(), PLAYERS[1])
    return scribe.finish().record()


@pytest.fixture
def bodies(record):
    return bodies_of(record)


def verdict_on(record, bodies, *receipts):
    return check_record(resigned(record, bodies), is_signed, keys=[public(SERVER_KEY)], receipts=receipts)


def assert_caught(record, bodies, seq, words=""):
    verdict = verdict_on(record, bodies)
    assert (verdict.sound, verdict.bad_seq) == (False, seq), verdict
    assert verdict.signer_checked, "the forgery should be perfectly signed"
    assert words in verdict.reason


def values_in(holder):
    """Every (container, key) inside a JSON value."""
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from values_in(holder[key])


def test_the_forgery_itself_is_flawless(record, bodies):
    assert resigned(record, bodies) == record


def test_an_altered_die_is_caught():
    record = Scribe("insinooriksi").start().finish().record()
    bodies = bodies_of(record)
    die = first(bodies, "dice_rolled", reason="work")
    rolled = die["data"]["value"]
    # The new face has the same effect in play, so only the seed gives it away.
    die["data"]["value"] = {1: 2, 2: 3, 3: 1, 4: 5, 5: 6, 6: 4}[rolled]
    assert_caught(record, bodies, die["seq"], f"where the seed and the rules give {rolled}")


@pytest.mark.parametrize("game", GAMES)
def test_a_match_played_consistently_on_other_dice_and_shuffles_is_caught(game):
    honest, rigged = Scribe(game), Scribe(game)
    rigged.seed = bytes(32)
    record = honest.start().finish().record()
    bodies = bodies_of(rigged.start().finish().record())
    bodies[-1]["data"]["seed"] = record.seed

    verdict = verdict_on(record, bodies)
    assert verdict.failed_check == "rules"
    assert rigged.links[verdict.bad_seq - 1].event.by_chance


def test_an_altered_score_is_caught(record, bodies):
    bodies[-1]["data"]["result"][1]["score_milli"] += 1000
    assert_caught(record, bodies, len(bodies), "result[1].score_milli")


@pytest.mark.parametrize("by", ["timeout", "stand_in"])
def test_another_legal_move_in_place_of_the_default_is_caught(record, bodies, by):
    move = first(bodies, "move_made", by=by)
    asks = first(bodies, "prompt_opened", id=move["data"]["prompt"])["data"]["asks"]
    options = next(ask["options"] for ask in asks if ask["seat"] == move["data"]["seat"])
    move["data"]["choices"] = next([option] for option in options if [option] != move["data"]["choices"])
    assert_caught(record, bodies, move["seq"], "choices")


def test_a_timeout_before_its_deadline_is_caught(record, bodies):
    timeout = first(bodies, "move_made", by="timeout")
    deadline = timeout["at"]
    assert deadline == "2026-09-01T18:02:03.750000Z"
    for body in bodies:
        body["at"] = body["at"].replace(deadline, "2026-09-01T18:02:03.749999Z")
    assert_caught(record, bodies, timeout["seq"], f'before the deadline of "{deadline}"')


@pytest.mark.parametrize("by", ["bot", "stand_in"])
def test_a_players_move_cannot_be_put_down_to_the_house(record, bodies, by):
    move = first(bodies, "move_made", by="player")
    move["data"]["by"] = by
    assert_caught(record, bodies, move["seq"])


def test_only_a_tournament_withdraws_a_seat(record, bodies):
    forfeit = first(bodies, "seat_forfeited")
    forfeit["data"]["reason"] = "withdrawn"
    assert_caught(record, bodies, forfeit["seq"], "tournament")


def test_a_bots_illegal_move_is_caught(record, bodies):
    move = first(bodies, "move_made", by="bot")
    move["data"]["choices"] = ["joker"]
    assert_caught(record, bodies, move["seq"], "'joker' is not an option")


def test_a_move_during_a_pause_is_caught(record, bodies):
    pause, move = first(bodies, "match_paused"), first(bodies, "move_made", by="player")
    bodies.insert(pause["seq"], move)
    assert_caught(record, renumbered(bodies), pause["seq"] + 1, "paused")


def test_time_cannot_run_backwards(record, bodies):
    pause = first(bodies, "match_paused")
    pause["at"] = bodies[0]["at"]
    assert_caught(record, bodies, pause["seq"], "before that of the event ahead")


def test_the_events_of_one_command_share_its_time(record, bodies):
    bodies[-1]["at"] = "2030-01-01T00:00:00Z"
    assert_caught(record, bodies, len(bodies), "its command's")


def test_a_match_sealed_before_its_end_is_caught(record, bodies):
    for length in (0, 1, 3, len(bodies) - 1):
        assert verdict_on(record, bodies[:length]).bad_seq == length + 1


def test_an_event_after_the_end_is_caught(record, bodies):
    assert_caught(record, renumbered([*bodies, bodies[-1]]), len(bodies) + 1, "after match_ended")


@pytest.mark.parametrize(
    ("honest", "ambiguous"),
    [
        ('"seat":0', '"seat":1,"seat":0'),
        ('"seq":2', '"seq":9,"seq":2'),
        ('"seat":0', '"se\\u0061t":0'),
        ('"seat":0', '"seat": 0'),
        ('"seat":0', '"seat":0.0'),
        ('"seat":0', '"seat":-0'),
        ('"seat":0', '"seat":false'),
        ('"seat":0', '"seat":NaN'),
        ('"seat":0', f'"seat":{"9" * 5000}'),
        ('"seat":0', f'"seat":{"[" * 5000}{"]" * 5000}'),
        ('"seat":0', '"seat":0,"Seat":1'),
        ('"format":1', '"format":1,"note":1'),
        ('"format":1', '"format":2'),
        ("player-0", "\\ud800"),
        ("18:00:01.250000Z", "21:00:01.250000+03:00"),
        ("18:00:01.250000Z", "18:00:01.250000"),
        ("18:00:01.250000Z", "18:00:01.25Z"),
        ('"entropy_hash":"', '"entropy_hash":" '),
    ],
    ids=lambda text: text[:24],
)
def test_a_body_that_could_be_read_in_two_ways_is_caught(record, honest, ambiguous):
    texts = [event.body for event in record.events]
    assert honest in texts[1]
    texts[1] = texts[1].replace(honest, ambiguous)
    assert_caught(record, texts, 2)


@pytest.mark.parametrize("game", GAMES)
def test_only_a_receipt_shows_a_move_swapped_and_played_out_honestly(game):
    told, rewritten = Scribe(game).start(), Scribe(game).start()
    receipt = told.receipt(told.move())
    ask = rewritten.match.unanswered[0]
    made = told.links[receipt.seq - 1].event.choices
    other = next(cards for cards in combinations(ask.options, ask.min or 1) if cards != made)
    rewritten.send(commands.Move(rewritten.match.prompt_id, other), PLAYERS[ask.seat])
    record = rewritten.finish().record()

    assert verdict_on(record, bodies_of(record)).sound
    verdict = verdict_on(record, bodies_of(record), receipt)
    assert (verdict.bad_seq, verdict.failed_check) == (receipt.seq, "receipt")
    assert "another history" in verdict.reason


@pytest.mark.parametrize("game", GAMES)
def test_any_change_to_what_the_rules_derive_is_caught_there(game):
    record = Scribe(game).start().finish().record()
    derived = {event.type_name for event in GAMES[game].events} | {"prompt_opened", "match_ended"}
    honest = bodies_of(record)
    for sample in {body["type"]: body for body in reversed(honest) if body["type"] in derived}.values():
        for place in range(min(4, len(list(values_in(sample["data"]))))):
            body = copy.deepcopy(sample)
            holder, key = list(values_in(body["data"]))[-1 - place]
            holder[key] = holder[key] + 1 if type(holder[key]) is int else "other"
            assert_caught(record, [*honest[: body["seq"] - 1], body], body["seq"], f"In {body['type']}")


@pytest.mark.parametrize("game", GAMES)
def test_nonsense_anywhere_gets_a_verdict_that_blames_no_earlier_event(game):
    dice = random.Random(game)
    for number in range(25):
        record = eventful_match(game, number).record()
        for _ in range(8):
            bodies = bodies_of(record)[:40]
            seq = dice.choice([1, dice.randint(1, len(bodies))])
            holder, key = dice.choice(list(values_in(bodies[seq - 1])))
            holder[key] = dice.choice(ODD_VALUES)
            verdict = verdict_on(record, bodies)
            assert verdict.sound or verdict.bad_seq >= seq


@pytest.mark.parametrize("game", [game.id for game in GAMES.values() if game.default_deck])
def test_a_nonsense_deck_pinned_by_its_hash_gets_a_verdict(game):
    dice = random.Random(game)
    record = Scribe(game).start().finish().record()
    decks = ["", "[" * 5000, "{}"]
    for _ in range(30):
        deck = json.loads(record.deck)
        holder, key = dice.choice(list(values_in(deck)))
        holder[key] = dice.choice(ODD_VALUES)
        decks.append(json.dumps(deck, separators=(",", ":")))
    for deck in decks:
        bodies = bodies_of(record)[:30]
        bodies[0]["data"]["deck_hash"] = deck_hash(deck.encode())
        assert verdict_on(replace(record, deck=deck), bodies).failed_check in ("deck", "rules", "chain")

    twice = record.deck.replace('"id":', '"id":"x","id":', 1)
    for deck, words in [(record.deck + " " * 2**20, "larger than any"), (twice, "appears twice")]:
        bodies = bodies_of(record)
        bodies[0]["data"]["deck_hash"] = deck_hash(deck.encode())
        assert_caught(replace(record, deck=deck), bodies, 1, words)
