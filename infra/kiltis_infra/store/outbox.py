"""Messages that were committed with events, waiting to be acted on."""

from collections.abc import Iterable

from msgspec import Struct

from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.group_read import GroupRead

# A claim is a lease: if its node dies or fails, the message comes due again.
_CLAIM = """
    UPDATE outbox SET due = now() + interval '5 seconds'
    WHERE (stream, seq, topic) IN (
        SELECT stream, seq, topic FROM outbox WHERE due <= now() AND topic = ANY ($1::text[])
        ORDER BY due LIMIT $2 FOR UPDATE SKIP LOCKED
    )
    RETURNING stream, seq, topic, payload
"""
_PAYLOADS = "SELECT payload FROM outbox WHERE topic = asked.topic"


class Claimed(Struct, frozen=True):
    stream: str
    seq: int
    topic: str
    payload: str


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._payloads = GroupRead[tuple[str]](database, _PAYLOADS, topic="text[]")

    async def claim(self, topics: Iterable[str], limit: int) -> list[Claimed]:
        return [Claimed(*row) for row in await self._database.fetch(_CLAIM, list(topics), limit)]

    async def settle(self, message: Claimed) -> None:
        await self._database.execute(
            "DELETE FROM outbox WHERE (stream, seq, topic) = ($1, $2, $3)",
            message.stream,
            message.seq,
            message.topic,
        )

    async def undelivered(self, topic: str) -> set[str]:
        """The payloads of the messages that the outbox still holds, which is usually none."""
        return {row[0] for row in await self._payloads.rows((topic,))}
