"""Reading matches: who may take which view, and the names and rulings that go with it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from kiltis_domain.event import ALL_SEEING, Viewer
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.read_models import match_lists
from kiltis_infra.read_models.officials import UNDISPUTED, Officials
from kiltis_service.codes import ServiceCode
from kiltis_service.http.reading import malformed
from kiltis_service.live.cache import Cache
from kiltis_service.matches import views
from kiltis_service.matches.summary import decode_summary
from kiltis_service.players.directory import OPERATOR, Directory

PointOfView = Annotated[
    str,
    Meta(
        pattern=r"^(all|[0-9]{1,3})$",
        description="A seat's view, or `all`, once the match has ended. The operator may look sooner.",
    ),
]


def event_viewer(match: Match, caller: str | None) -> Viewer:
    """The caller as a reader of events, which show everything once the match has ended."""
    return Viewer(match.seat_of(caller), sees_all=match.ended is not None)


class MatchReader:
    def __init__(
        self, cache: Cache[Match], directory: Directory, officials: Officials, notes: AuditNotes
    ) -> None:
        self._cache = cache
        self._directory = directory
        self._officials = officials
        self._notes = notes

    async def view(
        self, match_id: str, caller: str | None, at: int | None = None, point_of_view: str | None = None
    ) -> views.Match:
        log = await self._cache.current(match_id)
        if at is not None and at > log.seq:
            raise Refusal(ServiceCode.NOT_FOUND, f"`at` is past the match's last event, which is {log.seq}.")
        match = log.state_at(at or log.seq)
        viewer = await self.borrowed_viewer(log.state, caller, point_of_view, "match")
        return await self.shown(match, viewer or Viewer(match.seat_of(caller)))

    async def shown(self, match: Match, viewer: Viewer, *, just_played: bool = False) -> views.Match:
        verdict = UNDISPUTED
        if match.ended and not just_played:
            verdict = (await self._officials.verdicts([match.id]))[match.id]
        return views.match_view(
            match, viewer, await self._directory.names(views.named_ids(match.seats)), verdict
        )

    async def seat_names(self, match: Match) -> dict[int, str]:
        names = await self._directory.names(views.named_ids(match.seats))
        return {seat.seat: name for seat in match.seats if (name := views.seat_name(seat, seat.seat, names))}

    async def borrowed_viewer(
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
        return viewer

    async def note_look(self, match: Match, what: str, viewer: Viewer) -> None:
        await self._notes.add(
            match.id, match.seq, "look", OPERATOR, {"what": what, "seat": viewer.seat}, quota=None
        )

    async def listed(self, rows: Sequence[match_lists.ListedMatch]) -> list[views.ListedMatch]:
        summaries = {row.id: decode_summary(row.summary) for row in rows}
        names = await self._directory.names(
            {each for summary in summaries.values() for each in views.named_ids(summary.seats)}
        )
        verdicts = await self._officials.verdicts(summaries.keys())
        return [views.listed_match(key, summary, names, verdicts[key]) for key, summary in summaries.items()]
