"""The disputes that wait for one referee."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from kiltis_domain.dispute.docket import DisputeStatus
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_domain.roles import referees
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.read_models.dispute_lists import DisputeLists, DisputeRow
from kiltis_infra.read_models.tournament_lists import TournamentLists
from kiltis_service.live.cache import Cache
from kiltis_service.matches.reader import MatchReader
from kiltis_service.matches.views import ListedMatch, ListedSeat
from kiltis_service.pacing import paced
from kiltis_service.paging import PageQuery, paged, read_time_cursor, time_cursor
from kiltis_service.players.directory import Directory


class ListedDispute(DisputeRow, frozen=True):
    """A dispute in a referee's list. `seq` is that of the disputed event."""

    opened_by_name: str | None
    seats: list[ListedSeat]
    round: int | None
    table: int | None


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
    matches: MatchReader
    directory: Directory

    async def page(self, caller: str, query: QueueQuery) -> DisputeQueue:
        barred = [] if caller == OPERATOR else await self._own_tables(query.tournament, caller)
        after = read_time_cursor(query.after)
        rows = await self.lists.page(barred, query.tournament, query.status, after, query.limit + 1)
        page, cursor = paged(rows, query.limit, lambda row: time_cursor(row.opened_at, row.id))
        matches = await self.matches.listed({row.match for row in page})
        names = await self.directory.names(row.opened_by for row in page)
        return DisputeQueue([_listed(row, matches.get(row.match), names) for row in page], cursor)

    async def _own_tables(self, tournament_id: str | None, caller: str) -> list[str]:
        """The matches that this official may not rule on. No tournament is folded for a stranger."""
        if not (tournament_id and await self.tournament_lists.has_official(tournament_id, caller)):
            raise Refusal(MatchCode.NOT_REFEREE, "Give the id of a `tournament` that you host or referee.")
        tournament = (await self.tournaments.current(tournament_id)).state
        return [
            match
            async for played in paced((*tournament.rounds, *tournament.undone))
            for match, table in played.by_match.items()
            if not referees(tournament, table, caller)
        ]


def _listed(row: DisputeRow, match: ListedMatch | None, names: Mapping[str, str]) -> ListedDispute:
    seats, place = (match.seats, match.tournament) if match else ([], None)
    # At a tournament's table a player goes by the name on the list of entrants.
    seated = {seat.player or seat.reserved_for: seat.name for seat in seats}
    return ListedDispute(
        **asdict(row),
        opened_by_name=seated.get(row.opened_by, names.get(row.opened_by)),
        seats=seats,
        round=place.round if place else None,
        table=place.table if place else None,
    )
