import asyncio
from contextlib import nullcontext

import asyncpg
import pytest

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres import database
from tests.support.client import eventually
from tests.support.database_proxy import DatabaseProxy
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import run_apart, sql

WAITING = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"


@pytest.fixture
def _short_statements(monkeypatch):
    monkeypatch.setattr(database, "STATEMENT_SECONDS", 0.5)


def while_locked(url, work):
    async def run():
        holder = await asyncpg.connect(url)
        try:
            await holder.execute("CREATE TABLE held (); SELECT pg_advisory_lock(1)")
            await holder.execute("BEGIN; LOCK held")
            await work()
            await asyncio.to_thread(eventually, lambda: not sql(url, WAITING))
        finally:
            holder.terminate()

    run_apart(run())


@pytest.mark.usefixtures("_short_statements")
@pytest.mark.parametrize("way", [nullcontext, pgbouncer])
def test_a_statement_that_times_out_on_a_lock_leaves_no_backend_waiting(database_url, way):
    async def time_out():
        async with database.Database.open(url, size=1) as pool:
            for statement in ("SELECT FROM held", "SELECT pg_advisory_xact_lock(1)"):
                with pytest.raises(DatabaseAway, match="no answer in time"):
                    await pool.fetch(statement)
                with pytest.raises(DatabaseAway, match="no answer in time"):
                    async with pool.transaction() as connection:
                        await connection.fetch(statement)

    with way(database_url) as url:
        while_locked(database_url, time_out)


@pytest.mark.usefixtures("_short_statements")
def test_the_server_ends_it_if_the_cancellation_cannot_get_through(database_url):
    async def lose_the_network():
        async with database.Database.open(proxy.url, size=1) as pool:
            waiting = asyncio.create_task(pool.fetch("SELECT FROM held"))
            await asyncio.to_thread(eventually, lambda: waiting.done() or sql(database_url, WAITING))
            proxy.go_away()
            with pytest.raises(DatabaseAway):
                await waiting

    with DatabaseProxy(database_url) as proxy:
        while_locked(database_url, lose_the_network)


def test_a_connection_that_has_turned_read_only_is_not_used_again(database_url):
    async def write_twice():
        async with database.Database.open(database_url, size=1) as pool:
            await pool.execute("SET default_transaction_read_only = on")
            with pytest.raises(DatabaseAway, match="read-only"):
                await pool.execute("CREATE TABLE written ()")
            await pool.execute("CREATE TABLE written ()")

    run_apart(write_twice())
