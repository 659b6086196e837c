"""What the feed tells of a tournament. An entrant hears of every round, but of their own tables only."""

from collections.abc import Iterable

from kiltis_domain.event import Event
from kiltis_domain.notice import Announcement, Audience, NoticeData, NoticeType
from kiltis_domain.tournament import events
from kiltis_domain.tournament.state import Table, Tournament


def announce(before: Tournament | None, event: Event, after: Tournament) -> list[Announcement]:
    match event:
        case events.RoundPaired():
            return [_to_all(after, "tournament.round_paired", event.round)]
        case events.SeatsSwapped() | events.EntrantMoved() if before:
            return [_of_reseating(before, event.round, after)]
        case events.TournamentRoundStarted():
            return [_to_all(after, "tournament.round_started", event.round)]
        case events.RoundUndone():
            voided = [_of_match(after, table) for table in after.undone[-1].by_match.values()]
            return [_to_all(after, "tournament.round_undone", event.round), *voided]
        case events.TournamentFinished():
            return [_to_all(after, "tournament.finished", None)]
        case events.TournamentReopened():
            return [_to_all(after, "tournament.reopened", None)]
        case events.ResultGiven() | events.ProposalAnswered() | events.MatchResultTaken():
            return _of_result(event, after.table(event.round, event.table), after)
    return []


def _of_reseating(before: Tournament, round_number: int, after: Tournament) -> Announcement:
    """In a started round, only the tables that changed need to hear."""
    if after.preview:
        return _to_all(after, "tournament.round_paired", round_number)
    pairs = zip(before.rounds[-1].tables, after.rounds[-1].tables, strict=True)
    concerned = {each for old, new in pairs if old is not new for each in (*old.entrants, *new.entrants)}
    return _to(concerned, after, "tournament.seat_changed", NoticeData(None, after.id, round=round_number))


def _of_result(event: Event, table: Table, after: Tournament) -> list[Announcement]:
    data = NoticeData(table.match, after.id, round=table.round, table=table.number)
    if isinstance(event, events.ResultProposed):
        return [_to(table.entrants, after, "tournament.result_proposed", data)]
    if isinstance(event, events.ResultRejected):
        return [_to(table.entrants, after, "tournament.result_rejected", data)]
    if after.standings_changed_at != after.seq:
        return []
    announced = [_to(table.entrants, after, "tournament.result_changed", data)]
    # A match in play tells of its end, and a docket of its rulings.
    if table.reranked or (isinstance(event, events.ResultReported) and table.results_taken):
        announced.append(_of_match(after, table))
    return announced


def _of_match(tournament: Tournament, table: Table) -> Announcement:
    return _to(table.entrants, tournament, "match.result_changed", NoticeData(table.match, tournament.id))


def _to_all(tournament: Tournament, notice_type: NoticeType, round_number: int | None) -> Announcement:
    data = NoticeData(None, tournament.id, round=round_number)
    return _to(tournament.entrants, tournament, notice_type, data)


def _to(
    entrants: Iterable[str], tournament: Tournament, notice_type: NoticeType, data: NoticeData
) -> Announcement:
    people = frozenset(player for each in entrants if (player := tournament.entrants[each].player))
    audience = Audience(people, listed=tournament.created.visibility == "public")
    return Announcement(notice_type, tournament.at, data, audience)
