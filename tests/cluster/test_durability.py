import asyncio
import os
import signal
from contextlib import nullcontext, suppress
from functools import partial

import pytest

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.failures import CANNOT_CONNECT
from kiltis_infra.postgres.migrate import migrate
from kiltis_infra.store.event_store import EventStore
from tests.support.client import accepted, eventually, start_match
from tests.support.node import Node
from tests.support.own_postgres import own_postgres
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import fresh_database, run_apart, sql

WAL_WRITER = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'walwriter'"


@pytest.fixture(scope="module")
def careless():
    with own_postgres("fsync=off") as (port, _, _):
        yield f"postgresql://admin@127.0.0.1:{port}/postgres"


def set_on_server(url, name, value):
    sql(url, f"ALTER SYSTEM SET {name} = '{value}'")
    sql(url, "SELECT pg_reload_conf()")
    eventually(lambda: sql(url, f"SHOW {name}")[0][0] == value)


def set_on_database(url, level, name="synchronous_commit"):
    sql(url, f"ALTER DATABASE {sql(url, 'SELECT current_database()')[0][0]} SET {name} = {level}")


def wal_writer(url):
    with suppress(*CANNOT_CONNECT):
        return sql(url, WAL_WRITER)


@pytest.mark.parametrize(("way", "at_start"), [(nullcontext, "off"), (pgbouncer, "on")])
def test_a_receipt_outlasts_a_crash_with_synchronous_commit_off(careless, tmp_path, way, at_start):
    set_on_server(careless, "synchronous_commit", at_start)
    with fresh_database(careless) as url, way(url) as reached, Node(tmp_path, reached) as node:
        player = node.player()
        match = start_match([player], bots=["random"])
        prompt = player.match(match)["prompt"]["id"]
        move = partial(player.attempt, match, "move", prompt=prompt, choices=["work"], key="once")
        set_on_server(careless, "synchronous_commit", "off")
        # With its writer stopped, WAL leaves memory only if a commit asks for that.
        ((writer,),) = wal_writer(url)
        os.kill(writer, signal.SIGSTOP)
        try:
            # Behind a pooler a new connection is now refused, so a try that needs one gets 503.
            receipt = accepted(eventually(lambda: (reply := move()).status_code != 503 and reply))["receipt"]
            node.kill()
        finally:
            os.kill(writer, signal.SIGKILL)  # PostgreSQL takes this for a crash, and recovers from its files
        eventually(lambda: any(pid != writer for (pid,) in wal_writer(url) or []))

        kept = sql(url, "SELECT hash FROM events WHERE stream = $1 AND seq = $2", match, receipt["seq"])
        assert [each.hex() for (each,) in kept] == [receipt["hash"]]
        assert "fsync=off" in node.log


@pytest.mark.parametrize(
    ("theirs", "ours"), [("off", "on"), ("local", "on"), ("remote_write", "on"), ("remote_apply",) * 2]
)
def test_commits_wait_at_least_for_the_disk(database_url, theirs, ours):
    async def levels():
        async with Database.open(database_url, size=1) as database:
            return [await database.fetchval("SHOW synchronous_commit") for _ in range(2)]

    set_on_database(database_url, theirs)
    assert run_apart(levels()) == [ours, ours]


@pytest.mark.parametrize(
    ("level", "standby", "refused"),
    [("off", "", True), ("local", "", False), ("local", "other", True), ("remote_write", "other", True)],
)
def test_behind_a_pooler_a_level_that_can_lose_a_write_is_refused(careless, level, standby, refused):
    set_on_server(careless, "synchronous_commit", "local")  # or the test's own statements would wait
    with fresh_database(careless) as url:
        set_on_database(url, level)
        set_on_server(careless, "synchronous_standby_names", standby)
        refusal = pytest.raises(StartupError, match=f"synchronous_commit is {level}.*ALTER ROLE")
        try:
            with pgbouncer(url) as pooled, refusal if refused else nullcontext():
                run_apart(migrate(pooled))
        finally:
            set_on_server(careless, "synchronous_standby_names", "")


def test_a_role_with_few_rights_reads_and_waits_for_a_standby(careless):
    """A hosted database may keep the functions of replication to itself."""
    waiting = "SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND usename = 'humble'"

    async def read_without_a_standby_and_with_one():
        async with Database.open(humble, size=1) as database:
            store = EventStore(database, database)
            assert await store.read("m_none") == []
        set_on_server(careless, "synchronous_standby_names", "other")
        try:
            async with Database.open(humble, size=1) as database:
                reading = asyncio.create_task(EventStore(database, database).read("m_none"))
                await asyncio.to_thread(eventually, lambda: reading.done() or sql(careless, waiting))
                assert not reading.done(), reading
                set_on_server(careless, "synchronous_standby_names", "")
                assert await reading == []
        finally:
            set_on_server(careless, "synchronous_standby_names", "")

    with fresh_database(careless) as url:
        humble = url.replace("admin@", "humble@")
        sql(url, "CREATE ROLE humble LOGIN")
        for (name,) in sql(url, "SELECT oid::regprocedure::text FROM pg_proc WHERE proname ^@ 'pg_logical'"):
            sql(url, f"REVOKE ALL ON FUNCTION {name} FROM PUBLIC")
        run_apart(migrate(humble, url))
        run_apart(read_without_a_standby_and_with_one())


def test_warnings_reach_a_session_even_if_the_database_keeps_them_back(database_url):
    async def level():
        async with Database.open(database_url, size=1) as database:
            return await database.fetchval("SHOW client_min_messages")

    set_on_database(database_url, "error", "client_min_messages")
    assert run_apart(level()) == "warning"
