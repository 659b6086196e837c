"""Leaderboards and histories."""

from typing import Annotated

from litestar import Controller, get
from litestar.params import FromPath
from msgspec import Meta

from kiltis_domain.match.codes import MatchCode
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.paging import PageQuery
from kiltis_service.ratings.reader import Leaderboard, RatingHistory, RatingReader


class RatingHistoryQuery(PageQuery, frozen=True, kw_only=True):
    game: Annotated[str, Meta(max_length=64, description="Only the tables of this game.")] | None = None


class RatingController(Controller):
    path = "/v1"
    tags = ("ratings",)

    @get("/games/{game_id:str}/leaderboard", opt=Spec(public="tagged"))
    async def get_leaderboard(
        self, rating_reader: Injected[RatingReader], game_id: FromPath[str], params: Injected[PageQuery]
    ) -> Leaderboard:
        """A game's rated players, best first.

        Ratings come from the official results of tournament tables with no house bots.
        """
        return await rating_reader.leaderboard(game_id, params)

    @get("/players/{player_id:str}/ratings", opt=Spec(codes=[MatchCode.UNKNOWN_GAME]))
    async def get_rating_history(
        self,
        rating_reader: Injected[RatingReader],
        player_id: FromPath[str],
        params: Injected[RatingHistoryQuery],
    ) -> RatingHistory:
        """A player's rating after each of their rated tables, newest first."""
        return await rating_reader.history(player_id, params.game, params)
