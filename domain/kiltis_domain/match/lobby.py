"""Taking, leaving and forfeiting seats."""

from msgspec import UNSET, UnsetType

from kiltis_domain.match import events
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import Abort, Actor, Command, Decline, Leave, Resign, Resume, Unseat
from kiltis_domain.match.decision import Decision
from kiltis_domain.match.signing import checked_key, checked_signature
from kiltis_domain.match.state import Match, Seat
from kiltis_domain.refusal import Refusal


def join(decision: Decision, actor: Actor, entropy_hash: str | None, key: str | UnsetType | None) -> None:
    match = decision.match
    if (seat := match.seat_of(actor.id)) is not None:
        raise Refusal(MatchCode.ALREADY_SEATED, f"You have seat {seat} already.")
    if actor.id in match.unseated:
        raise Refusal(MatchCode.UNSEATED, "The host has removed you from this table. Join another match.")
    kept = _kept_for(match, actor)
    if match.created.fixture and not kept:
        raise Refusal(MatchCode.SEAT_RESERVED, "This table is reserved for a tournament's entrants.")
    _require_lobby(match, "Join another match.")
    if kept and not kept.free:
        raise Refusal(MatchCode.ALREADY_RESIGNED, "You were withdrawn, and a stand-in has your seat.")
    seat = kept.seat if kept else _left_over(match, "Join another match.")
    key = checked_key(match, actor, key) if isinstance(key, str) else UNSET
    decision.emit(events.PlayerJoined(seat, actor.id, entropy_hash, key))


def leave(decision: Decision, actor: Actor) -> None:
    seat = own_seat(decision.match, actor)
    _require_lobby(decision.match, "Send resign to give up your seat.")
    decision.emit(events.PlayerLeft(seat, actor.id))


def add_bot(decision: Decision, actor: Actor, strategy: events.Strategy) -> None:
    match = decision.match
    _require_host(match, actor, "adds bots")
    _require_lobby(match, "Every seat is taken.")
    seat = _left_over(match, "Free one with unseat, or your own with decline.")
    decision.emit(events.BotAdded(seat, strategy, actor.id))


def decline(decision: Decision, actor: Actor) -> None:
    match = decision.match
    if match.created.fixture:
        raise Refusal(MatchCode.NOT_INVITED, "This is a tournament's table. To leave, withdraw from that.")
    if (kept := _kept_for(match, actor)) is None:
        raise Refusal(MatchCode.NOT_INVITED, "No seat is kept for you here, so there is nothing to decline.")
    _require_lobby(match, "Send resign to give up your seat.")
    if kept.player:
        raise Refusal(MatchCode.ALREADY_SEATED, f"You have taken seat {kept.seat}. Send leave first.")
    decision.emit(events.InvitationDeclined(kept.seat, actor.id))


def unseat(decision: Decision, actor: Actor, command: Unseat) -> None:
    match = decision.match
    _require_host(match, actor, "frees a seat")
    _require_lobby(match, "Nobody can be unseated now.")
    if not 0 <= command.seat < len(match.seats):
        raise Refusal(MatchCode.ILLEGAL_SEAT, f"`seat` must be from 0 to {len(match.seats) - 1}.")
    seat = match.seats[command.seat]
    if seat.person == actor.id:
        raise Refusal(MatchCode.ILLEGAL_SEAT, "That seat is your own. Send leave or decline.")
    if not (seat.person or seat.bot):
        raise Refusal(MatchCode.SEAT_CHANGED, f"Seat {seat.seat} is free already.")
    if command.player not in (None, seat.person):
        raise Refusal(MatchCode.SEAT_CHANGED, f"Somebody else has seat {seat.seat} now.")
    decision.emit(events.Unseated(seat.seat, seat.person, actor.id))


def resign(decision: Decision, actor: Actor, command: Resign) -> None:
    seat = seat_in_play(decision.match, actor, "Send leave to give up your seat.")
    signed = checked_signature(decision.match, seat.seat, command, actor)
    decision.emit(events.SeatForfeited(seat.seat, "resigned", **signed))


def come_back(decision: Decision, actor: Actor) -> None:
    seat = seat_in_play(decision.match, actor, "Your seat is yours.")
    if not seat.away:
        raise Refusal(MatchCode.NOT_AWAY, "You are not away. Answer your prompts as usual.")
    decision.emit(events.SeatReturned(seat.seat))


def reassign(decision: Decision, seat: int, player: str | None) -> None:
    match = decision.match
    require_unended(match)
    if not match.created.fixture or not 0 <= seat < len(match.seats) or match.seats[seat].bot:
        raise Refusal(MatchCode.SEAT_RESERVED, "Only a person's seat at a tournament's table changes hands.")
    if match.seats[seat].reserved_for == player:
        return
    if player and any(other.reserved_for == player for other in match.seats):
        raise Refusal(MatchCode.ALREADY_SEATED, "That player has another seat at this table.")
    decision.emit(events.SeatReassigned(seat, player))


def withdraw(decision: Decision, seat: int) -> None:
    match = decision.match
    require_unended(match)
    if not match.created.fixture or not 0 <= seat < len(match.seats):
        raise Refusal(MatchCode.SEAT_RESERVED, "Only a seat at a tournament's table is withdrawn.")
    if not match.seats[seat].stand_in:
        decision.emit(events.SeatForfeited(seat, "withdrawn"))


def parting_command(match: Match, player: str) -> Command | None:
    """The next thing to send for a player who will never come back, or None once nobody waits for them."""
    if match.ended:
        return None
    if match.created.host == player and match.pause and match.pause.by == "host":
        return Resume()
    if match.created.host == player and not match.started and match.players <= {player}:
        return Abort()  # With others at it, the table can still fill.
    seat = next((seat for seat in match.seats if seat.person == player), None)
    if seat is None or seat.stand_in:
        return None
    if match.started:
        return Resign()
    if match.created.fixture:  # Its tournament withdraws them.
        return None
    return Leave() if seat.player else Decline()


def own_seat(match: Match, actor: Actor) -> int:
    seat = match.seat_of(actor.id)
    if seat is None:
        raise Refusal(MatchCode.NOT_SEATED, "You have no seat in this match.")
    return seat


def seat_in_play(match: Match, actor: Actor, advice_in_lobby: str) -> Seat:
    """The actor's seat in a running match, unless they have given it up for good."""
    seat = match.seats[own_seat(match, actor)]
    require_unended(match)
    if not match.started:
        raise Refusal(MatchCode.NOT_STARTED, f"The match has not started. {advice_in_lobby}")
    if seat.stand_in:
        raise Refusal(MatchCode.ALREADY_RESIGNED, "A stand-in plays your seat already.")
    return seat


def require_unended(match: Match) -> None:
    if match.ended:
        raise Refusal(MatchCode.ALREADY_ENDED, f"The match is over: it is {match.status}.")


def _require_lobby(match: Match, advice: str) -> None:
    require_unended(match)
    if match.started:
        raise Refusal(MatchCode.ALREADY_STARTED, f"The match has started. {advice}")


def _require_host(match: Match, actor: Actor, deed: str) -> None:
    if actor.id != match.created.host or match.created.fixture:
        raise Refusal(MatchCode.NOT_HOST, f"Only the match's host {deed}.")


def _kept_for(match: Match, actor: Actor) -> Seat | None:
    return next((seat for seat in match.seats if seat.reserved_for == actor.id), None)


def _left_over(match: Match, advice: str) -> int:
    for seat in match.seats:
        if seat.free and not seat.reserved_for:
            return seat.seat
    raise Refusal(MatchCode.SEAT_RESERVED, f"The free seats are kept for invited players. {advice}")
