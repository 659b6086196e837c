"""Keeping ratings in step with tournaments' official results."""

import asyncio
from dataclasses import dataclass

from kiltis_domain.games.registry import GAMES
from kiltis_infra.read_models.rating_store import RatingStore
from kiltis_service.ratings.model import rate


@dataclass(frozen=True)
class Ratings:
    store: RatingStore

    async def rebuild(self) -> None:
        """Rate every table again. Call it once the tournaments are rebuilt. Safe while the service runs."""
        for game in GAMES:
            await self.store.outdate_all(game)
        await self.catch_up()

    async def catch_up(self) -> None:
        for game in GAMES:
            while await self.advance(game):
                pass

    async def advance(self, game: str) -> bool:
        """One batch, so that a long correction takes turns with the rest of the outbox."""
        return await self.store.advance(
            game, lambda before, results: asyncio.to_thread(rate, before, results)
        )
