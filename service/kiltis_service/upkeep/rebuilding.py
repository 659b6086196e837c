"""Writing every read model again from the events. Safe while the service runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.read_models.orphans import EVENTS, READ_MODELS, Orphans
from kiltis_infra.read_models.rebuild_backlog import RebuildBacklog
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.rows import Projection
from kiltis_service.live.damage import DamageFound
from kiltis_service.live.kind import Kind
from kiltis_service.live.log import stored_log
from kiltis_service.logs import logger
from kiltis_service.ratings.service import Ratings
from kiltis_service.upkeep.report import BATCH, Report, stream_batches, unreadable


@dataclass(frozen=True)
class Rebuilder:
    store: EventStore
    kinds: Sequence[Kind[Any, Any, Any]]
    orphans: Orphans
    ratings: Ratings
    backlog: RebuildBacklog

    async def rebuild_all(self, report: Report) -> None:
        """A stream that cannot be folded is reported, and keeps the rows that it had."""
        await _remove_orphans(self.orphans, report)
        for kind in self.kinds:
            report.begin(f"{kind.noun} streams", await self.store.count_streams(kind.prefix))
            async for batch in stream_batches(self.store, kind.prefix):
                for stream, error in (await self._rebuild(kind, batch)).items():
                    report.fault(unreadable(stream, error))
                report.advance(len(batch))
        report.begin("ratings", 1)
        await self.ratings.rebuild()
        report.advance(1)

    async def finish_upgrade(self) -> None:
        """Rebuild what migrations have outdated, before a node serves. It resumes after a crash."""
        if not (left := await self.backlog.size()):
            return
        logger.info("rebuilding read models for the upgrade", streams_left=left)
        for kind in self.kinds:
            after = ""
            while batch := await self.backlog.streams(kind.prefix, after, BATCH):
                # One damaged stream must not keep the service down. `kiltis check` tells what is wrong.
                for error in (await self._rebuild(kind, batch)).values():
                    logger.warning("a stream waits for the next start", cause=type(error).__name__)
                after = batch[-1]
        await self.ratings.catch_up()

    async def _rebuild(self, kind: Kind[Any, Any, Any], streams: Sequence[str]) -> dict[str, Exception]:
        """Returns those that cannot be folded. One that moves on before the write is folded again."""
        remaining, failed = set(streams), {}
        while remaining:
            heads: dict[str, int] = {}
            projections: dict[str, Projection] = {}
            for stream in sorted(remaining):
                try:
                    if log := await stored_log(kind, self.store, stream):
                        projections[stream], heads[stream] = kind.project(None, log.state), log.seq
                except DatabaseAway:
                    raise
                except Exception as error:
                    failed[stream] = error
            try:
                remaining = heads.keys() - await self.store.reproject(heads, projections)
            except DatabaseAway:
                raise
            except Exception as error:
                # The batch was refused whole. Alone, the stream at fault takes no other with it.
                for stream in heads:
                    failed |= await self._rebuild(kind, [stream]) if len(heads) > 1 else {stream: error}
                break
        await self.backlog.settle(set(streams) - failed.keys())
        return failed


async def _remove_orphans(orphans: Orphans, report: Report) -> None:
    report.begin("tables cleared of rows that have no stream", len(READ_MODELS))
    seedless = [stream async for stream in orphans.owners(EVENTS)]
    for stream in seedless:
        report.fault(unreadable(stream, DamageFound("missing_seed")))
    for owned in READ_MODELS:
        async for owner in orphans.owners(owned):
            if owned.prefix + owner not in seedless:
                await orphans.remove(owned, owner)
        report.advance(1)
