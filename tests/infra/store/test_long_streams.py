"""One command can bring a whole game of events. Neither writing nor loading them holds the event loop."""

import asyncio
from dataclasses import replace

import pytest

from kiltis_infra.store.event_store import EventStore
from tests.infra.store.test_write_path import Added, Jar, changes, two_nodes
from tests.support.appends import append, commits_of, words_in
from tests.support.turns import on_a_stepping_clock, steps_in_each_turn

COINS = 4500


@pytest.fixture
def steps(monkeypatch):
    """The jar takes its coins one to an event. This list grows as each is decided, and as each is folded."""
    steps = []

    def decide_lazily(coins, count, context, seed, now):
        for _ in range(count):
            steps.append("decided")
            coins = evolve(coins, Added(1), now)
            yield Added(1), coins

    def evolve(coins, event, at):
        steps.append("folded")
        return coins + event.coins

    monkeypatch.setattr(Jar, "decider", replace(Jar.decider, decide_lazily=decide_lazily, evolve=evolve))
    on_a_stepping_clock(monkeypatch)
    return steps


def test_a_long_command_is_decided_in_slices_and_is_one_commit(run, steps):
    async def scenario(database):
        node, _ = await two_nodes(database)

        done, turns = await steps_in_each_turn(node.send("j", COINS, None), steps)

        assert max(turns) < 150
        assert (done.log.state, await changes(database)) == (COINS, [1] * COINS)
        assert [len(commit) for commit in await commits_of(database)] == [1, COINS]
        assert list(done.log.signatures) == [1, 1 + COINS]

    run(scenario)


@pytest.mark.parametrize("held", [True, False], ids=["caught up", "loaded"])
def test_a_crowd_shares_one_fold_of_a_long_stream_in_slices(run, steps, held):
    async def scenario(database):
        one, other = await two_nodes(database)
        written = (await one.send("j", COINS, None)).log
        if not held:
            other.cache._evict(other.cache.held("j"))
        steps.clear()

        async def crowd():
            return await asyncio.gather(*(other.cache.current("j") for _ in range(5)))

        logs, turns = await steps_in_each_turn(crowd(), steps)

        assert (sum(turns), max(turns) < 100) == (COINS, True)
        assert all(log.links == written.links for log in logs)

    run(scenario)


def test_a_command_that_another_node_overtakes_between_slices_is_decided_again(run, steps):
    async def scenario(database):
        one, other = await two_nodes(database)
        long = asyncio.create_task(one.send("j", COINS, None))
        short = await other.send("j", 1, None)
        await one.cache.current("j")

        assert {short.seq, (await long).seq} in ({2, 3}, {2, 2 + COINS})
        assert await changes(database) == [1] * (COINS + 1)
        assert (await one.cache.current("j")).state == COINS + 1

    run(scenario)


def test_a_long_append_that_loses_writes_none_of_its_parts(run):
    async def scenario(database):
        store = EventStore(database, database)
        await store.append(append("s", 1, "first", "second"))

        assert not await store.append(append("s", 2, *["late"] * COINS))
        assert await words_in(store, "s") == ["first", "second"]

    run(scenario)


def test_many_short_games_that_end_together_are_spread_over_commits(run):
    async def scenario(database):
        store = EventStore(database, database)

        won = await asyncio.gather(*(store.append(append(f"s{n}", 1, *["move"] * 200)) for n in range(25)))

        assert all(won)
        assert [len(commit) for commit in await commits_of(database)] == [2000, 2000, 1000]

    run(scenario)


def test_more_streams_than_fit_in_one_statement_are_all_asked_about(run):
    async def scenario(database):
        store = EventStore(database, database)
        for stream in ("s0", f"s{COINS - 1}"):
            await store.append(append(stream, 1, "first"))

        assert await store.moved_on({f"s{number}": 0 for number in range(COINS)}) == ["s0", f"s{COINS - 1}"]

    run(scenario)
