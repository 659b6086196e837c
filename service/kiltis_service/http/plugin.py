"""Where this service departs from Litestar's defaults, in one place."""

from typing import Any, cast

from litestar.config.app import AppConfig
from litestar.di import Provide
from litestar.middleware import DefineMiddleware
from litestar.plugins import InitPlugin
from litestar.types import BeforeRequestHookHandler

from kiltis_service.http.exchange import on_send, shed_load
from kiltis_service.http.problems import problem_response
from kiltis_service.http.request import StrictRequest, read_strictly
from kiltis_service.http.responses import StructResponse
from kiltis_service.limits import Places
from kiltis_service.paging import Query


class StrictHttpPlugin(InitPlugin):
    """Litestar would let "3" pass as 3, and its document has no discriminators, problems or streams."""

    def __init__(self, places: Places) -> None:
        self._places = places

    def on_app_init(self, app_config: AppConfig) -> AppConfig:
        app_config.middleware.insert(0, DefineMiddleware(shed_load, places=self._places))
        app_config.request_class = StrictRequest
        app_config.response_class = StructResponse
        app_config.before_request = cast(BeforeRequestHookHandler, read_strictly)  # by request_class
        app_config.dependencies["params"] = Provide(_params, sync_to_thread=False)
        app_config.exception_handlers[Exception] = problem_response
        app_config.before_send.append(on_send)
        app_config.openapi_config = None  # openapi.py writes it
        return app_config


def _params(request: StrictRequest[Any]) -> Query:
    return request.params
