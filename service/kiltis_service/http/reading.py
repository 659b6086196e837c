"""Reading a request strictly: anything unknown, mistyped or oversized is refused by name."""

import asyncio
import codecs
import re
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from litestar.types import Receive

from kiltis_domain.refusal import Refusal
from kiltis_domain.type_errors import explained
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.limits import BODY_SECONDS, JSON_DEPTH

T = TypeVar("T")

ARRIVED = "arrived"
"""A key in a request's state once all of it has come. Reading its body then needs no timer."""

_ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_ALL_BUT_BRACKETS = re.compile(rb'"(?:[^"\\]++|\\.?)*+"?|[^\[\]{}"]++', re.DOTALL)


async def wait_for_body(receive: Receive, size: int, limit: int) -> bytes:
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await read_body(receive, size, limit)
    except TimeoutError:
        raise malformed(f"The body did not arrive within {BODY_SECONDS} s.") from None


async def read_body(receive: Receive, size: int, limit: int) -> bytes:
    chunks: list[bytes] = []
    received = 0
    while max(size, received) <= limit:
        message = await receive()
        if message["type"] != "http.request":
            raise malformed("The connection closed before the whole body had come.")
        chunks.append(message["body"])
        received += len(message["body"])
        if received <= limit and not message.get("more_body"):
            return b"".join(chunks)
    raise Refusal(
        ServiceCode.BODY_TOO_LARGE,
        f"The body is over this route's limit of {limit:,} bytes.",
        params={"most_bytes": limit},
    )


def decode_json(body: bytes, body_type: Any) -> Any:
    body = body.removeprefix(codecs.BOM_UTF8)
    if not body.strip():
        raise malformed("The body is empty. Send a JSON object.")
    if b"\\u0000" in body and _ESCAPED_NUL.search(body):
        raise malformed("The body holds a NUL character (\\u0000). Remove it.")
    if body.count(b"[") + body.count(b"{") > JSON_DEPTH and _depth(body) > JSON_DEPTH:
        raise malformed(f"The body is nested more than {JSON_DEPTH} deep.")
    try:
        return _decoder(body_type).decode(body)
    except msgspec.DecodeError as error:
        raise malformed(f"In the body: {explained(error, body_type)}") from None
    except UnicodeError:
        raise malformed("The body is not UTF-8.") from None


def require_no_fields(body: bytes) -> None:
    """For a route that takes no body. Clients send `{}`, `null` or `""` there out of habit."""
    if body.strip() and (fields := decode_json(body, Any)):
        named = f"Unknown field `{next(iter(fields))[:100]}`. " if isinstance(fields, dict) else ""
        raise malformed(f"In the body: {named}This route takes no body, so nothing was done.")


@cache
def _decoder(body_type: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(body_type)


def _depth(body: bytes) -> int:
    brackets = _ALL_BUT_BRACKETS.sub(b"", body)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def decode_query(query_string: bytes, query_type: type[T]) -> T:
    try:
        pairs = parse_qsl(query_string.decode(), keep_blank_values=True, errors="strict", max_num_fields=50)
    except ValueError:
        raise malformed("The query is not UTF-8, or has too many parameters.") from None
    given: dict[str, Any] = {}
    for name, value in pairs:
        if name in given:
            raise malformed(f"The query gives `{name}` twice.")
        if "\0" in value:
            raise malformed(f"The query's `{name}` holds a NUL character.")
        if not value and _is_switch(query_type, name):  # A bare `?dry_run` must not do the real thing.
            raise malformed(f"The query's `{name}` has no value. Write `{name}=true` or `{name}=false`.")
        given[name] = value
    try:
        # An empty value is what a form, or a template such as `?status=&game=`, sends for "any".
        return msgspec.convert(
            {name: value for name, value in given.items() if value}, query_type, strict=False
        )
    except msgspec.ValidationError as error:
        raise malformed(f"In the query: {explained(error, query_type)}") from None


def _is_switch(query_type: Any, name: str) -> bool:
    fields = msgspec.structs.fields(query_type)
    return any(field.encode_name == name and isinstance(field.default, bool) for field in fields)
