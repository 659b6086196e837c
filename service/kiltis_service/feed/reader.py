"""Reading the feed: who may ask for which part, and from where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, cast, get_args

from msgspec import Meta, Struct

from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.notice import NoticeType
from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.feed.notices import ALL, PUBLIC, START, Notice, Notices, Selection, is_cursor, position_of
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.feed.relay import FeedRelay
from kiltis_service.live.cache import Cache
from kiltis_service.paging import paged

NOW = "now"

FeedScope = Annotated[
    Literal["mine", "public", "all"],
    Meta(
        description="`mine` is what you play in, host, referee or are invited to, and the default with a"
        " token. `public` is everything listed, and the default without. `all` is for the operator."
    ),
]
FeedTournament = Annotated[
    str, Meta(max_length=64, description="All of this tournament or, with `scope=mine`, your part in it.")
]
FeedCursor = Annotated[
    str, Meta(max_length=200, description="A notice's `id`, a page's `cursor`, or `now` for the present.")
]


class FeedCode(Code):
    CURSOR_ORPHANED = Ground.NOT_NOW, "The cursor is of a notice that this service has lost, or never had."


SELECTION_CODES = (ServiceCode.TOKEN_REQUIRED, ServiceCode.NOT_OPERATOR, ServiceCode.NOT_FOUND)


class Feed(Struct, frozen=True):
    """`cursor` is where this page ends, even when `next` is null. Pass it as `after` to get later notices."""

    notices: list[Notice]
    next: str | None
    cursor: str


@dataclass(frozen=True)
class FeedReader:
    notices: Notices
    relay: FeedRelay
    tournaments: Cache[Tournament]

    async def selection(
        self,
        account: str | None,
        scope: FeedScope | None,
        tournament: str | None,
        types: str | Sequence[str] | None,
    ) -> Selection:
        if scope in ("mine", "all") and account is None:
            raise Refusal(ServiceCode.TOKEN_REQUIRED, f"The `scope` `{scope}` needs a token. Use `public`.")
        if scope == "all" and account != OPERATOR:
            raise Refusal(ServiceCode.NOT_OPERATOR, "The `scope` `all` is for the operator. Use `public`.")
        wanted = None if types is None else _types(types)
        if tournament is not None:
            await self.tournaments.any_version(tournament)  # Any other id would name another's channel.
            return Selection(account if account and scope == "mine" else tournament, tournament, wanted)
        return Selection({"all": ALL, "public": PUBLIC}.get(scope or "", account or PUBLIC), None, wanted)

    async def start(self, after: str | None, field: str = "after") -> str:
        """The cursor that was asked for. The feed then has everything that was committed before this call."""
        if not (after is None or after == NOW or is_cursor(after)):
            raise malformed(f"`{field}` is not a cursor. Pass a notice's `id`, a page's `cursor`, or `now`.")
        await self.relay.publish()
        if after == NOW:
            return await self.notices.head()
        await require_held(self.notices, after or START)
        return after or START

    async def page(self, wanted: Selection, after: str | None, limit: int) -> Feed:
        cursor = await self.start(after)
        found = await self.notices.page(wanted, position_of(cursor), limit + 1)
        notices, next_cursor = paged(found, limit, lambda notice: notice.id)
        return Feed(notices, next_cursor, notices[-1].id if notices else cursor)


async def require_held(notices: Notices, cursor: str) -> None:
    if not await notices.holds(cursor):
        detail = (
            "This cursor is not in the feed: the database was restored to a time before it, or it is another"
            " service's. What you have read may be undone. Read again from the beginning, or from `now`."
        )
        raise Refusal(FeedCode.CURSOR_ORPHANED, detail)


def _types(given: str | Sequence[str]) -> tuple[NoticeType, ...]:
    named = [each.strip() for each in (given.split(",") if isinstance(given, str) else given) if each.strip()]
    known = get_args(NoticeType)
    if (unknown := [each for each in named if each not in known]) or not named:
        fault = f"`{unknown[0][:100]}` is no type of notice" if unknown else "there is none"
        raise malformed(f"In `types`, {fault}. Leave it out, or choose from: {', '.join(known)}.")
    return tuple(cast(dict[NoticeType, None], dict.fromkeys(named)))
