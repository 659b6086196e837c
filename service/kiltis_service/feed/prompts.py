"""One player's prompts in all their matches. Moves post no notices, so these come from the matches' logs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from msgspec import Struct

from kiltis_domain.match.prompt import Prompt
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_infra.feed.notices import Notices, Selection
from kiltis_infra.read_models.match_lists import MatchFilter, MatchLists
from kiltis_service.codes import ServiceCode
from kiltis_service.feed.tail import Follower, Tail
from kiltis_service.live.cache import Cache
from kiltis_service.live.damage import Damaged
from kiltis_service.live.log import Log

_PAGE = 200


class PromptAt(Struct, frozen=True):
    """With what it takes to sign an answer: your `seat`, its `key`, and the match's `seq` and `hash`."""

    match: str
    prompt: Prompt
    seat: int
    key: str | None
    seq: int
    hash: str


class PromptNotice(Struct, frozen=True, tag="prompt.opened"):
    """A prompt of yours. It comes again, with the same id, after a pause or an outage."""

    data: PromptAt


class PromptWatch:
    def __init__(self, player: str, matches: Cache[Match], starts: Follower, woken: asyncio.Event) -> None:
        self._player = player
        self._matches = matches
        self._starts = starts
        self._woken = woken
        self._logs: dict[str, Log[Match]] = {}
        self._told: dict[str, object] = {}
        self._damaged: set[str] = set()

    async def watch(self, match_id: str) -> None:
        if match_id not in self._logs:
            self._damaged.discard(match_id)
            try:
                log = await self._matches.find(match_id)
            except Damaged:
                self._damaged.add(match_id)
                return
            if log and log.state.started and log.state.is_played_by(self._player):
                self._logs[match_id] = log
                log.watchers.add(self._woken)

    def drop(self, *match_ids: str) -> None:
        for match_id in match_ids:
            self._logs.pop(match_id).watchers.discard(self._woken)
            self._told.pop(match_id, None)

    def close(self) -> None:
        self.drop(*self._logs)

    async def take(self) -> list[PromptNotice]:
        """Those that have opened since the last call, and are still open."""
        while starts := await self._starts.take():
            for notice in starts:
                await self.watch(str(notice.data.match))
        set_aside = [key for key in self._logs if self._matches.is_set_aside(key)]
        self.drop(*set_aside)
        self._damaged.update(set_aside)
        for repaired in [key for key in self._damaged if not self._matches.is_set_aside(key)]:
            await self.watch(repaired)
        self.drop(*(key for key, log in self._logs.items() if log.final))
        if any(log.evicted for log in self._logs.values()):
            raise Refusal(ServiceCode.OVERLOADED, "The database was restored. Connect again.")
        return [opened for log in self._logs.values() if (opened := self._news(log))]

    def _news(self, log: Log[Match]) -> PromptNotice | None:
        match = log.state
        ask = match.ask_for(match.seat_of(self._player))
        asking = (match.prompt_id, match.deadline, match.clock_order)
        if ask is None or match.pause or self._told.get(match.id) == asking:
            return None
        self._told[match.id] = asking
        prompt, key = ask.as_prompt(match.prompt_id, match.deadline), match.seats[ask.seat].key
        return PromptNotice(PromptAt(match.id, prompt, ask.seat, key, match.seq, log.links[-1].hash.hex()))


@dataclass(frozen=True)
class Prompts:
    matches: Cache[Match]
    lists: MatchLists
    notices: Notices
    tail: Tail

    @asynccontextmanager
    async def watching(self, player: str, woken: asyncio.Event) -> AsyncIterator[PromptWatch]:
        # A tournament's seat can also change hands in mid-match, which comes as an invitation.
        starts = Selection(player, types=("match.started", "match.invited"))
        with self.tail.following(starts, await self.notices.head(), woken) as follower:
            watch = PromptWatch(player, self.matches, follower, woken)
            try:
                playing, before = MatchFilter(player, ("running", "paused"), player=player), None
                while rows := await self.lists.page(playing, before, _PAGE):
                    for row in rows:
                        await watch.watch(row.id)
                    before = rows[-1].created_at, rows[-1].id
                yield watch
            finally:
                watch.close()
