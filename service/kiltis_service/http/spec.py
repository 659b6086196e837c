"""What a handler declares besides its path and its signature."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack, get_type_hints

from litestar import route
from litestar.di import NamedDependency
from litestar.handlers import HTTPRouteHandler
from litestar.params import SkipValidationMarker

from kiltis_domain.refusal import Code

T = TypeVar("T")

Injected: TypeAlias = Annotated[NamedDependency[T], SkipValidationMarker()]
"""A use case by its name in `wiring.Services`, or `params`: the query, read as the type given."""

Media = Mapping[str, Any]
"""Media types, each with the Python type of its content: a struct, `str` or `bytes`."""


class Spec(TypedDict, total=False):
    """A handler's `opt`. The handler's name is the operation's id, and its docstring the description."""

    codes: Sequence[Code]  # its own refusals
    idempotent: bool  # it takes an Idempotency-Key
    busy: bool  # it is called so often that it is reached by shortcut.py
    standalone: bool  # any token or unasked query is ignored, and the database may be away
    endless: bool  # its stream never ends, so it has no 204
    long: bool  # though it is no GET, its reply may run to megabytes
    ignores_token: bool  # even a wrong one
    after_replacement: bool  # a token that this very request has replaced may repeat it
    # Anyone who can put text in its reply may read all of it, so compressing it betrays no secret.
    public: Literal["tagged", "untagged"]  # with an ETag or, if the reply has the time in it, without
    body_name: str  # the schema's name, if `data` is a union
    accepts: Media  # what a raw `body` may be
    produces: Media  # what a returned Response holds
    headers: Mapping[str, str]  # the request headers that it reads, with their descriptions


def standalone_get(path: str | list[str], **spec: Unpack[Spec]) -> HTTPRouteHandler:
    """A page or a probe, which answers HEAD as well."""
    return route(path, http_method=["GET", "HEAD"], opt={**spec, "standalone": True})


@cache
def types_of(handler: Callable[..., Any]) -> dict[str, Any]:
    """Of interest are `params`, `data` (a JSON body), `body` (a raw one) and `return`."""
    return get_type_hints(handler)
