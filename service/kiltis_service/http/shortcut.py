"""A shorter way to the handlers that are `busy` in their Spec.

They are declared like any other, and their requests pass the same steps in the same order. But what Litestar
works out anew for each request, such as the handler's arguments, is here worked out once.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, cast

from litestar import Litestar, Response
from litestar.exceptions import HTTPException
from litestar.handlers import HTTPRouteHandler
from litestar.middleware import AuthenticationResult
from litestar.middleware._internal.cors import CORSMiddleware
from litestar.routes import HTTPRoute
from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send

from kiltis_service.http.exchange import Exchange, stamp
from kiltis_service.http.problems import problem_response
from kiltis_service.http.request import StrictRequest, read_strictly
from kiltis_service.http.responses import StructResponse
from kiltis_service.http.spec import types_of
from kiltis_service.limits import Places

Authenticate = Callable[[StrictRequest[Any]], Awaitable[AuthenticationResult]]
_READ_INTO = {"params": "params", "data": "decoded_body"}


class Shortcut:
    """Stands before `app`, and passes it every other request."""

    def __init__(
        self, app: Litestar, authenticate: Authenticate, places: Places, injected: Mapping[str, object]
    ) -> None:
        self.litestar, self._route_of = app, app.asgi_router.handle_routing
        self._routes = {
            (method, route.path_format): _BusyRoute(app, handler, authenticate, places, injected)
            for route in app.routes
            if isinstance(route, HTTPRoute)
            for handler in route.route_handlers
            if handler.opt.get("busy")
            for method in handler.http_methods
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._way_for(scope)(scope, receive, send)

    def _way_for(self, scope: Scope) -> ASGIApp:
        method = cast(HTTPScope, scope)["method"]
        try:
            _, handler, _, path_params, template = self._route_of(scope["path"], method)
        except HTTPException:
            return self.litestar
        if not (route := self._routes.get((method, template))):
            return self.litestar
        scope["app"] = scope["litestar_app"] = self.litestar
        scope.setdefault("state", {})
        scope["route_handler"], scope["path_params"], scope["path_template"] = handler, path_params, template
        return route.with_cors if Exchange.of(scope).header("origin") else route.serve


class _BusyRoute:
    """Its handler takes the `request`, and may take the path's parts, use cases, `params` and `data`."""

    def __init__(
        self,
        app: Litestar,
        handler: HTTPRouteHandler,
        authenticate: Authenticate,
        places: Places,
        injected: Mapping[str, object],
    ) -> None:
        self._handler, self._authenticate, self._places = handler, authenticate, places
        self._guards, self._call = handler.resolve_guards(), handler.fn
        self._after_exception = app.after_exception
        taken = types_of(handler.fn)
        self._injected = {name: injected[name] for name in taken if name in injected}
        self._read = [(name, where) for name, where in _READ_INTO.items() if name in taken]
        self.with_cors = CORSMiddleware(self.serve, app.cors_config) if app.cors_config else self.serve

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, exchange = StrictRequest[Any](scope, receive, send), Exchange.of(scope)

        async def stamped(message: Message) -> None:
            stamp(message, scope)
            await send(message)

        try:
            exchange.take_place(self._places)
            caller = await self._authenticate(request)
            scope["user"], scope["auth"] = caller.user, caller.auth
            for guard in self._guards:
                await cast(Awaitable[None], guard(request, self._handler))
            await read_strictly(request)
            read = {name: getattr(request, where) for name, where in self._read}
            reply = await self._call(request=request, **read, **scope["path_params"], **self._injected)
            if not isinstance(reply, Response):
                reply = StructResponse(reply, status_code=self._handler.status_code)
        except Exception as error:
            for hook in self._after_exception:
                await hook(error, scope)
            reply = problem_response(request, error)
        finally:
            exchange.leave_place()
        await reply.to_asgi_response(None, request)(scope, receive, stamped)
