"""Folding events into a tournament."""

from datetime import datetime
from typing import Any, TypeVar

from msgspec.structs import replace

from kiltis_domain.event import Event
from kiltis_domain.tournament import events
from kiltis_domain.tournament.state import Entrant, Penalty, Report, Result, Round, Table, Tournament

Changes = dict[str, Any]
Key = TypeVar("Key")
Value = TypeVar("Value")


def evolve(tournament: Tournament, event: Event, at: datetime) -> Tournament:
    tournament = replace(tournament, seq=tournament.seq + 1, at=at)
    for changes_of in (_result_changes, _entrant_changes, _round_changes, _office_changes):
        if changes := changes_of(tournament, event):
            return replace(tournament, **changes)
    return tournament


def _office_changes(tournament: Tournament, event: Event) -> Changes:
    match event:
        case events.SettingsChanged(settings=settings):
            reordered = settings.tie_breaks != tournament.settings.tie_breaks
            return {"settings": settings} | (_new_standings(tournament) if reordered else {})
        case events.OfficialAppointed(player=player, role=role):
            hosts = tournament.ever_hosts | {player} if role == "host" else tournament.ever_hosts
            return {"officials": tournament.officials | {player: role}, "ever_hosts": hosts}
        case events.OfficialDismissed(player=player):
            return {"officials": _without(tournament.officials, player)}
        case events.ClocksPaused():
            return {"paused_at": tournament.at}
        case events.ClocksResumed():
            return {"paused_at": None}
        case events.TournamentFinished():
            return {"finished_at": tournament.at, "paused_at": None, "preview": None}
    return {}


def _entrant_changes(tournament: Tournament, event: Event) -> Changes:
    if isinstance(event, events.EntrantsAdded):
        return _added(tournament, event)
    if not isinstance(event, events.EntrantEvent):
        return {}
    entrant = tournament.entrants[event.entrant]

    def changed(**fields: Any) -> Changes:
        return {"entrants": tournament.entrants | {entrant.id: replace(entrant, **fields)}}

    match event:
        case events.PlaceClaimed(by=player):
            places = tournament.places | {player: entrant.id}
            holders, claimed_at = (*entrant.holders, player), (*entrant.claimed_at, tournament.at)
            return changed(player=player, holders=holders, claimed_at=claimed_at) | {"places": places}
        case events.InviteReissued():
            places = _without(tournament.places, entrant.player)
            return changed(player=None, invites_replaced=entrant.invites_replaced + 1) | {"places": places}
        case events.EntrantCheckedIn():
            return changed(checked_in=True)
        case events.EntrantWithdrew(by=by):
            return changed(withdrawn_by=by)
        case events.EntrantReturned():
            return changed(withdrawn_by=None, checked_in=True, returns=entrant.returns + 1)
        case events.EntrantRemoved():
            return _removed(tournament, entrant)
    return {}


def _added(tournament: Tournament, event: events.EntrantsAdded) -> Changes:
    player = event.by if event.entry == "sign_up" else None
    added = {
        each.id: Entrant(
            each.id,
            each.number,
            each.lot,
            event.bot,
            player,
            holders=(player,) if player else (),
            claimed_at=(tournament.at,) if player else (),
            signed_up=player is not None,
            checked_in=event.entry in ("walk_in", "bot"),
        )
        for each in event.entrants
    }
    return {
        "entrants": tournament.entrants | added,
        "places": tournament.places | {player: event.entrants[0].id} if player else tournament.places,
        "last_number": event.entrants[-1].number,
    }


def _removed(tournament: Tournament, entrant: Entrant) -> Changes:
    preview = tournament.preview
    return {
        "entrants": _without(tournament.entrants, entrant.id),
        "places": _without(tournament.places, entrant.player),
        "penalties": {key: each for key, each in tournament.penalties.items() if each.entrant != entrant.id},
        "preview": None if preview and entrant.id in preview.entrants else preview,
    }


def _round_changes(tournament: Tournament, event: Event) -> Changes:
    preview = tournament.preview
    match event:
        case events.RoundPaired():
            tables = tuple(Table(event.round, place, seated) for place, seated in enumerate(event.tables, 1))
            below_cut = frozenset(tournament.present.difference(*event.tables) if event.final else ())
            made = (tournament.seq, event.as_of, event.verdict, event.plan, below_cut)
            return {"preview": Round(event.round, event.final, tables, event.byes, *made)}
        case events.SeatsSwapped(entrants=(one, other)) if preview:
            return {"preview": _swapped(preview, {one: other, other: one})}
        case events.TournamentRoundStarted(matches=matches) if preview:
            tables = preview.tables
            if matches:
                tables = tuple(replace(table, match=matches[table.number - 1]) for table in tables)
            started = replace(preview, tables=tables, started_at=tournament.at, settings=tournament.settings)
            return {"rounds": (*tournament.rounds, started), "preview": None} | _new_standings(tournament)
    return {}


def _swapped(preview: Round, partners: dict[str, str]) -> Round:
    def exchanged(entrants: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(partners.get(entrant, entrant) for entrant in entrants)

    tables = tuple(replace(table, entrants=exchanged(table.entrants)) for table in preview.tables)
    return replace(preview, tables=tables, byes=exchanged(preview.byes), swapped=True)


def _result_changes(tournament: Tournament, event: Event) -> Changes:
    match event:
        case events.ResultReported():
            table = tournament.table(event.round, event.table)
            return _retabled(tournament, table, _with_report(table, Report(event.placings, tournament.at)))
        case events.MatchResultTaken():
            table = tournament.table(event.round, event.table)
            return _retabled(tournament, table, _with_match_result(table, event))
        case events.PenaltyGiven(by=by, entrant=entrant, points_milli=points):
            penalties = tournament.penalties | {tournament.seq: Penalty(tournament.seq, entrant, points, by)}
            return {"penalties": penalties} | _new_standings(tournament)
        case events.PenaltyLifted(penalty=penalty):
            return {"penalties": _without(tournament.penalties, penalty)} | _new_standings(tournament)
    return {}


def _with_report(table: Table, report: Report) -> Table:
    ended_at = table.result.ended_at if table.result else report.at
    return replace(table, report=report, result=Result(report.placings, "report", ended_at))


def _with_match_result(table: Table, event: events.MatchResultTaken) -> Table:
    """Only a later ruling outweighs a report, which counts again if that ruling is taken back."""
    report, ended_at = table.report, table.result.ended_at if table.result else event.ended_at
    if report and not (event.ruled_at and event.ruled_at > report.at):
        result = Result(report.placings, "report", ended_at)
    else:
        result = Result(event.placings, "ruling" if event.ruled else "match", ended_at, bool(event.walkover))
    return replace(
        table,
        result=result,
        match_placings=event.placings,
        ruled_at=event.ruled_at,
        match_players=event.players,
        results_taken=table.results_taken + 1,
    )


def _retabled(tournament: Tournament, old: Table, new: Table) -> Changes:
    played = tournament.rounds[new.round - 1]
    played = replace(played, tables=_put(played.tables, new.number - 1, new))
    was, now = old.result, new.result
    alike = was and now and (was.placings, was.walkover) == (now.placings, now.walkover)
    rounds = _put(tournament.rounds, new.round - 1, played)
    return {"rounds": rounds} | ({} if alike else _new_standings(tournament))


def _new_standings(tournament: Tournament) -> Changes:
    return {"standings_changed_at": tournament.seq}


def _put(items: tuple[Value, ...], place: int, item: Value) -> tuple[Value, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _without(mapping: dict[Key, Value], unwanted: Key | None) -> dict[Key, Value]:
    return {key: value for key, value in mapping.items() if key != unwanted}
