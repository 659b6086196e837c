"""The Litestar application."""

from functools import partial

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.di import Provide
from litestar.exceptions import NotFoundException
from litestar.types import ASGIApp

from kiltis_service.api.authentication import BearerAuthentication
from kiltis_service.api.blame import Blame
from kiltis_service.api.controllers import CONTROLLERS, api_document
from kiltis_service.api.event_streams import EventStreams
from kiltis_service.api.feed import FeedStreams
from kiltis_service.api.pages import no_such_path
from kiltis_service.api.server_sent import ServerSent
from kiltis_service.http.plugin import StrictHttpPlugin
from kiltis_service.http.shortcut import Shortcut
from kiltis_service.http.spec import Injected
from kiltis_service.limits import BODY_BYTES, REQUESTS_IN_PROGRESS, Places
from kiltis_service.wiring import Services


def create_app(services: Services) -> ASGIApp:
    origins = list(services.settings.cors_origins)
    cors = CORSConfig(
        allow_origins=origins,
        allow_methods=["GET", "POST", "PATCH", "DELETE"],
        allow_headers=[
            "Authorization",
            "Content-Type",
            "Idempotency-Key",
            "Last-Event-ID",
            "If-None-Match",
            "Prefer",
        ],
        expose_headers=["Retry-After", "X-Request-Id", "Content-Disposition", "ETag", "Preference-Applied"],
    )
    readers, server_sent = (
        services.readers,
        ServerSent(services.limits, services.directory, services.heartbeat),
    )
    injected = vars(services) | {
        "server_sent": server_sent,
        "feed_streams": FeedStreams(services.tail, services.prompts, readers, server_sent),
        **{
            f"{cache.kind.noun}_events": EventStreams(cache, readers, server_sent)
            for cache in services.caches
        },
    }
    places = Places(REQUESTS_IN_PROGRESS)
    authentication = partial(
        BearerAuthentication,
        directory=services.directory,
        tokens=services.tokens,
        heartbeat=services.heartbeat,
    )
    app = Litestar(
        route_handlers=CONTROLLERS,
        plugins=[StrictHttpPlugin(places)],
        middleware=[authentication],
        dependencies={
            **{name: _provide(value) for name, value in injected.items()},
            "api_document": Provide(api_document, use_cache=True, sync_to_thread=True),
        },
        exception_handlers={NotFoundException: no_such_path},
        after_exception=[Blame(services.caches).after_exception],
        request_max_body_size=BODY_BYTES,
        cors_config=cors if origins else None,
        logging_config=None,
    )
    return Shortcut(app, authentication(app).authenticate_request, places, injected)


def _provide(value: object) -> Provide:
    # Depending on `params` puts this after it. Litestar would otherwise start a costly task for each.
    async def provide(params: Injected[object]) -> object:
        return value

    return Provide(provide)
