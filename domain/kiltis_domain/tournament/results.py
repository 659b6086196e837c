"""Results from paper and from matches, and penalties."""

from collections import Counter

from msgspec import UNSET

from kiltis_domain.event import Event
from kiltis_domain.match.ranking import milli
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import ReportedScore, TakeMatchResult
from kiltis_domain.tournament.situation import (
    ASK_ANOTHER,
    known_entrant,
    require_impartial,
    require_official,
)
from kiltis_domain.tournament.state import Entrant, Table, Tournament
from kiltis_domain.tournament.values import EntrantPlacing, Placings


def report(
    tournament: Tournament,
    caller: str,
    round_number: int,
    number: int,
    scores: tuple[ReportedScore, ...] | None,
) -> Event:
    """With no `scores`, the table is voided."""
    require_official(tournament, caller)
    table = _started_table(tournament, round_number, number)
    require_impartial(tournament, caller, table)
    placings = None if scores is None else _ranked(table, scores)
    return events.ResultReported(caller, round_number, number, placings)


def take_match_result(tournament: Tournament, caller: str, news: TakeMatchResult) -> Event | None:
    """Nothing, if the table knows this already or has heard something since it was read."""
    if not is_news(tournament.table(news.round, news.table), news):
        return None
    return events.MatchResultTaken(
        by=caller,
        round=news.round,
        table=news.table,
        placings=news.placings,
        players=news.players,
        ruled=news.ruled_at is not None,
        ended_at=news.ended_at,
        ruled_at=news.ruled_at,
        walkover=news.walkover or UNSET,
    )


def is_news(table: Table, news: TakeMatchResult) -> bool:
    """A ruling is news even if it repeats what the match said, since a report may have come in between."""
    differs = (table.match_placings, table.ruled_at) != (news.placings, news.ruled_at)
    return table.results_taken == news.results_taken and (table.live or differs)


def penalize(tournament: Tournament, caller: str, entrant_id: str, points: float) -> Event:
    require_official(tournament, caller)
    entrant = known_entrant(tournament, entrant_id)
    _require_other(caller, entrant)
    table = tournament.rounds[-1].table_of(entrant.id) if tournament.rounds else None
    if table and table.result is None and tournament.plays_at(caller, table):
        detail = f"You play against this entrant at {table.label}. {ASK_ANOTHER}"
        raise Refusal(TournamentCode.OWN_TABLE, detail)
    return events.PenaltyGiven(caller, entrant.id, milli(points))


def lift_penalty(tournament: Tournament, caller: str, penalty: int) -> Event:
    require_official(tournament, caller)
    if penalty not in tournament.penalties:
        raise Refusal(TournamentCode.UNKNOWN_PENALTY, f"No penalty in force has the id {penalty}.")
    _require_other(caller, tournament.entrants[tournament.penalties[penalty].entrant])
    return events.PenaltyLifted(caller, penalty)


def _require_other(caller: str, entrant: Entrant) -> None:
    if caller in entrant.holders:
        raise Refusal(TournamentCode.OWN_TABLE, f"You cannot decide your own penalties. {ASK_ANOTHER}")


def _started_table(tournament: Tournament, round_number: int, number: int) -> Table:
    if tournament.preview and tournament.preview.number == round_number:
        detail = f"Round {round_number} is only a preview. Send start_round first."
        raise Refusal(TournamentCode.ROUND_NOT_STARTED, detail)
    if round_number > len(tournament.rounds):
        raise Refusal(TournamentCode.UNKNOWN_TABLE, f"There is no round {round_number} yet.")
    if number > (tables := len(tournament.rounds[round_number - 1].tables)):
        raise Refusal(TournamentCode.UNKNOWN_TABLE, f"The last table of round {round_number} is {tables}.")
    return tournament.table(round_number, number)


def _ranked(table: Table, scores: tuple[ReportedScore, ...]) -> Placings:
    named, seated = Counter(each.entrant for each in scores), Counter(table.entrants)
    if named != seated:
        wrong = {"Missing": seated - named, "Not at this table, or named twice": named - seated}
        faults = "".join(f" {what}: {', '.join(who)}." for what, who in wrong.items() if who)
        raise Refusal(TournamentCode.INVALID_SCORES, f"Give one score for each at {table.label}.{faults}")
    given = {each.entrant: each for each in scores}
    merits = {each.entrant: (milli(each.score), each.tie_break or 0) for each in scores}
    return tuple(
        EntrantPlacing(
            entrant,
            1 + sum(other > merits[entrant] for other in merits.values()),
            merits[entrant][0],
            given[entrant].tie_break,
        )
        for entrant in table.entrants
    )
