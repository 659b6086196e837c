"""Who a caller is to a match."""

from dataclasses import dataclass

from kiltis_domain.dispute.commands import Party
from kiltis_domain.match.state import Match
from kiltis_domain.roles import holders_at, party_at
from kiltis_domain.tournament.state import Tournament
from kiltis_service.live.cache import Cache


@dataclass(frozen=True)
class Parties:
    tournaments: Cache[Tournament]

    async def at(self, match: Match, caller: str | None) -> Party:
        """The operator and the players are known without the tournament, which may be damaged."""
        party = party_at(match, None, caller)
        if caller is None or party.role in ("operator", "player"):
            return party
        return party_at(match, await self._tournament_of(match), caller)

    async def holders(self, match: Match) -> frozenset[str]:
        return holders_at(match, await self._tournament_of(match))

    async def _tournament_of(self, match: Match) -> Tournament | None:
        fixture = match.created.fixture
        return (await self.tournaments.current(fixture.tournament)).state if fixture else None
