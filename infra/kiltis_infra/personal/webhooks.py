"""Webhooks, each a stored cursor into the feed, and their delivery logs."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Literal

import asyncpg
from msgspec import Struct
from msgspec.structs import astuple

from kiltis_domain.notice import NoticeType
from kiltis_infra.feed.notices import Selection, cursor_of
from kiltis_infra.postgres.database import Connection, Database
from kiltis_infra.postgres.standbys import REPLICATED

WebhookStatus = Literal["active", "gone", "failed"]

DELIVERIES_KEPT = 1000
SLOW_MILLISECONDS = 1000
LEASE = timedelta(seconds=5)

_COLUMNS = """
    id, url, secret, request_hash, status, failures, due, created_at, position, channel, tournament, types,
    (SELECT tag FROM notices WHERE notices.position = webhooks.position)
"""
_NEWS = """
    SELECT FROM notice_channels n WHERE n.channel = w.channel AND n.position > w.position
    AND (w.tournament IS NULL OR n.tournament = w.tournament)
"""
_CLAIM = f"""
    UPDATE webhooks SET lease = $1, leased_until = now() + $2::interval WHERE id IN (
        SELECT id FROM webhooks w
        WHERE status = 'active' AND slow = $4 AND due <= now() AND leased_until < now()
        AND CASE WHEN types IS NULL THEN EXISTS ({_NEWS} ORDER BY n.position OFFSET 0)
            ELSE EXISTS (SELECT FROM unnest(types) wanted, LATERAL ({_NEWS} AND n.type = wanted
                ORDER BY n.position LIMIT 1) first) END
        ORDER BY due LIMIT $3 FOR UPDATE SKIP LOCKED
    )
    RETURNING {_COLUMNS}
"""
_RECORD = f"""
    WITH moved AS (
        UPDATE webhooks SET position = $3, status = $4, failures = $5, due = now() + $6::interval,
            attempts = attempts + 1, slow = $10::integer >= {SLOW_MILLISECONDS}
        WHERE id = $1 AND lease = $2 RETURNING attempts
    ), pruned AS (
        DELETE FROM webhook_deliveries
        WHERE webhook = $1 AND number = (SELECT attempts - {DELIVERIES_KEPT} FROM moved)
    )
    INSERT INTO webhook_deliveries (webhook, number, position, attempt, at, milliseconds, status, error)
    SELECT $1, attempts, $7, $8, $9, $10, $11, $12 FROM moved RETURNING true
"""


class StoredWebhook(Struct, frozen=True):
    """It has no need of the notices up to `cursor`. `failures` are those since it last got one."""

    id: str
    url: str
    secret: bytes
    request_hash: bytes | None
    status: WebhookStatus
    failures: int
    due: datetime
    created_at: datetime
    cursor: str
    wanted: Selection


class Attempt(Struct, frozen=True):
    """The `number`th try at the notice in `position`. It has the receiver's `status`, or else an `error`."""

    position: int
    number: int
    at: datetime
    milliseconds: int
    status: int | None
    error: str | None


class Progress(Struct, frozen=True):
    """Where an attempt leaves its webhook."""

    position: int
    status: WebhookStatus
    failures: int
    wait: timedelta


class LoggedAttempt(Struct, frozen=True):
    number: int
    notice: str
    type: NoticeType
    attempt: Attempt


def _stored(row: asyncpg.Record) -> StoredWebhook:
    own = dict(row)
    channel, tournament, types = own.pop("channel"), own.pop("tournament"), own.pop("types")
    cursor = cursor_of(own.pop("position"), own.pop("tag"))
    return StoredWebhook(**own, cursor=cursor, wanted=Selection(channel, tournament, types and tuple(types)))


class WebhookStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, owner: str) -> list[StoredWebhook]:
        return await webhooks_of(self._database, owner)

    async def remove(self, webhook: str) -> None:
        await self._database.execute("DELETE FROM webhooks WHERE id = $1", webhook)

    async def restart(self, webhook: str, position: int | None) -> None:
        """Whoever is delivering loses the lease, and the next waits for it to run out."""
        await self._database.execute(
            "UPDATE webhooks SET position = coalesce($2, position), status = 'active', failures = 0,"
            " due = now(), lease = NULL WHERE id = $1",
            webhook,
            position,
        )

    async def attempts(self, webhook: str, before: int, limit: int) -> list[LoggedAttempt]:
        rows = await self._database.fetch(
            "SELECT number, tag, type, position, attempt, d.at, milliseconds, status, error"
            " FROM webhook_deliveries d JOIN notices USING (position)"
            " WHERE webhook = $1 AND number < $2 ORDER BY number DESC LIMIT $3",
            webhook,
            before,
            limit,
        )
        return [LoggedAttempt(row[0], cursor_of(row[3], row[1]), row[2], Attempt(*row[3:])) for row in rows]

    async def claim(self, lease: str, limit: int, *, slow: bool) -> list[StoredWebhook]:
        """Those that have a notice to send now, and that no node is sending to. The longest due go first."""
        return [_stored(row) for row in await self._database.fetch(_CLAIM, lease, LEASE, limit, slow)]

    async def renew(self, leases: Collection[tuple[str, str]]) -> set[str]:
        """Of these webhooks and leases, the webhooks that are still held."""
        rows = await self._database.fetch(
            "UPDATE webhooks SET leased_until = now() + $3::interval"
            " WHERE (id, lease) IN (SELECT * FROM unnest($1::text[], $2::text[])) RETURNING id",
            *zip(*leases, strict=True),
            LEASE,
        )
        return {row[0] for row in rows}

    async def record(self, webhook: str, lease: str, progress: Progress, attempt: Attempt) -> bool:
        """False if the lease is lost, and then nothing is written."""
        return bool(
            await self._database.fetchval(_RECORD, webhook, lease, *astuple(progress), *astuple(attempt))
        )

    async def release(self, webhook: str, lease: str) -> None:
        await self._database.execute(
            "UPDATE webhooks SET lease = NULL, leased_until = '-infinity'"
            " WHERE id = $1 AND coalesce(lease, $2) = $2",
            webhook,
            lease,
        )


async def webhooks_of(source: Database | Connection, owner: str) -> list[StoredWebhook]:
    """A repeated request to make or delete one is answered from this."""
    rows = await source.fetch(
        f"SELECT {_COLUMNS} FROM webhooks WHERE owner = $1 AND {REPLICATED} ORDER BY created_at, id", owner
    )
    return [_stored(row) for row in rows]


async def add_webhook(
    connection: Connection,
    webhook: str,
    owner: str,
    url: str,
    secret: bytes,
    request_hash: bytes | None,
    wanted: Selection,
    position: int,
) -> None:
    await connection.execute(
        "INSERT INTO webhooks (id, owner, url, secret, request_hash, channel, tournament, types, position)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8::text[], $9)",
        *(webhook, owner, url, secret, request_hash, *astuple(wanted), position),
    )


async def remove_webhooks_of(connection: Connection, owner: str) -> None:
    await connection.execute("DELETE FROM webhooks WHERE owner = $1", owner)
