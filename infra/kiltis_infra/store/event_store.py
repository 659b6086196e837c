"""Reading and appending streams of events."""

import asyncio
from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.group_read import GroupRead
from kiltis_infra.postgres.standbys import REPLICATED, replicated_if
from kiltis_infra.store.damaged import DamagedStreams
from kiltis_infra.store.group_commit import GroupCommit
from kiltis_infra.store.rows import Append, EventRow, Projection
from kiltis_infra.store.statements import ROWS_AT_ONCE, append_all, reproject_all

_MOST_ROWS_IN_A_GROUP = 500  # more is a whole game at once, which no move should wait for
_EVENTS = "SELECT seq, body, hash, request_key, request_hash, key_id, signature FROM events"
_READ = f"{_EVENTS} WHERE stream = $1 AND seq >= $2 AND {REPLICATED} ORDER BY seq LIMIT $3"
# The order and limit also keep it on the index where one stream is most of the table.
_TAIL = f"""
    {_EVENTS} WHERE stream = asked.stream AND seq >= asked.seq AND {replicated_if("seq > asked.seq")}
    ORDER BY seq LIMIT {ROWS_AT_ONCE}
"""
_BEGINNING = f"""
    SELECT (SELECT seed FROM seeds WHERE stream = asked.stream AND {replicated_if("seed > ''")}),
        (SELECT min(seq) FROM events WHERE stream = asked.stream) IS NOT NULL
"""
# A stream that has lost its first event has still begun.
_MOVED_ON = """
    SELECT known.stream FROM unnest($1::text[], $2::integer[]) AS known (stream, seq),
    LATERAL (
        SELECT FROM events WHERE stream = known.stream AND seq = known.seq + 1
        UNION ALL SELECT FROM seeds WHERE stream = known.stream AND known.seq = 0
        LIMIT 1
    ) AS next
"""


class EventStore:
    def __init__(self, database: Database, reserved: Database) -> None:
        """Plain appends go through `reserved`, so that slow readers cannot hold up a move."""
        self._database = database
        self._group_commit = GroupCommit(reserved)
        self._long_appends = asyncio.Semaphore(2)  # or they could take every connection
        self._tails = GroupRead[tuple[str, int]](database, _TAIL, stream="text[]", seq="integer[]")
        self._beginnings = GroupRead[tuple[str]](database, _BEGINNING, stream="text[]")
        self.damaged = DamagedStreams(database)

    async def until_idle(self) -> None:
        await self._group_commit.until_idle()

    async def append(self, append: Append) -> bool:
        """True once it is durable; False if the stream had moved on, and then nothing is written."""
        if len(append.rows) > _MOST_ROWS_IN_A_GROUP:
            async with self._long_appends:
                return await self._append_alone(append)
        return await (self._append_alone if append.projection.writes else self._group_commit.append)(append)

    async def _append_alone(self, append: Append) -> bool:
        async with self._database.transaction() as connection:
            for part in _in_parts(append):
                if not await append_all(connection, [part]):
                    return False  # Only the first can lose.
            for write in append.projection.writes:
                await write(connection)
        return True

    async def read(self, stream: str, first_seq: int = 1) -> list[EventRow]:
        """In pages, so that no statement and no turn of the event loop grows with the stream."""
        rows: list[EventRow] = []
        while True:
            page = await self._database.fetch(_READ, stream, first_seq, ROWS_AT_ONCE)
            rows += [EventRow(*row) for row in page]
            if len(page) < ROWS_AT_ONCE:
                return rows
            first_seq = rows[-1].seq + 1

    async def tail(self, stream: str, first_seq: int) -> list[EventRow]:
        """As `read`, for a reader who has event `first_seq` and may have missed a few. Many share a query."""
        rows = await self._tails.rows((stream, first_seq))
        tail = sorted((EventRow(*row[:-1]) for row in rows), key=lambda row: row.seq)
        return tail if len(tail) < ROWS_AT_ONCE else tail + await self.read(stream, tail[-1].seq + 1)

    async def seed(self, stream: str) -> bytes | None:
        return (await self.beginning(stream))[0]

    async def beginning(self, stream: str) -> tuple[bytes | None, bool]:
        """Its seed, and whether it has events. They commit together, so one without the other is damage."""
        ((seed, has_events, _),) = await self._beginnings.rows((stream,))
        return seed, has_events

    async def moved_on(self, heads: Mapping[str, int]) -> list[str]:
        """The streams that have events past the given `seq`."""
        moved, unasked = [], zip(list(heads), list(heads.values()), strict=True)
        while some := list(islice(unasked, ROWS_AT_ONCE)):
            moved += [row[0] for row in await self._database.fetch(_MOVED_ON, *zip(*some, strict=True))]
        return moved

    async def stream_ids(self, prefix: str = "", after: str = "", limit: int = 1000) -> list[str]:
        rows = await self._database.fetch(
            "SELECT stream FROM seeds WHERE stream > greatest($1, $2) AND stream < $1 || '~'"
            " ORDER BY stream LIMIT $3",
            prefix,
            after,
            limit,
        )
        return [row[0] for row in rows]

    async def count_streams(self, prefix: str = "") -> int:
        return int(
            await self._database.fetchval("SELECT count(*) FROM seeds WHERE starts_with(stream, $1)", prefix)
        )

    async def reproject(self, heads: Mapping[str, int], projections: Mapping[str, Projection]) -> set[str]:
        """Write read models for the streams that still end at the given `seq`, and return those."""
        async with self._database.transaction() as connection:
            # Every append writes this table, so none can slip in between the check and the write.
            await connection.execute("LOCK TABLE deadlines IN EXCLUSIVE MODE")
            current = await reproject_all(connection, heads, projections)
            for stream in current:
                for write in projections[stream].writes:
                    await write(connection)
        return current


def _in_parts(append: Append) -> Iterator[Append]:
    """The driver encodes a statement's arguments without a pause."""
    rows = append.rows
    yield replace(append, rows=rows[:ROWS_AT_ONCE])
    for first in range(ROWS_AT_ONCE, len(rows), ROWS_AT_ONCE):
        yield Append(append.stream, rows[first : first + ROWS_AT_ONCE], Projection(), rows[first - 1].hash)
