"""What the feed tells of a tournament. An entrant hears of every round, but of their own tables only."""

from collections.abc import Iterable

from kiltis_domain.event import Event
from kiltis_domain.notice import Announcement, Audience, NoticeData, NoticeType
from kiltis_domain.tournament import events
from kiltis_domain.tournament.state import Tournament


def announce(before: Tournament | None, event: Event, after: Tournament) -> list[Announcement]:
    match event:
        case events.RoundPaired() | events.SeatsSwapped():
            return [_to_all(after, "tournament.round_paired", event.round)]
        case events.TournamentRoundStarted():
            return [_to_all(after, "tournament.round_started", event.round)]
        case events.TournamentFinished():
            return [_to_all(after, "tournament.finished", None)]
        case events.ResultReported() | events.MatchResultTaken() if after.standings_changed_at == after.seq:
            table = after.table(event.round, event.table)
            data = NoticeData(table.match, after.id, round=table.round, table=table.number)
            return [_to(table.entrants, after, "tournament.result_changed", data)]
    return []


def _to_all(tournament: Tournament, notice_type: NoticeType, round_number: int | None) -> Announcement:
    data = NoticeData(None, tournament.id, round=round_number)
    return _to(tournament.entrants, tournament, notice_type, data)


def _to(
    entrants: Iterable[str], tournament: Tournament, notice_type: NoticeType, data: NoticeData
) -> Announcement:
    people = frozenset(player for each in entrants if (player := tournament.entrants[each].player))
    audience = Audience(people, listed=tournament.created.visibility == "public")
    return Announcement(notice_type, tournament.at, data, audience)
