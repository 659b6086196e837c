"""The words that go with a tournament's events: reasons, and what the seating says of a pairing."""

from collections.abc import Collection

from kiltis_infra.postgres.database import Connection, Database


class TournamentTexts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, tournament: str, seqs: Collection[int]) -> dict[int, str]:
        """The words of those events that have some. Erased ones have none."""
        if not seqs:
            return {}
        rows = await self._database.fetch(
            "SELECT seq, text FROM tournament_texts WHERE tournament = $1 AND seq = ANY ($2::integer[])",
            tournament,
            list(seqs),
        )
        return {row[0]: row[1] for row in rows}


async def add_text(
    connection: Connection, tournament: str, seq: int, text: str, *, author: str, entrant: str | None = None
) -> None:
    await connection.execute(
        "INSERT INTO tournament_texts (tournament, seq, author, entrant, text) VALUES ($1, $2, $3, $4, $5)",
        tournament,
        seq,
        author,
        entrant,
        text,
    )


async def erase_texts(connection: Connection, *, by: str | None = None, about: Collection[str] = ()) -> None:
    await connection.execute(
        "DELETE FROM tournament_texts WHERE author = $1 OR entrant = ANY ($2::text[])", by, list(about)
    )
