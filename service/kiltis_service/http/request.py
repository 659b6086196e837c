"""The request that handlers get. Its query and body have been read strictly by the time they run."""

from typing import Any, TypeAlias, TypeVar

from litestar import Request
from litestar.datastructures import Headers, State

from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.http.exchange import Exchange
from kiltis_service.http.reading import decode_json, decode_query, read_body
from kiltis_service.http.spec import types_of
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.paging import Query

User = TypeVar("User")

LONGEST_IDEMPOTENCY_KEY = 255


class StrictRequest(Request[User, str | None, State]):
    """`user` is a player's id, OPERATOR, or None for a spectator. `auth` is the token."""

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

    def idempotency_key(self: "StrictRequest[str]", content: object) -> IdempotencyKey | None:
        """`content` is what must be the same when the key comes again."""
        if (key := last_of(self.headers, "idempotency-key")) is None:
            return None
        if not 0 < len(key) <= LONGEST_IDEMPOTENCY_KEY:
            raise malformed(f"`Idempotency-Key` must have 1 to {LONGEST_IDEMPOTENCY_KEY} characters.")
        return IdempotencyKey.of(self.user, key, content)


Anyone: TypeAlias = StrictRequest[str | None]
SignedIn: TypeAlias = StrictRequest[str]


def last_of(headers: Headers, name: str) -> str | None:
    """Litestar would give the first of a repeated header, which may be a client's default token."""
    return headers.getall(name)[-1] if name in headers else None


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
    if "data" in types or "body" in types:
        limit = handler.resolve_request_max_body_size() or 0
        with Exchange.of(scope).waiting_on_client():
            request.raw_body = await read_body(request.receive, request.content_length or 0, limit)
        if "data" in types:
            request.decoded_body = decode_json(request.raw_body, types["data"])
