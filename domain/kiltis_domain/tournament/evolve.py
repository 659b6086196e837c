"""Folding events into a tournament."""

from datetime import datetime
from typing import Any

from msgspec.structs import replace

from kiltis_domain.event import Event
from kiltis_domain.tournament import events
from kiltis_domain.tournament.changes import (
    Changes,
    back_to_the_host,
    new_seating,
    new_standings,
    with_round,
    without,
)
from kiltis_domain.tournament.evolve_results import result_changes
from kiltis_domain.tournament.evolve_rounds import round_changes
from kiltis_domain.tournament.state import Entrant, Penalty, Tournament


def evolve(tournament: Tournament, event: Event, at: datetime) -> Tournament:
    tournament = replace(tournament, seq=tournament.seq + 1, at=at)
    for changes_of in (result_changes, _entrant_changes, round_changes, _office_changes):
        if changes := changes_of(tournament, event):
            return replace(tournament, **changes)
    return tournament


def _office_changes(tournament: Tournament, event: Event) -> Changes:
    match event:
        case events.SettingsChanged(settings=settings):
            reordered = settings.tie_breaks != tournament.settings.tie_breaks
            return {"settings": settings} | (new_standings(tournament) if reordered else {})
        case events.OfficialAppointed(player=player, role=role):
            hosts = tournament.ever_hosts | {player} if role == "host" else tournament.ever_hosts
            return {"officials": tournament.officials | {player: role}, "ever_hosts": hosts}
        case events.OfficialDismissed(player=player):
            return {"officials": without(tournament.officials, player)}
        case events.ClocksPaused():
            return {"paused_at": tournament.at}
        case events.ClocksResumed():
            last, pause = tournament.rounds[-1], tournament.at - (tournament.paused_at or tournament.at)
            return {"paused_at": None} | with_round(
                tournament, replace(last, paused_for=last.paused_for + pause)
            )
        case events.TournamentFinished():
            return {"finished_at": tournament.at, "paused_at": None} | new_seating(tournament, None)
        case events.TournamentReopened():
            return {"finished_at": None} | back_to_the_host(tournament)
        case events.PenaltyLifted(penalty=penalty):
            return {"penalties": without(tournament.penalties, penalty)} | new_standings(tournament)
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
            places = without(tournament.places, entrant.player)
            return changed(player=None, invites_replaced=entrant.invites_replaced + 1) | {"places": places}
        case events.EntrantCheckedIn():
            return changed(checked_in=True)
        case events.EntrantWithdrew(by=by):
            return changed(withdrawn_by=by)
        case events.EntrantReturned():
            return changed(withdrawn_by=None, checked_in=True, returns=entrant.returns + 1)
        case events.EntrantRemoved():
            return _removed(tournament, entrant)
        case events.EntrantDisqualified() | events.EntrantReinstated():
            return changed(disqualified=isinstance(event, events.EntrantDisqualified)) | new_standings(
                tournament
            )
        case events.PenaltyGiven(by=by, points_milli=points):
            penalties = tournament.penalties | {
                tournament.seq: Penalty(tournament.seq, entrant.id, points, by)
            }
            return {"penalties": penalties} | new_standings(tournament)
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
    changes: Changes = {
        "entrants": without(tournament.entrants, entrant.id),
        "places": without(tournament.places, entrant.player),
        "penalties": {key: each for key, each in tournament.penalties.items() if each.entrant != entrant.id},
    }
    if (preview := tournament.preview) and entrant.id in preview.entrants:
        return changes | new_seating(tournament, None) | {"dropped_preview": preview}
    return changes
