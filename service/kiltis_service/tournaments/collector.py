"""Taking the official results of matches into their tournament, each exactly once."""

from collections.abc import Awaitable, Callable, Collection

from kiltis_domain.dispute.docket import Docket
from kiltis_domain.match.state import Match
from kiltis_domain.tournament.commands import TakeMatchResult
from kiltis_domain.tournament.results import is_news
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_domain.tournament.values import EntrantPlacing
from kiltis_infra.postgres.locks import TournamentWork
from kiltis_infra.read_models.officials import UNDISPUTED, Officials
from kiltis_service.background import all_of
from kiltis_service.disputes.kind import docket_id, verdict_of
from kiltis_service.live.cache import Cache
from kiltis_service.live.log import Log
from kiltis_service.live.outbox_relay import RESULT_CHANGED

Take = Callable[[str, TakeMatchResult], Awaitable[object]]


class Collector:
    def __init__(
        self,
        tournaments: Cache[Tournament],
        matches: Cache[Match],
        dockets: Cache[Docket],
        officials: Officials,
        work: TournamentWork,
        take: Take,
    ) -> None:
        self._tournaments = tournaments
        self._matches = matches
        self._dockets = dockets
        self._officials = officials
        self._work = work
        self._take = take

    async def up_to_date(self, tournament_id: str) -> Log[Tournament]:
        """The tournament, with every ending and ruling that was committed before this call."""
        # In this order: a message leaves the outbox only once its result is in the tournament.
        waiting = await self._work.undelivered(RESULT_CHANGED)
        return await self._collect(tournament_id, waiting)

    async def on_result_changed(self, match_id: str) -> None:
        if fixture := (await self._matches.current(match_id)).state.created.fixture:
            await self._collect(fixture.tournament, {match_id})

    async def _collect(self, tournament_id: str, match_ids: Collection[str]) -> Log[Tournament]:
        while True:
            # Again after taking any, since a second ruling may have come while the first was being taken.
            log = await self._tournaments.current(tournament_id)
            tables = [table for table in log.state.tables if table.match in match_ids] if match_ids else []
            verdicts = await self._officials.verdicts([str(table.match) for table in tables])
            news = []
            for table in tables:
                match = (await self._matches.current(str(table.match))).state
                if not match.ended:
                    continue
                ruled = verdicts[match.id].kind != "stands"
                docket = (await self._dockets.load(docket_id(match.id))).state if ruled else None
                if is_news(table, result := _official(table, match, docket)):
                    news.append(result)
            if not news:
                return log
            await all_of([self._take(tournament_id, result) for result in news])


def _official(table: Table, match: Match, docket: Docket | None) -> TakeMatchResult:
    verdict, ruling = (verdict_of(docket), docket.deciding) if docket else (UNDISPUTED, None)
    played = match.ended.result if match.ended else None
    official = sorted(verdict.official(played) or (), key=lambda placing: placing.seat)
    placings = tuple(EntrantPlacing(table.entrants[p.seat], p.rank, p.score_milli) for p in official)
    players = tuple(None if seat.stand_in == "no_show" else seat.player for seat in match.seats)
    return TakeMatchResult(
        round=table.round,
        table=table.number,
        results_taken=table.results_taken,
        placings=placings or None,
        players=players if played else (),
        ruled_at=ruling.at if ruling else None,
        ended_at=match.at,
    )
