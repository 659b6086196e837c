from kiltis_domain.match.commands import (
    OPERATOR,
    SERVER,
    Abort,
    Actor,
    AddBot,
    Join,
    Leave,
    Move,
    Pause,
    Reassign,
    Resign,
    Resume,
    Withdraw,
)
from kiltis_domain.match.decide import INTERRUPTIONS_PER_MATCH
from kiltis_domain.match.events import Fixture, MoveMade, Reservation, SeatForfeited
from tests.support.scenario import HOST, REFEREE, A, B, C, Scenario, types

RESERVED = Fixture("t", 1, 1, (Reservation("e1", "b"), Reservation("e2", "a")))


def test_a_joiner_takes_the_lowest_free_seat():
    lobby = Scenario(A, B, seats=4)
    lobby.when(A, Leave())

    assert lobby.when(C, Join())[0].seat == 0


def test_the_last_join_starts_the_game():
    lobby = Scenario(A)

    assert types(lobby.when(B, Join())) == ["player_joined", "match_started", "turn_started", "prompt_opened"]
    assert lobby.match.status == "running"


def test_what_a_lobby_refuses():
    lobby = Scenario(A)

    assert lobby.refusal(A, Join()) == "already_seated"
    assert lobby.refusal(B, Leave()) == "not_seated"
    assert lobby.refusal(A, Resign()) == "not_started"
    assert lobby.refusal(A, Move(1, ("home",))) == "not_started"
    assert lobby.refusal(A, AddBot("random")) == "not_host"
    assert lobby.refusal(A, Abort()) == "not_host"
    assert lobby.refusal(HOST, Pause()) == "not_started"


def test_what_a_running_match_refuses():
    running = Scenario(A, B)

    assert running.refusal(C, Join()) == "already_started"
    assert running.refusal(A, Leave()) == "already_started"
    assert running.refusal(HOST, AddBot("random")) == "already_started"
    assert running.refusal(C, Move(1, ("home",))) == "not_seated"
    assert running.refusal(A, Move(2, ("home",))) == "stale_prompt"
    for choices in [(), ("sauna",), ("home", "home"), ("home", "work")]:
        assert running.refusal(A, Move(1, choices)) == "illegal_move"


def test_an_answer_is_final_and_leaves_the_others_prompt_open():
    running = Scenario(A, B)
    running.plays(A, "home")

    assert running.refusal(A, Move(1, ("work",))) == "stale_prompt"
    assert "cards_revealed" in types(running.when(B, Move(1, ("home",))))


def test_a_stand_in_finishes_for_one_who_resigns_and_they_rank_last():
    running = Scenario(A, B)

    assert running.when(A, Resign()) == [SeatForfeited(0, "resigned"), MoveMade(0, 1, "stand_in", ("home",))]
    assert running.refusal(A, Resign()) == "already_resigned"
    running.plays(B, "work")
    while not running.match.ended:
        running.plays(B, "home")

    assert [placing.rank for placing in running.match.ended.result] == [2, 1]


def test_a_move_made_before_resigning_stands():
    running = Scenario(A, B)
    running.plays(A, "dronk")

    assert types(running.when(A, Resign())) == ["seat_forfeited"]
    assert running.plays(B, "home")[1].plays[0].cards == ("dronk",)


def test_reserved_seats_go_to_those_they_are_kept_for():
    table = Scenario(fixture=RESERVED)

    assert table.refusal(C, Join()) == "seat_reserved"
    assert table.when(A, Join())[0].seat == 1


def test_a_reserved_table_starts_with_stand_ins_for_no_shows():
    table = Scenario(A, fixture=RESERVED, lobby_seconds=60)

    assert table.after(60)[0] == SeatForfeited(0, "no_show")
    assert table.match.status == "running"
    assert table.refusal(B, Join()) == "already_started"


def test_a_pause_stops_a_reserved_lobbys_clock_and_its_start():
    table = Scenario(A, fixture=RESERVED, lobby_seconds=60)
    table.when(REFEREE, Pause())

    assert table.after(600) == []
    assert types(table.when(B, Join())) == ["player_joined"]
    assert "match_started" in types(table.when(REFEREE, Resume()))


def test_a_reassigned_seat_is_lost_to_its_old_player():
    table = Scenario(A, B, fixture=RESERVED)
    table.when(SERVER, Reassign(1, "c"))

    assert table.refusal(A, Move(1, ("home",))) == "not_seated"
    assert table.plays(C, "home")[0].seat == 1


def test_nobody_waits_for_a_withdrawn_entrant():
    table = Scenario(seats=3, fixture=Fixture("t", 1, 1, (*RESERVED.reservations, Reservation("e3", "c"))))
    table.when(A, Join())

    assert table.when(SERVER, Withdraw(0)) == [SeatForfeited(0, "withdrawn")]
    assert table.when(SERVER, Withdraw(0)) == []
    assert table.refusal(B, Join()) == "already_resigned"
    assert table.when(C, Join())[-1] == MoveMade(0, 1, "stand_in", ("home",))


def test_only_the_operator_and_the_server_interrupt_a_match_past_the_limit():
    lobby = Scenario()
    for _ in range(INTERRUPTIONS_PER_MATCH - 1):
        lobby.when(A, Join())
        lobby.when(A, Leave())
    for player in (A, B):
        lobby.when(player, Join())
    for exempt in (REFEREE, Actor(OPERATOR, referee=True), SERVER):
        lobby.when(exempt, Pause())
        lobby.when(exempt, Resume())

        assert {lobby.refusal(actor, Pause()) for actor in (HOST, REFEREE)} == {"too_many_interruptions"}
