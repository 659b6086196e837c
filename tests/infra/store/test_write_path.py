"""`Streams`, with the smallest decider there is: a jar of coins that cannot be overdrawn."""

import asyncio
from datetime import UTC, datetime, timedelta

import asyncpg
import pytest

from kiltis_domain.decider import Decider
from kiltis_domain.event import PublicEvent, Vocabulary
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.refusal import Refusal
from kiltis_domain.verification.chain_check import checked_chain
from kiltis_infra.evidence.keys import PublicKeys, Signer
from kiltis_infra.evidence.upgrade_signatures import UpgradeSignatures
from kiltis_infra.postgres.wakeups import Wakeups
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.rows import Projection
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.live.kind import Kind
from kiltis_service.live.sealer import Sealer
from kiltis_service.live.streams import Streams
from tests.support.appends import commits_of

SEED = bytes(32)


class Added(PublicEvent, frozen=True):
    type_name = "added"
    coins: int


def decide(coins, change, context, seed, now):
    if coins + change < 0:
        raise Refusal(MatchCode.ILLEGAL_MOVE, f"The jar has {coins}.")
    return [Added(change)] if change else []


class Jar(Kind):
    noun, prefix = "jar", "j"
    decider = Decider(
        initial=lambda stream, first, at, deck: first.coins,
        decide=decide,
        evolve=lambda coins, event, at: coins + event.coins,
        announce=lambda before, event, after: [],
        vocabulary=lambda coins: Vocabulary([Added]),
    )

    def project(self, before, after):
        return Projection()


async def two_nodes(database):
    """Both hold the empty jar in memory, and neither hears of the other's appends."""
    signer = Signer("ab" * 32, "a test")
    sealer = Sealer(signer, PublicKeys(database, signer), UpgradeSignatures(database))
    await sealer.public_keys.publish_own()
    nodes = [Streams(Jar(), EventStore(database, database), Wakeups(database, ""), sealer) for _ in range(2)]
    for node in nodes:
        await node.create("j", SEED, Added(0))
    return nodes


async def stored(database):
    """The events, once their chain has been checked."""
    rows = await EventStore(database, database).read("j")
    return list(checked_chain("j", SEED, [(row.body, row.hash.hex()) for row in rows]))


async def changes(database):
    return [entry.data["coins"] for entry in (await stored(database))[1:]]


def test_commands_that_wait_together_are_decided_in_turn_and_share_a_commit(run):
    async def scenario(database):
        node, _ = await two_nodes(database)
        sent = [node.send("j", change, None) for change in (5, -9, 0, -5)]

        put, overdrawn, nothing, taken = await asyncio.gather(*sent, return_exceptions=True)

        assert (put.seq, overdrawn.detail, nothing.seq, taken.seq) == (2, "The jar has 5.", None, 3)
        assert (taken.log.state, taken.log.state_at(2)) == (0, 5)
        assert await commits_of(database) == [["j1"], ["j2", "j3"]]

    run(scenario)


def test_a_node_that_is_behind_neither_accepts_nor_refuses_on_old_news(run):
    async def scenario(database):
        one, other = await two_nodes(database)
        await one.send("j", 5, None)
        await other.send("j", -5, None)  # It believed the jar empty.
        with pytest.raises(Refusal, match="has 0"):
            await one.send("j", -5, None)  # It believed the jar full.

        assert await changes(database) == [5, -5]

    run(scenario)


def test_a_command_that_a_function_chooses_is_chosen_again_after_a_lost_race(run):
    async def scenario(database):
        one, other = await two_nodes(database)
        await one.send("j", 3, None)

        await other.send("j", lambda coins: 10 - coins, None)

        assert (await one.send("j", lambda coins: None, None)).seq is None
        assert await changes(database) == [3, 7]

    run(scenario)


def test_a_key_is_looked_up_before_anything_is_decided_on_any_node(run):
    async def scenario(database):
        one, other = await two_nodes(database)
        await one.send("j", 5, None)
        key = IdempotencyKey.of("caller", "k", -5)

        done = await asyncio.gather(one.send("j", -5, None, key), one.send("j", -5, None, key))
        done += [await other.send("j", -5, None, key), await other.earlier("j", key)]

        assert [(each.seq, each.repeat) for each in done] == [(3, False), (3, True), (3, True), (3, True)]
        with pytest.raises(Refusal, match="another body"):
            await other.send("j", 1, None, IdempotencyKey.of("caller", "k", 1))
        assert await changes(database) == [5, -5]

    run(scenario)


def test_a_command_commits_even_if_its_sender_stops_waiting(run):
    async def scenario(database):
        node, _ = await two_nodes(database)
        impatient = asyncio.create_task(node.send("j", 1, None))
        await asyncio.sleep(0)
        impatient.cancel()

        assert (await node.send("j", 2, None)).log.state == 3

    run(scenario)


def test_nothing_is_seen_of_a_commit_that_fails(run):
    async def scenario(database):
        node, _ = await two_nodes(database)
        log, woken = await node.cache.current("j"), asyncio.Event()
        log.watchers.add(woken)

        with pytest.raises(asyncpg.DivisionByZeroError):
            await node.send(
                "j", 1, None, None, lambda event, coins, connection: connection.execute("SELECT 1/0")
            )
        assert (log.state, woken.is_set(), await changes(database)) == (0, False, [])

        await node.send("j", 2, None)
        assert (log.state, woken.is_set()) == (2, True)

    run(scenario)


def test_times_rise_even_on_a_node_whose_clock_lags(run, monkeypatch):
    class Lagging(datetime):
        @classmethod
        def now(cls, tz):
            return datetime.now(UTC) - timedelta(hours=1)

    async def scenario(database):
        node, _ = await two_nodes(database)
        monkeypatch.setattr("kiltis_service.live.draft.datetime", Lagging)

        await node.send("j", 1, None)

        created, added = await stored(database)
        assert added.at == created.at + timedelta(microseconds=1)

    run(scenario)
