"""Finding out who calls. A token is optional here, but a wrong one is refused."""

from typing import Any

from litestar.connection import ASGIConnection
from litestar.middleware import AbstractAuthenticationMiddleware, AuthenticationResult
from litestar.types import ASGIApp

from kiltis_domain.refusal import Refusal
from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.heartbeat import Heartbeat
from kiltis_service.codes import ServiceCode
from kiltis_service.http.request import last_of
from kiltis_service.players.directory import Directory


class BearerAuthentication(AbstractAuthenticationMiddleware):
    def __init__(self, app: ASGIApp, directory: Directory, heartbeat: Heartbeat) -> None:
        super().__init__(app, exclude_from_auth_key="standalone")
        self._directory = directory
        self._heartbeat = heartbeat

    async def authenticate_request(
        self, connection: ASGIConnection[Any, Any, Any, Any]
    ) -> AuthenticationResult:
        if self._heartbeat.database_away:  # Say so at once, instead of after a timeout.
            raise DatabaseAway("the heartbeat is failing")
        if (header := last_of(connection.headers, "authorization")) is None:
            return AuthenticationResult(user=None, auth=None)
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            raise Refusal(ServiceCode.INVALID_TOKEN, "Send the token as `Authorization: Bearer TOKEN`.")
        return AuthenticationResult(user=await self._directory.authenticate(token), auth=token)
