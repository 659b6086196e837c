"""Looking for the cause of a failed request in the streams that it was about."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from litestar.exceptions import HTTPException
from litestar.types import Scope

from kiltis_domain.dispute.docket import docket_id
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.errors import DatabaseAway
from kiltis_service.http.exchange import Exchange
from kiltis_service.live.cache import Cache
from kiltis_service.live.damage import Damaged
from kiltis_service.pacing import paced


@dataclass(frozen=True)
class Blame:
    caches: Sequence[Cache[Any]]

    async def after_exception(self, error: Exception, scope: Scope) -> None:
        """An altered event may fold, and break any view. Then its stream is set aside, and is the answer."""
        if isinstance(error, Refusal | DatabaseAway | HTTPException):
            return
        path = scope.get("path_params", {})
        if stream := path.get("match_id") or path.get("tournament_id"):
            with suppress(DatabaseAway):
                Exchange.of(scope).blamed = await self._damage_near(stream, error)

    async def _damage_near(self, stream: str, error: Exception) -> Damaged | None:
        async for suspect in paced(self._suspects(stream)):
            for cache in self.caches:
                log = cache.held(suspect)
                if log and isinstance(blamed := await cache.blame(log, error), Damaged):
                    return blamed
        # Another request may have failed on it first.
        return next((Damaged(each.kind, stream) for each in self.caches if each.is_set_aside(stream)), None)

    def _suspects(self, stream: str) -> Iterator[str]:
        """The stream, and those that its routes read with it. The request has just left them in memory."""
        state = next((log.state for cache in self.caches if (log := cache.held(stream))), None)
        yield from (stream, docket_id(stream))
        if isinstance(state, Match) and state.created.fixture:
            yield state.created.fixture.tournament
        elif isinstance(state, Tournament):
            for match in state.matches:
                yield from (match, docket_id(match))
