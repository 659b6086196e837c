"""Posting notices to the outbox, and giving them their places in the feed."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

import msgspec

from kiltis_domain.notice import Announcement
from kiltis_infra.postgres.database import Database
from kiltis_infra.store.rows import Message

_TOPIC = "notices"
_PUBLISH = (files("kiltis_infra.feed") / "publish.sql").read_text("utf-8")
# Nodes that start together may fold the same stream. The one that removes it from the backlog posts.
_POST_LATE = """
    WITH won AS (DELETE FROM feed_backlog WHERE stream = ANY ($1::text[]) RETURNING stream)
    INSERT INTO outbox (stream, seq, topic, payload, due)
    SELECT stream, seq, $2, payload, at
    FROM json_to_recordset($3::text::json) AS given (stream text, seq integer, payload text, at timestamptz)
    JOIN won USING (stream)
"""


def messages_of(announced: Sequence[Announcement]) -> tuple[Message, ...]:
    return (Message(_TOPIC, _payload(announced)),) if announced else ()


def _payload(announced: Sequence[Announcement]) -> str:
    return msgspec.json.encode(announced).decode()


class Posting:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def publish(self) -> None:
        """Place every notice that was committed before this call."""
        newest = await self._database.fetchval("SELECT max(due) FROM outbox WHERE topic = $1", _TOPIC)
        waiting = newest is not None
        while waiting:
            await self._database.execute(_PUBLISH)
            waiting = await self._database.fetchval(
                "SELECT true FROM outbox WHERE topic = $1 AND due <= $2 ORDER BY due LIMIT 1", _TOPIC, newest
            )

    async def backlog_size(self) -> int:
        return int(await self._database.fetchval("SELECT count(*) FROM feed_backlog"))

    async def backlog(self, after: str, limit: int) -> list[str]:
        """Some of the streams that are older than the feed, and whose notices have not been posted."""
        sql = "SELECT stream FROM feed_backlog WHERE stream > $1 ORDER BY stream LIMIT $2"
        rows = await self._database.fetch(sql, after, limit)
        return [row[0] for row in rows]

    async def post_late(self, streams: Mapping[str, Sequence[Announcement]]) -> None:
        """Each is due when it happened, so they get their places in that order."""
        rows = [
            {"stream": stream, "seq": place, "payload": _payload([each]), "at": each.timestamp}
            for stream, announced in streams.items()
            for place, each in enumerate(announced, -len(announced))  # below any event's own
        ]
        await self._database.execute(_POST_LATE, list(streams), _TOPIC, msgspec.json.encode(rows).decode())
