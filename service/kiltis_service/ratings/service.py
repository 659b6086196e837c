"""Keeping ratings in step with tournaments' official results."""

import asyncio

from kiltis_domain.games.registry import GAMES
from kiltis_infra.read_models.rated_tables import RATINGS_OUTDATED
from kiltis_infra.read_models.rating_store import RatingStore
from kiltis_service.core import Core
from kiltis_service.live.outbox_relay import Consumer
from kiltis_service.ratings.model import rate


class Ratings:
    def __init__(self, core: Core) -> None:
        self.store = RatingStore(core.database)
        # One batch a message, so that a long correction takes turns with the rest of the outbox.
        self.consumers: dict[str, Consumer] = {RATINGS_OUTDATED: self._advance}

    async def rebuild(self) -> None:
        """Rate every table again. Call it once the tournaments are rebuilt. Safe while the service runs."""
        for game in GAMES:
            await self.store.outdate_all(game)
            while await self._advance(game):
                pass

    async def _advance(self, game: str) -> bool:
        return await self.store.advance(
            game, lambda before, results: asyncio.to_thread(rate, before, results)
        )
