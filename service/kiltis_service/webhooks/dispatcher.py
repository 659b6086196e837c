"""Delivering: a task for each webhook that has news, so a dead or slow receiver delays nobody else."""

import asyncio
import secrets
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.feed.notices import Notices, position_of
from kiltis_infra.personal.webhooks import (
    LEASE,
    SLOW_MILLISECONDS,
    Attempt,
    Progress,
    StoredWebhook,
    WebhookStore,
)
from kiltis_service import metrics
from kiltis_service.logs import logger
from kiltis_service.webhooks.retries import after_answer
from kiltis_service.webhooks.sending import Sender

_PLACES_PER_LANE = 250
_SECONDS_BETWEEN_RENEWALS = 1
# A longer wait is left to the next claim, by any node.
_LONGEST_WAIT_HELD = timedelta(seconds=0.5)


@dataclass
class _Job:
    webhook: StoredWebhook
    lease: str
    claimed_as_slow: bool
    attempt_began: float = field(default_factory=time.monotonic)
    task: asyncio.Task[None] = field(init=False)

    @property
    def milliseconds(self) -> int:
        return round(1000 * (time.monotonic() - self.attempt_began))

    @property
    def slow(self) -> bool:
        return self.claimed_as_slow or self.milliseconds >= SLOW_MILLISECONDS


class Dispatcher:
    """A webhook is leased to one node at a time, which keeps its notices in order.

    Slow receivers have a lane of their own, so however many there are, they take no place from the rest.
    """

    def __init__(self, store: WebhookStore, notices: Notices, sender: Sender) -> None:
        self._store = store
        self._notices = notices
        self._sender = sender
        self._jobs: dict[str, _Job] = {}
        self._crowded = {False: False, True: False}  # by lane
        self._renewed_at = time.monotonic()

    async def dispatch(self) -> None:
        self._jobs = {webhook: job for webhook, job in self._jobs.items() if not job.task.done()}
        if time.monotonic() - self._renewed_at >= _SECONDS_BETWEEN_RENEWALS:
            await self._renew()
        for slow in (False, True):
            lease, free = (
                secrets.token_hex(8),
                _PLACES_PER_LANE - sum(j.slow == slow for j in self._jobs.values()),
            )
            claimed = await self._store.claim(lease, free, slow=slow) if free > 0 else []
            self._crowded[slow] = len(claimed) >= free
            for webhook in claimed:
                if outlived := self._jobs.get(webhook.id):
                    outlived.task.cancel()
                self._jobs[webhook.id] = job = _Job(webhook, lease, slow)
                job.task = asyncio.create_task(self._serve(job))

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
            lost = [job for webhook, job in self._jobs.items() if webhook not in held and job.task.cancel()]
        for job in lost:  # If it was restarted, it need not wait for the lease to run out.
            await self._store.release(job.webhook.id, job.lease)

    async def _serve(self, job: _Job) -> None:
        try:
            await self._deliver(job)
            await self._store.release(job.webhook.id, job.lease)
        except Exception as error:  # The lease runs out, and the next claim goes on from the stored cursor.
            metrics.BACKGROUND_FAILURES.labels("webhooks").inc()
            if not isinstance(error, DatabaseAway):
                logger.exception("background work failed", task="webhooks")

    async def _deliver(self, job: _Job) -> None:
        webhook = job.webhook
        progress = Progress(position_of(webhook.cursor), "active", webhook.failures, timedelta())
        while news := await self._notices.page(webhook.wanted, progress.position, 1):
            position, at, job.attempt_began = position_of(news[0].id), datetime.now(UTC), time.monotonic()
            answer = await self._sender.send(webhook.url, webhook.secret, news[0])
            attempt = Attempt(
                position, progress.failures + 1, at, job.milliseconds, answer.status, answer.error
            )
            progress = after_answer(progress, position, answer, datetime.now(UTC))
            metrics.DELIVERIES.labels("failed" if progress.failures else "delivered").inc()
            held = await self._store.record(webhook.id, job.lease, progress, attempt)
            if not held or progress.status != "active" or progress.wait > _LONGEST_WAIT_HELD:
                return
            was_slow = attempt.milliseconds >= SLOW_MILLISECONDS
            if was_slow != job.claimed_as_slow or self._crowded[was_slow]:
                return  # to the other lane, or to the back of the queue
            await asyncio.sleep(progress.wait.total_seconds())
