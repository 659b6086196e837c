"""One caller's own part of a tournament, which is all that an entrant's phone shows."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.match.state import Match
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_service.live.cache import Cache
from kiltis_service.live.log import Log
from kiltis_service.live.readers import Readers
from kiltis_service.tournaments import views
from kiltis_service.tournaments.concerned import Named
from kiltis_service.tournaments.progress import TableInPlay, table_in_play
from kiltis_service.tournaments.reconciler import Reconciler
from kiltis_service.tournaments.rooms import Rooms
from kiltis_service.tournaments.shared import SharedViews, Words
from kiltis_service.tournaments.standings import RANKED, Standing, shown_standings

InPlay = Annotated[list[TableInPlay], Meta(description="Your table, while it has no result.")]
SetAside = Annotated[list[str], Meta(description="Your matches that are set aside, at settled tables too.")]


class OwnStanding(Struct, frozen=True):
    """While a round is in play, results may reach it 5 ms late for each entrant."""

    entrant_count: int
    ranked: Annotated[bool, RANKED]
    line: Annotated[Standing | None, Meta(description="Null if you have no place, or nobody is ranked.")]


class OwnPart(Struct, frozen=True):
    """`tournament` is as `show=mine` gives it."""

    now: datetime
    tournament: views.Tournament
    standing: OwnStanding
    in_play: InPlay
    damaged: SetAside


class OwnPartChange(Struct, frozen=True):
    """The fields of an `OwnPart` that have changed as of event `seq`. The others are null."""

    seq: int
    now: datetime
    tournament: views.Tournament | None
    standing: OwnStanding | None
    in_play: InPlay | None
    damaged: SetAside | None


@dataclass(frozen=True)
class OwnParts:
    shared: SharedViews
    rooms: Rooms
    matches: Cache[Match]
    reconciler: Reconciler
    readers: Readers

    async def of(self, log: Log[Tournament], caller: str | None) -> OwnPart:
        tournament, words = log.state, await self.shared.words(log)
        table = _table_in_play(tournament, caller)
        if match := await self._match_at(log, table):
            await self.matches.catch_up(match)
        view, standing = _view(tournament, caller, words), await self._standing(log, caller)
        in_play = self._in_play(table, match, words)
        return OwnPart(datetime.now(UTC), view, standing, in_play, self._set_aside(_matches_in(view)))

    async def changes(self, log: Log[Tournament], caller: str | None) -> AsyncGenerator[OwnPartChange | None]:
        """All of it, and then what changes. None stands for a wake with no news."""
        tournament, words = log.state, await self.shared.words(log)
        table = match = told_standing = told_damaged = None
        own_matches: list[str] = []
        told_in_play: list[TableInPlay] | None = None
        with (
            self.readers.waiting() as woken,
            self.rooms.following(log, caller, woken, Named(tournament, words)) as follower,
        ):
            while not (self.readers.stopping or log.evicted or (match and match.evicted)):
                woken.clear()
                view = standing = None
                repaired = told_in_play and told_in_play[0].damaged and not self._is_damaged(table)
                if follower.view_is_stale or repaired:
                    follower.view_is_stale = False
                    tournament, words = log.state, await self.shared.words(log)
                    follower.knows = Named(tournament, words)
                    table = _table_in_play(tournament, caller)
                    match = await self._match_at(log, table)
                    view = _view(tournament, caller, words)
                    own_matches = _matches_in(view)
                with self._watching(table, match, woken):
                    if follower.standing_is_stale:
                        follower.standing_is_stale = False
                        standing = await self._standing(log, caller)
                    standing = None if standing == told_standing else standing
                    in_play, damaged = self._in_play(table, match, words), self._set_aside(own_matches)
                    if view or standing or in_play != told_in_play or damaged != told_damaged:
                        changed = None if in_play == told_in_play else in_play
                        aside = None if damaged == told_damaged else damaged
                        told_standing, told_in_play, told_damaged = (
                            standing or told_standing,
                            in_play,
                            damaged,
                        )
                        yield OwnPartChange(log.seq, datetime.now(UTC), view, standing, changed, aside)
                    else:
                        yield None
                    await woken.wait()

    async def _match_at(self, log: Log[Tournament], table: Table | None) -> Log[Match] | None:
        if not (table and table.match):
            return None
        # A whole room waits here for a new round's matches, which costs less than each looking for its own.
        await self.reconciler.reconcile(log)
        return self.matches.held(table.match) or await self.matches.if_readable(table.match)

    def _watching(
        self, table: Table | None, match: Log[Match] | None, woken: asyncio.Event
    ) -> AbstractContextManager[object]:
        if table and self._is_damaged(table):  # its clock runs from the moment of a repair
            return self.matches.awaited_by(str(table.match), woken)
        return match.watched_by(woken) if match else nullcontext()

    def _is_damaged(self, table: Table | None) -> bool:
        return bool(table and table.match and self.matches.is_set_aside(table.match))

    def _set_aside(self, matches: list[str]) -> list[str]:
        return [match for match in matches if self.matches.is_set_aside(match)]

    def _in_play(self, table: Table | None, match: Log[Match] | None, words: Words) -> list[TableInPlay]:
        state, damaged = match.state if match else None, self._is_damaged(table)
        return [table_in_play(table, state, words.names, damaged=damaged)] if table else []

    async def _standing(self, log: Log[Tournament], caller: str | None) -> OwnStanding:
        tournament = log.state
        count, own = len(tournament.entrants), tournament.places.get(caller or "")
        if not (tournament.rounds or tournament.penalties):
            return OwnStanding(count, False, None)
        pouring = tournament.rounds and tournament.rounds[-1].playing
        ranking = await self.shared.ranking(log, self.rooms.ranking_told_at(log) if pouring else None)
        if own and _record_of(own, ranking.tournament) != _record_of(own, tournament):
            ranking = await self.shared.ranking(log)
        if not (ranking.ranked and own in ranking.lines):
            return OwnStanding(count, ranking.ranked, None)
        names, texts = await self.shared.words(log)
        (line,) = shown_standings(ranking.newest(tournament), [ranking.lines[own]], names, texts)
        return OwnStanding(count, True, line)


def _record_of(entrant: str, tournament: Tournament) -> object:
    """What the officials have done to an entrant, who must hear of it at once."""
    penalties = [each for each in tournament.penalties.values() if each.entrant == entrant]
    return tournament.entrants.get(entrant), penalties


def _view(tournament: Tournament, caller: str | None, words: Words) -> views.Tournament:
    company, explanation = views.own_company(tournament, caller), words.explanation(tournament)
    return views.tournament_view(tournament, caller, company, words.names, explanation, only_own=True)


def _matches_in(view: views.Tournament) -> list[str]:
    return [table.match for each in view.rounds for table in each.tables if table.match]


def _table_in_play(tournament: Tournament, caller: str | None) -> Table | None:
    table = tournament.current_table(tournament.places.get(caller or "", ""))
    return None if table and table.result else table
