"""Webhooks."""

from litestar import Controller, delete, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from kiltis_service.codes import ServiceCode
from kiltis_service.feed.reader import SELECTION_CODES, FeedCode
from kiltis_service.http.guards import requires_full
from kiltis_service.http.request import SignedIn
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.paging import PageQuery
from kiltis_service.webhooks.destinations import DestinationCode
from kiltis_service.webhooks.service import WebhookCode, Webhooks
from kiltis_service.webhooks.views import (
    CreatedWebhook,
    DeliveryList,
    NewWebhook,
    Resend,
    Webhook,
    WebhookList,
)

_OFF = (WebhookCode.WEBHOOKS_OFF,)


class DeletedWebhook(Struct, frozen=True):
    id: str


class WebhookController(Controller):
    path = "/v1/webhooks"
    tags = ("feed",)

    @post(
        guards=[requires_full],
        opt=Spec(
            idempotent=True,
            codes=[*WebhookCode, *DestinationCode, *SELECTION_CODES, ServiceCode.RATE_LIMITED],
        ),
    )
    async def create_webhook(
        self, request: SignedIn, webhooks: Injected[Webhooks], data: JSONBody[NewWebhook]
    ) -> CreatedWebhook:
        """Have notices sent to a URL, from the present on.

        Each is a POST of one `Notice`, signed by the Standard Webhooks specification. They come in order and
        at least once. Answer with any 2xx within 15 seconds. Anything else is tried again for four days,
        no sooner than a `Retry-After` asks. A 410 stops the webhook.
        """
        return await webhooks.create(request.credential, data, request.idempotency_key(data))

    @get(guards=[requires_full], opt=Spec(codes=_OFF))
    async def list_webhooks(
        self, request: SignedIn, webhooks: Injected[Webhooks], params: Injected[PageQuery]
    ) -> WebhookList:
        """Your webhooks, oldest first, without their secrets."""
        return await webhooks.page(request.user, params)

    @get("/{webhook_id:str}", guards=[requires_full], opt=Spec(codes=_OFF))
    async def get_webhook(
        self, request: SignedIn, webhooks: Injected[Webhooks], webhook_id: FromPath[str]
    ) -> Webhook:
        """One of your webhooks: how far it has got, and whether it has stopped."""
        return await webhooks.one(request.user, webhook_id)

    @get("/{webhook_id:str}/deliveries", guards=[requires_full], opt=Spec(codes=_OFF))
    async def list_deliveries(
        self,
        request: SignedIn,
        webhooks: Injected[Webhooks],
        webhook_id: FromPath[str],
        params: Injected[PageQuery],
    ) -> DeliveryList:
        """A webhook's last 1,000 attempts, newest first."""
        return await webhooks.deliveries(request.user, webhook_id, params)

    @post(
        "/{webhook_id:str}/resend",
        status_code=200,
        guards=[requires_full],
        opt=Spec(codes=[*_OFF, *FeedCode, ServiceCode.RATE_LIMITED]),
    )
    async def resend_notices(
        self,
        request: SignedIn,
        webhooks: Injected[Webhooks],
        webhook_id: FromPath[str],
        data: JSONBody[Resend],
    ) -> Webhook:
        """Try again now, even if the webhook has stopped.

        With `first` or `after`, its cursor moves there first: back to send notices again, or on to skip some.
        """
        return await webhooks.resend(request.user, webhook_id, data)

    @delete("/{webhook_id:str}", status_code=200, guards=[requires_full], opt=Spec(codes=_OFF))
    async def delete_webhook(
        self, request: SignedIn, webhooks: Injected[Webhooks], webhook_id: FromPath[str]
    ) -> DeletedWebhook:
        """End a webhook, and forget its URL, secret and deliveries."""
        await webhooks.remove(request.user, webhook_id)
        return DeletedWebhook(webhook_id)
