"""The read model in which referees find disputes."""

from collections.abc import Collection, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import astuple

from kiltis_domain.dispute.docket import DisputeStatus
from kiltis_domain.dispute.review import DisputeMark
from kiltis_infra.postgres.arguments import Arguments
from kiltis_infra.postgres.database import Connection, Database

_COLUMNS = "id, match, tournament, status, seq, opened_by, opened_at"


class DisputeRow(Struct, frozen=True):
    id: str
    match: str
    tournament: str | None
    status: DisputeStatus
    seq: int
    opened_by: str
    opened_at: datetime


class DisputeLists:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self,
        but_matches: Sequence[str],
        tournament: str | None,
        status: DisputeStatus | None,
        after: tuple[datetime, str] | None,
        limit: int,
    ) -> list[DisputeRow]:
        """Oldest first."""
        given = Arguments()
        conditions = [f"match <> ALL ({given(list(but_matches))}::text[])"]
        for column, wanted in (("tournament", tournament), ("status", status)):
            if wanted:
                conditions.append(f"{column} = {given(wanted)}")
        if after:
            conditions.append(f"(opened_at, id) > ({given(after[0])}, {given(after[1])})")
        where = " AND ".join(conditions)
        rows = await self._database.fetch(
            f"SELECT {_COLUMNS} FROM disputes WHERE {where} ORDER BY opened_at, id LIMIT {given(limit)}",
            *given,
        )
        return [DisputeRow(*row) for row in rows]

    async def marks(self, matches: Collection[str]) -> dict[str, DisputeMark]:
        """For those of the matches that have been disputed."""
        rows = await self._database.fetch(
            "SELECT match, bool_or(status = 'open') FROM disputes WHERE match = ANY ($1::text[])"
            " GROUP BY match",
            list(matches),
        )
        return {match: "open" if any_open else "ruled" for match, any_open in rows}


async def set_disputes(connection: Connection, match: str, disputes: Sequence[DisputeRow]) -> None:
    await connection.execute("DELETE FROM disputes WHERE match = $1", match)
    await connection.executemany(
        f"INSERT INTO disputes ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7)", map(astuple, disputes)
    )
