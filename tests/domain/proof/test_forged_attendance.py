"""An operator who puts a seat away, or brings it back, without the rules' leave."""

import pytest

from kiltis_domain.match import commands
from kiltis_domain.verification.check import check_record
from kiltis_infra.evidence.signatures import is_signed
from tests.support.records import PLAYERS, Scribe, bodies_of, first, renumbered, resigned


@pytest.fixture(scope="module")
def record():
    """Seat 1 has time called on it twice, is away, returns and resigns. So does seat 0, and the bot wins."""
    scribe = Scribe("insinooriksi", move_seconds=None, away_after=2).start()
    for _ in range(2):
        scribe.move()
        scribe.send(commands.CallTime(), PLAYERS[0], after=300)
        scribe.send(commands.Tick(), after=300)
    scribe.send(commands.Return(), PLAYERS[1])
    scribe.send(commands.Resign(), PLAYERS[1])
    scribe.send(commands.Resign(), PLAYERS[0])
    return scribe.record()


def bad_seq(record, bodies):
    return check_record(resigned(record, renumbered(bodies)), is_signed).bad_seq


def test_the_honest_record_is_sound(record):
    assert bad_seq(record, bodies_of(record)) is None
    assert bodies_of(record)[-1]["data"]["reason"] == "walkover"


def test_a_seat_cannot_be_put_away_early_or_spared(record):
    bodies = bodies_of(record)
    away, missed = first(bodies, "seat_away"), first(bodies, "move_made", by="timeout")
    early = [*bodies[: missed["seq"]], away | {"at": missed["at"]}, *bodies[missed["seq"] :]]

    assert bad_seq(record, early) == missed["seq"] + 1
    assert bad_seq(record, [body for body in bodies if body is not away]) == away["seq"]


@pytest.mark.parametrize("event_type", ["seat_away", "seat_returned", "time_called"])
def test_it_cannot_be_another_seat(record, event_type):
    bodies = bodies_of(record)
    event = first(bodies, event_type)
    event["data"]["seat"] = 1 - event["data"]["seat"]
    assert bad_seq(record, bodies) == event["seq"]


def test_time_cannot_be_called_early(record):
    bodies = bodies_of(record)
    called = first(bodies, "time_called")
    called["at"] = bodies[called["seq"] - 2]["at"]
    assert bad_seq(record, bodies) == called["seq"]


def test_a_walkover_cannot_go_to_another_seat(record):
    bodies = bodies_of(record)
    bodies[-1]["data"]["result"][0]["rank"] = 1
    assert bad_seq(record, bodies) == len(bodies)


def test_the_setting_must_be_one_that_a_server_takes(record):
    bodies = bodies_of(record)
    bodies[0]["data"]["away_after"] = -1
    assert bad_seq(record, bodies) == 1
