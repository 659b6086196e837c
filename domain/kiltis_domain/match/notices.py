"""What the feed tells of a match."""

from kiltis_domain.event import Event
from kiltis_domain.match import events
from kiltis_domain.match.state import Match
from kiltis_domain.notice import Announcement, Audience, NoticeData, NoticeType


def announce(before: Match | None, event: Event, after: Match) -> list[Announcement]:
    match event:
        case events.MatchStarted():
            return [_of(after, "match.started")]
        case events.MatchEnded():
            return [_of(after, "match.ended")]
        case events.MatchCreated(host=host) if invited := after.players - {host}:
            return [_of(after, "match.invited", tuple(sorted(invited)))]
        case events.SeatReassigned(player=str(player)):
            return [_of(after, "match.invited", (player,))]
    return []


def _of(match: Match, notice_type: NoticeType, invited: tuple[str, ...] = ()) -> Announcement:
    fixture = match.created.fixture
    data = NoticeData(match.id, fixture.tournament if fixture else None, invited)
    audience = Audience(frozenset(match.people), listed=match.created.visibility == "public")
    return Announcement(notice_type, match.at, data, audience)
