"""uvicorn's HTTP/1.1, with limits on a request's head, and with offers to upgrade declined."""

import asyncio
from typing import cast

import httptools
import msgspec
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.http.exchange import new_request_id
from kiltis_service.http.problems import PROBLEM_JSON, problem_of
from kiltis_service.http.reading import ARRIVED
from kiltis_service.limits import HEAD_BYTES, HEAD_SECONDS, PIPELINED_REQUESTS
from kiltis_service.logs import logger
from kiltis_service.serving.one_write import HoldingHead

# Closing at once, with the request unread, would reset the connection and lose the refusal.
_SECONDS_TO_LINGER = 2


class Protocol(HttpToolsProtocol):
    _in_head = _refused = False
    _head_timer: asyncio.TimerHandle | None = None
    _unparsed = 0
    """Bytes since a head, a piece of body or a request last ended. So it counts trailers too."""
    _without_upgrade = b""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast(asyncio.Transport, HoldingHead(transport, self.loop)))
        self._close_after(self.timeout_keep_alive)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timers()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Unlike in uvicorn, a trickle of bytes does not keep the connection open. Only a whole head does."""
        if self._refused:
            return
        self._unparsed += len(data)
        try:
            self._parse(data)
        except httptools.HttpParserError as error:
            cause = error.__context__
            self._refuse(
                cause if isinstance(cause, Refusal) else malformed("This is not an HTTP/1.1 request.")
            )
            return
        if self._unparsed > HEAD_BYTES:
            self._refuse(_too_large())
        elif self._in_head and not self._head_timer:
            self._stop_timers()
            detail = f"The request's headers did not arrive within {HEAD_SECONDS} s."
            too_slow = Refusal(ServiceCode.HEADERS_TOO_SLOW, detail)
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self._refuse, too_slow)

    def _parse(self, data: bytes) -> None:
        while True:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as upgrade:
                # The parser has skipped the body. So parse the request again, as if it had made no offer.
                data, self._without_upgrade = self._without_upgrade + data[upgrade.args[0] :], b""
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def on_message_begin(self) -> None:
        self._in_head = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.url) + sum([len(name) + len(value) for name, value in self.headers]) > HEAD_BYTES:
            raise _too_large()
        if len(self.pipeline) >= PIPELINED_REQUESTS:
            raise malformed(f"More than {PIPELINED_REQUESTS} requests wait on this connection.")
        self._in_head, self._unparsed = False, 0
        self._stop_timers()
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            return
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            raise malformed("This service is no proxy.")
        lines = [b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade"]
        self._without_upgrade = b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(lines))

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._unparsed = 0
        if not self._without_upgrade:
            self.scope["state"][ARRIVED] = True
            super().on_message_complete()

    def _refuse(self, refusal: Refusal) -> None:
        self._refused = True
        self._stop_timers()
        problem, request_id = problem_of(refusal), new_request_id()
        logger.info("request", request_id=request_id, route=None, status=problem.status)
        if self.cycle and not self.cycle.response_complete:
            if not self.cycle.more_body:  # A whole request came before the fault, and is owed its own reply.
                self.cycle.keep_alive = False
                return
            if self.pipeline or self.cycle.response_started:
                self.transport.close()
                return
            self.cycle.disconnected = True
            self.cycle.message_event.set()
        body = msgspec.json.encode(problem)
        head = (
            f"content-type: {PROBLEM_JSON}\r\ncontent-length: {len(body)}\r\n"
            f"x-request-id: {request_id}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(STATUS_LINE[problem.status] + head.encode() + body)
        self.transport.write_eof()
        self._close_after(_SECONDS_TO_LINGER)

    def _close_after(self, seconds: float) -> None:
        self.timeout_keep_alive_task = self.loop.call_later(seconds, self.timeout_keep_alive_handler)

    def _stop_timers(self) -> None:
        self._unset_keepalive_if_required()
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None


def _too_large() -> Refusal:
    detail = f"The request's URL and headers are over the limit of {HEAD_BYTES:,} bytes."
    return Refusal(ServiceCode.HEADERS_TOO_LARGE, detail, params={"most_bytes": HEAD_BYTES})
