"""Who gets to a handler. The document reads these too. A handler with no guard is for anyone."""

from collections.abc import Awaitable
from typing import Any, cast

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler

from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode


async def requires_token(connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler) -> None:
    if connection.user is None:
        detail = "Send `Authorization: Bearer TOKEN`. POST /v1/players gives you a token."
        raise Refusal(ServiceCode.TOKEN_REQUIRED, detail)


async def requires_operator(
    connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler
) -> None:
    await requires_token(connection, handler)
    if connection.user != OPERATOR:
        raise Refusal(ServiceCode.NOT_OPERATOR, "Only the operator's token may do this.")


class busy_route(HTTPRouteHandler):  # noqa: N801 (a decorator, named as Litestar names its own)
    """Litestar copies the handler for each guard, which takes 3% of a move's time. Ours change nothing."""

    async def authorize_connection(self, connection: ASGIConnection[Any, Any, Any, Any]) -> None:
        for guard in self.resolve_guards():
            await cast(Awaitable[None], guard(connection, self))
