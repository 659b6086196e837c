"""Players' ratings and their history: bringing them up to date, and reading them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain

import msgspec
from asyncpg import Record
from msgspec import Struct

from kiltis_infra.postgres.database import Connection, Database
from kiltis_infra.read_models.rated_tables import outdate_ratings

TABLES_PER_BATCH = 500

Place = tuple[datetime, str]
"""A place in the order of rating: a table's end time and id."""

_START: Place = (datetime(1, 1, 2, tzinfo=UTC), "")
_END: Place = (datetime(9999, 1, 1, tzinfo=UTC), "")

_TAKE_BACKLOG = """
    WITH taken AS (DELETE FROM rating_backlog WHERE game = $1 RETURNING ended_at, table_id)
    SELECT * FROM taken ORDER BY ended_at, table_id LIMIT 1
"""
_RESULTS_FROM = """
    SELECT ended_at, id, players, ranks,
        CASE WHEN listed THEN tournament END, round, number, CASE WHEN listed THEN match END,
        predecessors::text
    FROM rated_tables
    WHERE game = $1 AND (ended_at, id) >= ($2, $3) ORDER BY ended_at, id LIMIT $4
"""
_FORGET_BETWEEN = """
    DELETE FROM rating_history
    WHERE game = $1 AND (ended_at, table_id) >= ($2, $3) AND (ended_at, table_id) < ($4, $5) RETURNING player
"""
_LAST_BEFORE = """
    SELECT wanted.player, last.* FROM unnest($4::text[]) AS wanted (player), LATERAL (
        SELECT mu, sigma, rating, tables FROM rating_history
        WHERE player = wanted.player COLLATE "C" AND game = $1 AND (ended_at, table_id) < ($2, $3)
        ORDER BY ended_at DESC, table_id DESC LIMIT 1
    ) AS last
"""
_ADD_HISTORY = """
    INSERT INTO rating_history (
        game, player, ended_at, table_id, mu, sigma, rating, tables, change,
        rank, players, tournament, round, number, match
    )
    SELECT $1, * FROM unnest(
        $2::text[], $3::timestamptz[], $4::text[], $5::float8[], $6::float8[], $7::int[], $8::int[],
        $9::int[], $10::int[], $11::int[], $12::text[], $13::int[], $14::int[], $15::text[]
    )
"""
_SET_RATINGS = f"""
    WITH latest AS ({_LAST_BEFORE}), unrated AS (
        DELETE FROM ratings
        WHERE game = $1 AND player = ANY (ARRAY(SELECT unnest($4::text[]) EXCEPT SELECT player FROM latest))
    )
    INSERT INTO ratings (game, player, mu, sigma, rating, tables) SELECT $1, * FROM latest
    ON CONFLICT (game, player) DO UPDATE
        SET (mu, sigma, rating, tables) = (excluded.mu, excluded.sigma, excluded.rating, excluded.tables)
"""
_DROP_UNFOUNDED = """
    DELETE FROM ratings WHERE game = $1 AND NOT EXISTS (
        SELECT FROM rating_history AS history WHERE (history.player, history.game) = (ratings.player, $1)
    )
"""
_LEADERS = """
    SELECT player, mu, sigma, rating, tables FROM ratings
    WHERE game = $1 AND (rating, player) < ($2, $3) ORDER BY rating DESC, player DESC LIMIT $4
"""
_HISTORY = """
    SELECT game, ended_at, table_id, tournament, round, number, match, rank, players, change,
        mu, sigma, rating, tables
    FROM rating_history WHERE player = $1 AND (ended_at, table_id) < ($2, $3) {of_game}
    ORDER BY ended_at DESC, table_id DESC LIMIT $4
"""


class Figures(Struct, frozen=True, gc=False):
    """A player's standing in one game. `rating` is in thousandths."""

    mu: float
    sigma: float
    rating: int
    tables: int


class Result(Struct, frozen=True):
    ended_at: datetime
    table_id: str
    players: Sequence[str]
    ranks: Sequence[int]
    tournament: str | None
    round: int
    table: int
    match: str | None
    predecessors: Mapping[str, Sequence[str]]


class Step(Struct, frozen=True):
    """What one table did to one player."""

    player: str
    result: Result
    rank: int
    after: Figures
    change: int


class HistoryRow(Struct, frozen=True):
    game: str
    ended_at: datetime
    table_id: str
    tournament: str | None
    round: int
    table: int
    match: str | None
    rank: int
    players: int
    change: int
    mu: float
    sigma: float
    rating: int
    tables: int


Rater = Callable[[Mapping[str, Figures], Sequence[Result]], Awaitable[Sequence[Step]]]


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def advance(self, game: str, rate: Rater) -> bool:
        """Rate one batch from the earliest outdated table, and post the rest. False if none was outdated."""
        async with self._database.transaction() as connection:
            await _take_turn(connection, game)
            # A change that commits after this line leaves its own row in the backlog, so none is missed.
            if not (start := await connection.fetchrow(_TAKE_BACKLOG, game)):
                return False
            rows = await connection.fetch(_RESULTS_FROM, game, *start, TABLES_PER_BATCH + 1)
            results, end = [_result(row) for row in rows], _END
            if len(results) > TABLES_PER_BATCH:
                following = results.pop()
                end = (following.ended_at, following.table_id)
                await outdate_ratings(connection, game, *end)
            players = {p for each in results for p in chain(each.players, *each.predecessors.values())}
            earlier = await connection.fetch(_LAST_BEFORE, game, *start, list(players))
            steps = await rate({player: Figures(*rest) for player, *rest in earlier}, results)
            players.update(row[0] for row in await connection.fetch(_FORGET_BETWEEN, game, *start, *end))
            if steps:
                await connection.execute(_ADD_HISTORY, game, *zip(*map(_history_row, steps), strict=True))
            await connection.execute(_SET_RATINGS, game, *_END, list(players))
        return True

    async def outdate_all(self, game: str) -> None:
        async with self._database.transaction() as connection:
            await _take_turn(connection, game)
            await connection.execute(_DROP_UNFOUNDED, game)
            await outdate_ratings(connection, game, *_START)

    async def leaders(
        self, game: str, after: tuple[int, str] | None, limit: int
    ) -> list[tuple[str, Figures]]:
        """Best first, after the given rating and player."""
        rows = await self._database.fetch(_LEADERS, game, *(after or (2**31 - 1, "")), limit)
        return [(player, Figures(*rest)) for player, *rest in rows]

    async def history(
        self, player: str, game: str | None, after: Place | None, limit: int
    ) -> list[HistoryRow]:
        """Newest first."""
        statement = _HISTORY.format(of_game="AND game = $5" if game else "")
        rows = await self._database.fetch(
            statement, player, *(after or _END), limit, *([game] if game else [])
        )
        return [HistoryRow(*row) for row in rows]


async def _take_turn(connection: Connection, game: str) -> None:
    """Each batch builds on the one before, so nodes must not rate one game at once."""
    await connection.execute("SELECT pg_advisory_xact_lock(hashtext('ratings'), hashtext($1))", game)


def _result(row: Record) -> Result:
    *columns, predecessors = row
    columns.append(msgspec.json.decode(predecessors) if predecessors else {})
    return Result(*columns)


def _history_row(step: Step) -> tuple[object, ...]:
    result, after = step.result, step.after
    figures = (after.mu, after.sigma, after.rating, after.tables, step.change)
    placing = (step.rank, len(result.players))
    where = (result.tournament, result.round, result.table, result.match)
    return (step.player, result.ended_at, result.table_id, *figures, *placing, *where)
