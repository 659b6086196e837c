"""A tournament that runs with nobody at the desk."""

from collections import Counter

import pytest

from kiltis_domain.verification.reading import any_record_from
from kiltis_domain.verification.stream_check import check_stream_record
from kiltis_infra.evidence.signatures import is_signed
from tests.support import second_tournament_verifier as second
from tests.support.client import eventually
from tests.support.disputes import dispute, placed, rule
from tests.support.forger import Forgery
from tests.support.node import Node, kiltis
from tests.support.postgres import sql
from tests.support.records import SERVER_KEY
from tests.support.second_verifier import Rejected
from tests.support.tournaments import Desk, join_table, play_table

STEPS = ("pair_round", "cut", "start_round", "finish")


def unattended(node, **fields):
    return Desk(node.player(), mode="online", auto_advance=True, **fields)


def until(desk, event_type, count=1):
    """By the stream, since other reads take results in themselves."""
    with desk.host.stream(f"{desk.path}/stream?after=0") as stream:
        wanted = (event for event in stream if event["type"] == event_type)
        return [next(wanted) for _ in range(count)][-1]["data"]


def steps(desk):
    entries = desk.get("/audit", limit=200)["entries"]
    return [
        (each["command"], each["actor"])
        for each in entries
        if each["kind"] == "accepted" and each["command"] in STEPS
    ]


def check(record):
    return check_stream_record(any_record_from(record), is_signed)


def until_idle(node):
    eventually(lambda: not sql(node.database_url, "SELECT 1 FROM outbox WHERE topic = 'step_due'"))


def test_house_bots_play_every_round_and_the_final_and_a_forged_step_is_caught(database_url, tmp_path):
    with Node(tmp_path, database_url, env={"KILTIS_SIGNING_KEY": bytes(SERVER_KEY).hex()}) as node:
        desk = Desk(node.player(), mode="online", rounds=3)
        desk.command("add_bot", count=7)
        assert "auto_advance" not in desk.events("tournament_created")[0]["data"]["settings"]
        assert desk.command("configure", auto_advance=True, final_size=2)["waiting_for"] == "first_round"
        desk.start_round()
        until(desk, "tournament_finished")
        by_server = [*STEPS[::2], *STEPS[::2], *STEPS[1:]]
        assert steps(desk)[2:] == [(step, "server") for step in by_server]
        assert [line["final_rank"] is not None for line in desk.get("/standings")["standings"]][1:3] == [1, 0]
        record, keys = desk.get("/record"), [bytes(SERVER_KEY.verify_key).hex()]
        kiltis("check", "--database-url", database_url, "--data-dir", tmp_path, check=True)

    assert (check(record).sound, second.verify(record, keys)) == (True, 7)

    def switched_off(part):
        del part.first("settings_changed")["data"]["settings"]["auto_advance"]
        return part.first("round_paired", round=2)

    def began_by_itself(part):
        part.first("round_started")["data"]["by"] = "server"
        return part.first("round_started")

    def ended_early(part):
        part.first("settings_changed")["data"]["settings"]["rounds"] = 4
        return part.first("round_paired", final=True)

    def made_up_a_final(part):
        del part.first("settings_changed")["data"]["settings"]["final_size"]
        return part.first("round_paired", final=True)

    for edit in switched_off, began_by_itself, ended_early, made_up_a_final:
        forged = Forgery(record)
        body = edit(forged.tournament)
        verdict = check(forged.sealed())
        assert (verdict.bad_seq, verdict.failed_check) == (body["seq"], "actor"), verdict.reason
        assert "auto_advance" in verdict.reason
        if edit in (switched_off, began_by_itself):
            with pytest.raises(Rejected, match="the server's step"):
                second.verify(forged.sealed(), keys)


def test_it_waits_for_each_dispute_and_pairs_by_the_corrected_result(service):
    desk = unattended(service, rounds=2, table_size=2)
    players = desk.seat_players(service, 4)
    first, last = desk.start_round()
    play_table(first, players)
    opened = dispute(players[first["entrants"][0]], first["match"])
    play_table(last, players)
    assert desk.get()["waiting_for"] == "server"
    until_idle(service)
    assert len(desk.get()["rounds"]) == len(desk.get("/progress")["disputed"]) == 1

    loser = max(desk.table(1, 1)["result"], key=lambda each: each["rank"])["entrant"]
    result = [(1, 30) if each == loser else (2, 1) for each in first["entrants"]]
    ruled = rule(desk.host, opened, "adjust", result=placed(*result))
    until(desk, "round_started", 2)
    taken, paired = desk.events("match_result_taken")[-1], desk.events("round_paired")[-1]
    assert (taken["data"]["ruled"], paired["data"]["as_of"]) == (True, taken["seq"]), ruled

    # A dismissal adds no event to the tournament.
    opened = dispute(players[last["entrants"][0]], last["match"])
    for table in desk.get()["rounds"][1]["tables"]:
        desk.command("void_table", round=2, table=table["table"], absent=[])
    until_idle(service)
    assert desk.get()["status"] == "running"
    rule(desk.host, opened, "dismiss")
    assert until(desk, "tournament_finished")["by"] == "server"

    reopened = desk.command("reopen", reason="One more")
    assert (reopened["settings"]["auto_advance"], reopened["waiting_for"]) == (False, None)


def test_it_stops_when_nobody_comes_until_a_host_pairs(service):
    desk = unattended(service, rounds=30, table_size=2, grace_seconds=1)
    players = desk.seat_players(service, 2)
    desk.start_round()
    eventually(lambda: desk.get()["waiting_for"] == "no_shows")
    until_idle(service)
    assert desk.command("configure", grace_seconds=600)["round"] == 1
    desk.command("pair_round")
    assert until(desk, "round_started", 2)["by"] == "server"
    join_table(desk.table(2, 1), players)
    assert desk.get()["waiting_for"] == "results"


def test_a_crash_two_nodes_and_a_host_who_taps_too_give_each_round_once(own_service):
    node = own_service
    desk = unattended(node, rounds=5, table_size=2)
    desk.command("add_bot", count=4)

    # The node dies while it holds the claim to a step that it could not commit.
    desk.command("pair_round")
    sql(node.database_url, "ALTER TABLE tournament_texts ADD CONSTRAINT no CHECK (author <> 'server')")
    desk.command("start_round")
    eventually(lambda: '"task": "advance"' in node.log)
    node.kill()
    sql(node.database_url, "ALTER TABLE tournament_texts DROP CONSTRAINT no")
    sql(node.database_url, "UPDATE outbox SET due = now()")
    node.start()
    until(desk, "round_started", 2)

    with Node(node.data_dir, node.database_url) as other:

        def tap():
            # Claims lapse at once, so that both nodes take the same step.
            sql(node.database_url, "UPDATE outbox SET due = now()")
            view = desk.get()
            command = "start_round" if view["rounds"][-1]["status"] == "paired" else "pair_round"
            reply = desk.attempt(command, by=desk.host.at(other), if_version=view["seating_version"])
            assert reply.status_code in (200, 409), reply.text
            return view["status"] == "finished"

        eventually(tap)
        assert '"level": "error"' not in other.log
    taken = Counter(command for command, _ in steps(desk))
    assert taken == {"pair_round": 5, "start_round": 5, "finish": 1}
    assert check(desk.get("/record")).sound
