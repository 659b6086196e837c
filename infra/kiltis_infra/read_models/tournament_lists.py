"""Finding tournaments, newest first, and who is in them."""

from collections.abc import Collection, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from kiltis_infra.postgres.arguments import Arguments
from kiltis_infra.postgres.database import Connection, Database

_SET_LISTING = """
    INSERT INTO tournaments (id, game, status, listed, created_at, summary) VALUES ($1, $2, $3, $4, $5, $6)
    ON CONFLICT (id) DO UPDATE SET game = $2, status = $3, listed = $4, created_at = $5, summary = $6
"""
_SET_PEOPLE = """
    INSERT INTO tournament_people (tournament, player, takes_part, names, created_at)
    SELECT $1, given.*, $2
    FROM json_to_recordset($3::text::json) AS given (player text, takes_part boolean, names text[])
    ON CONFLICT (tournament, player) DO UPDATE
        SET takes_part = excluded.takes_part, names = excluded.names, created_at = excluded.created_at
"""


class TournamentListing(Struct, frozen=True):
    id: str
    game: str
    status: str
    listed: bool
    created_at: datetime
    summary: bytes


class Person(Struct, frozen=True):
    """`takes_part`: holds a place or an office now. `names` are the ids whose names are erased with them."""

    player: str
    takes_part: bool
    names: tuple[str, ...]


class TournamentFilter(Struct, frozen=True):
    """Unlisted tournaments are found only where `player` is the `viewer`."""

    viewer: str | None
    status: str | None = None
    game: str | None = None
    player: str | None = None


class TournamentLists:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self, wanted: TournamentFilter, before: tuple[datetime, str] | None, limit: int
    ) -> list[TournamentListing]:
        given = Arguments()
        source, time, key = "tournaments t", "t.created_at", "t.id"
        conditions = [] if wanted.player and wanted.player == wanted.viewer else ["t.listed"]
        if wanted.player:
            source = "tournament_people p JOIN tournaments t ON t.id = p.tournament"
            time, key = "p.created_at", "p.tournament"
            conditions.append(f"p.player = {given(wanted.player)} AND p.takes_part")
        for column, value in (("status", wanted.status), ("game", wanted.game)):
            if value:
                conditions.append(f"t.{column} = {given(value)}")
        if before:
            conditions.append(f"({time}, {key}) < ({given(before[0])}, {given(before[1])})")
        rows = await self._database.fetch(
            f"SELECT t.id, t.game, t.status, t.listed, t.created_at, t.summary FROM {source}"
            f" WHERE {' AND '.join(conditions)} ORDER BY {time} DESC, {key} DESC LIMIT {given(limit)}",
            *given,
        )
        return [TournamentListing(*row) for row in rows]

    async def has_official(self, tournament: str, player: str) -> bool:
        sql = "SELECT 1 FROM referees WHERE tournament = $1 AND player = $2"
        return await self._database.fetchrow(sql, tournament, player) is not None


async def set_officials(connection: Connection, tournament: str, players: Collection[str]) -> None:
    await connection.execute("DELETE FROM referees WHERE tournament = $1", tournament)
    await connection.execute(
        "INSERT INTO referees (tournament, player) SELECT DISTINCT $1::text, unnest($2::text[])",
        tournament,
        list(players),
    )


async def set_listing(connection: Connection, listing: TournamentListing) -> None:
    await connection.execute(_SET_LISTING, *msgspec.structs.astuple(listing))


async def set_people(
    connection: Connection, tournament: str, created_at: datetime, people: Sequence[Person]
) -> None:
    await connection.execute(_SET_PEOPLE, tournament, created_at, msgspec.json.encode(people).decode())


async def drop_other_people(connection: Connection, tournament: str, kept: Collection[str]) -> None:
    await connection.execute(
        "DELETE FROM tournament_people WHERE tournament = $1 AND player <> ALL ($2::text[])",
        tournament,
        list(kept),
    )


async def names_held_by(connection: Connection, player: str) -> list[str]:
    rows = await connection.fetch("SELECT unnest(names) FROM tournament_people WHERE player = $1", player)
    return [row[0] for row in rows]
