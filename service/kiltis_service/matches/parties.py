"""Who a caller is to a match."""

from dataclasses import dataclass

from kiltis_domain.dispute.commands import Party
from kiltis_domain.match.state import Match
from kiltis_domain.roles import party_at
from kiltis_domain.tournament.state import Tournament
from kiltis_service.live.cache import Cache


@dataclass(frozen=True)
class Parties:
    tournaments: Cache[Tournament]

    async def at(self, match: Match, caller: str | None) -> Party:
        fixture = match.created.fixture
        tournament = (
            (await self.tournaments.current(fixture.tournament)).state if fixture and caller else None
        )
        return party_at(match, tournament, caller)
