"""Webhooks and their deliveries, as the API takes and shows them."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.notice import NoticeType
from kiltis_infra.feed.notices import ALL, PUBLIC
from kiltis_infra.personal.webhooks import LoggedAttempt, StoredWebhook, WebhookStatus
from kiltis_service.feed.reader import FeedCursor, FeedScope, FeedTournament
from kiltis_service.webhooks.retries import is_success

_Types = Annotated[
    list[NoticeType],
    Meta(max_length=100, description="Only these types of notice.", examples=[["match.ended"]]),
]


class NewWebhook(Struct, frozen=True, forbid_unknown_fields=True):
    """`scope`, `tournament` and `types` choose notices as they do in the feed."""

    url: Annotated[str, Meta(max_length=2000, examples=["https://example.org/kiltis"])]
    scope: FeedScope | None = None
    tournament: FeedTournament | None = None
    types: _Types | Annotated[str, Meta(max_length=1000, description="With commas between.")] | None = None


class Resend(Struct, frozen=True, forbid_unknown_fields=True):
    """With neither field, the webhook goes on from where it stands."""

    after: FeedCursor | None = None
    first: (
        Annotated[str, Meta(max_length=200, description="The `id` of the first notice to send.")] | None
    ) = None


class Webhook(Struct, frozen=True):
    """It stops as `gone` at a 410, and as `failed` after days of failures. `cursor` is how far it has got."""

    id: str
    url: str
    scope: FeedScope | None
    tournament: str | None
    types: tuple[NoticeType, ...] | None
    status: WebhookStatus
    cursor: str
    failures: Annotated[int, Meta(description="Attempts that have failed since the last delivery.")]
    next_attempt_at: Annotated[datetime | None, Meta(description="Null unless it waits to try again.")]
    created_at: datetime


class CreatedWebhook(Webhook, frozen=True):
    """`secret` verifies the signatures. It is not shown again."""

    secret: str


class WebhookList(Struct, frozen=True):
    webhooks: list[Webhook]
    next: str | None


class Delivery(Struct, frozen=True):
    """One attempt at one notice. `status` is the receiver's. Where it gave none, `error` says why."""

    notice: str
    type: NoticeType
    attempt: int
    at: datetime
    milliseconds: int
    delivered: bool
    status: int | None
    error: str | None


class DeliveryList(Struct, frozen=True):
    deliveries: list[Delivery]
    next: str | None


def shown_webhook(stored: StoredWebhook) -> Webhook:
    wanted, retrying = stored.wanted, stored.status == "active" and stored.failures
    scopes: dict[str | None, FeedScope | None] = {ALL: "all", PUBLIC: "public", wanted.tournament: None}
    return Webhook(
        id=stored.id,
        url=stored.url,
        scope=scopes.get(wanted.channel, "mine"),
        tournament=wanted.tournament,
        types=wanted.types,
        status=stored.status,
        cursor=stored.cursor,
        failures=stored.failures,
        next_attempt_at=stored.due if retrying else None,
        created_at=stored.created_at,
    )


def shown_delivery(logged: LoggedAttempt) -> Delivery:
    made = logged.attempt
    outcome = (is_success(made.status), made.status, made.error)
    return Delivery(logged.notice, logged.type, made.number, made.at, made.milliseconds, *outcome)
