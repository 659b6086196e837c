"""Taking the official results of matches into their tournament, each exactly once."""

from collections.abc import Collection
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.match.commands import SERVER
from kiltis_domain.match.state import Match
from kiltis_domain.tournament.match_results import result_to_take
from kiltis_domain.tournament.results import is_news
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.store.outbox import Outbox
from kiltis_service.background import all_of
from kiltis_service.ids import Ids
from kiltis_service.live.cache import Cache
from kiltis_service.live.log import Log
from kiltis_service.live.outbox_relay import RESULT_CHANGED
from kiltis_service.live.passes import Passes
from kiltis_service.tournaments.kind import TournamentStreams


@dataclass(frozen=True)
class Collector:
    streams: TournamentStreams
    matches: Cache[Match]
    dockets: Cache[Docket]
    outbox: Outbox
    ids: Ids
    _passes: WeakKeyDictionary[Log[Tournament], Passes[Log[Tournament]]] = field(
        default_factory=WeakKeyDictionary
    )

    async def up_to_date(self, tournament_id: str) -> Log[Tournament]:
        """The tournament, with every ending and ruling that was committed before this call."""

        async def collect() -> Log[Tournament]:
            # In this order: a message leaves the outbox only once its result is in the tournament.
            return await self._collect(tournament_id, await self.outbox.undelivered(RESULT_CHANGED))

        log = await self.streams.cache.any_version(tournament_id)
        return await self._passes.setdefault(log, Passes()).next(collect)

    async def on_result_changed(self, match_id: str) -> None:
        if fixture := (await self.matches.current(match_id)).state.created.fixture:
            await self._collect(fixture.tournament, {match_id})

    async def _collect(self, tournament_id: str, match_ids: Collection[str]) -> Log[Tournament]:
        while True:
            # Again after taking any, since a second ruling may have come while the first was being taken.
            log = await self.streams.cache.current(tournament_id)
            tables = [table for table in log.state.tables_of(match_ids) if not table.undone]
            disputed = await self.dockets.all_current([docket_id(str(table.match)) for table in tables])
            dockets = {each.state.match: each.state for each in disputed}
            news = []
            for table in tables:
                match = (await self.matches.current(str(table.match))).state
                if match.ended and is_news(
                    table, result := result_to_take(table, match, dockets.get(match.id))
                ):
                    news.append(result)
            if not news:
                return log
            situation = Situation(SERVER.id, self.ids.derived)
            await all_of([self.streams.send(tournament_id, result, situation) for result in news])
