"""Delivering: a task for each webhook that has news, so a dead or slow receiver delays nobody else."""

import asyncio
import secrets
import time
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.feed.notices import Notices, position_of
from kiltis_infra.personal.webhooks import LEASE, Attempt, Progress, StoredWebhook, WebhookStore
from kiltis_service import metrics
from kiltis_service.logs import logger
from kiltis_service.webhooks.retries import after_answer
from kiltis_service.webhooks.sending import Sender

_MOST_AT_ONCE = 500
_SECONDS_BETWEEN_RENEWALS = 1
# A longer wait is left to the next claim, by any node.
_LONGEST_WAIT_HELD = timedelta(seconds=0.5)


class _Job(NamedTuple):
    lease: str
    task: asyncio.Task[None]


class Dispatcher:
    """A webhook is leased to one node at a time, which keeps its notices in order."""

    def __init__(self, store: WebhookStore, notices: Notices, sender: Sender) -> None:
        self._store = store
        self._notices = notices
        self._sender = sender
        self._jobs: dict[str, _Job] = {}
        self._renewed_at = time.monotonic()

    async def dispatch(self) -> None:
        self._jobs = {webhook: job for webhook, job in self._jobs.items() if not job.task.done()}
        if time.monotonic() - self._renewed_at >= _SECONDS_BETWEEN_RENEWALS:
            await self._renew()
        lease = secrets.token_hex(8)
        for webhook in await self._store.claim(lease, _MOST_AT_ONCE - len(self._jobs)):
            if outlived := self._jobs.get(webhook.id):
                outlived.task.cancel()
            self._jobs[webhook.id] = _Job(lease, asyncio.create_task(self._serve(webhook, lease)))

    def close(self) -> None:
        for job in self._jobs.values():
            job.task.cancel()

    async def _renew(self) -> None:
        """Whatever is not renewed stops here, before another node can take it over."""
        self._renewed_at, held = time.monotonic(), set[str]()
        try:
            if leases := [(webhook, job.lease) for webhook, job in self._jobs.items()]:
                async with asyncio.timeout(LEASE.total_seconds() - 2 * _SECONDS_BETWEEN_RENEWALS):
                    held = await self._store.renew(leases)
        except TimeoutError:
            raise DatabaseAway("no answer in time") from None
        finally:
            for webhook in self._jobs.keys() - held:
                self._jobs[webhook].task.cancel()

    async def _serve(self, webhook: StoredWebhook, lease: str) -> None:
        try:
            await self._deliver(webhook, lease)
            await self._store.release(webhook.id, lease)
        except Exception as error:  # The lease runs out, and the next claim goes on from the stored cursor.
            metrics.BACKGROUND_FAILURES.labels("webhooks").inc()
            if not isinstance(error, DatabaseAway):
                logger.exception("background work failed", task="webhooks")

    async def _deliver(self, webhook: StoredWebhook, lease: str) -> None:
        progress = Progress(position_of(webhook.cursor), "active", webhook.failures, timedelta())
        while news := await self._notices.page(webhook.wanted, progress.position, 1):
            position, at, began = position_of(news[0].id), datetime.now(UTC), time.monotonic()
            answer = await self._sender.send(webhook.url, webhook.secret, news[0])
            milliseconds = round(1000 * (time.monotonic() - began))
            attempt = Attempt(position, progress.failures + 1, at, milliseconds, answer.status, answer.error)
            progress = after_answer(progress, position, answer, datetime.now(UTC))
            metrics.DELIVERIES.labels("failed" if progress.failures else "delivered").inc()
            held = await self._store.record(webhook.id, lease, progress, attempt)
            if not held or progress.status != "active" or progress.wait > _LONGEST_WAIT_HELD:
                return
            await asyncio.sleep(progress.wait.total_seconds())
