"""What the feed tells of a match."""

from msgspec.structs import replace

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
        case events.TimeCalled():
            return [_to_seats(after, "match.time_called", [ask.seat for ask in after.unanswered])]
        case events.SeatAway(seat=seat):
            return [_to_seats(after, "match.seat_away", [seat])]
    return []


def _to_seats(match: Match, notice_type: NoticeType, seats: list[int]) -> Announcement:
    """For those who are not looking at the table. Everybody who is has the event."""
    players = tuple(player for seat in seats if (player := match.seats[seat].player))
    return replace(_of(match, notice_type, players), audience=Audience(frozenset(players)))


def _of(match: Match, notice_type: NoticeType, players: tuple[str, ...] = ()) -> Announcement:
    fixture = match.created.fixture
    data = NoticeData(match.id, fixture.tournament if fixture else None, players)
    audience = Audience(frozenset(match.people), listed=match.created.visibility == "public")
    return Announcement(notice_type, match.at, data, audience)
