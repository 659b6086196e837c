import asyncio

import asyncpg
from msgspec.structs import replace

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.store.group_commit import GroupCommit
from kiltis_infra.store.rows import EventRow
from tests.support.appends import append, commits_of

WAITING_FOR_A_LOCK = (
    "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


async def stalled(database):
    """The server process of the commit that a lock holds up."""
    async with asyncio.timeout(30):
        while not (pid := await database.fetchval(WAITING_FOR_A_LOCK)):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return pid


def test_appends_that_come_during_a_commit_share_the_next_and_none_is_answered_early(run):
    async def scenario(database):
        group = GroupCommit(database)
        async with database.transaction() as blocker:
            await blocker.execute("LOCK TABLE events")
            outcomes = [group.append(append("a", 1, "word"))]
            await stalled(database)
            outcomes += [group.append(append(stream, 1, "word")) for stream in "bcd"]
            idle = asyncio.create_task(group.until_idle())
            await stalled(database)
            assert not any(each.done() for each in (*outcomes, idle))

        assert await asyncio.gather(*outcomes, idle) == [True, True, True, True, None]
        assert await commits_of(database) == [["a1"], ["b1", "c1", "d1"]]

    run(scenario)


def test_one_streams_appends_take_turns_and_only_the_stale_one_loses(run):
    async def scenario(database):
        group = GroupCommit(database)
        appends = [
            append("a", 1, "one"),
            append("a", 2, "two"),
            append("a", 2, "stale"),
            append("b", 1, "one"),
        ]

        assert await asyncio.gather(*map(group.append, appends)) == [True, True, False, True]
        assert await commits_of(database) == [["a1", "b1"], ["a2"]]

    run(scenario)


def test_one_streams_fault_does_not_fail_its_neighbours(run):
    async def scenario(database):
        group = GroupCommit(database)
        bodiless = replace(append("b", 1, "word"), rows=[EventRow(1, None, b"1")])
        appends = [append("a", 1, "word"), bodiless, append("c", 1, "word")]

        a, b, c = await asyncio.gather(*map(group.append, appends), return_exceptions=True)

        assert (a, type(b), c) == (True, asyncpg.NotNullViolationError, True)
        assert await commits_of(database) == [["a1"], ["c1"]]

    run(scenario)


def test_a_lost_connection_fails_all_who_wait_and_the_next_append_works(run):
    async def scenario(database):
        group = GroupCommit(database)
        async with database.transaction() as blocker:
            await blocker.execute("LOCK TABLE events")
            outcomes = [group.append(append("a", 1, "word"))]
            pid = await stalled(database)
            outcomes.append(group.append(append("b", 1, "word")))
            await database.execute("SELECT pg_terminate_backend($1)", pid)
            failures = await asyncio.gather(*outcomes, return_exceptions=True)

        assert [type(each) for each in failures] == [DatabaseAway, DatabaseAway]
        await group.until_idle()
        assert await group.append(append("c", 1, "word"))
        assert await commits_of(database) == [["c1"]]

    run(scenario)
