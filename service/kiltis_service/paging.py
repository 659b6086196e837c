"""Query parameters, and the cursors of lists."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from kiltis_domain.refusal import Refusal
from kiltis_service.codes import malformed

T = TypeVar("T")

Limit = Annotated[int, Meta(ge=1, le=1000, description="The most items to return.")]
Seq = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Cursor = Annotated[str, Meta(max_length=200, description="The `next` of the page before.")]

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)


class Query(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A route's query parameters."""


class PageQuery(Query, frozen=True, kw_only=True):
    after: Cursor | None = None
    limit: Limit = 100


def bad_cursor() -> Refusal:
    return malformed("`after` is not a cursor. Pass the `next` of the page before.")


def paged(items: Sequence[T], limit: int, cursor_of: Callable[[T], str]) -> tuple[list[T], str | None]:
    """A page and its `next`, from up to `limit` + 1 items."""
    return list(items[:limit]), cursor_of(items[limit - 1]) if len(items) > limit else None


def page_of_all(
    items: Sequence[T], query: PageQuery, id_of: Callable[[T], str]
) -> tuple[list[T], str | None]:
    """A page of a list that is short enough to hold whole."""
    ids = [id_of(item) for item in items]
    if query.after is not None and query.after not in ids:
        raise bad_cursor()
    return paged(items[ids.index(query.after) + 1 :] if query.after else items, query.limit, id_of)


def time_cursor(at: datetime, item_id: str) -> str:
    return f"{(at - _EPOCH) // _MICROSECOND}.{item_id}"


def read_time_cursor(cursor: str | None) -> tuple[datetime, str] | None:
    if cursor is None:
        return None
    try:
        microseconds, item_id = cursor.split(".")
        return _EPOCH + int(microseconds) * _MICROSECOND, item_id
    except (ValueError, OverflowError):
        raise bad_cursor() from None
