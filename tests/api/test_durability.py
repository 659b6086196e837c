import threading
import time
from contextlib import suppress

import asyncpg
import httpx
import pytest

from tests.support.client import eventually, start_match
from tests.support.node import Node
from tests.support.postgres import sql


def test_after_kill_9_every_acknowledged_move_is_there_and_a_retry_gets_its_receipt(tmp_path):
    with Node(tmp_path / "with spaces") as node:
        receipts = []

        def play_until_killed(player):
            with suppress(httpx.TransportError):
                while True:
                    match = start_match([player], bots=["random"])
                    for prompt in range(1, 11):
                        move = {"prompt": prompt, "choices": ["home"], "key": str(prompt)}
                        receipts.append((player, move, player.command(match, "move", **move)["receipt"]))

        threads = [threading.Thread(target=play_until_killed, args=[player]) for player in node.players(4)]
        for thread in threads:
            thread.start()
        eventually(lambda: len(receipts) > 60)
        node.kill()
        for thread in threads:
            thread.join()
        node.start()

        for player, move, receipt in receipts:
            assert player.events(receipt["match"])[receipt["seq"] - 1]["hash"] == receipt["hash"]
            assert player.command(receipt["match"], "move", **move)["receipt"] == receipt


def test_a_deadline_that_fell_in_an_outage_times_nobody_out_and_the_clock_runs_on(own_service):
    players = own_service.players(2)
    match = start_match(players, move_seconds=2)
    own_service.kill()
    time.sleep(2)
    # On a slow machine a deadline can pass before the kill, and rightly times somebody out.
    ((before,),) = sql(own_service.database_url, "SELECT max(seq) FROM events WHERE stream = $1", match)
    own_service.start()
    opened = [event for event in players[0].events(match)[:before] if event["type"] == "prompt_opened"][-1]

    with players[0].stream(f"/v1/matches/{match}/stream?after={before}") as events:
        restart = next(event for event in events if event["type"] in ("clock_restarted", "move_made"))
        reopened = next(events)["data"]
        timeout = next(event for event in events if event["type"] == "move_made")

    assert restart["type"] == "clock_restarted"
    assert (reopened["prompt"]["id"], timeout["data"]["by"]) == (opened["data"]["prompt"]["id"], "timeout")
    assert timeout["at"] >= reopened["deadline"] > restart["at"]


@pytest.mark.parametrize("table", ["events", "seeds", "audit_notes"])
@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE {} SET stream = 'other'",
        "DELETE FROM {}",
        "TRUNCATE {}",
        "DO $$ BEGIN SET LOCAL session_replication_role = replica; DELETE FROM {}; END $$",
    ],
)
def test_the_database_refuses_to_change_the_record(service, table, statement):
    start_match([service.player()], bots=["random"])

    with pytest.raises(asyncpg.InsufficientPrivilegeError, match="append-only"):
        sql(service.database_url, statement.format(table))


def test_sigterm_ends_open_streams_and_exits_cleanly(own_service):
    player = own_service.player()

    with player.stream(f"/v1/matches/{player.create()}/stream") as events:
        next(events)
        assert own_service.stop() == 0
        assert list(events) == []
    assert own_service.log == ""
