"""What the feed tells of, and to whom. A notice holds ids only, so it has nothing to erase or to leak."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

NoticeType = Literal[
    "match.invited",
    "match.started",
    "match.time_called",
    "match.seat_away",
    "match.ended",
    "match.result_changed",
    "dispute.opened",
    "dispute.statement_added",
    "dispute.ruled",
    "tournament.round_paired",
    "tournament.round_started",
    "tournament.result_changed",
    "tournament.finished",
    "tournament.seat_changed",
    "tournament.result_proposed",
    "tournament.result_rejected",
    "tournament.round_undone",
    "tournament.reopened",
]


class NoticeData(Struct, frozen=True, omit_defaults=True):
    """What a notice is about. Fetch it to learn more."""

    match: str | None
    tournament: str | None
    players: Annotated[
        tuple[str, ...], Meta(description="Who is invited, has time called on them, or is away.")
    ] = ()
    dispute: str | None = None
    by: Annotated[str | None, Meta(description="In a dispute's notices: who wrote.")] = None
    round: int | None = None
    table: int | None = None


class Audience(Struct, frozen=True):
    """Who hears, besides the officials of a notice's tournament and whoever has that tournament's id.

    `listed` lets in the public. `as_its_match` adds the people of the notice's match, and the public if that
    is listed.
    """

    people: frozenset[str]
    listed: bool = False
    as_its_match: bool = False


class Announcement(Struct, frozen=True):
    """A notice that has yet to get its place in the feed."""

    type: NoticeType
    timestamp: datetime
    data: NoticeData
    audience: Audience

    def also_to(self, people: frozenset[str]) -> "Announcement":
        return replace(self, audience=replace(self.audience, people=self.audience.people | people))
