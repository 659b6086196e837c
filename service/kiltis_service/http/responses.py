"""Media types, whole responses, and a streamed one that gives up on a slow reader."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from contextlib import aclosing
from typing import Any

import msgspec
from litestar.datastructures import Headers
from litestar.response.base import ASGIResponse, Response
from litestar.types import Receive, Scope, Send

from kiltis_domain.proof.signed import Receipt
from kiltis_domain.refusal import Refusal
from kiltis_infra.errors import DatabaseAway
from kiltis_service import metrics
from kiltis_service.limits import SLOW_READER_SECONDS
from kiltis_service.logs import logger
from kiltis_service.packed import CHUNK_BYTES, Packed, encoded

JSON = "application/json"
CSV = "text/csv"
EVENT_STREAM = "text/event-stream"
JSON_LINES = "application/x-ndjson"
WORKBOOKS = {
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": bytes,
    "application/vnd.oasis.opendocument.spreadsheet": bytes,
    "application/vnd.ms-excel": bytes,
}

_MOST_BYTES_AT_ONCE = 16 * CHUNK_BYTES
_encode = msgspec.json.Encoder().encode


def as_download(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}"'}


class MinimalReply(msgspec.Struct, frozen=True):
    """What a command answers to `Prefer: return=minimal`."""

    receipt: Receipt


class StructResponse(Response[Any]):
    """How a returned struct is sent. It has no cookies, encoders or headers to merge, and moves are many."""

    def __init__(self, content: Any, *, status_code: int | None = None, **_: Any) -> None:
        self.content, self.status_code = content, status_code

    def to_asgi_response(self, *args: Any, **kwargs: Any) -> Any:
        return self._send

    async def _send(self, scope: Scope, receive: Receive, send: Send) -> None:
        spec = scope["route_handler"].opt
        may_be_long = scope.get("method") == "GET" or spec.get("long")
        chunks = await encoded(self.content) if may_be_long else [_encode(self.content)]
        if spec.get("public"):
            await PublicResponse(Packed(*chunks)).send(scope, receive, send)
            return
        headers = [(b"content-type", b"application/json")]
        if type(self.content) is MinimalReply:
            headers.append((b"preference-applied", b"return=minimal"))
        await _send_whole(scope, receive, send, self.status_code or 200, headers, chunks)


class PublicResponse(Response[bytes]):
    """What a route that is `public` in its Spec returns, where it has more than a struct to give."""

    def __init__(
        self, packed: Packed, own: bytes = b"", media_type: str = JSON, headers: Mapping[str, str] = {}
    ) -> None:
        self._packed, self._own = packed, own
        charset = "; charset=utf-8" if media_type.startswith("text/") else ""
        self._headers = {"content-type": media_type + charset, **headers}

    def to_asgi_response(self, *args: Any, **kwargs: Any) -> Any:
        return self.send

    async def send(self, scope: Scope, receive: Receive, send: Send) -> None:
        tagged = scope["route_handler"].opt["public"] == "tagged"
        answer = await self._packed.answer_in_chunks(Headers.from_scope(scope), self._own, tagged=tagged)
        headers = [
            (name.encode(), value.encode()) for name, value in (self._headers | answer.headers).items()
        ]
        await _send_whole(scope, receive, send, answer.status, headers, answer.chunks)


async def _send_whole(
    scope: Scope,
    receive: Receive,
    send: Send,
    status: int,
    headers: list[tuple[bytes, bytes]],
    chunks: Sequence[bytes],
) -> None:
    size = sum(map(len, chunks))
    if status != 304:
        headers.append((b"content-length", b"%d" % size))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    if size <= _MOST_BYTES_AT_ONCE:
        await send({"type": "http.response.body", "body": b"".join(chunks), "more_body": False})
    else:
        await _Sender(_one_a_turn(chunks), lambda: None, {}).send_body(send, receive)


async def _one_a_turn(chunks: Sequence[bytes]) -> AsyncGenerator[bytes, None]:
    for chunk in chunks:
        yield chunk
        await asyncio.sleep(0)


class StreamedResponse(Response[bytes]):
    """A body sent as it is made. If making it fails, the connection is cut, so it never looks whole."""

    def __init__(
        self,
        chunks: AsyncGenerator[bytes, None],
        media_type: str,
        *,
        on_end: Callable[[], None],
        headers: Mapping[str, str] = {},
    ) -> None:
        super().__init__(b"", headers={"content-type": media_type, "x-accel-buffering": "no", **headers})
        self._sender = _Sender(chunks, on_end, self.headers)

    def to_asgi_response(self, *args: Any, **kwargs: Any) -> ASGIResponse:
        return self._sender


class _Sender(ASGIResponse):
    _should_set_content_length = False

    def __init__(
        self, chunks: AsyncGenerator[bytes, None], on_end: Callable[[], None], headers: dict[str, str]
    ) -> None:
        super().__init__(headers=headers)
        self._chunks = chunks
        self._on_end = on_end
        self._blocked_since: float | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._on_end()

    async def send_body(self, send: Send, receive: Receive) -> None:
        sending = asyncio.create_task(self._send_all(send))
        listening = asyncio.create_task(_until_disconnected(receive))
        listening.add_done_callback(lambda _: sending.cancel())
        try:
            # One timer for the stream: one for each chunk would cost more than making the chunk.
            while not sending.done():
                blocked_for = time.monotonic() - (self._blocked_since or time.monotonic())
                if blocked_for >= SLOW_READER_SECONDS:
                    metrics.DROPPED_READERS.inc()
                    logger.info("reply cut", cause="its reader is too slow")
                    return
                await asyncio.wait([sending], timeout=SLOW_READER_SECONDS - blocked_for)
        finally:
            sending.cancel()
            listening.cancel()
        if not sending.cancelled():
            sending.result()

    async def _send_all(self, send: Send) -> None:
        try:
            async with aclosing(self._chunks):
                async for chunk in self._chunks:
                    await self._send(send, chunk, more=True)
            await self._send(send, b"", more=False)
        except (DatabaseAway, Refusal) as error:
            logger.info("reply cut", cause=type(error).__name__)

    async def _send(self, send: Send, chunk: bytes, *, more: bool) -> None:
        self._blocked_since = time.monotonic()
        await send({"type": "http.response.body", "body": chunk, "more_body": more})
        self._blocked_since = None


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
