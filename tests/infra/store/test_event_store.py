import asyncio
from datetime import UTC, datetime

import asyncpg
import pytest
from msgspec.structs import replace

from kiltis_infra.store.deadlines import needing_a_look
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.outbox import Outbox
from kiltis_infra.store.rows import Deadline, InlineWrite, Message, Projection
from tests.support.appends import append, words_in

DUE = datetime(2026, 4, 30, tzinfo=UTC)
NAMING = """named AS (
    INSERT INTO names SELECT name, stream FROM json_to_recordset($rows) AS given (stream text, name text)
    JOIN won USING (stream)
)"""


def everything(name):
    """A projection with a write of each kind."""

    async def write(connection):
        await connection.execute("INSERT INTO players (id) VALUES ($1)", name)

    inline = (InlineWrite(NAMING, {"name": name}),)
    return {
        "deadline": Deadline(DUE),
        "messages": (Message("news", name),),
        "inline": inline,
        "writes": (write,),
    }


async def written(database):
    return [
        await needing_a_look(database, DUE, None, 10),
        sorted(await Outbox(database).undelivered("news")),
        *[
            [row[0] for row in await database.fetch(f"SELECT id FROM {table}")]
            for table in ("names", "players")
        ],
    ]


def test_a_stream_is_read_in_order_from_any_event(run):
    async def scenario(database):
        store = EventStore(database, database)
        assert await store.append(append("s_a", 1, "one"))
        assert await store.append(append("s_a", 2, "two", "three"))
        assert await store.append(append("t_b", 1, "other"))

        assert await words_in(store, "s_a") == ["one", "two", "three"]
        assert [row.seq for row in await store.read("s_a", 2)] == [2, 3]
        assert (await store.seed("s_a"), await store.seed("s_none")) == (b"seed of one", None)
        assert await store.moved_on({"s_a": 2, "t_b": 1}) == ["s_a"]
        assert (await store.stream_ids("t_"), await store.count_streams()) == (["t_b"], 2)

    run(scenario)


@pytest.mark.parametrize(
    "late",
    [
        append("s", 1, "again"),
        append("s", 2, "rival", "more"),
        append("s", 4, "gap"),
        replace(append("s", 3, "fork"), previous_hash=b"lost in a restore"),
    ],
    ids=["created", "taken", "gap", "fork"],
)
def test_an_append_that_does_not_follow_the_last_event_writes_nothing_at_all(run, late):
    async def scenario(database):
        store = EventStore(database, database)
        await store.append(append("s", 1, "one", "two"))

        for projection in (everything("late"), everything("late") | {"writes": ()}):
            assert not await store.append(replace(late, projection=Projection(**projection)))

        assert (await words_in(store, "s"), await store.seed("s")) == (["one", "two"], b"seed of one")
        assert await written(database) == [[], [], [], []]

    run(scenario)


def test_of_nodes_that_race_for_one_place_one_wins_whole(run):
    async def scenario(database):
        nodes = {name: EventStore(database, database) for name in "abcd"}
        await nodes["a"].append(append("s", 1, "one"))

        won = await asyncio.gather(
            *(node.append(append("s", 2, name, name, **everything(name))) for name, node in nodes.items())
        )

        (winner,) = (name for name, has_won in zip(nodes, won, strict=True) if has_won)
        assert await words_in(nodes["a"], "s") == ["one", winner, winner]
        assert await written(database) == [["s"], [winner], [winner], [winner]]

    run(scenario)


@pytest.mark.parametrize("taken", ["INSERT INTO names VALUES ('x', '')", "INSERT INTO players VALUES ('x')"])
def test_events_fall_with_a_read_model_that_cannot_be_written(run, taken):
    async def scenario(database):
        store = EventStore(database, database)
        await database.execute(taken)

        with pytest.raises(asyncpg.UniqueViolationError):
            await store.append(append("s", 1, "one", **everything("x")))

        assert (await words_in(store, "s"), await store.seed("s")) == ([], None)

    run(scenario)


def test_a_deadline_stays_until_it_is_cleared(run):
    async def scenario(database):
        store = EventStore(database, database)
        for seq, deadline, due in ((1, Deadline(DUE), ["s"]), (2, None, ["s"]), (3, Deadline(), [])):
            await store.append(append("s", seq, "word", deadline=deadline))
            assert await needing_a_look(database, DUE, None, 10) == due

    run(scenario)


def test_a_rebuild_skips_a_stream_that_has_moved_on_since_its_fold(run):
    async def scenario(database):
        store = EventStore(database, database)
        await store.append(append("still", 1, "one"))
        await store.append(append("moved", 1, "one", "two"))

        heads = {"still": 1, "moved": 1}
        assert await store.reproject(heads, {each: Projection(**everything(each)) for each in heads}) == {
            "still"
        }
        assert await written(database) == [["still"]] * 4

    run(scenario)
