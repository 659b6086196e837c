"""What is worth auditing but is no event: refused commands and the operator's looks at secrets."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct

from kiltis_infra.postgres.database import Database

NOTES_PER_QUOTA = 100

_ADD = """
    INSERT INTO audit_notes (stream, seq, at, kind, actor, quota, data) SELECT $1, $2, $3, $4, $5, $6, $7
    WHERE (SELECT count(*) FROM audit_notes WHERE stream = $1::text AND quota = $6::text) < $8
"""


class Note(Struct, frozen=True):
    id: int
    seq: int
    at: datetime
    kind: str
    actor: str
    data: dict[str, Any]
    quota: str | None


class AuditNotes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, stream: str, seq: int, kind: str, actor: str, data: object, *, quota: str | None
    ) -> None:
        """The note is dropped if its `quota` has had its share of this stream's notes."""
        encoded = msgspec.json.encode(data)
        async with self._database.transaction() as connection:
            # One at a time for a stream, so that ids commit in order and a reader's cursor skips none.
            await connection.execute("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", stream)
            now = datetime.now(UTC)
            await connection.execute(_ADD, stream, seq, now, kind, actor, quota, encoded, NOTES_PER_QUOTA)

    async def of(self, stream: str) -> list[Note]:
        rows = await self._database.fetch(
            "SELECT id, seq, at, kind, actor, data, quota FROM audit_notes WHERE stream = $1 ORDER BY id",
            stream,
        )
        return [Note(**dict(row) | {"data": msgspec.json.decode(row["data"])}) for row in rows]
