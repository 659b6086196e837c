from functools import partial

import psutil
import pytest

from tests.support.client import Client, eventually, play_out, refused, start_match
from tests.support.embedded import has_ended
from tests.support.node import Node
from tests.support.postgres import fresh_database, sql
from tests.support.racing import at_once
from tests.support.signing import Pen


@pytest.fixture(scope="module")
def nodes(postgres_url, tmp_path_factory):
    """Started at the same instant, on an empty database and an empty directory."""
    keys = tmp_path_factory.mktemp("shared")
    with fresh_database(postgres_url) as url:
        pair = [Node(keys, url), Node(keys, url)]
        try:
            yield at_once([node.start for node in pair])
        finally:
            for node in pair:
                node.stop()


def test_nodes_that_share_a_directory_share_a_key(nodes):
    keys = [node.spectator.get("/v1/keys")["keys"] for node in nodes]

    assert keys[0] == keys[1]
    assert len(keys[0]) == 1


def test_a_view_is_never_stale_after_a_move_on_another_node(nodes):
    player = nodes[0].player()
    match = start_match([player], bots=["random"])

    for turn in range(1, 11):
        here, there = player.at(nodes[turn % 2]), player.at(nodes[1 - turn % 2])
        moved = here.command(match, "move", prompt=turn, choices=["home"], key=str(turn))
        assert there.match(match)["seq"] == moved["match"]["seq"]
        assert (
            there.command(match, "move", prompt=turn, choices=["home"], key=str(turn))["receipt"]
            == moved["receipt"]
        )


def test_a_move_may_be_signed_on_an_event_that_only_another_node_has_seen(nodes):
    player, pen = nodes[0].player(), Pen("Aino")
    match = player.create()
    player.command(match, "add_bot", strategy="random")
    view = player.command(match, "join", key_=pen.key)["match"]

    for turn in range(10):
        view = player.at(nodes[turn % 2]).command(match, "move", **pen.move(view, "home"))["match"]
    assert view["status"] == "finished"


def test_seats_that_race_through_both_nodes_each_count_once(nodes):
    players = nodes[0].players(12)
    match = start_match(players)

    for turn in (1, 2, 3):
        move = {"prompt": turn, "choices": ["home"], "key": str(turn)}
        replies = at_once(
            [partial(player.at(node).command, match, "move", **move) for node in nodes for player in players]
        )
        assert [reply["receipt"] for reply in replies[:12]] == [reply["receipt"] for reply in replies[12:]]

    assert sum(event["type"] == "move_made" for event in players[0].events(match)) == 36


@pytest.mark.parametrize("drop_listeners", [False, True])
def test_a_stream_hears_another_nodes_events(nodes, drop_listeners):
    player = nodes[0].player()
    match = start_match([player], bots=["random"])
    listeners = (
        "FROM pg_stat_activity WHERE application_name = 'kiltis-listener' AND datname = current_database()"
    )

    with player.at(nodes[1]).stream(f"/v1/matches/{match}/stream") as events:
        if drop_listeners:
            eventually(lambda: len(sql(nodes[0].database_url, f"SELECT {listeners}")) == 2)
            assert len(sql(nodes[0].database_url, f"SELECT pg_terminate_backend(pid) {listeners}")) == 2
        play_out(match, [player])
        assert [event["hash"] for event in events] == [event["hash"] for event in player.events(match)]
    eventually(lambda: len(sql(nodes[0].database_url, f"SELECT {listeners}")) == 2)


def test_a_replaced_token_stops_working_on_every_node(nodes):
    old = nodes[0].player()
    for node in nodes:
        old.at(node).get("/v1/me")

    new = Client(nodes[1].url, old.post("/v1/me/token")["token"])

    refused(old.at(nodes[1]).request("GET", "/v1/me"), 401, "invalid_token")
    assert new.get("/v1/me")["id"] == old.id


def test_a_clock_that_both_nodes_see_fires_once(nodes):
    players = nodes[0].players(2)
    match = start_match(players, move_seconds=1)

    eventually(lambda: players[0].at(nodes[1]).match(match)["state"]["turn"] > 2)

    moves = [event["data"] for event in players[0].events(match) if event["type"] == "move_made"]
    assert [(move["prompt"], move["seat"], move["by"]) for move in moves[:4]] == [
        (prompt, seat, "timeout") for prompt in (1, 2) for seat in (0, 1)
    ]


def workers_of(node):
    """`process_iter` skips a process that is reaped while it is being read."""
    children = (
        each for each in psutil.process_iter(["ppid", "cmdline"]) if each.info["ppid"] == node.process.pid
    )
    return [child for child in children if "spawn_main" in str(child.info["cmdline"])]


def test_workers_serve_together_are_replaced_and_end_with_their_parent(database_url, tmp_path):
    with Node(tmp_path, database_url, "--workers", "2") as node:
        victim, _ = workers_of(node)
        victim.kill()
        workers = eventually(lambda: len(alive := workers_of(node)) == 2 and victim not in alive and alive)
        players = node.players(3)
        assert len(play_out(start_match(players), players)) == 30
        assert 'route="POST /v1/players",status="201"} 3.0' in node.spectator.request("GET", "/metrics").text

        node.kill()

        eventually(lambda: all(map(has_ended, workers)))
