"""Making, listing, restarting and removing an account's webhooks."""

import secrets
from base64 import b64encode
from dataclasses import dataclass

from msgspec.structs import asdict

from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_infra.feed.notices import is_cursor, position_of
from kiltis_infra.personal.webhooks import StoredWebhook, WebhookStore, add_webhook, webhooks_of
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.credential import Credential
from kiltis_service.feed.reader import NOW, FeedReader
from kiltis_service.ids import Ids
from kiltis_service.limits import Rate
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.paging import PageQuery, bad_cursor, page_of_all, paged
from kiltis_service.players.directory import Directory, require_standing
from kiltis_service.webhooks import views
from kiltis_service.webhooks.destinations import Destinations, read_url

MOST_WEBHOOKS = 20

_SECRET_BYTES = 32
_PAST_ANY_NUMBER = 10**18


class WebhookCode(Code):
    WEBHOOKS_OFF = Ground.NOT_YOURS, "Webhooks are off, as the operator has not said where they may go."
    TOO_MANY_WEBHOOKS = Ground.NOT_NOW, "The account has all the webhooks that one may have."


@dataclass(frozen=True)
class Webhooks:
    store: WebhookStore
    feed: FeedReader
    destinations: Destinations
    directory: Directory
    ids: Ids
    creations: Rate

    async def create(
        self, credential: Credential, new: views.NewWebhook, key: IdempotencyKey | None
    ) -> views.CreatedWebhook:
        owner, webhook_id = credential.holder.owner, self.ids.new("w_", key.hash if key else None)
        if all(each.id != webhook_id for each in await self._of(owner)):
            await self._add(credential, webhook_id, new, key)
        stored = await self._own(owner, webhook_id)
        if key:
            key.require_same(stored.request_hash)
        secret = f"whsec_{b64encode(stored.secret).decode()}"
        return views.CreatedWebhook(**asdict(views.shown_webhook(stored)), secret=secret)

    async def _add(
        self, credential: Credential, webhook_id: str, new: views.NewWebhook, key: IdempotencyKey | None
    ) -> None:
        owner, url = credential.holder.owner, new.url.strip()
        self.creations.spend(owner)
        wanted = await self.feed.selection(owner, new.scope, new.tournament, new.types)
        await self.destinations.addresses(read_url(url))
        position, secret = position_of(await self.feed.start(NOW)), secrets.token_bytes(_SECRET_BYTES)
        async with self.directory.adding(owner) as connection:
            await require_standing(connection, credential)
            present = [each.id for each in await webhooks_of(connection, owner)]
            if webhook_id in present:  # a repeat came first
                return
            if len(present) >= MOST_WEBHOOKS:
                detail = f"An account may have {MOST_WEBHOOKS} webhooks. Delete one first."
                raise Refusal(WebhookCode.TOO_MANY_WEBHOOKS, detail)
            request_hash = key.request_hash if key else None
            await add_webhook(connection, webhook_id, owner, url, secret, request_hash, wanted, position)

    async def page(self, owner: str, query: PageQuery) -> views.WebhookList:
        page, cursor = page_of_all(await self._of(owner), query, lambda each: each.id)
        return views.WebhookList([views.shown_webhook(each) for each in page], cursor)

    async def one(self, owner: str, webhook_id: str) -> views.Webhook:
        return views.shown_webhook(await self._own(owner, webhook_id))

    async def deliveries(self, owner: str, webhook_id: str, query: PageQuery) -> views.DeliveryList:
        await self._own(owner, webhook_id)
        if query.after and not (query.after.isascii() and query.after.isdigit()):
            raise bad_cursor()
        before = min(int(query.after or _PAST_ANY_NUMBER), _PAST_ANY_NUMBER)
        found = await self.store.attempts(webhook_id, before, query.limit + 1)
        page, cursor = paged(found, query.limit, lambda each: str(each.number))
        return views.DeliveryList([views.shown_delivery(each) for each in page], cursor)

    async def resend(self, owner: str, webhook_id: str, wanted: views.Resend) -> views.Webhook:
        await self._own(owner, webhook_id)
        self.creations.spend(owner)
        await self.store.restart(webhook_id, await self._position(wanted))
        return await self.one(owner, webhook_id)

    async def _position(self, wanted: views.Resend) -> int | None:
        if wanted.first is None:
            return None if wanted.after is None else position_of(await self.feed.start(wanted.after))
        if wanted.after is not None or not is_cursor(wanted.first):
            raise malformed("Give either `first`, which is a notice's `id`, or `after`.")
        return max(position_of(await self.feed.start(wanted.first)) - 1, 0)

    async def remove(self, owner: str, webhook_id: str) -> None:
        await self._own(owner, webhook_id)
        await self.store.remove(webhook_id)

    async def _of(self, owner: str) -> list[StoredWebhook]:
        if not self.destinations.hosts.any:
            detail = (
                "Webhooks are off here. The operator turns them on with --webhook-hosts. GET /v1/feed works."
            )
            raise Refusal(WebhookCode.WEBHOOKS_OFF, detail)
        return await self.store.of(owner)

    async def _own(self, owner: str, webhook_id: str) -> StoredWebhook:
        for each in await self._of(owner):
            if each.id == webhook_id:
                return each
        raise Refusal(ServiceCode.NOT_FOUND, "You have no webhook with that id.")
