"""An evening goes on when one of its streams is damaged, and so does the evening next door."""

import json

from tests.support.client import accepted, eventually, refused
from tests.support.damage import Vandal, deleted, edited, metric, names_damaged, set_aside, truncated
from tests.support.disputes import dispute, placed, rule
from tests.support.node import kiltis
from tests.support.postgres import sql
from tests.support.tournaments import Desk, join_table

DECK = b"group,tapahtumateho,hinausmomentti,pohina,aritmemetiikka\n" + b"Q,9,0,0,0\n" * 20


def evening(node, people, **fields):
    desk = Desk(node.player(), **{"mode": "online", "table_size": 2, "move_seconds": None} | fields)
    players = desk.seat_players(node, people)
    tables = desk.start_round()
    return desk, players, tables, [join_table(table, players) for table in tables]


def resign_all(table, seated):
    for player in seated:
        player.command(table["match"], "resign")


def verified(desk, folder, *flags):
    (folder / "record.json").write_text(json.dumps(desk.get("/record")))
    return kiltis("verify", folder / "record.json", *flags)


def damaged_in(progress, part="tables"):
    return [each["table"] for each in progress[part] if each["damaged"]]


def test_the_host_voids_a_damaged_table_and_goes_on_to_the_finish(own_service, tmp_path):
    node = own_service
    desk, players, tables, seated = evening(node, 12, rounds=2)
    match, victim = tables[0]["match"], seated[0][0]
    with Vandal(node) as vandal:
        vandal.damage(match, truncated(1))

    desk.command("pause")
    assert {node.spectator.match(table["match"])["status"] for table in tables[1:]} == {"paused"}
    desk.command("resume")
    assert damaged_in(desk.get("/progress")) == damaged_in(desk.get("/mine", by=victim), "in_play") == [1]
    assert victim.get("/v1/me")["damaged"] == [match]
    for table, pair in zip(tables[1:], seated[1:], strict=True):
        resign_all(table, pair)
    refused(desk.attempt("pair_round"), 409, "tables_playing")
    desk.command("void_table", round=1, table=1)
    assert victim.get("/v1/me")["damaged"] == []
    assert desk.get("/progress")["damaged"] == desk.get("/mine", by=victim)["damaged"] == [match]
    assert desk.get("/mine", by=seated[1][0])["damaged"] == []

    following = desk.start_round()
    assert len(node.spectator.get("/v1/matches", status="open")["matches"]) == len(following) == 6
    for table in following:
        resign_all(table, join_table(table, players))
    assert desk.command("finish")["status"] == "finished"
    eventually(lambda: victim.get(f"/v1/players/{victim.id}/ratings")["ratings"])

    run = verified(desk, tmp_path)
    assert run.returncode == 0, run.stdout
    assert f"It lacks match {match} of round 1 table 1" in run.stdout
    assert f"that match {match} was damaged" in run.stdout
    assert json.loads(verified(desk, tmp_path, "--json").stdout)["missing"] == [
        {"match": match, "round": 1, "table": 1}
    ]
    eventually(lambda: not sql(node.database_url, "SELECT FROM outbox"))
    assert metric(node, "background_failures_total") == 0

    vandal.repair(match)
    assert (victim.match(match)["status"], desk.table(1, 1)["status"]) == ("aborted", "void")
    assert "damaged" not in desk.get("/record")
    assert desk.get("/progress")["damaged"] == desk.get("/mine", by=victim)["damaged"] == []
    run = verified(desk, tmp_path)
    assert (run.returncode, "lacks" in run.stdout) == (0, False)


def test_a_repaired_table_catches_up_with_its_tournament(own_service):
    node = own_service
    desk, _, (paused, altered), ((player, _), _) = evening(node, 4)
    with Vandal(node) as vandal:
        vandal.damage(paused["match"], deleted(2))
        # This one folds, and fails only when its entrant is looked up.
        vandal.damage(altered["match"], edited('"entrant":"', '"entrant":"x', 1))

    desk.command("pause")
    expected = {paused["match"]: ("missing_event", 2), altered["match"]: ("altered_event", 1)}
    assert set_aside(node) == expected
    with player.stream(f"{desk.path}/mine/stream") as changes:
        assert damaged_in(next(changes), "in_play") == [1]
        vandal.repair(paused["match"])
        assert set_aside(node).keys() == {altered["match"]}
        # The repair is told at once, and may be a moment ahead of the pause that it missed.
        told = (table for change in changes for table in change["in_play"] or ())
        assert not next(table for table in told if table["paused"])["damaged"]
    vandal.repair(altered["match"])
    assert player.match(altered["match"])["status"] == "paused"
    assert node.log.count('"level": "error"') == 2


def test_damaged_rulings_are_not_overturned_and_a_dispute_nobody_can_hear_waits_for_a_void(
    own_service, tmp_path
):
    node = own_service
    desk, _, tables, seated = evening(node, 6, rounds=1, auto_advance=True)
    ruled, disputed, running = (table["match"] for table in tables)
    for table, pair in zip(tables[:2], seated, strict=False):
        resign_all(table, pair)
    rule(desk.host, dispute(desk.host, ruled), "adjust", result=placed((2, 1), (1, 9)))
    dispute(desk.host, disputed)
    rule(desk.host, dispute(desk.host, running), "dismiss")
    assert desk.table(1, 1)["source"] == "ruling"
    with Vandal(node) as vandal:
        vandal.damage(f"d_{ruled}", deleted(1))
        vandal.damage(disputed, truncated(3))
        vandal.damage(f"d_{running}", truncated(2))
        again = "INSERT INTO outbox (topic, payload, stream, seq) VALUES ('result_changed', $1::text, $1, 0)"
        sql(node.database_url, again, ruled)

    assert desk.table(1, 1)["source"] == "ruling"
    assert damaged_in(desk.get("/progress")) == []
    resign_all(tables[2], seated[2])
    progress = desk.get("/progress")
    assert (damaged_in(progress), damaged_in(progress, "disputed")) == ([3], [2])
    accepted(desk.report(1, tables[2]))
    refused(desk.attempt("finish"), 409, "disputes_open")
    desk.command("void_table", round=1, table=2)
    eventually(lambda: desk.get()["status"] == "finished")

    run = verified(desk, tmp_path)
    assert (run.returncode, "NOT SOUND" in run.stdout, "missing" in run.stdout) == (1, True, True)
    assert desk.get("/record")["damaged"] == sorted([f"d_{ruled}", disputed, f"d_{running}"])
    assert run.stdout.count("was damaged and is left out") == 3
    assert metric(node, "background_failures_total") == 0

    vandal.repair(f"d_{ruled}", disputed, f"d_{running}")
    assert verified(desk, tmp_path).returncode == 0


def test_a_damaged_tournament_stops_neither_its_matches_nor_another_tournament(own_service):
    node = own_service
    desk, _, (table, other_table), (seated, _) = evening(node, 4)
    with Vandal(node) as vandal:
        vandal.damage(desk.id, truncated(2))
        for topic in ("tables_changed", "step_due"):
            left = "INSERT INTO outbox (topic, payload, stream, seq) VALUES ($2, $1::text, $1, 0)"
            sql(node.database_url, left, desk.id, topic)

    names_damaged(desk.attempt("pause"), desk.id)
    names_damaged(desk.host.attempt(table["match"], "pause"), desk.id)
    refused(node.spectator.request("GET", "/v1/matches/m_none"), 404, "not_found")
    assert seated[0].get(f"/v1/matches/{table['match']}/audit")["entries"]
    resign_all(table, seated)
    node.operator.command(other_table["match"], "pause")
    next_door = Desk(node.player(), mode="online", table_size=2, rounds=2, auto_advance=True)
    next_door.command("add_bot", count=2)
    next_door.start_round()
    eventually(lambda: next_door.get()["status"] == "finished")
    assert metric(node, "background_failures_total") == 0

    vandal.repair(desk.id)
    assert desk.table(1, 1)["status"] == "finished"
    eventually(lambda: not sql(node.database_url, "SELECT FROM outbox"))


def test_a_round_whose_deck_is_damaged_gets_its_matches_once_the_deck_is_back(own_service):
    node, host = own_service, own_service.player()
    deck = accepted(host.request("POST", "/v1/decks", content=DECK))["id"]
    desk = Desk(host, game="fuksimatrikkeli", options={"deck": deck}, mode="online", table_size=2)
    desk.import_names(2)
    with Vandal(node) as vandal:
        sql(node.database_url, "UPDATE deck_mechanics SET mechanics = substring(mechanics FOR 40)")

    (table,) = desk.start_round()
    eventually(lambda: "is missing from the database" in node.log)
    sql(
        node.database_url, "UPDATE deck_mechanics SET mechanics = (SELECT mechanics FROM kept_deck_mechanics)"
    )
    vandal.hurry()
    eventually(lambda: host.get("/v1/matches")["matches"])
    assert host.match(table["match"])["status"] == "open"
