"""Mending an evening through the API, and a table's one official result."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import accepted, eventually, play_out, refused
from tests.support.disputes import dispute, placed, rule
from tests.support.feed import notices, present, told
from tests.support.tournaments import Desk, join_table, play_table


@pytest.fixture
def desk(service):
    return Desk(service.player("Emäntä"), mode="online", table_size=2, move_seconds=None)


def official(client, table):
    """The match's word, which the list of matches must share."""
    match = client.match(table["match"])
    listed = client.get("/v1/matches", tournament=match["tournament"]["id"])["matches"]
    (same,) = (each for each in listed if each["id"] == match["id"])
    assert (same["verdict"], same["official_result"]) == (match["verdict"], match["official_result"])
    return match["verdict"], match["verdict_source"], match["official_result"]


def test_a_match_has_the_result_that_its_table_has(service, desk):
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    play_table(table, players)
    player, cursor = players[table["entrants"][0]], present(desk.host)

    accepted(desk.report(1, table, [1, 99]))
    assert official(player, table) == ("adjusted", "report", placed((2, 1), (1, 99)))
    eventually(lambda: "match.result_changed" in told(notices(player, cursor), match=table["match"]))

    opened = dispute(player, table["match"])
    assert opened["if_dismissed"] == {"verdict": "adjusted", "official_result": placed((2, 1), (1, 99))}
    rule(desk.host, opened, "adjust", result=placed((1, 5), (2, 4)))
    assert official(player, table) == ("adjusted", "ruling", placed((1, 5), (2, 4)))

    desk.command("void_table", round=1, table=1)
    assert official(player, table) == ("void", "report", None)
    (shown,) = player.get(f"/v1/matches/{table['match']}/disputes")["disputes"]
    assert not shown["rulings"][0]["deciding"]

    rule(desk.host, opened, "adjust", result=placed((1, 5), (2, 4)))
    assert official(player, table)[1] == desk.table(1, 1)["source"] == "ruling"
    rule(desk.host, opened, "dismiss")
    assert official(player, table)[0] == desk.table(1, 1)["status"] == "void"


def test_a_match_too_has_the_resigner_above_the_absent(service):
    desk = Desk(service.player(), mode="online", table_size=3, move_seconds=None)
    players = desk.seat_players(service, 3)
    (table,) = desk.start_round()
    join_table(table, players)
    resigner, leaver, winner = table["entrants"]

    players[resigner].command(table["match"], "resign")
    desk.command("withdraw", entrant=leaver)
    eventually(lambda: players[winner].match(table["match"])["seats"][1]["stand_in"])
    play_out(table["match"], [players[winner]])

    eventually(lambda: desk.table(1, 1)["status"] == "finished")
    verdict, source, result = official(desk.host, table)
    assert (verdict, source) == ("adjusted", "absence")
    assert {each["seat"]: each["rank"] for each in result} == {0: 2, 1: 3, 2: 1}
    rule(desk.host, dispute(players[winner], table["match"]), "adjust", result=placed((1, 5), (2, 4), (3, 3)))
    eventually(lambda: desk.table(1, 1)["source"] == "ruling")
    assert official(desk.host, table) == ("adjusted", "ruling", placed((1, 5), (2, 4), (3, 3)))


def test_of_two_desks_that_save_at_once_one_is_asked(service):
    desk = Desk(service.player())
    desk.import_names(2)
    (table,) = desk.start_round()

    with ThreadPoolExecutor() as pool:
        replies = pool.map(
            lambda scores: desk.report(1, table, scores, if_version=table["version"]), ([1, 2], [2, 1])
        )
    won, lost = sorted(replies, key=lambda reply: reply.status_code)

    refused(lost, 409, "result_changed")
    assert accepted(won)["tournament"]["rounds"][0]["tables"][0] == desk.table(1, 1)


def test_an_undone_round_aborts_its_matches_and_is_played_anew_at_others(service, desk):
    players = desk.seat_players(service, 4)
    ended, live = desk.start_round()
    play_table(ended, players)
    player, _ = join_table(live, players)
    opened = dispute(player, live["match"])

    undone = desk.command("undo_round", reason="Wrong list")

    assert (undone["status"], undone["rounds"], set(desk.points().values())) == ("open", [], {0})
    assert player.match(live["match"])["status"] == "aborted"
    assert official(player, ended) == official(player, live) == ("void", "undo", None)
    entry = desk.get("/audit")["entries"][-1]
    assert (entry["command"], entry["reason"], entry["data"]["played"]) == ("undo_round", "Wrong list", False)

    desk.command("remove_entrant", entrant=live["entrants"][1])
    assert [each["id"] for each in desk.host.get("/v1/disputes", tournament=desk.id)["disputes"]] == [
        opened["id"]
    ]
    rule(desk.host, opened, "adjust", result=placed((1, 5), (2, 4)))
    (again,) = desk.start_round()
    assert again["match"] not in (ended["match"], live["match"])
    play_table(again, players)
    assert sum(desk.points().values()) == 1.5
    assert official(player, live) == ("void", "undo", None)


def test_disqualifying_takes_the_seat_at_once(service, desk):
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    cheat, _ = join_table(table, players)

    refused(desk.attempt("disqualify", entrant=table["entrants"][0], reason=" "), 400, "malformed_request")
    desk.command("disqualify", entrant=table["entrants"][0], reason="Marked cards")

    assert cheat.match(table["match"])["seats"][0]["stand_in"] == "withdrawn"
    last = desk.get("/standings")["standings"][-1]
    assert (last["entrant"], last["status"], last["disqualified"]) == (
        table["entrants"][0],
        "withdrawn",
        True,
    )
    assert ",disqualified," in desk.host.request("GET", f"{desk.path}/standings?format=csv").text


def test_a_playing_hosts_table_reports_itself_and_everyone_there_is_told(service):
    desk = Desk(service.player(), game="fuksimatrikkeli", round_seconds=600)
    (other, player), (_, third) = desk.seat_players(service, 2).items()
    own = desk.command("enter")["you"]["entrant"]
    (previewed,) = desk.command("pair_round")["rounds"][0]["tables"]
    assert (previewed["no_referee"], previewed["players_report"]) == (True, True)
    assert desk.command("start_round")["rounds"][0]["ends_at"]
    paused = desk.command("pause")["rounds"][0]
    assert paused["ends_at"] is None
    assert 500 < paused["seconds_left"] <= 600
    cursor, place = present(third), {"round": 1, "table": 1}

    scores = [{"entrant": own, "slip": {"groups": [4, 1]}}, {"entrant": other, "slip": {"total": 9.5}}]
    absent = [each for each in previewed["entrants"] if each not in (own, other)]
    proposal = desk.command("propose_result", **place, scores=scores, absent=absent)["seq"]
    desk.command("confirm_result", by=player, **place, proposal=proposal)
    desk.command("reject_result", by=third, **place, proposal=proposal)

    table = desk.table(1, 1)
    assert {each["entrant"]: (each["rank"], each["score"], each["slip"]) for each in table["result"]} == {
        other: (1, 9.5, {"total": 9.5}),
        own: (2, 9, {"groups": [4, 1]}),
        absent[0]: (3, 0, None),
    }
    assert (table["flagged"], table["proposal"]["rejected_by"]) == (True, absent)
    heard = [f"tournament.result_{what}" for what in ("proposed", "changed", "rejected")]
    eventually(lambda: told(notices(third, cursor), table=1) == heard)
