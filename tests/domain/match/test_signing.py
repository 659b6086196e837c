"""Which keys and signatures a match takes."""

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from kiltis_domain.match.commands import Join, Leave, Move, Pause, Reassign, Resign, Resume, Tick, Unseat
from kiltis_domain.refusal import Refusal
from kiltis_service.matches.reader import event_viewer
from tests.support.records import HOST, PENS, PLAYERS, Scribe, tournament_table

A, B, C, _ = PLAYERS
PEN = PENS[A]


@pytest.fixture
def table():
    return Scribe("insinooriksi").start(signing=True)


def refusal(scribe, command, actor=A, code="bad_signature"):
    with pytest.raises(Refusal) as raised:
        scribe.send(command, actor)
    assert raised.value.code.slug == code
    return raised.value.detail


def opening(scribe):
    return next(link.seq for link in scribe.links if getattr(link.event, "id", 0) == scribe.match.prompt_id)


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("", "64 digits"),
        (PEN.key[:-2], "64 digits"),
        (f"{PEN.key[:-2]}  ", "64 digits"),
        ("ä" * 64, "64 digits"),
        ("02" + "00" * 31, "no valid"),  # not on the curve
        ("01" + "00" * 31, "no valid"),  # of small order
    ],
)
def test_what_is_no_key_is_refused(key, words):
    assert words in refusal(Scribe("insinooriksi"), Join(key=key))


def test_hex_is_taken_in_upper_case_and_stored_in_lower():
    scribe = Scribe("insinooriksi", seats=2)
    scribe.send(Join(key=PEN.key.upper()), A)
    scribe.send(Join(), B)
    move = scribe.answer(A, "work")
    scribe.send(replace(move, signature=move.signature.upper()), A)
    assert (scribe.links[1].event.key, scribe.links[-1].event.signature) == (PEN.key, move.signature)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seen": UNSET}, "go together"),
        ({"signature": None}, "go together"),
        ({"signature": ""}, "128 digits"),
        ({"signature": "xy" * 64}, "128 digits"),
        ({"seen": 0}, "before event 7, which opened prompt 1"),
        ({"seen": -1}, "before event 7"),
        ({"seen": 6}, "before event 7"),
        ({"seen": 9}, "in the future"),
        ({"seen": 10**30}, "in the future"),
        ({"seen": 7}, "not by seat 0's key"),
        ({"choices": ("home",)}, "not by seat 0's key"),
    ],
)
def test_a_wrong_signature_is_refused_with_its_cause(table, change, words):
    assert words in refusal(table, replace(table.answer(A, "work"), **change))


def test_a_seat_with_no_key_cannot_sign(table):
    assert "Seat 1 has no key" in refusal(table, Move(**PENS[B].move(table.view(B), "work")), B)


def test_a_prompt_that_is_sent_again_keeps_its_opening(table):
    move = Move(**PEN.move(table.view(A, opening(table)), "work"))
    table.send(Pause(), HOST)
    table.send(Resume(), HOST)
    table.send(move, A)
    assert table.links[-1].event.seen == opening(table)


def test_a_late_signed_move_is_stale_and_no_forgery(table):
    move = table.answer(A, "work")
    table.send(Tick(), after=120)
    refusal(table, move, code="stale_prompt")


def test_a_resignation_outlasts_its_prompt_until_its_player_plays_on(table):
    resignation = table.resignation(A)
    table.send(Tick(), after=120)
    table.send(table.answer(A, "home"), A)
    assert "play has gone on" in refusal(table, resignation)

    resignation = table.resignation(A)
    table.send(Tick(), after=120)
    assert table.links[table.send(resignation, A) - 1].event.signed


def test_a_resignation_may_cross_its_players_own_move_but_not_the_start(table):
    assert "before event 5" in refusal(table, Resign(**PEN.resignation(table.view(A, 4))))
    resignation = table.resignation(A)
    table.send(table.answer(A, "home"), A)
    assert table.links[table.send(resignation, A) - 1].event.signed


@pytest.mark.parametrize(("command", "actor"), [(Leave(), A), (Unseat(2), HOST)])
def test_a_seat_that_is_given_up_loses_its_key(command, actor):
    scribe = Scribe("insinooriksi", invite=(B.id,))
    scribe.send(Join(key=PEN.key), A)
    refusal(scribe, Join(key=PEN.key), B, "key_taken")
    scribe.send(command, actor)
    scribe.send(Join(key=PEN.key), B)
    assert [seat.key for seat in scribe.match.seats] == [None, PEN.key, None]


def test_a_seats_new_holder_gets_neither_its_key_nor_its_signatures():
    scribe = Scribe("insinooriksi", seats=2, fixture=tournament_table(A, B))
    scribe.send(Join(key=PEN.key), A)
    scribe.send(Join(), B)
    moved = scribe.links[scribe.send(scribe.answer(A, "work"), A) - 1].event
    assert "signature" in moved.shown_to(event_viewer(scribe.match, A.id))

    scribe.send(Reassign(0, C.id))
    assert "signature" not in moved.shown_to(event_viewer(scribe.match, C.id))
    assert "has no key" in refusal(scribe, Resign(**PEN.resignation(scribe.view(C))), C)
