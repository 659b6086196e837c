"""Rows that speak of a stream which the store does not have."""

from collections.abc import AsyncIterator

from msgspec import Struct

from kiltis_infra.postgres.database import Database

_BATCH = 2000

# Steps through an index one distinct value at a time, so a batch costs the same in a table of any size.
_OWNERS = """
    WITH RECURSIVE owner (id) AS (
        SELECT min({column}) FROM {table} WHERE {column} {comparison} $1
        UNION ALL
        SELECT (SELECT min({column}) FROM {table} WHERE {column} > owner.id) FROM owner WHERE id IS NOT NULL
    )
    SELECT id, (SELECT true FROM seeds WHERE stream = $2 || id) FROM owner WHERE id IS NOT NULL LIMIT $3
"""


class Owned(Struct, frozen=True):
    """A table whose rows each belong to the stream that `prefix` and an indexed `column` name."""

    table: str
    column: str
    prefix: str = ""


EVENTS = Owned("events", "stream")
READ_MODELS = (
    Owned("matches", "id"),
    Owned("match_people", "match"),
    Owned("deadlines", "stream"),
    Owned("verdicts", "match", "d_"),
    Owned("disputes", "match", "d_"),
    Owned("tournaments", "id"),
    Owned("tournament_people", "tournament"),
    Owned("corrections", "tournament"),
    Owned("referees", "tournament"),
    Owned("rated_tables", "tournament"),
)
KEPT_BESIDE_STREAMS = (
    Owned("audit_notes", "stream"),
    Owned("dispute_texts", "match", "d_"),
    Owned("tournament_texts", "tournament"),
)


class Orphans:
    """A stream's seed commits with its first rows, so a running service never shows an orphan."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def owners(self, owned: Owned) -> AsyncIterator[str]:
        """The values of the column that name no stream."""
        after, comparison = "", ">="
        while rows := await self._database.fetch(
            _OWNERS.format(table=owned.table, column=owned.column, comparison=comparison),
            after,
            owned.prefix,
            _BATCH,
        ):
            for owner, has_stream in rows:
                if not has_stream:
                    yield owner
            after, comparison = rows[-1][0], ">"

    async def remove(self, owned: Owned, owner: str) -> None:
        await self._database.execute(
            f"DELETE FROM {owned.table} WHERE {owned.column} = $1"
            " AND NOT EXISTS (SELECT FROM seeds WHERE stream = $2)",
            owner,
            owned.prefix + owner,
        )
