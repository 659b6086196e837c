"""Getting up from every table for good, so that nobody waits for an account that has been closed."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from kiltis_domain.match.commands import Actor
from kiltis_domain.match.lobby import parting_command
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Ground, Refusal
from kiltis_domain.tournament.commands import Decidable, Withdraw
from kiltis_domain.tournament.entry import is_awaited_online
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.personal.people import People
from kiltis_infra.read_models.match_lists import MatchLists
from kiltis_infra.read_models.tournament_lists import TournamentFilter, TournamentLists
from kiltis_service.ids import Ids
from kiltis_service.live.log import Log
from kiltis_service.live.streams import Streams
from kiltis_service.matches.kind import MatchStreams

_ALL = 2**31 - 1


@dataclass(frozen=True)
class Departures:
    matches: MatchStreams
    tournaments: Streams[Tournament, Decidable, Situation]
    match_lists: MatchLists
    tournament_lists: TournamentLists
    people: People
    ids: Ids

    async def matches_awaiting(self, player: str) -> list[Match]:
        unended = await self.match_lists.unended_of(player, None, _ALL)
        logs = [await self.matches.cache.if_readable(match_id) for _, match_id in unended]
        return [log.state for log in logs if log and parting_command(log.state, player)]

    async def unfinished_tournaments(self, player: str) -> list[Tournament]:
        own = await self.tournament_lists.page(TournamentFilter(player, player=player), None, _ALL)
        unfinished = [each.id for each in own if each.status != "finished"]
        return [log.state for each in unfinished if (log := await self.tournaments.cache.if_readable(each))]

    async def after_repair(self, log: Log[Any]) -> None:
        """An account may have been closed while it could not leave."""
        if isinstance(log.state, Match | Tournament):
            present = log.state.people if isinstance(log.state, Match) else log.state.places.keys()
            for player in await self.people.closed(present):
                await self.leave_everything(player)

    async def leave_everything(self, player: str) -> None:
        for match in await self.matches_awaiting(player):
            await self._leave(match, player)
        for tournament in await self.unfinished_tournaments(player):
            await self.tournaments.send(
                tournament.id,
                lambda state: Withdraw() if is_awaited_online(state, player) else None,
                Situation(player, self.ids.derived),
            )

    async def _leave(self, match: Match, player: str) -> None:
        # Chosen again on the newest fold: a lobby may start meanwhile.
        step = partial(parting_command, player=player)
        try:
            while step(match):
                match = (await self.matches.send(match.id, step, Actor(player))).log.state
        except Refusal as refusal:
            # A lobby that has had all its leavings must not stand in the way of an erasure.
            if refusal.code.ground != Ground.NOT_NOW:
                raise
