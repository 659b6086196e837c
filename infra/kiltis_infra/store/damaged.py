"""The list of streams that are set aside, which every node shares."""

from datetime import datetime

from msgspec import Struct

from kiltis_infra.postgres.database import Database

RETRY_SECONDS = 10

_COLUMNS = "stream, seq, cause, found_at"
_ADD = f"""
    INSERT INTO damaged_streams (stream, seq, cause, retry_at)
    VALUES ($1, $2, $3, now() + interval '{RETRY_SECONDS} seconds') ON CONFLICT DO NOTHING RETURNING true
"""
# A claim is a lease, so one node at a time reads a stream again.
_CLAIM = f"""
    UPDATE damaged_streams SET retry_at = now() + interval '{RETRY_SECONDS} seconds'
    WHERE stream = ANY (ARRAY(
        SELECT stream FROM damaged_streams WHERE retry_at <= now()
        ORDER BY retry_at LIMIT $1 FOR UPDATE SKIP LOCKED
    ))
    RETURNING {_COLUMNS}
"""
_PUT_OFF = """
    UPDATE damaged_streams SET seq = $2, cause = $3, retry_at = now() + make_interval(secs => $4)
    WHERE stream = $1
"""


class DamagedRow(Struct, frozen=True):
    stream: str
    seq: int | None
    cause: str
    found_at: datetime


class DamagedStreams:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, stream: str, seq: int | None, cause: str) -> bool:
        """False if it is listed already."""
        return bool(await self._database.fetchval(_ADD, stream, seq, cause))

    async def all(self) -> list[DamagedRow]:
        rows = await self._database.fetch(f"SELECT {_COLUMNS} FROM damaged_streams ORDER BY stream")
        return [DamagedRow(*row) for row in rows]

    async def claim_due(self, limit: int) -> list[DamagedRow]:
        return [DamagedRow(*row) for row in await self._database.fetch(_CLAIM, limit)]

    async def put_off(self, stream: str, seq: int | None, cause: str, seconds: float) -> None:
        await self._database.execute(_PUT_OFF, stream, seq, cause, seconds)

    async def remove(self, stream: str) -> None:
        await self._database.execute("DELETE FROM damaged_streams WHERE stream = $1", stream)
