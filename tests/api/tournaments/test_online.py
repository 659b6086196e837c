"""A tournament's matches follow it, and their results flow back."""

import pytest

from tests.support.client import accepted, eventually, play_out, refused
from tests.support.disputes import dispute, placed, rule
from tests.support.tournaments import Desk, join_table, play_table


@pytest.fixture
def desk(service):
    return Desk(service.player("Emäntä"), mode="online", table_size=2, move_seconds=None)


def test_the_next_round_can_be_paired_the_instant_the_last_match_ends(service, desk):
    players = desk.seat_players(service, 4)
    for _ in range(2):
        for table in desk.start_round():
            play_table(table, players)
    tournament = desk.command("finish")

    assert tournament["status"] == "finished"
    assert len(desk.events("match_result_taken")) == 4
    for table in (table for played in tournament["rounds"] for table in played["tables"]):
        match = desk.host.match(table["match"])
        assert [seat["entrant"] for seat in match["seats"]] == table["entrants"]
        assert [(each["rank"], each["score"]) for each in table["result"]] == [
            (each["rank"], each["score"]) for each in match["result"]
        ]
    assert sum(desk.points().values()) == 4


def test_seats_are_reserved_and_go_by_the_entrants_names(service, desk):
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()

    refused(service.player().attempt(table["match"], "join"), 403, "seat_reserved")
    assert {seat["name"] for seat in desk.host.match(table["match"])["seats"]} == {"Teekkari 0", "Teekkari 1"}
    last = table["entrants"][1]
    assert desk.get(by=players[last])["you"] == {
        "role": None,
        "entrant": last,
        "table": {"round": 1, "table": 1, "seat": 1, "match": table["match"], "status": "playing"},
    }


def test_a_no_show_gets_a_stand_in_and_the_last_place(service):
    desk = Desk(service.player(), mode="online", grace_seconds=1)
    bot = desk.command("add_bot")["entrants"][0]["id"]
    absent = desk.import_names(["Poissa"])[0]["id"]
    (table,) = desk.start_round()

    eventually(lambda: desk.table(1, 1)["status"] == "finished")
    assert desk.host.match(table["match"])["seats"][table["entrants"].index(absent)]["stand_in"] == "no_show"
    assert desk.points() == {absent: 0, bot: 1}


def test_the_host_sees_whom_each_table_waits_for_and_a_late_claim_takes_its_seat(service, desk):
    players = desk.seat_players(service, 1)
    (late,) = desk.import_names(["Myöhässä"])
    (table,) = desk.start_round()
    (early,) = join_table(table, players)

    (waiting,) = desk.get("/progress")["tables"]
    assert waiting["waiting_to"] == "join"
    assert waiting["waiting_for"] == [{"entrant": late["id"], "name": "Myöhässä", "claimed": False}]
    assert waiting["deadline"] == desk.host.match(table["match"])["deadline"]

    latecomer = service.player()
    desk.command("claim", by=latecomer, invite=late["invite"])
    latecomer.command(table["match"], "join")
    early.move(table["match"], "work")
    (waiting,) = desk.get("/progress")["tables"]
    assert (waiting["waiting_to"], [each["entrant"] for each in waiting["waiting_for"]]) == (
        "move",
        [late["id"]],
    )


def test_a_lost_phone_loses_the_seat_and_the_hand_at_once(service):
    desk = Desk(service.player(), game="fuksimatrikkeli", mode="online", move_seconds=None)
    players = desk.seat_players(service, 3)
    (table,) = desk.start_round()
    lost, match = join_table(table, players)[0], table["match"]
    hand = lost.match(match)["state"]["players"][0]["hand"]
    assert hand

    desk.command("reissue_invite", entrant=table["entrants"][0])
    assert lost.match(match)["you"] is None
    assert lost.match(match)["state"]["players"][0]["hand"] is None
    refused(desk.attempt("withdraw", by=lost), 403, "not_entered")

    borrowed = service.player()
    desk.command("claim", by=borrowed, invite=desk.invites()[table["entrants"][0]])
    assert borrowed.match(match)["state"]["players"][0]["hand"] == hand


def test_pause_stops_every_clock_and_resume_spares_a_referees_own_pause(service, desk):
    players = desk.seat_players(service, 6)
    tables = desk.start_round()
    join_table(tables[0], players)
    desk.host.command(tables[2]["match"], "pause")

    def paused():
        return [table["paused"] for table in desk.get("/progress")["tables"]]

    assert desk.command("pause")["status"] == "paused"
    assert paused() == [True, True, True]
    desk.command("resume")
    assert paused() == [False, False, True]


def test_a_table_that_a_referee_resumes_during_a_pause_plays_on(service, desk):
    desk.import_names(2)
    (table,) = desk.start_round()
    desk.command("pause")
    desk.host.command(table["match"], "resume")

    desk.command("reissue_invite", entrant=table["entrants"][0])
    assert desk.host.match(table["match"])["pause"] is None


def test_paper_scores_replace_a_running_match(service, desk):
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    join_table(table, players)

    accepted(desk.report(1, table, [3, 9]))
    assert desk.host.match(table["match"])["status"] == "aborted"
    assert desk.points() == dict(zip(table["entrants"], [0, 1], strict=True))
    assert desk.table(1, 1)["source"] == "report"


def test_a_ruling_replaces_paper_scores_until_it_is_taken_back(service, desk):
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    loser, _ = join_table(table, players)
    accepted(desk.report(1, table, [3, 9]))
    opened = dispute(loser, table["match"])

    for remedy, fields, source, points in (
        ("void", {}, "ruling", [0.5, 0.5]),
        ("adjust", {"result": placed((1, 9), (2, 3))}, "ruling", [1, 0]),
        ("dismiss", {}, "report", [0, 1]),
    ):
        rule(desk.host, opened, remedy, **fields)
        assert desk.points() == dict(zip(table["entrants"], points, strict=True))
        assert desk.table(1, 1)["source"] == source


def test_a_table_that_nobody_reached_is_rated_by_its_paper_scores(service):
    desk = Desk(service.player(), mode="online", grace_seconds=1)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    eventually(lambda: desk.table(1, 1)["source"] == "match")
    assert set(desk.points().values()) == {0}

    accepted(desk.report(1, table))
    loser = players[table["entrants"][1]]
    (rated,) = eventually(lambda: loser.get(f"/v1/players/{loser.id}/ratings")["ratings"])
    assert (rated["rank"], rated["match"]) == (2, None)


def test_an_aborted_table_is_void_until_scores_are_reported(service, desk):
    desk.import_names(2)
    (table,) = desk.start_round()
    desk.host.command(table["match"], "abort")

    assert desk.table(1, 1)["status"] == "void"
    assert set(desk.points().values()) == {0.5}
    accepted(desk.report(1, table))
    assert desk.points()[table["entrants"][0]] == 1


def test_withdrawing_mid_table_forfeits_and_the_rest_play_on(service, desk):
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    leaver, stayer = join_table(table, players)

    desk.command("withdraw", by=leaver)
    play_out(table["match"], [stayer])
    assert desk.points() == dict(zip(table["entrants"], [0, 1], strict=True))


def test_a_playing_host_has_no_say_over_their_own_table(service, desk):
    (opponent,) = desk.seat_players(service, 1)
    desk.command("enter")
    (table,) = desk.start_round()

    assert "co-host, a referee or the operator" in refused(desk.report(1, table), 403, "own_table")
    refused(desk.attempt("reissue_invite", entrant=opponent), 403, "own_table")
    refused(desk.attempt("withdraw", entrant=opponent), 403, "own_table")
    refused(desk.host.attempt(table["match"], "abort"), 403, "not_host")

    referee = service.player()
    desk.command("appoint", player=referee.id, role="referee")
    referee.command(table["match"], "pause")
    accepted(desk.report(1, table, by=referee))
    accepted(desk.report(1, table, by=service.operator))


def test_tables_of_house_bots_play_themselves(service):
    desk = Desk(service.player(), game="fuksimatrikkeli", mode="online", rounds=1)
    desk.command("add_bot", count=7)

    assert [len(table["entrants"]) for table in desk.start_round()] == [4, 3]
    assert desk.command("finish")["rounds"][0]["status"] == "finished"
    assert sum(desk.points().values()) == pytest.approx(3.5)


def test_a_table_does_not_wait_for_somebody_who_has_withdrawn(service, desk):
    players = desk.seat_players(service, 1)
    absent = desk.import_names(["Poissa"])[0]["id"]
    (table,) = desk.start_round()
    join_table(table, players)

    desk.command("withdraw", entrant=absent)
    match = desk.host.match(table["match"])
    assert match["status"] == "running"
    assert match["seats"][table["entrants"].index(absent)]["stand_in"] == "withdrawn"
    assert desk.get("/progress")["tables"][0]["stand_ins"] == [absent]
