"""Filling the feed in for the streams that are older than it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kiltis_domain.notice import Announcement
from kiltis_infra.errors import DatabaseAway
from kiltis_infra.feed.posting import Posting
from kiltis_service.live.cache import Cache
from kiltis_service.logs import logger

_BATCH = 100
_BATCHES_PER_LOG_LINE = 50


@dataclass(frozen=True)
class Backfill:
    posting: Posting
    caches: Sequence[Cache[Any]]

    async def run(self) -> None:
        """Done before a node serves, so old notices come before new ones. It resumes after a crash."""
        batches, after = 0, ""
        while streams := await self.posting.backlog(after, _BATCH):
            if batches % _BATCHES_PER_LOG_LINE == 0:
                logger.info("filling in the feed", streams_left=await self.posting.backlog_size())
            folded = {stream: await self._announced(stream) for stream in streams}
            await self.posting.post_late(
                {stream: each for stream, each in folded.items() if each is not None}
            )
            batches, after = batches + 1, streams[-1]
        await self.posting.publish()

    async def _announced(self, stream: str) -> list[Announcement] | None:
        try:
            (cache,) = (each for each in self.caches if stream.startswith(each.kind.prefix))
            return (await cache.load(stream)).announced()
        except DatabaseAway:
            raise
        except Exception as error:
            # One damaged stream must not keep the service down. `kiltis check` tells what is wrong with it.
            logger.warning("a stream stays out of the feed until the next start", cause=type(error).__name__)
            return None
