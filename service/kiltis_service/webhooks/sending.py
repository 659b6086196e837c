"""One attempt to deliver one notice."""

import asyncio
import hmac
import ssl
import time
from base64 import b64encode
from contextlib import suppress
from functools import cached_property

import httpx
import msgspec
from msgspec import Struct

from kiltis_domain.refusal import Refusal
from kiltis_infra.feed.notices import Notice
from kiltis_service.webhooks.destinations import Destinations, read_url

ANSWER_SECONDS = 15

_CONNECT_SECONDS = 5


class Answer(Struct, frozen=True):
    """The receiver's `status`, or else the `error` that kept it from giving one."""

    status: int | None
    error: str | None = None
    retry_after: str | None = None


def signed_headers(secret: bytes, notice_id: str, timestamp: int, body: bytes) -> dict[str, str]:
    signature = hmac.digest(secret, f"{notice_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": notice_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }


class Sender:
    def __init__(self, destinations: Destinations) -> None:
        self._destinations = destinations

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    async def send(self, url: str, secret: bytes, notice: Notice) -> Answer:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await self._post(read_url(url), secret, notice)
        except Refusal as refusal:
            return Answer(None, refusal.detail)
        except (TimeoutError, httpx.TimeoutException):
            return Answer(None, "There was no answer in time.")
        except httpx.ConnectError as error:
            return Answer(None, f"Cannot connect: {str(error)[:200]}")
        except (httpx.HTTPError, OSError):
            # Not the error's own words, which may quote whatever listens there.
            return Answer(None, "The connection broke, or the answer was not HTTP.")

    async def _post(self, url: httpx.URL, secret: bytes, notice: Notice) -> Answer:
        body = msgspec.json.encode(notice)
        *first, last = await self._destinations.addresses(url)
        headers = signed_headers(secret, notice.id, int(time.time()), body) | {
            "host": url.netloc.decode(),
            "content-type": "application/json",
            "user-agent": "Kiltis",
        }
        extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_SECONDS}}

        async def post_to(address: object) -> Answer:
            # A bare transport takes no proxy from the environment, and follows no redirect.
            async with httpx.AsyncHTTPTransport(verify=self._tls) as transport:
                target = url.copy_with(host=str(address))
                request = httpx.Request("POST", target, headers=headers, content=body, extensions=extensions)
                reply = await transport.handle_async_request(request)
                await reply.aclose()  # unread, as it could be endless
                return Answer(reply.status_code, None, reply.headers.get("retry-after"))

        for address in first:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await post_to(address)
        return await post_to(last)
