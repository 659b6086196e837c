import asyncio

import asyncpg
import pytest

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.group_read import GroupRead


class Watched:
    """A database whose replies the test lets through."""

    def __init__(self, database):
        self.database, self.queries, self.failure = database, 0, None
        self.answered, self.passing = asyncio.Event(), asyncio.Event()

    async def fetch(self, *query):
        self.queries += 1
        rows = await self.database.fetch(*query)
        self.answered.set()
        await self.passing.wait()
        if self.failure:
            raise self.failure
        return rows


def players(database):
    return GroupRead(database, "SELECT id FROM players WHERE starts_with(id, asked.start)", start="text[]")


def test_a_crowd_shares_a_query_and_a_latecomer_sees_what_was_committed_meanwhile(run):
    async def scenario(database):
        await database.execute("INSERT INTO players (id) VALUES ('a1'), ('a2'), ('b1')")
        read = players(watched := Watched(database))
        early = [read.rows((start,)) for start in "abc" * 100]
        await watched.answered.wait()
        await database.execute("INSERT INTO players (id) VALUES ('c1')")
        leaving, late = read.rows(("c",)), read.rows(("c",))
        leaving.cancel()
        watched.passing.set()
        found = [sorted(row[0] for row in rows) for rows in await asyncio.gather(*early, late)]
        assert found == [["a1", "a2"], ["b1"], []] * 100 + [["c1"]]
        assert watched.queries == 2

    run(scenario)


def test_a_key_that_is_refused_fails_only_its_caller(run):
    async def scenario(database):
        read = players(database)
        bad, good = await asyncio.gather(read.rows(("\0",)), read.rows(("a",)), return_exceptions=True)
        assert isinstance(bad, asyncpg.DataError)
        assert good == []

    run(scenario)


def test_a_lost_database_is_told_at_once_to_all_who_wait_and_reading_goes_on_after(run):
    async def scenario(database):
        read = players(watched := Watched(database))
        first = read.rows(("a",))
        await watched.answered.wait()
        second, watched.failure = read.rows(("b",)), DatabaseAway("gone")
        watched.passing.set()
        for caller in (first, second):
            with pytest.raises(DatabaseAway):
                await caller
        watched.failure = None
        assert (await read.rows(("a",)), watched.queries) == ([], 2)

    run(scenario)
