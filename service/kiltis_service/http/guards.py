"""Who gets to a handler. The document reads these too. A handler with no guard is for anyone."""

from collections.abc import Awaitable
from typing import Any, cast

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler

from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_domain.scopes import Scope, require_scope
from kiltis_infra.personal.tokens import Holder
from kiltis_service.codes import ServiceCode
from kiltis_service.http.request import Anyone

_Connection = ASGIConnection[Any, Any, Any, Any]


async def requires_token(connection: _Connection, _: BaseRouteHandler) -> None:
    """Of any scope."""
    _require(connection, "read")


async def requires_play(connection: _Connection, _: BaseRouteHandler) -> None:
    _require(connection, "play")


async def requires_full(connection: _Connection, _: BaseRouteHandler) -> None:
    _require(connection, "full")


async def requires_operator(connection: _Connection, _: BaseRouteHandler) -> None:
    if _require(connection, "read").owner != OPERATOR:
        raise Refusal(ServiceCode.NOT_OPERATOR, "Only the operator's token may do this.")
    _require(connection, "full")


def _require(connection: _Connection, scope: Scope) -> Holder:
    holder = cast(Anyone, connection).credential.holder
    require_scope(holder.scope, scope)
    return holder


SCOPES: dict[object, Scope] = {requires_play: "play", requires_full: "full", requires_operator: "full"}
"""What each guard needs of a token, where not any will do."""


class busy_route(HTTPRouteHandler):  # noqa: N801 (a decorator, named as Litestar names its own)
    """Litestar copies the handler for each guard, which takes 3% of a move's time. Ours change nothing."""

    async def authorize_connection(self, connection: ASGIConnection[Any, Any, Any, Any]) -> None:
        for guard in self.resolve_guards():
            await cast(Awaitable[None], guard(connection, self))
