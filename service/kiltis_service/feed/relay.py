"""Giving notices their places in the feed."""

from kiltis_infra.feed.posting import Posting
from kiltis_service.live.passes import Passes


class FeedRelay:
    def __init__(self, posting: Posting) -> None:
        self._posting = posting
        self._passes = Passes[object]()

    async def publish(self) -> None:
        """Returns once every notice committed before the call has its place. Callers share the passes."""
        await self._passes.next(self._posting.publish)
