"""The streams whose read models a migration has outdated."""

from collections.abc import Collection

from kiltis_infra.postgres.database import Database


class RebuildBacklog:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def streams(self, prefix: str, after: str, limit: int) -> list[str]:
        rows = await self._database.fetch(
            "SELECT stream FROM rebuild_backlog WHERE stream > $2 AND starts_with(stream, $1)"
            " ORDER BY stream LIMIT $3",
            prefix,
            after,
            limit,
        )
        return [row[0] for row in rows]

    async def size(self) -> int:
        return int(await self._database.fetchval("SELECT count(*) FROM rebuild_backlog"))

    async def settle(self, streams: Collection[str]) -> None:
        await self._database.execute(
            "DELETE FROM rebuild_backlog WHERE stream = ANY ($1::text[])", list(streams)
        )
