"""Work that spans a tournament and its matches survives a crash, and two nodes share it."""

from concurrent.futures import ThreadPoolExecutor

import psutil

from tests.support.client import eventually, refused
from tests.support.disputes import dispute, rule
from tests.support.make_tournament_fixture import host as host_an_evening
from tests.support.node import Node
from tests.support.postgres import sql
from tests.support.tournaments import Desk, join_table, play_table


def test_a_round_whose_matches_were_never_made_gets_them_after_a_crash(own_service):
    node = own_service
    desk = Desk(node.player(), mode="online")
    desk.command("add_bot", count=8)
    desk.command("pair_round")

    # The database turns matches away, so the node dies between the round's commit and its tables.
    sql(node.database_url, "ALTER TABLE seeds ADD CONSTRAINT no_matches CHECK (stream NOT LIKE 'm%')")
    assert desk.attempt("start_round", key="start").status_code == 500
    node.kill()
    sql(node.database_url, "ALTER TABLE seeds DROP CONSTRAINT no_matches")
    sql(node.database_url, "UPDATE outbox SET due = now()")
    node.start()

    # Read from the stream, since other reads take results in themselves.
    with node.spectator.stream(f"{desk.path}/stream?after=4") as stream:
        assert {next(stream)["data"]["table"] for _ in range(2)} == {1, 2}
    assert desk.command("start_round", key="start")["rounds"][0]["status"] == "finished"
    assert len(desk.events("match_result_taken")) == len(node.spectator.get("/v1/matches")["matches"]) == 2


def test_an_evening_with_every_command_is_the_same_after_a_crash(own_service):
    desk = host_an_evening(own_service)
    before = desk.get(), desk.get("/standings"), desk.get("/audit")

    own_service.kill()
    own_service.start()

    assert (desk.get(), desk.get("/standings"), desk.get("/audit")) == before


def test_a_match_is_there_for_whoever_has_heard_of_it(own_service):
    node = own_service
    desk = Desk(node.player(), mode="online")
    desk.import_names(8)
    desk.command("pair_round")

    # Neither the command nor the outbox makes the matches, so that the reader is sure to come first.
    sql(node.database_url, "ALTER TABLE outbox ALTER due SET DEFAULT now() + interval '1 hour'")
    sql(node.database_url, "ALTER TABLE seeds ADD CONSTRAINT no_matches CHECK (stream NOT LIKE 'm%')")
    assert desk.attempt("start_round").status_code == 500
    sql(node.database_url, "ALTER TABLE seeds DROP CONSTRAINT no_matches")
    refused(node.spectator.request("GET", "/v1/matches/m_none"), 404, "not_found")
    assert node.spectator.get("/v1/matches")["matches"] == []

    assert node.spectator.match(desk.table(1, 2)["match"])["status"] == "open"


def test_the_seating_worker_starts_when_needed_is_replaced_and_dies_with_the_node(own_service):
    desk = Desk(own_service.player())
    desk.import_names(4)
    children = psutil.Process(own_service.process.pid).children

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    (reader,) = children()
    desk.command("pair_round")
    (worker,) = [child for child in children() if child != reader]
    worker.kill()
    eventually(lambda: not alive(worker))
    eventually(lambda: desk.attempt("pair_round").is_success)

    orphans = children()
    own_service.kill()
    assert orphans
    eventually(lambda: not any(map(alive, orphans)))


def test_two_nodes_agree_on_seats_and_results(own_service):
    with Node(own_service.data_dir, own_service.database_url) as second:
        nodes = (own_service, second)
        desk = Desk(own_service.player(), mode="online", table_size=2)
        players = desk.seat_players(own_service, 4)
        played, rebound = desk.start_round()

        old_phone, _ = join_table(rebound, players)
        entrant = rebound["entrants"][0]
        for turn in range(6):
            here, there = nodes[turn % 2], nodes[1 - turn % 2]
            desk.command("reissue_invite", by=desk.host.at(here), entrant=entrant)
            assert old_phone.at(there).match(rebound["match"])["you"] is None
            old_phone = there.player()
            desk.command("claim", by=old_phone, invite=desk.invites()[entrant])
            assert old_phone.at(here).match(rebound["match"])["you"] == 0

        play_table(played, players)
        desk.command("void_table", round=1, table=2)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda node: desk.get(by=node.spectator), nodes * 2))
        desk.command("finish")
        assert len(desk.events("match_result_taken")) == 2

        # A ruling still counts once the tournament has finished.
        rule(desk.host.at(second), dispute(players[played["entrants"][0]], played["match"]), "void")
        assert (desk.table(1, 1)["status"], desk.table(1, 1)["source"]) == ("void", "ruling")
