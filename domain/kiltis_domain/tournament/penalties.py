"""Penalties and disqualification."""

from kiltis_domain.event import Event
from kiltis_domain.match.ranking import milli
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.situation import ASK_ANOTHER, known_entrant, require_official
from kiltis_domain.tournament.state import Entrant, Tournament


def penalize(tournament: Tournament, caller: str, entrant_id: str, points: float) -> Event:
    return events.PenaltyGiven(caller, _to_judge(tournament, caller, entrant_id).id, milli(points))


def lift(tournament: Tournament, caller: str, penalty: int) -> Event:
    require_official(tournament, caller)
    if penalty not in tournament.penalties:
        raise Refusal(TournamentCode.UNKNOWN_PENALTY, f"No penalty in force has the id {penalty}.")
    _require_other(caller, tournament.entrants[tournament.penalties[penalty].entrant])
    return events.PenaltyLifted(caller, penalty)


def disqualify(tournament: Tournament, caller: str, entrant_id: str) -> Event:
    if _to_judge(tournament, caller, entrant_id).disqualified:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The entrant is disqualified already.")
    return events.EntrantDisqualified(caller, entrant_id)


def reinstate(tournament: Tournament, caller: str, entrant_id: str) -> Event:
    if not _to_judge(tournament, caller, entrant_id).disqualified:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The entrant is not disqualified.")
    return events.EntrantReinstated(caller, entrant_id)


def _to_judge(tournament: Tournament, caller: str, entrant_id: str) -> Entrant:
    require_official(tournament, caller)
    entrant = known_entrant(tournament, entrant_id)
    _require_other(caller, entrant)
    table = tournament.current_table(entrant.id)
    if table and table.result is None and tournament.plays_at(caller, table):
        detail = f"You play against this entrant at {table.label}. {ASK_ANOTHER}"
        raise Refusal(TournamentCode.OWN_TABLE, detail)
    return entrant


def _require_other(caller: str, entrant: Entrant) -> None:
    if caller in entrant.holders:
        raise Refusal(TournamentCode.OWN_TABLE, f"You cannot decide your own penalties. {ASK_ANOTHER}")
