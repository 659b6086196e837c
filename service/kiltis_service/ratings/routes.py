"""The routes of ratings."""

import re
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.games.registry import GAMES, game_by_id
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.refusal import Refusal
from kiltis_infra.read_models.rating_store import HistoryRow
from kiltis_service.codes import ServiceCode
from kiltis_service.http.call import Call
from kiltis_service.http.paging import PageQuery, bad_cursor, paged, read_time_cursor, time_cursor
from kiltis_service.http.route import Access, route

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


class RatingHistoryQuery(PageQuery, frozen=True, kw_only=True):
    game: Annotated[str, Meta(max_length=64, description="Only the tables of this game.")] | None = None


@route("GET", "/v1/games/{game_id}/leaderboard", Access.ANYONE)
async def get_leaderboard(call: Call, game_id: str, query: PageQuery) -> Leaderboard:
    """A game's rated players, best first.

    Ratings come from the official results of tournament tables with no house bots.
    """
    if game_id not in GAMES:
        raise Refusal(ServiceCode.NOT_FOUND, f"There is no such game. The games are {', '.join(GAMES)}.")
    place, rank, last = _read_leaderboard_cursor(query.after)
    leaders = await call.services.ratings.store.leaders(game_id, last, query.limit + 1)
    names = await call.services.directory.names(player for player, _ in leaders)
    page, cursor = [], None
    for player, figures in leaders[: query.limit]:
        place += 1
        rank = rank if last and last[0] == figures.rating else place
        last, cursor = (figures.rating, player), f"{place}.{rank}.{figures.rating}.{player}"
        shown = (figures.rating / 1000, figures.mu, figures.sigma, figures.tables)
        page.append(RatedPlayer(rank, player, names.get(player), *shown))
    return Leaderboard(page, cursor if len(leaders) > query.limit else None)


def _read_leaderboard_cursor(cursor: str | None) -> tuple[int, int, tuple[int, str] | None]:
    if cursor is None:
        return 0, 0, None
    if not (parts := _LEADERBOARD_CURSOR.fullmatch(cursor)):
        raise bad_cursor()
    return int(parts[1]), int(parts[2]), (int(parts[3]), parts[4])


@route("GET", "/v1/players/{player_id}/ratings", Access.ANYONE, codes=[MatchCode.UNKNOWN_GAME])
async def get_rating_history(call: Call, player_id: str, query: RatingHistoryQuery) -> RatingHistory:
    """A player's rating after each of their rated tables, newest first."""
    services = call.services
    game = game_by_id(query.game).id if query.game else None
    if not await services.directory.people.exists(player_id):
        raise Refusal(ServiceCode.NOT_FOUND, "There is no player with that id.")
    rows = await services.ratings.store.history(
        player_id, game, read_time_cursor(query.after), query.limit + 1
    )
    page, cursor = paged(rows, query.limit, lambda row: time_cursor(row.ended_at, row.table_id))
    return RatingHistory([_shown(row) for row in page], cursor)


def _shown(row: HistoryRow) -> RatingChange:
    where = (row.game, row.ended_at, row.tournament, row.round, row.table, row.match)
    figures = (row.change / 1000, row.rating / 1000, row.mu, row.sigma, row.tables)
    return RatingChange(*where, row.rank, row.players, *figures)


ROUTES = (get_leaderboard, get_rating_history)
