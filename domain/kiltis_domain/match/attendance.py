"""Who is still at a table with `away_after`: missed clocks, and how long each seat has waited."""

from datetime import datetime, timedelta
from typing import Any

from kiltis_domain.event import Event
from kiltis_domain.match import events
from kiltis_domain.match.state import Match, Seat

PATIENCE = timedelta(minutes=5)
"""With no clock: how long a player waits before calling time, and how long the others then have."""


def attendance_changes(match: Match, event: Event, at: datetime) -> dict[str, Any]:
    match event:
        case events.MoveMade(by="timeout", seat=seat):
            missed = match.missed.get(seat, 0) + any(_plays_on(match, other) for other in match.seats)
            return {"missed": match.missed | {seat: missed}}
        case events.MoveMade(by="player", seat=seat):
            return {"missed": _heard_from(match, seat), "waiting_since": match.waiting_since | {seat: at}}
        case events.SeatReturned(seat=seat) | events.SeatReassigned(seat=seat) if seat in match.missed:
            # The count starts afresh, but they play on only once they have answered.
            return {"missed": match.missed | {seat: 0}, "waiting_since": match.waiting_since | {seat: at}}
        case events.TimeCalled(seat=seat):
            return {"missed": _heard_from(match, seat)}
        case events.PromptOpened() if event.id != match.prompt_id:
            return {"waiting_since": dict.fromkeys(range(len(match.seats)), at)}
        case events.MatchResumed() if match.pause:
            paused_for, waits = at - match.pause.since, match.waiting_since.items()
            return {"waiting_since": {seat: min(since + paused_for, at) for seat, since in waits}}
    return {}


def newly_away(match: Match) -> list[int]:
    most = match.created.away_after
    return [
        seat.seat for seat in match.seats if most and seat.present and match.missed.get(seat.seat) == most
    ]


def ending_for_absence(match: Match) -> events.EndReason | None:
    """How the match ends now, if too few are left to play it."""
    if not (match.created.away_after and match.started):
        return None
    left = [seat for seat in match.seats if not seat.stand_in]
    if all(seat.away for seat in left):
        return "abandoned"
    return "walkover" if len(left) == 1 < len(match.seats) else None


def call_time_at(match: Match, seat: int | None) -> datetime | None:
    """When this seat may call time on the open prompt, if nothing happens first."""
    if seat is None or seat not in match.waiting_since or match.clock or match.pause or match.ended:
        return None
    if match.ask_for(seat) or not match.seats[seat].present:
        return None
    return match.waiting_since[seat] + PATIENCE


def _plays_on(match: Match, seat: Seat) -> bool:
    """A person who answered the last prompt that was put to them, or has called time since."""
    return seat.present and not seat.bot and seat.seat not in match.missed and not match.ask_for(seat.seat)


def _heard_from(match: Match, seat: int) -> dict[int, int]:
    return {other: missed for other, missed in match.missed.items() if other != seat}
