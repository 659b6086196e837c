"""Reading matches: who may take which view, and the names and rulings that go with it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from kiltis_domain.dispute.review import UNDISPUTED
from kiltis_domain.event import ALL_SEEING, Viewer
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.personal.tokens import Holder
from kiltis_infra.read_models.dispute_lists import DisputeLists
from kiltis_infra.read_models.match_lists import ListedMatch, MatchFilter, MatchLists
from kiltis_infra.read_models.reviews import Reviews
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.live.cache import Cache
from kiltis_service.live.damage import Damaged
from kiltis_service.live.log import Log
from kiltis_service.matches import views
from kiltis_service.matches.summary import decode_summary
from kiltis_service.pacing import MANY, in_thread_if
from kiltis_service.paging import PageQuery, paged, read_time_cursor, time_cursor
from kiltis_service.players.directory import Directory

PointOfView = Annotated[
    str,
    Meta(
        pattern=r"^(all|[0-9]{1,3})$",
        description="A seat's view, or `all`, once the match has ended. The operator may look sooner.",
    ),
]


def event_viewer(match: Match, caller: str | None) -> Viewer:
    """The caller as a reader of events, which show everything once the match has ended."""
    seat, ended = match.seat_of(caller), match.ended is not None
    # A seat that changes hands loses its key, so whoever sits at one with a key made all its signatures.
    author = seat is not None and match.seats[seat].key is not None
    return Viewer(seat, sees_all=ended, sees_signatures=ended or author)


@dataclass(frozen=True)
class MatchReader:
    cache: Cache[Match]
    lists: MatchLists
    reviews: Reviews
    disputes: DisputeLists
    tournaments: Cache[Tournament]
    directory: Directory
    notes: AuditNotes

    async def view(
        self, match_id: str, caller: str | None, at: int | None = None, point_of_view: str | None = None
    ) -> views.Match:
        log = await self.cache.current(match_id)
        if at is not None and at > log.seq:
            raise Refusal(ServiceCode.NOT_FOUND, f"`at` is past the match's last event, which is {log.seq}.")
        at = at or log.seq
        borrowed = await self._borrowed(log.state, caller, point_of_view, "match")
        async with self.cache.blaming(log):
            return await self.shown_to(log, caller, borrowed, at=at)

    async def shown_to(
        self,
        log: Log[Match],
        caller: str | None,
        borrowed: Viewer | None = None,
        *,
        at: int | None = None,
        just_played: bool = False,
    ) -> views.Match:
        seq = at or log.seq
        match = await in_thread_if(MANY < seq < log.seq, log.state_at, seq)
        review = (
            (await self.reviews.of([match.id]))[match.id] if match.ended and not just_played else UNDISPUTED
        )
        names = await self.directory.names(views.named_ids(match.seats))
        viewer = borrowed or Viewer(match.seat_of(caller))
        return views.match_view(match, viewer, names, review, log.links[match.seq - 1].hash)

    async def page(self, wanted: MatchFilter, tournament_id: str | None, query: PageQuery) -> views.MatchList:
        if tournament_id:  # Whoever has its id can read its tables' ids there anyway.
            tournament = (await self.tournaments.current(tournament_id)).state
            wanted = replace(wanted, tables=tournament.matches, unlisted_too=True)
        rows = await self.lists.page(wanted, read_time_cursor(query.after), query.limit + 1)
        page, cursor = paged(rows, query.limit, lambda row: time_cursor(row.created_at, row.id))
        return views.MatchList(await self._listed(page), cursor)

    async def listed(self, match_ids: Collection[str]) -> dict[str, views.ListedMatch]:
        wanted = MatchFilter(None, tables=tuple(match_ids), unlisted_too=True)
        return {
            each.id: each for each in await self._listed(await self.lists.page(wanted, None, len(match_ids)))
        }

    async def _listed(self, rows: Sequence[ListedMatch]) -> list[views.ListedMatch]:
        summaries = {row.id: decode_summary(row.summary) for row in rows}
        named = {each for summary in summaries.values() for each in views.named_ids(summary.seats)}
        names, reviews = await self.directory.names(named), await self.reviews.of(summaries.keys())
        marks = await self.disputes.marks(summaries.keys())
        return [
            views.listed_match(key, summary, names, reviews[key], marks.get(key))
            for key, summary in summaries.items()
        ]

    async def own_page(self, holder: Holder, seen_by: str | None, query: PageQuery) -> views.Me:
        me = holder.owner
        found = await self.lists.unended_of(me, read_time_cursor(query.after), query.limit + 1)
        page, cursor = paged(found, query.limit, lambda each: time_cursor(*each))
        matches, damaged = [], []
        for _, match_id in page:
            try:
                if log := await self.cache.find(match_id):
                    async with self.cache.blaming(log):
                        matches.append(await self.shown_to(log, seen_by))
            except Damaged:
                if not await self.reviews.correction(match_id):  # else its table is settled
                    damaged.append(match_id)
        name = await self.directory.name(me)
        return views.Me(me, name, me == OPERATOR, holder.scope, matches, cursor, damaged)

    async def seat_names(self, match: Match) -> dict[int, str]:
        names = await self.directory.names(views.named_ids(match.seats))
        return {seat.seat: name for seat in match.seats if (name := views.seat_name(seat, seat.seat, names))}

    async def viewer(self, match: Match, caller: str | None, point_of_view: str | None, what: str) -> Viewer:
        """Who reads the match's events: the caller, unless `as` asks for another."""
        return await self._borrowed(match, caller, point_of_view, what) or event_viewer(match, caller)

    async def note_look(self, match: Match, what: str, viewer: Viewer) -> None:
        await self.notes.add(
            match.id, match.seq, "look", OPERATOR, {"what": what, "seat": viewer.seat}, quota=None
        )

    async def _borrowed(
        self, match: Match, caller: str | None, point_of_view: str | None, what: str
    ) -> Viewer | None:
        """The viewer that `as` asks for. The operator's look at `what` is audited before it is served."""
        if point_of_view is None:
            return None
        viewer = ALL_SEEING if point_of_view.startswith("all") else Viewer(int(point_of_view))
        if viewer.seat is not None and viewer.seat >= len(match.seats):
            raise malformed(f"`as` must be `all` or a seat from 0 to {len(match.seats) - 1}.")
        if not match.ended and (viewer.sees_all or viewer.seat != match.seat_of(caller)):
            if caller != OPERATOR:
                raise Refusal(ServiceCode.VIEW_IS_SECRET, "Another view is secret until the match has ended.")
            await self.note_look(match, what, viewer)
        return replace(viewer, sees_signatures=event_viewer(match, caller).sees_signatures)
