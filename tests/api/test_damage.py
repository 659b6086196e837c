"""A stream that cannot be read is set aside, stops nothing else, and comes back once it is repaired."""

import json

from tests.support.client import accepted, eventually, play_out, start_match
from tests.support.contract import Contract
from tests.support.damage import (
    LAST,
    NO_EVENTS,
    NO_SEED,
    Vandal,
    deleted,
    edited,
    metric,
    names_damaged,
    set_aside,
    truncated,
)
from tests.support.disputes import dispute, try_dispute
from tests.support.feed import ended_match, frames
from tests.support.node import Node, kiltis
from tests.support.postgres import sql
from tests.support.tournaments import Desk

FOR_ANY_STREAM = {
    truncated(1): ("unreadable_event", 1),
    truncated(2): ("unreadable_event", 2),
    truncated(LAST): ("unreadable_event", "last"),
    r"UPDATE events SET body = '\xff' WHERE stream = $1 AND seq = 2": ("unreadable_event", 2),
    edited('"type":"[a-z_]+"', '"type":"from_the_future"', 2): ("unreadable_event", 2),
    edited('"seq":2', '"seq":3', 2): ("unreadable_event", 2),
    deleted(1): ("missing_event", 1),
    deleted(2): ("missing_event", 2),
    NO_EVENTS: ("missing_event", 1),
    NO_SEED: ("missing_seed", None),
}
UNFOLDABLE = {
    "m": edited('"seat":0', '"seat":9', 2),
    "d": edited('"dispute":"', '"dispute":"x', 3),
    "t": edited('"entrant":"', '"entrant":"x', 3),
}


def upkeep(node, command):
    return kiltis(command, "--database-url", node.database_url, "--data-dir", node.data_dir)


def named_in(run):
    return {line.replace(",", ":").partition(":")[0] for line in run.stdout.splitlines()[:-1]}


def test_every_kind_of_damage_to_every_kind_of_stream(own_service):
    node, players = own_service, own_service.players(2)
    me = players[0]

    def match():
        return start_match(players, move_seconds=None)

    def docket():
        opened = dispute(me, match())
        me.post(f"/v1/matches/{opened['match']}/disputes/{opened['id']}/statements", {"text": "So."})
        return f"d_{opened['match']}"

    def tournament():
        desk = Desk(me)
        desk.command("withdraw", entrant=desk.import_names(2)[0]["id"])
        return desk.id

    def requests_about(stream):
        """A read, its events as they come, its record and a command."""
        if stream.startswith("t_"):
            path, command = f"/v1/tournaments/{stream}", {"type": "add_bot"}
            yield me.request("POST", f"{path}/commands", command)
        elif stream.startswith("d_"):
            path = f"/v1/matches/{stream[2:]}/docket"
            yield try_dispute(me, stream[2:])
        else:
            path = f"/v1/matches/{stream}"
            yield me.attempt(stream, "resign")
        yield from (me.request("GET", f"{path}/{part}") for part in ("events", "stream", "record"))

    plan = {make(): each for make in (match, docket, tournament) for each in [*FOR_ANY_STREAM, None]}
    deckless, sound = start_match(players, "fuksimatrikkeli", move_seconds=None), match()
    heads = dict(sql(node.database_url, "SELECT stream, max(seq) FROM events GROUP BY stream"))
    expected = {deckless: ("missing_deck", None)}
    with Vandal(node) as vandal:
        for stream, statement in plan.items():
            vandal.damage(stream, statement or UNFOLDABLE[stream[0]])
            cause, seq = FOR_ANY_STREAM.get(statement, ("unreadable_event", 2 if stream[0] == "m" else 3))
            expected[stream] = cause, heads[stream] if seq == "last" else seq
        sql(node.database_url, "DELETE FROM deck_mechanics")

    assert named_in(upkeep(node, "check")) == expected.keys()
    assert set_aside(node) == {}, "a check only reads"
    contract = Contract(me.get("/openapi.json"))
    for stream in expected:
        for reply in requests_about(stream):
            names_damaged(reply, stream)
            contract.check_reply(reply)
    assert set_aside(node) == expected
    first = node.operator.get("/v1/damaged-streams", limit=2)
    assert (
        node.operator.get("/v1/damaged-streams", after=first["next"])["streams"][0]["stream"]
        == sorted(expected)[2]
    )
    eventually(lambda: metric(node, "streams_set_aside") == len(expected))

    matches = {stream for stream in expected if stream.startswith("m_")}
    disputed = {stream[2:] for stream in expected if stream.startswith("d_")}
    own = me.get("/v1/me")
    assert ({each["id"] for each in own["matches"]}, set(own["damaged"])) == ({sound, *disputed}, matches)
    assert me.move(min(disputed), "work")["receipt"]["signature"]
    listed = me.get("/v1/matches"), me.get("/v1/tournaments")
    rebuilt = upkeep(node, "rebuild")
    assert (rebuilt.returncode, named_in(rebuilt)) == (1, expected.keys())
    assert (me.get("/v1/matches"), me.get("/v1/tournaments")) == listed

    vandal.hurry()
    assert set_aside(node) == expected
    assert metric(node, "damaged_streams_total") == node.log.count('"level": "error"') == len(expected)
    assert not [stream for stream in expected if stream in node.log]

    sql(node.database_url, "INSERT INTO deck_mechanics TABLE kept_deck_mechanics")
    vandal.repair(*expected)
    assert me.get("/v1/me")["damaged"] == []
    assert all(me.command(each, "resign")["receipt"]["signature"] for each in matches)
    eventually(lambda: metric(node, "streams_set_aside") == 0)
    assert upkeep(node, "check").returncode == 0


def test_a_tournament_that_folds_but_has_no_standings_and_one_that_cannot_be_listed(own_service):
    node = own_service
    altered, unlisted, sound = (Desk(node.player(), table_size=2) for _ in range(3))
    altered.seat_players(node, 2)
    altered.play_paper_round()
    with Vandal(node) as vandal:
        vandal.damage(altered.id, edited('"entrant":"', '"entrant":"x', LAST))
        sql(node.database_url, "DELETE FROM tournaments")
        sql(node.database_url, f"ALTER TABLE tournaments ADD CHECK (id <> '{unlisted.id}')")
    names_damaged(node.spectator.request("GET", f"{altered.path}/standings"), altered.id)
    assert set_aside(node) == {altered.id: ("altered_event", 7)}
    run = upkeep(node, "rebuild")
    assert (run.returncode, named_in(run)) == (1, {altered.id, unlisted.id}), run.stdout + run.stderr
    assert [each["id"] for each in node.spectator.get("/v1/tournaments")["tournaments"]] == [sound.id]


def test_an_altered_event_that_folds_is_found_by_whichever_route_it_breaks(own_service):
    node, players = own_service, own_service.players(2)
    matches = {part: start_match(players, move_seconds=None) for part in ("audit", "analysis")}
    moves = {}
    for match in matches.values():
        moves[match] = players[0].move(match, "work")["receipt"]["seq"]
        players[1].move(match, "work")
        play_out(match, players)
    desk = Desk(players[0], mode="online", table_size=2)
    desk.import_names(2)
    (table,) = desk.start_round()
    (start,) = desk.events("round_started")
    with Vandal(node) as vandal:
        for match, seq in moves.items():
            vandal.damage(match, edited('"seat":0', '"seat":7', seq))
        vandal.damage(desk.id, edited('"m_', '"m_x', start["seq"]))

    for part, match in matches.items():
        assert players[0].match(match)["status"] == "finished"
        names_damaged(players[0].request("GET", f"/v1/matches/{match}/{part}"), match)
    names_damaged(desk.host.attempt(table["match"], "pause"), desk.id)
    altered = moves | {desk.id: start["seq"]}
    assert set_aside(node) == {stream: ("altered_event", seq) for stream, seq in altered.items()}
    assert "request failed" not in node.log


def test_no_number_of_bad_deadlines_stops_another_clock(own_service):
    node, player = own_service, own_service.player()
    damaged = [player.create() for _ in range(55)]
    unhurried = [player.create() for _ in range(55)]
    running = start_match([player], bots=["random"], move_seconds=3600)
    with Vandal(node) as vandal:
        vandal.damage(damaged, truncated(1).replace("= $1", "= ANY ($1::text[])"))
        gone = [f"m_gone{number}" for number in range(55)]
        sql(node.database_url, "INSERT INTO deadlines SELECT unnest($1::text[]), now()", gone)
        overdue = (
            "UPDATE deadlines SET due = now() - interval '1 day', set_at = '2000-01-01' WHERE stream <> $1"
        )
        sql(node.database_url, overdue, running)
        sql(node.database_url, "UPDATE heartbeat SET beat_at = now() - interval '1 minute'")

    eventually(lambda: "clock_restarted" in [each["type"] for each in player.events(running)])
    # The restart mended these rows. Now they lie again, and a look changes nothing.
    sql(
        node.database_url,
        "UPDATE deadlines SET due = '2000-01-01' WHERE stream = ANY ($1::text[])",
        unhurried,
    )
    lobby = player.create(lobby_seconds=1)
    eventually(lambda: player.match(lobby)["end_reason"] == "expired")
    assert set_aside(node).keys() == set(damaged)
    assert metric(node, "background_failures_total") == 0


def test_every_node_agrees_and_a_repaired_match_gets_a_fresh_clock(own_service, tmp_path):
    node, players = own_service, own_service.players(2)
    match, sound = (start_match(players, move_seconds=3600) for _ in range(2))
    with Vandal(node) as vandal:
        pass
    with (
        players[0].stream(f"/v1/matches/{match}/stream") as events,
        frames(players[0], "prompts=true") as feed,
    ):
        prompted = (data["data"]["match"] for _, data in feed if data and data["type"] == "prompt.opened")
        assert {next(prompted), next(prompted)} == {match, sound}
        vandal.damage(match, truncated(1))
        with Node(node.data_dir, node.database_url) as other:
            names_damaged(other.spectator.request("GET", f"/v1/matches/{match}"), match)
        assert list(events), "the stream ends"
        names_damaged(players[0].attempt(match, "resign"), match)

        vandal.repair(match)
        for player in players:
            player.move(sound, "home")
        while next(prompted) != match:
            pass
    assert [each["type"] for each in players[0].events(match)[-2:]] == ["clock_restarted", "prompt_opened"]


def test_an_event_that_is_damaged_before_a_node_has_caught_up(own_service):
    node, player = own_service, own_service.player()
    with Vandal(node):
        pass
    match = player.create()
    sql(node.database_url, "INSERT INTO events (stream, seq, body, hash) VALUES ($1, 2, 'junk', '')", match)
    names_damaged(player.attempt(match, "join"), match)
    assert set_aside(node) == {match: ("unreadable_event", 2)}


def test_an_export_and_an_erasure_go_on_past_damage(own_service):
    node, (leaver, other) = own_service, own_service.players(2)
    oldest, damaged, gone, newest = (ended_match(leaver, other) for _ in range(4))
    playing, sound = (start_match([leaver, other], move_seconds=None) for _ in range(2))
    desk = Desk(other, mode="online")
    desk.command("enter", by=leaver)
    with Vandal(node) as vandal:
        for stream in damaged, playing, desk.id:
            vandal.damage(stream, truncated(2))
        vandal.damage(gone, NO_EVENTS)
        vandal.damage(gone, NO_SEED)

    lines = other.request("GET", "/v1/records", limit=2).text.splitlines()
    assert [json.loads(line)["match"] for line in lines] == [newest, oldest]
    names_damaged(other.request("GET", "/v1/records", after=damaged), damaged)

    def has_resigned(match):
        return other.match(match)["seats"][0]["stand_in"] == "resigned"

    accepted(leaver.request("DELETE", f"/v1/players/{leaver.id}/personal-data", revoke_token=True))
    assert (has_resigned(sound), other.get(f"/v1/players/{leaver.id}")["name"]) == (True, None)
    vandal.repair(playing, desk.id)
    (entrant,) = desk.get()["entrants"]
    assert (has_resigned(playing), entrant["status"], entrant["name"]) == (True, "withdrawn", None)
