"""The tournament tables that count for ratings, and the note that ratings must be worked out again."""

from collections.abc import Iterable, Mapping
from datetime import datetime

import msgspec

from kiltis_domain.proof.hashing import digest
from kiltis_domain.tournament.rated import RatedTable, TableNumber
from kiltis_infra.postgres.database import Connection

RATINGS_OUTDATED = "ratings_outdated"
"""The outbox topic that this module posts. The payload is a game's id."""

# Continues a statement whose `outdated` has rows of (game, ended_at, id).
_POST_EARLIEST = f"""
    , noted AS (
        INSERT INTO rating_backlog (game, ended_at, table_id)
        SELECT DISTINCT ON (game) * FROM outdated ORDER BY game, ended_at, id COLLATE "C"
        RETURNING id, game
    )
    INSERT INTO outbox (stream, seq, topic, payload)
    SELECT 'ratings', id, '{RATINGS_OUTDATED}', game FROM noted
"""
# Puts the rows of $2 in the place of those that `which` picks.
_REPLACE = f"""
    WITH given AS (
        SELECT * FROM json_populate_recordset(NULL::rated_tables, $2::text::json)
    ), kept AS (
        SELECT * FROM rated_tables WHERE {{which}}
    ), fresh AS (
        SELECT * FROM given EXCEPT SELECT * FROM kept
    ), stale AS (
        SELECT * FROM kept EXCEPT SELECT * FROM given
    ), removed AS (
        DELETE FROM rated_tables WHERE id = ANY (ARRAY(SELECT id FROM kept EXCEPT SELECT id FROM given))
    ), written AS (
        INSERT INTO rated_tables SELECT * FROM fresh
        ON CONFLICT (id) DO UPDATE SET tournament = excluded.tournament, round = excluded.round,
            number = excluded.number, match = excluded.match, listed = excluded.listed, game = excluded.game,
            ended_at = excluded.ended_at, players = excluded.players, ranks = excluded.ranks,
            predecessors = excluded.predecessors
    ), outdated AS (
        SELECT game, ended_at, id FROM fresh UNION ALL SELECT game, ended_at, id FROM stale
    ) {_POST_EARLIEST}
"""
_SET_TABLES = _REPLACE.format(which="tournament = $1")
_CHANGE_TABLES = _REPLACE.format(which="id = ANY ($1::text[])")
_OUTDATE = (
    f"WITH outdated (game, ended_at, id) AS (VALUES ($1::text, $2::timestamptz, $3::text)) {_POST_EARLIEST}"
)


async def set_rated_tables(
    connection: Connection, tournament: str, tables: Iterable[RatedTable], *, listed: bool = True
) -> None:
    """Make these the tournament's rated tables. Only differences are written, and only they post a message.

    Unless `listed`, histories do not name the tournament.
    """
    rows = [_row(tournament, table, listed) for table in tables]
    await connection.execute(_SET_TABLES, tournament, msgspec.json.encode(rows).decode())


async def change_rated_tables(
    connection: Connection, tournament: str, changes: Mapping[TableNumber, RatedTable | None], *, listed: bool
) -> None:
    """As `set_rated_tables`, but for these tables alone. None stands for one that is not rated."""
    ids = [_id(tournament, number) for number in changes]
    rows = [_row(tournament, table, listed) for table in changes.values() if table]
    await connection.execute(_CHANGE_TABLES, ids, msgspec.json.encode(rows).decode())


async def outdate_ratings(connection: Connection, game: str, ended_at: datetime, table_id: str) -> None:
    """Have the game rated again, from this place in the order on."""
    await connection.execute(_OUTDATE, game, ended_at, table_id)


def _id(tournament: str, number: TableNumber) -> str:
    """A hash, because cursors show it and an unlisted tournament's id is a secret."""
    return digest("rated-table", tournament, *number)[:12].hex()


def _row(tournament: str, table: RatedTable, listed: bool) -> dict[str, object]:
    players, ranks = sorted(table.ranks), sorted(table.ranks.values())
    return {
        "id": _id(tournament, (table.round, table.table)),
        "tournament": tournament,
        "round": table.round,
        "number": table.table,
        "match": table.match,
        "listed": listed,
        "game": table.game,
        "ended_at": table.ended_at,
        "players": players,
        "ranks": [1 + ranks.index(table.ranks[player]) for player in players],
        "predecessors": table.predecessors or None,
    }
