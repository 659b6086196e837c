"""Finding matches among a tournament's tables, newest first."""

from collections.abc import Sequence
from datetime import datetime

from kiltis_infra.postgres.database import Database
from kiltis_infra.read_models.match_lists import ListedMatch, MatchFilter


class TableLists:
    """Pages as MatchLists does. `officiating` also finds the unlisted tables that the viewer is not at."""

    def __init__(self, database: Database, tables: Sequence[str], *, officiating: bool) -> None:
        self._database = database
        self._tables = tables
        self._officiating = officiating

    async def page(
        self, wanted: MatchFilter, before: tuple[datetime, str] | None, limit: int
    ) -> list[ListedMatch]:
        # Materialised, so that the planner goes by id and never walks the time index of all matches.
        # A table has no host, so its people are its players.
        rows = await self._database.fetch(
            "WITH tables AS MATERIALIZED (SELECT * FROM matches WHERE id = ANY ($1::text[]))"
            " SELECT id, created_at, summary FROM tables"
            " WHERE (listed OR $2 OR $3::text = ANY (people)) AND status = ANY ($4::text[])"
            " AND ($5::text IS NULL OR game = $5) AND ($6::text IS NULL OR $6 = ANY (people))"
            " AND ($7::timestamptz IS NULL OR (created_at, id) < ($7, $8))"
            " ORDER BY created_at DESC, id DESC LIMIT $9",
            self._tables,
            self._officiating,
            wanted.viewer,
            wanted.statuses,
            wanted.game,
            wanted.player,
            *(before or (None, None)),
            limit,
        )
        return [ListedMatch(*row) for row in rows]
