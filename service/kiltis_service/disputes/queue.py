"""The disputes that wait for one referee."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.dispute.docket import DisputeStatus
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_domain.roles import referees
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.read_models.dispute_lists import DisputeLists, ListedDispute
from kiltis_infra.read_models.tournament_lists import TournamentLists
from kiltis_service.live.cache import Cache
from kiltis_service.paging import PageQuery, paged, read_time_cursor, time_cursor


class DisputeQueue(Struct, frozen=True):
    disputes: list[ListedDispute]
    next: str | None


class QueueQuery(PageQuery, frozen=True, kw_only=True):
    status: DisputeStatus | None = None
    tournament: Annotated[str, Meta(max_length=64)] | None = None


@dataclass(frozen=True)
class DisputeQueues:
    lists: DisputeLists
    tournament_lists: TournamentLists
    tournaments: Cache[Tournament]

    async def page(self, caller: str, query: QueueQuery) -> DisputeQueue:
        barred = [] if caller == OPERATOR else await self._own_tables(query.tournament, caller)
        after = read_time_cursor(query.after)
        rows = await self.lists.page(barred, query.tournament, query.status, after, query.limit + 1)
        return DisputeQueue(*paged(rows, query.limit, lambda row: time_cursor(row.opened_at, row.id)))

    async def _own_tables(self, tournament_id: str | None, caller: str) -> list[str]:
        """The matches that this official may not rule on. No tournament is folded for a stranger."""
        if not (tournament_id and await self.tournament_lists.has_official(tournament_id, caller)):
            raise Refusal(MatchCode.NOT_REFEREE, "Give the id of a `tournament` that you host or referee.")
        tournament = (await self.tournaments.current(tournament_id)).state
        return [
            each.match for each in tournament.tables if each.match and not referees(tournament, each, caller)
        ]
