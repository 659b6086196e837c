"""Giving notices their places in the feed."""

import asyncio

from kiltis_infra.feed.posting import Posting


class FeedRelay:
    def __init__(self, posting: Posting) -> None:
        self._posting = posting
        self._turn = asyncio.Lock()
        self._begun = self._finished = 0

    async def publish(self) -> None:
        """Returns once every notice committed before the call has its place. Callers share the passes."""
        begun_before = self._begun
        async with self._turn:
            if self._finished <= begun_before:
                self._begun += 1
                await self._posting.publish()
                self._finished = self._begun
