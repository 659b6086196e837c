import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres import database
from tests.support.client import eventually, refused, start_match
from tests.support.database_proxy import DatabaseProxy
from tests.support.node import Node
from tests.support.postgres import fresh_database, sql


@pytest.fixture(scope="module")
def proxied(postgres_url, tmp_path_factory):
    with (
        fresh_database(postgres_url) as url,
        DatabaseProxy(url) as proxy,
        Node(tmp_path_factory.mktemp("keys"), proxy.url) as node,
    ):
        yield node, proxy


def wait_until_ready(node):
    eventually(lambda: node.spectator.request("GET", "/readyz").status_code == 200)


@pytest.mark.parametrize("failure", [DatabaseProxy.go_away, DatabaseProxy.go_silent])
def test_while_the_database_is_away_requests_get_503_and_nobody_loses_on_time(proxied, failure):
    node, proxy = proxied
    players = node.players(2)
    match = start_match(players, move_seconds=2)

    failure(proxy)
    # On a slow machine a deadline can pass before the failure, and rightly times somebody out.
    next_second = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(time.time() + 1))
    reply = players[0].attempt(match, "move", prompt=1, choices=["work"], key="k")
    refused(reply, 503, "database_unavailable")
    refused(node.spectator.request("GET", "/readyz"), 503, "database_unavailable")
    assert reply.headers["retry-after"] == "1"
    assert node.spectator.get("/healthz") == {"status": "ok"}
    if failure is DatabaseProxy.go_away:
        time.sleep(2)  # the silence has outlasted the deadline already
    proxy.come_back()
    wait_until_ready(node)

    with players[1].stream(f"/v1/matches/{match}/stream") as events:
        since = (event for event in events if event["at"] >= next_second)
        first = next(e for e in since if e["type"] == "clock_restarted" or e["data"].get("by") == "timeout")
    assert first["type"] == "clock_restarted"


def test_a_move_whose_commit_is_never_heard_of_counts_once_and_reaches_streams(proxied):
    node, proxy = proxied
    mover, opponent = node.players(2)
    match = start_match([mover, opponent])

    with opponent.stream(f"/v1/matches/{match}/stream") as events:
        proxy.cut_the_reply_to(b"move_made")
        refused(
            mover.attempt(match, "move", prompt=1, choices=["work"], key="k"), 503, "database_unavailable"
        )
        heard = next(event for event in events if event["type"] == "move_made")

    assert (
        mover.command(match, "move", prompt=1, choices=["work"], key="k")["receipt"]["hash"] == heard["hash"]
    )


def test_a_node_cut_off_in_a_transaction_says_why_and_does_not_keep_its_locks(database_url, monkeypatch):
    monkeypatch.setattr(database, "STATEMENT_SECONDS", 0.5)

    async def lose_the_network(proxy):
        async with (
            database.Database.open(proxy.url, size=1) as pool,
            pool.transaction(idle_seconds=0.5) as connection,
        ):
            await connection.execute("SELECT pg_advisory_xact_lock(1)")
            proxy.go_silent()
            await connection.execute("SELECT")

    with DatabaseProxy(database_url) as proxy:
        with ThreadPoolExecutor(1) as thread, pytest.raises(DatabaseAway, match="no answer in time"):
            thread.submit(asyncio.run, lose_the_network(proxy)).result()
        eventually(lambda: sql(database_url, "SELECT pg_try_advisory_xact_lock(1)")[0][0])


def test_a_node_that_remembers_more_than_the_database_leaves_no_gap(own_service):
    player = own_service.player()
    match = start_match([player], bots=["random"])
    kept = player.match(match)["seq"]
    player.move(match, "work")
    # As after a failover to a replica that lagged.
    sql(own_service.database_url, "ALTER TABLE events DISABLE TRIGGER append_only")
    sql(own_service.database_url, "DELETE FROM events WHERE seq > $1", kept)

    refused(player.attempt(match, "move", prompt=2, choices=["home"]), 409, "stale_prompt")

    assert player.move(match, "home")["receipt"]["seq"] == kept + 1
