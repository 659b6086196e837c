"""Those who follow their own part of a tournament on this node. Each is woken only by what concerns them."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from kiltis_domain.tournament.state import Tournament
from kiltis_service.live.log import Log
from kiltis_service.live.readers import wake_in_turns
from kiltis_service.tournaments.concerned import Named, concerned
from kiltis_service.tournaments.shared import SharedViews, ranking_version

# Nearly every result changes nearly every rank, so a larger room is told of ranks less often.
_SECONDS_PER_ENTRANT = 0.005


@dataclass(eq=False)
class Follower:
    """`knows` is what its view was built from, or a later state that gives the same view."""

    player: str | None
    woken: asyncio.Event
    knows: Named
    view_is_stale: bool = True
    standing_is_stale: bool = True


@dataclass
class _Room:
    told: Named
    told_ranking: object
    ranking_told_at: float
    followers: set[Follower] = field(default_factory=set)
    # A watched log is kept in memory, and up to date with other nodes.
    watcher: asyncio.Event = field(default_factory=asyncio.Event)


class Rooms:
    def __init__(self, shared: SharedViews) -> None:
        self._shared = shared
        self._rooms: dict[Log[Tournament], _Room] = {}

    @contextmanager
    def following(
        self, log: Log[Tournament], player: str | None, woken: asyncio.Event, now: Named
    ) -> Iterator[Follower]:
        """`now` must be no newer than what the follower goes on to read."""
        if log not in self._rooms:
            self._rooms[log] = _Room(now, ranking_version(now.tournament), time.monotonic())
            log.watchers.add(self._rooms[log].watcher)
        room, follower = self._rooms[log], Follower(player, woken, now)
        room.followers.add(follower)
        try:
            yield follower
        finally:
            room.followers.discard(follower)
            if not room.followers:
                log.watchers.discard(self._rooms.pop(log).watcher)

    def ranking_told_at(self, log: Log[Tournament]) -> float | None:
        """A ranking that is newer than this will do, since the room hears of any later change in its turn."""
        return self._rooms[log].ranking_told_at if log in self._rooms else None

    async def tell(self) -> None:
        waking = []
        for log, room in list(self._rooms.items()):
            now = Named(log.state, await self._shared.words(log))
            waking += [follower.woken for follower in _outdate(room, now, evicted=log.evicted)]
        await wake_in_turns(waking)


def _outdate(room: _Room, now: Named, *, evicted: bool) -> set[Follower]:
    told, room.told, tournament = room.told, now, now.tournament
    outdated: set[Follower] = set()
    if evicted or told.tournament is not tournament or told.words is not now.words:
        # One who read between two ticks may have seen a change that has since been taken back.
        since: dict[tuple[int, int], set[str] | None] = {}
        for follower in room.followers:
            if (known := (id(follower.knows.tournament), id(follower.knows.words))) not in since:
                since[known] = None if evicted else concerned(follower.knows, now)
            if (players := since[known]) is None or follower.player in players:
                follower.view_is_stale = True
                outdated.add(follower)
        for follower in room.followers:
            follower.knows = now
    due = time.monotonic() > room.ranking_told_at + _SECONDS_PER_ENTRANT * len(tournament.entrants)
    if due and room.told_ranking != ranking_version(tournament):
        room.told_ranking, room.ranking_told_at = ranking_version(tournament), time.monotonic()
        outdated = room.followers
    for follower in outdated:
        follower.standing_is_stale = True
    return outdated
