"""Leaderboards, and players' histories."""

import re
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

from kiltis_domain.games.registry import GAMES, game_by_id
from kiltis_domain.refusal import Refusal
from kiltis_infra.read_models.rating_store import HistoryRow, RatingStore
from kiltis_service.codes import ServiceCode
from kiltis_service.paging import PageQuery, bad_cursor, paged, read_time_cursor, time_cursor
from kiltis_service.players.directory import Directory

# The last row's place, rank, rating and player. Carrying the first two spares counting those above.
_LEADERBOARD_CURSOR = re.compile(r"(\d{1,9})\.(\d{1,9})\.(-?\d{1,9})\.(\w+)", re.ASCII)


class RatedPlayer(Struct, frozen=True):
    """`rating` is `mu` − 3 `sigma`, and equal ratings share a `rank`. `name` is null once erased."""

    rank: int
    player: str
    name: str | None
    rating: float
    mu: float
    sigma: float
    tables: int


class Leaderboard(Struct, frozen=True):
    ratings: list[RatedPlayer]
    next: str | None


class RatingChange(Struct, frozen=True):
    """A player's figures just after a table, where they took `rank` among the `players` rated.

    `match` is null for a table played on paper. It and `tournament` are null if the tournament is unlisted.
    """

    game: str
    at: datetime
    tournament: str | None
    round: int
    table: int
    match: str | None
    rank: int
    players: int
    change: float
    rating: float
    mu: float
    sigma: float
    tables: int


class RatingHistory(Struct, frozen=True):
    ratings: list[RatingChange]
    next: str | None


@dataclass(frozen=True)
class RatingReader:
    store: RatingStore
    directory: Directory

    async def leaderboard(self, game_id: str, query: PageQuery) -> Leaderboard:
        if game_id not in GAMES:
            raise Refusal(ServiceCode.NOT_FOUND, f"There is no such game. The games are {', '.join(GAMES)}.")
        place, rank, last = _read_leaderboard_cursor(query.after)
        leaders = await self.store.leaders(game_id, last, query.limit + 1)
        names = await self.directory.names(player for player, _ in leaders)
        page, cursor = [], None
        for player, figures in leaders[: query.limit]:
            place += 1
            rank = rank if last and last[0] == figures.rating else place
            last, cursor = (figures.rating, player), f"{place}.{rank}.{figures.rating}.{player}"
            shown = (figures.rating / 1000, figures.mu, figures.sigma, figures.tables)
            page.append(RatedPlayer(rank, player, names.get(player), *shown))
        return Leaderboard(page, cursor if len(leaders) > query.limit else None)

    async def history(self, player: str, game: str | None, query: PageQuery) -> RatingHistory:
        game = game and game_by_id(game).id
        await self.directory.require_player(player)
        rows = await self.store.history(player, game, read_time_cursor(query.after), query.limit + 1)
        page, cursor = paged(rows, query.limit, lambda row: time_cursor(row.ended_at, row.table_id))
        return RatingHistory([_shown(row) for row in page], cursor)


def _read_leaderboard_cursor(cursor: str | None) -> tuple[int, int, tuple[int, str] | None]:
    if cursor is None:
        return 0, 0, None
    if not (parts := _LEADERBOARD_CURSOR.fullmatch(cursor)):
        raise bad_cursor()
    return int(parts[1]), int(parts[2]), (int(parts[3]), parts[4])


def _shown(row: HistoryRow) -> RatingChange:
    where = (row.game, row.ended_at, row.tournament, row.round, row.table, row.match)
    figures = (row.change / 1000, row.rating / 1000, row.mu, row.sigma, row.tables)
    return RatingChange(*where, row.rank, row.players, *figures)
