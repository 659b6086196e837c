"""Taking the official results of matches into their tournament, each exactly once."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.match.commands import SERVER
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.commands import TakeMatchResult
from kiltis_domain.tournament.match_results import result_to_take
from kiltis_domain.tournament.results import is_news
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_infra.store.outbox import Outbox
from kiltis_service.background import all_of
from kiltis_service.ids import Ids
from kiltis_service.live.cache import Cache
from kiltis_service.live.damage import Damaged, is_unreadable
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
            await self._collect(fixture.tournament, {match_id}, strictly=True)

    async def beyond_ruling(self, match_ids: Sequence[str]) -> set[str]:
        """The matches that are damaged, or whose dockets are. Nobody can rule on their disputes."""
        _, matches = await self.matches.all_current(match_ids)
        _, dockets = await self.dockets.all_current([docket_id(each) for each in match_ids])
        return {each for each in match_ids if each in matches or docket_id(each) in dockets}

    async def _collect(
        self, tournament_id: str, match_ids: Collection[str], *, strictly: bool = False
    ) -> Log[Tournament]:
        """A table whose match or docket cannot be read is passed over or, `strictly`, refused."""
        while True:
            # Again after taking any, since a second ruling may have come while the first was being taken.
            log = await self.streams.cache.current(tournament_id)
            tables = [table for table in log.state.tables_of(match_ids) if not table.undone]
            disputed, damaged = await self.dockets.all_current([docket_id(str(t.match)) for t in tables])
            dockets = {each.id: each for each in disputed}
            news = []
            for table in tables:
                try:
                    # Without its docket, a result could overturn a ruling.
                    if (docket := docket_id(str(table.match))) in damaged:
                        raise Damaged(self.dockets.kind, docket)
                    if result := await self._news_of(table, dockets.get(docket)):
                        news.append(result)
                except Refusal as refusal:
                    if strictly or not is_unreadable(refusal):
                        raise
            if not news:
                return log
            situation = Situation(SERVER.id, self.ids.derived)
            await all_of([self.streams.send(tournament_id, result, situation) for result in news])

    async def _news_of(self, table: Table, docket: Log[Docket] | None) -> TakeMatchResult | None:
        log = await self.matches.current(str(table.match))
        if not log.state.ended:
            return None
        async with self.dockets.blaming(docket) if docket else nullcontext(), self.matches.blaming(log):
            result = result_to_take(table, log.state, docket.state if docket else None)
            return result if is_news(table, result) else None
