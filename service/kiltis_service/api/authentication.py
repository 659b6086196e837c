"""Finding out who calls. A token is optional here, but a wrong one is refused."""

from typing import Any

from litestar.connection import ASGIConnection
from litestar.middleware import AbstractAuthenticationMiddleware, AuthenticationResult
from litestar.types import ASGIApp

from kiltis_domain.refusal import Refusal
from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.heartbeat import Heartbeat
from kiltis_service.codes import ServiceCode
from kiltis_service.credential import Credential
from kiltis_service.http.exchange import Exchange
from kiltis_service.http.request import key_in
from kiltis_service.players.directory import Directory
from kiltis_service.players.tokens import Tokens


class BearerAuthentication(AbstractAuthenticationMiddleware):
    def __init__(self, app: ASGIApp, directory: Directory, tokens: Tokens, heartbeat: Heartbeat) -> None:
        super().__init__(app, exclude_from_auth_key="standalone")
        self._directory = directory
        self._tokens = tokens
        self._heartbeat = heartbeat

    async def authenticate_request(
        self, connection: ASGIConnection[Any, Any, Any, Any]
    ) -> AuthenticationResult:
        if self._heartbeat.database_away:  # Say so at once, instead of after a timeout.
            raise DatabaseAway("the heartbeat is failing")
        opt, header = connection.route_handler.opt, Exchange.of(connection.scope).header("authorization")
        if header is None or opt.get("ignores_token"):
            return AuthenticationResult(user=None, auth=None)
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            raise Refusal(ServiceCode.INVALID_TOKEN, "Send the token as `Authorization: Bearer TOKEN`.")
        try:
            holder = await self._directory.authenticate(token)
        except Refusal:
            key = key_in(connection) if opt.get("after_replacement") else None
            address = connection.client.host if connection.client else ""
            former = await self._tokens.replaced_with(token, key, address) if key else None
            if former is None:
                raise
            holder = former
        user = None if holder.scope == "read" else holder.owner
        return AuthenticationResult(user=user, auth=Credential(token, holder))
