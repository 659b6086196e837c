"""Folding events into a match."""

from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import replace

from kiltis_domain.event import Event
from kiltis_domain.match import events
from kiltis_domain.match.attendance import attendance_changes
from kiltis_domain.match.state import Clock, ClockOrder, Match, Stoppage


def evolve(match: Match, event: Event, at: datetime) -> Match:
    if type(event) in match.game.events:
        changes = _game_changes(match, event)
    else:
        changes = _play_changes(match, event, at) or _seat_changes(match, event)
        if match.created.away_after:
            changes |= attendance_changes(match, event, at)
    return replace(match, seq=match.seq + 1, at=at, **changes)


def _game_changes(match: Match, event: Event) -> dict[str, Any]:
    changes = {"state": match.rules.evolve(match.state, event)}
    if event.by_chance:
        changes["draws"] = match.draws | {event.type_name: match.draws.get(event.type_name, 0) + 1}
    return changes


def _play_changes(match: Match, event: Event, at: datetime) -> dict[str, Any]:
    match event:
        case events.MoveMade(seat=seat, by=by, choices=choices):
            return {
                "unanswered": tuple(ask for ask in match.unanswered if ask.seat != seat),
                "answers": match.answers | {seat: choices},
                "played_at": match.played_at | {seat: match.seq + 1} if by == "player" else match.played_at,
            }
        case events.PromptOpened(id=prompt_id, deadline=deadline, asks=asks):
            return {
                "prompt_id": prompt_id,
                "prompt_seq": match.prompt_seq if prompt_id == match.prompt_id else match.seq + 1,
                "unanswered": asks,
                "answers": match.answers if prompt_id == match.prompt_id else {},
                "clock": Clock(at, deadline) if deadline else None,
            }
        case events.MatchStarted():
            played_at = dict.fromkeys(range(len(match.seats)), match.seq + 1)
            return {"state": match.rules.initial(), "clock": None, "played_at": played_at}
        case events.LobbyExtended(deadline=deadline):
            return {"clock": Clock(at, deadline)}
        case events.MatchPaused(by=by, actor=actor, until=until):
            pause, order = Stoppage(by, at, until), ClockOrder(actor, at)
            return {"pause": pause, "clock_order": order, "interruptions": match.interruptions + 1}
        case events.MatchResumed():
            paused_for, order = _host_paused_for(match, at), ClockOrder(event.actor, at)
            return {"pause": None, "clock_order": order, "host_paused_for": paused_for}
        case events.MatchEnded():
            return {"ended": event, "clock": None, "pause": None, "unanswered": ()}
    return {}


def _host_paused_for(match: Match, at: datetime) -> timedelta:
    if match.pause and match.pause.by == "host":
        return match.host_paused_for + (at - match.pause.since)
    return match.host_paused_for


def _seat_changes(match: Match, event: Event) -> dict[str, Any]:
    match event:
        case events.PlayerJoined(seat=seat, player=player, entropy_hash=entropy_hash):
            return _reseated(match, seat, player=player, entropy_hash=entropy_hash, key=event.key or None)
        case events.PlayerLeft(seat=seat):
            freed = _reseated(match, seat, player=None, entropy_hash=None, key=None)
            return freed | {"interruptions": match.interruptions + 1}
        case events.BotAdded(seat=seat, strategy=strategy):
            return _reseated(match, seat, bot=strategy)
        case events.InvitationDeclined(seat=seat):
            return _reseated(match, seat, reserved_for=None)
        case events.Unseated(seat=seat, player=player):
            freed = _reseated(
                match, seat, player=None, bot=None, entropy_hash=None, key=None, reserved_for=None
            )
            return freed | (
                {"unseated": match.unseated | {player}}
                if player
                else {"interruptions": match.interruptions + 1}
            )
        case events.SeatForfeited(seat=seat, reason=reason):
            return _reseated(match, seat, stand_in=reason, away=False)
        case events.SeatAway(seat=seat) | events.SeatReturned(seat=seat):
            return _reseated(match, seat, away=isinstance(event, events.SeatAway))
        case events.SeatReassigned(seat=seat, player=player):
            old = match.seats[seat].reserved_for
            # After the start the entropy stays: the dice depend on it.
            held = {"player": player} if match.started else {"player": None, "entropy_hash": None}
            former = match.former_players | {old} if old else match.former_players
            return _reseated(match, seat, reserved_for=player, key=None, **held) | {"former_players": former}
    return {}


def _reseated(match: Match, seat: int, **fields: Any) -> dict[str, Any]:
    seats = match.seats
    return {"seats": (*seats[:seat], replace(seats[seat], **fields), *seats[seat + 1 :])}
