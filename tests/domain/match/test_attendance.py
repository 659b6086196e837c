"""A table with `away_after`: walking away, coming back, walkovers and calling time."""

import pytest

from kiltis_domain.match.attendance import call_time_at
from kiltis_domain.match.commands import (
    SERVER,
    AddBot,
    CallTime,
    Join,
    Move,
    Pause,
    Reassign,
    Resign,
    Resume,
    Return,
    Tick,
    Withdraw,
)
from kiltis_domain.match.events import SeatAway
from tests.support.records import PLAYERS, Scribe, tournament_table
from tests.support.scenario import HOST, REFEREE, A, B, C, Scenario, types


def table(*players, **fields):
    return Scenario(*players, **{"seats": len(players), "move_seconds": 30, "away_after": 2} | fields)


def turn(running, *playing):
    """Only these answer, and then the clock runs out."""
    for player in playing:
        running.plays(player, "dronk")
    return running.after(30)


def away(running):
    return [seat.seat for seat in running.match.seats if seat.away]


def ranks(running):
    return [placing.rank for placing in running.match.ended.result]


def with_c_away():
    running = table(A, B, C)
    turn(running, A, B)
    assert away(running) == []
    assert SeatAway(2) in turn(running, A, B)
    return running


def play_to_the_end(running):
    """With no tick of the clock. A and B work to exhaustion, and score less than C, who stays home."""
    while not running.match.ended:
        ask = running.match.unanswered[0]
        running.plays((A, B, C)[ask.seat], "work" if "work" in ask.options and ask.seat < 2 else "home")


def test_after_two_clocks_the_others_wait_no_more_and_the_absent_seat_ranks_last():
    running = with_c_away()
    assert running.refusal(C, Move(running.match.prompt_id, ("home",))) == "stale_prompt"

    play_to_the_end(running)

    scores = [placing.score_milli for placing in running.match.ended.result]
    assert scores[2] > min(scores[:2])
    assert (running.match.ended.reason, ranks(running)[2]) == ("played", 3)


def test_coming_back_in_time_restores_the_seat():
    running = with_c_away()
    assert types(running.when(C, Return())) == ["seat_returned"]
    assert running.refusal(C, Return()) == "not_away"

    play_to_the_end(running)

    assert ranks(running)[2] < 3
    assert running.refusal(C, Return()) == "already_ended"


def test_the_count_starts_afresh_after_a_move_or_a_return():
    running = table(A, B)
    for playing in ([A], None, [A]):
        if playing:
            turn(running, *playing)
        else:
            running.plays(A, "home"), running.plays(B, "home")
    assert away(running) == []
    turn(running, A)
    assert away(running) == [1]

    running.when(B, Return())
    running.plays(A, "home")
    turn(running, A)
    assert away(running) == []


def test_a_silent_table_puts_nobody_away_though_its_bots_play_on():
    running = table(A, B, seats=3)
    running.when(HOST, AddBot("greedy"))
    for _ in range(10):
        turn(running)
    assert running.match.ended.reason == "played"
    assert "seat_away" not in types(running.events)


def test_the_last_person_at_a_table_is_never_away():
    running = table(A, B, C)
    running.when(A, Resign())
    turn(running, B), turn(running, B)
    for _ in range(4):
        turn(running)
    assert away(running) == [2]


def test_a_prompt_put_to_one_seat_alone_counts():
    scribe = Scribe("fuksimatrikkeli", away_after=1).start()
    while len(asked := scribe.match.unanswered) > 1 or asked[0].kind == "play":
        scribe.move()
    scribe.send(Tick(), after=120)
    assert away(scribe) == [asked[0].seat]


def test_coming_back_without_playing_puts_nobody_else_away():
    running = table(A, B, away_after=1)
    turn(running, A)
    running.when(B, Return())
    turn(running), turn(running)
    assert away(running) == []


def test_a_seats_new_holder_starts_with_no_missed_clock():
    running = table(A, B, fixture=tournament_table(A, B))
    turn(running, A)
    running.when(SERVER, Reassign(1, C.id))
    turn(running, A)
    assert away(running) == []
    turn(running, A)
    assert away(running) == [1]


def test_an_outage_is_no_missed_clock():
    running = table(A, B, away_after=1)
    running.plays(A, "home")
    running.after(1000, outage=True)
    assert away(running) == []


def test_the_away_share_last_place_with_those_who_resigned():
    running = table(A, B, C, seats=4)
    running.when(HOST, AddBot("random"))
    turn(running, A, B), turn(running, A, B)
    running.when(B, Resign())
    play_to_the_end(running)
    assert ranks(running)[1:3] == [3, 3]


@pytest.mark.parametrize("paused", [False, True])
def test_the_last_seat_left_wins_at_once(paused):
    running = table(A, B, C)
    running.when(A, Resign())
    if paused:
        running.when(REFEREE, Pause())

    assert types(running.when(C, Resign())) == ["seat_forfeited", "match_ended"]
    assert (running.match.status, running.match.ended.reason) == ("finished", "walkover")
    assert ranks(running) == [2, 1, 2]


@pytest.mark.parametrize("players", [(A, B), (A, B, C)])
def test_with_only_the_away_left_nobody_wins(players):
    running = table(*players)
    turn(running, A), turn(running, A)
    running.when(A, Resign())

    ended = running.match.ended
    assert (running.match.status, ended.reason, ended.result) == ("aborted", "abandoned", None)


def test_a_seat_that_is_away_can_still_resign_but_not_return_from_that():
    running = with_c_away()
    running.when(C, Resign())
    assert away(running) == []
    assert running.refusal(C, Return()) == "already_resigned"


@pytest.mark.parametrize(("came", "reason"), [(0, "abandoned"), (1, "walkover")])
def test_no_shows_and_the_withdrawn_leave_a_tournaments_table_to_the_rest(came, reason):
    running = table(seats=3, fixture=tournament_table(*PLAYERS[:3]), lobby_seconds=60)
    running.when(SERVER, Withdraw(2))
    for player in PLAYERS[:came]:
        running.when(player, Join())
    running.after(60)
    assert running.match.ended.reason == reason


def test_without_the_setting_nothing_of_this_happens():
    running = table(A, B, C, away_after=None)
    for _ in range(3):
        turn(running, A, B)
    running.when(A, Resign()), running.when(B, Resign())

    assert (away(running), running.match.status) == ([], "running")
    assert "away_after" not in running.match.created.shown_to(None)
    assert running.refusal(C, Return()) == "not_away"
    assert running.refusal(C, CallTime()) == "no_attendance"


def test_time_is_called_after_five_minutes_of_ones_own_waiting_and_gives_five_more():
    running = table(A, B, move_seconds=None)
    running.after(3600)
    assert running.refusal(A, CallTime()) == "not_waiting"
    running.plays(A, "home")
    running.after(299)
    assert running.refusal(A, CallTime()) == "too_soon"
    running.after(1)

    called, reopened = running.when(A, CallTime())

    assert (called.seat, reopened.id, reopened.seats, running.seconds_left) == (0, 1, (1,), 300)
    assert running.refusal(A, CallTime()) == "clock_running"
    assert running.after(299) == []
    assert running.after(1)[0].by == "timeout"
    assert running.match.deadline is None


def test_called_time_starts_afresh_after_an_outage_and_counts_toward_being_away():
    running = table(A, B, move_seconds=None)
    for _ in range(2):
        running.plays(A, "home")
        running.after(300)
        running.when(A, CallTime())
        running.after(1000, outage=True)
        assert running.seconds_left == 300
        running.after(300)
    assert away(running) == [1]
    assert running.refusal(B, CallTime()) == "not_waiting"


def test_a_pause_is_no_waiting_and_undoes_none():
    running = table(A, B, move_seconds=None)
    running.plays(A, "home")
    running.after(200)
    running.when(HOST, Pause())
    running.after(400)
    assert running.refusal(A, CallTime()) == "match_paused"
    running.when(HOST, Resume())
    assert (call_time_at(running.match, 0) - running.now).total_seconds() == 100


def test_time_is_not_called_at_a_table_with_a_clock():
    running = table(A, B, move_seconds=3600)
    running.plays(A, "home")
    running.after(600)
    assert call_time_at(running.match, 0) is None
    assert running.refusal(A, CallTime()) == "clock_running"
