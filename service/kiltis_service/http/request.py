"""The request that handlers get. Its query and body have been read strictly by the time they run."""

from functools import lru_cache
from typing import Any, TypeAlias, TypeVar
from urllib.request import parse_http_list

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.datastructures import State

from kiltis_domain.refusal import Refusal
from kiltis_domain.scopes import Scope
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.credential import Credential
from kiltis_service.http.exchange import Exchange
from kiltis_service.http.reading import (
    ARRIVED,
    decode_json,
    decode_query,
    read_body,
    require_no_fields,
    wait_for_body,
)
from kiltis_service.http.spec import types_of
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.paging import Query

User = TypeVar("User")

LONGEST_IDEMPOTENCY_KEY = 255


class StrictRequest(Request[User, Credential | None, State]):
    """`user` is a player's id, OPERATOR, or None for a spectator.

    A `read` token is a spectator's too, so it sees no secret unless a handler asks for its `account`.
    """

    params = Query()
    raw_body: bytes
    decoded_body: Any

    async def body(self) -> bytes:
        return self.raw_body

    async def json(self) -> Any:
        return self.decoded_body

    @property
    def address(self) -> str:
        return self.client.host if self.client else ""

    @property
    def account(self) -> str | None:
        return self.auth.holder.owner if self.auth else None

    @property
    def token_scope(self) -> Scope:
        return self.auth.holder.scope if self.auth else "read"

    @property
    def credential(self) -> Credential:
        if self.auth is None:
            detail = "Send `Authorization: Bearer TOKEN`. POST /v1/players gives you a token."
            raise Refusal(ServiceCode.TOKEN_REQUIRED, detail)
        return self.auth

    @property
    def prefers_minimal(self) -> bool:
        if self.header("prefer") is None:
            return False
        return _prefers_minimal(
            b",".join([value for name, value in self.scope["headers"] if name == b"prefer"])
        )

    def header(self, name: str) -> str | None:
        return Exchange.of(self.scope).header(name)

    def idempotency_key(self: "StrictRequest[str]", content: object) -> IdempotencyKey | None:
        """`content` is what must be the same when the key comes again."""
        key = key_in(self)
        return None if key is None else IdempotencyKey.of(self.user, key, content)


Anyone: TypeAlias = StrictRequest[str | None]
SignedIn: TypeAlias = StrictRequest[str]


def key_in(connection: ASGIConnection[Any, Any, Any, Any]) -> str | None:
    key = Exchange.of(connection.scope).header("idempotency-key")
    if key is not None and not 0 < len(key) <= LONGEST_IDEMPOTENCY_KEY:
        raise malformed(f"`Idempotency-Key` must have 1 to {LONGEST_IDEMPOTENCY_KEY} characters.")
    return key


@lru_cache(64)
def _prefers_minimal(preferences: bytes) -> bool:
    """By RFC 7240, the first `return` counts, and whatever is not understood is ignored."""
    for preference in parse_http_list(preferences.decode("latin-1")):
        name, _, value = preference.partition(";")[0].lower().partition("=")
        if name.strip() == "return":
            return value.strip(' \t"') == "minimal"
    return False


async def read_strictly(request: StrictRequest[Any]) -> None:
    """Runs after the guards, so a stranger's body is never read."""
    scope, handler = request.scope, request.route_handler
    if request.method == "OPTIONS":
        return
    if "\0" in scope["path"]:
        raise Refusal(ServiceCode.NOT_FOUND, "No id holds a NUL character.")
    types = types_of(handler.fn)
    if "params" in types or (scope["query_string"] and not handler.opt.get("standalone")):
        request.params = decode_query(scope["query_string"], types.get("params", Query))
    takes_body = "data" in types or "body" in types
    if takes_body or (_has_body(request) and not handler.opt.get("standalone")):
        size, limit = _stated_size(request), handler.resolve_request_max_body_size() or 0
        if ARRIVED in scope["state"]:
            request.raw_body = await read_body(request.receive, size, limit)
        else:
            with Exchange.of(scope).waiting_on_client():
                request.raw_body = await wait_for_body(request.receive, size, limit)
        if "data" in types:
            request.decoded_body = decode_json(request.raw_body, types["data"])
        elif not takes_body:
            require_no_fields(request.raw_body)


def _has_body(request: StrictRequest[Any]) -> bool:
    return bool(_stated_size(request) or request.header("transfer-encoding"))


def _stated_size(request: StrictRequest[Any]) -> int:
    """HTTP allows more leading zeros than `int` does."""
    return int((request.header("content-length") or "").lstrip("0") or 0)
