"""Each request from arrival to reply: its id, its place on a busy node, its log line and its metric."""

import logging
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from litestar import Litestar
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from kiltis_domain.refusal import Refusal
from kiltis_service import metrics
from kiltis_service.limits import Places
from kiltis_service.logs import logger

_histogram = cache(metrics.REQUESTS.labels)


def new_request_id() -> str:
    return random.randbytes(8).hex()  # no secret, so it can do without a system call


class Exchange:
    def __init__(self, scope: Scope) -> None:
        self._headers = dict(scope["headers"])
        self.id = new_request_id()
        self.began = time.perf_counter()
        self.logged: dict[str, str] = {}
        self.blamed: Refusal | None = None
        """The answer to an unexpected error, if its cause has been found."""
        self._places: Places | None = None

    @staticmethod
    def of(scope: Scope) -> "Exchange":
        state = scope["state"]
        exchange: Exchange = state.get("exchange") or state.setdefault("exchange", Exchange(scope))
        return exchange

    def header(self, name: str) -> str | None:
        """By its name in lower case. Of several, the last: the first may be a client's default token."""
        value = self._headers.get(name.encode())
        return None if value is None else value.decode("latin-1")

    def take_place(self, places: Places) -> None:
        places.take()
        self._places = places

    def leave_place(self) -> None:
        if self._places:
            self._places.give_back()
            self._places = None

    @contextmanager
    def waiting_on_client(self) -> Iterator[None]:
        """Meanwhile it holds no place, so that slow senders cannot use up the node's."""
        places = self._places
        self.leave_place()
        yield
        if places:
            self.take_place(places)


def shed_load(app: ASGIApp, places: Places) -> ASGIApp:
    """A request holds a place until its reply begins. With none free, it gets 503 instead of a queue."""

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange.of(scope)
        if not scope["route_handler"].opt.get("standalone"):
            exchange.take_place(places)
        try:
            await app(scope, receive, send)
        finally:
            exchange.leave_place()

    return middleware


async def on_send(message: Message, scope: Scope) -> None:
    stamp(message, scope)


def stamp(message: Message, scope: Scope) -> None:
    if message["type"] != "http.response.start":
        return
    exchange, status, headers = Exchange.of(scope), message["status"], list(message["headers"])
    exchange.leave_place()
    if b"cache-control" not in dict(headers):
        # Replies hold hands and tokens, and differ by caller.
        headers.append((b"cache-control", b"no-store"))
    headers += (b"x-content-type-options", b"nosniff"), (b"x-request-id", exchange.id.encode())
    message["headers"] = headers
    # The route's pattern and not its path: an unlisted match's id is a secret. Codes can betray cards.
    route = _route_names(scope["litestar_app"]).get((scope.get("method"), scope.get("path_template")))
    seconds = time.perf_counter() - exchange.began
    if route:
        _histogram(route, status).observe(seconds)
    level = logging.DEBUG if status < 400 else logging.INFO
    if not logger.is_enabled_for(level):
        return
    logger.log(
        level,
        "request",
        request_id=exchange.id,
        route=route,
        status=status,
        ms=round(1000 * seconds),
        **exchange.logged,
    )


@cache
def _route_names(app: Litestar) -> dict[object, str]:
    return {
        (method, route.path_format): f"{method.replace('HEAD', 'GET')} {route.path.replace(':str', '')}"
        for route in app.routes
        for method in route.methods
    }
