"""Bringing a tournament's matches in line with it: creating, rebinding, pausing and aborting them.

It runs before a command is acknowledged, and again from the outbox in case the node died in between.
"""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from kiltis_domain.match import commands
from kiltis_domain.match.commands import SERVER, AnyCommand
from kiltis_domain.match.creation import NewMatch
from kiltis_domain.match.events import Fixture, MatchPaused, MatchResumed, Reservation
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_infra.postgres.locks import TournamentWork
from kiltis_service.background import all_of
from kiltis_service.codes import ServiceCode
from kiltis_service.live.cache import Cache
from kiltis_service.live.kind import Change
from kiltis_service.live.log import Log
from kiltis_service.matches.service import Matches, played

_TABLES_AT_ONCE = 4
_OF_EVERY_TABLE = (events.TournamentRoundStarted, events.ClocksPaused, events.ClocksResumed)
_OF_ONE_SEAT = (events.PlaceClaimed, events.InviteReissued, events.EntrantWithdrew)


@dataclass
class _Progress:
    """This node has carried out every event up to `seq`. Forgetting it only costs a second look."""

    seq: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Reconciler:
    def __init__(self, cache: Cache[Tournament], matches: Matches, work: TournamentWork) -> None:
        self._cache = cache
        self._matches = matches
        self._work = work
        self._progress: WeakKeyDictionary[Log[Tournament], _Progress] = WeakKeyDictionary()

    async def reconcile(self, log: Log[Tournament]) -> None:
        progress = self._progress.setdefault(log, _Progress())
        async with progress.lock:
            if not _touched(log, progress.seq):
                progress.seq = log.seq
                return
            # In turns, each from the latest state, or a slow node could hand a seat back to a lost phone.
            async with self._work.turn(log.id):
                latest = await self._cache.current(log.id)
                tournament, tables = latest.state, _touched(latest, progress.seq)
                for first in range(0, len(tables), _TABLES_AT_ONCE):
                    some = tables[first : first + _TABLES_AT_ONCE]
                    await all_of([self._bring_in_line(tournament, table) for table in some])
                progress.seq = tournament.seq

    async def _bring_in_line(self, tournament: Tournament, table: Table) -> None:
        match_id = str(table.match)
        try:
            log = await self._matches.cache.current(match_id)
        except Refusal as refusal:
            if refusal.code is not ServiceCode.NOT_FOUND:
                raise
            await self._matches.create_table(match_id, *_set_up(tournament, table))
            log = await self._matches.cache.any_version(match_id)
        while _next_step(tournament, table, log, log.state):
            # Decided again on the newest fold: the players have not stopped moving meanwhile.
            done = await self._matches.streams.change(match_id, partial(_stepped, tournament, table, log))
            log = done.log


def _touched(log: Log[Tournament], after: int) -> list[Table]:
    """The live tables that the events after this one bear on."""
    news = [link.event for link in log.links[after:]]
    live = [table for table in log.state.tables if table.live] if news else []
    if any(isinstance(event, _OF_EVERY_TABLE) for event in news):
        return live
    entrants = {event.entrant for event in news if isinstance(event, _OF_ONE_SEAT)}
    return [table for table in live if table.result or not entrants.isdisjoint(table.entrants)]


def _set_up(tournament: Tournament, table: Table) -> tuple[NewMatch, Fixture]:
    created, settings = tournament.created, tournament.rounds[table.round - 1].settings or tournament.settings
    entrants = [tournament.entrants[entrant] for entrant in table.entrants]
    wanted = NewMatch(
        game=created.game,
        seats=len(entrants),
        options=created.options,
        move_seconds=settings.move_seconds,
        lobby_seconds=settings.grace_seconds,
        visibility=created.visibility,
    )
    reservations = tuple(Reservation(each.id, each.player, each.bot) for each in entrants)
    return wanted, Fixture(tournament.id, table.round, table.number, reservations)


def _stepped(
    tournament: Tournament, table: Table, log: Log[Match], match: Match, seed: bytes
) -> Change[Match]:
    step = _next_step(tournament, table, log, match)
    return played(match, seed, step, SERVER) if step else Change((), match.at, match)


def _next_step(tournament: Tournament, table: Table, log: Log[Match], match: Match) -> AnyCommand | None:
    if match.ended:
        return None
    if table.result:
        return commands.Abort()
    return next(_seat_steps(tournament, match), None) or _clock_step(tournament, log, match)


def _seat_steps(tournament: Tournament, match: Match) -> Iterator[AnyCommand]:
    seats = [(seat, tournament.entrants[str(seat.entrant)]) for seat in match.seats]
    # Every old holder goes before any new one comes, as somebody may be moving between two of these seats.
    for seat, entrant in seats:
        if seat.reserved_for not in (None, entrant.player):
            yield commands.Reassign(seat.seat, None)
    for seat, entrant in seats:
        if seat.reserved_for != entrant.player:
            yield commands.Reassign(seat.seat, entrant.player)
        if entrant.withdrawn_by and not (seat.stand_in or seat.bot):
            yield commands.Withdraw(seat.seat)
    if not (match.started or match.pause or any(seat.free for seat in match.seats)):
        yield commands.Tick()  # house bots alone, whose creation was cut short


def _clock_step(tournament: Tournament, log: Log[Match], match: Match) -> AnyCommand | None:
    """What a referee has done to this one table's clock is left as it is."""
    if bool(tournament.paused_at) == bool(match.pause):
        return None
    for link in reversed(log.links):
        if isinstance(link.event, MatchPaused | MatchResumed):
            overruled = tournament.paused_at and link.at < tournament.paused_at
            if link.event.actor != SERVER.id and not overruled:
                return None
            break
    return commands.Pause() if tournament.paused_at else commands.Resume()
