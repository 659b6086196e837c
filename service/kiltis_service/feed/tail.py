"""Following the feed. A node reads its end once, and hands each notice to those who wait for it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from kiltis_infra.feed.notices import Notice, Notices, Selection, position_of
from kiltis_service.feed.reader import require_held
from kiltis_service.pacing import paced, wake

_PAGE = 500


class Follower:
    """One reader's cursor. While it is `behind` it reads the database, so nothing piles up for a slow one."""

    def __init__(self, notices: Notices, wanted: Selection, cursor: str, woken: asyncio.Event) -> None:
        self._notices = notices
        self._wanted = wanted
        self._cursor = cursor
        self.woken = woken
        self._handed: list[Notice] = []
        self.behind = True

    async def take(self) -> list[Notice]:
        """The next notices, if there are any."""
        if self.behind:
            # Cleared first: what is handed over during the read may be too new for it.
            self.behind, self._handed = False, []
            await require_held(self._notices, self._cursor)
            news = await self._notices.page(self._wanted, position_of(self._cursor), _PAGE)
            self.behind |= len(news) == _PAGE
        else:
            news, self._handed = [each for each in self._handed if each.id > self._cursor], []
        self._cursor = news[-1].id if news else self._cursor
        return news

    def hand(self, notice: Notice) -> bool:
        """Whether the reader is to be woken."""
        if len(self._handed) == _PAGE:
            self.behind = True
        elif not self.behind and self._wanted.admits(notice):
            self._handed.append(notice)
        else:
            return False
        return True


class Tail:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._followers: dict[str, set[Follower]] = {}
        self._cursor: str | None = None

    @contextmanager
    def following(self, wanted: Selection, cursor: str, woken: asyncio.Event) -> Iterator[Follower]:
        follower = Follower(self._notices, wanted, cursor, woken)
        alike = self._followers.setdefault(wanted.channel, set())
        alike.add(follower)
        try:
            yield follower
        finally:
            alike.discard(follower)
            if not alike:
                del self._followers[wanted.channel]

    async def hand_out(self) -> None:
        if not self._followers:
            self._cursor = None
            return
        head = await self._notices.peek()
        if head == self._cursor:
            return
        if self._cursor is None or not await self._notices.holds(self._cursor):
            # Nobody was following, or the database was restored. Each follower finds its own way.
            self._cursor = head
            everyone = [follower for alike in self._followers.values() for follower in alike]
            for follower in everyone:
                follower.behind = True
            wake([follower.woken for follower in everyone])
        while self._cursor < head and (
            news := await self._notices.with_channels(position_of(self._cursor), _PAGE)
        ):
            handed: set[asyncio.Event] = set()
            async for notice, channels in paced(news):
                for channel in channels:
                    handed.update(
                        each.woken for each in self._followers.get(channel, ()) if each.hand(notice)
                    )
                self._cursor = notice.id
            wake(handed)
