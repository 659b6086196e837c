"""Who gets to a handler. The document reads these too. A handler with no guard is for anyone."""

from typing import Any, cast

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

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
