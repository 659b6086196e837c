"""Deadlines, pauses and aborts."""

from datetime import datetime, timedelta
from math import ceil

from kiltis_domain.match import events
from kiltis_domain.match.attendance import PATIENCE, call_time_at, newly_away
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import Actor
from kiltis_domain.match.decision import Decision
from kiltis_domain.match.lobby import require_unended, seat_in_play
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal


def tick(decision: Decision, outage_ended_at: datetime | None) -> None:
    match = decision.match
    if match.pause:
        if match.pause.until and decision.now >= match.pause.until:
            _resume(decision, events.MatchResumed("clock", None))
    elif match.clock is None:
        return
    elif outage_ended_at and match.clock.set_at < outage_ended_at:
        decision.emit(events.ClockRestarted())
        seconds = match.created.move_seconds if match.started else match.created.lobby_seconds
        _move_deadline(decision, decision.now + (timedelta(seconds=seconds) if seconds else PATIENCE))
    elif decision.now >= match.clock.deadline:
        _run_out(decision)


def call_time(decision: Decision, actor: Actor) -> None:
    match = decision.match
    seat = seat_in_play(match, actor, "There is no prompt to call time on.").seat
    if not match.created.away_after:
        raise Refusal(MatchCode.NO_ATTENDANCE, "Time is called only in a match with `away_after`.")
    if match.pause:
        raise Refusal(MatchCode.MATCH_PAUSED, "The match is paused. Call time once it resumes.")
    if match.clock:
        raise Refusal(MatchCode.CLOCK_RUNNING, "This prompt has a deadline already.")
    if (earliest := call_time_at(match, seat)) is None:
        advice = "Send return first." if match.seats[seat].away else "Answer your own prompt first."
        raise Refusal(MatchCode.NOT_WAITING, f"You are not waiting for the others. {advice}")
    if decision.now < earliest:
        left = ceil((earliest - decision.now).total_seconds())
        raise Refusal(
            MatchCode.TOO_SOON, f"Time is called after five minutes of waiting. Wait {left} s more."
        )
    decision.emit(events.TimeCalled(seat))
    _move_deadline(decision, decision.now + PATIENCE)


def pause(decision: Decision, actor: Actor) -> None:
    match = decision.match
    by = _authority(match, actor)
    # A tournament's lobby has a clock worth stopping: its no-shows forfeit.
    if not (match.started or match.created.fixture):
        raise Refusal(MatchCode.NOT_STARTED, "The match has not started, so there is nothing to pause.")
    if match.pause:
        raise Refusal(MatchCode.MATCH_PAUSED, "The match is paused already.")
    if by == "host" and not match.host_pause_left:
        allowed = match.created.host_pause_seconds
        raise Refusal(MatchCode.PAUSES_USED_UP, f"A host may pause for {allowed} s in all. Ask a referee.")
    until = decision.now + match.host_pause_left if by == "host" else None
    decision.emit(events.MatchPaused(by, actor.id, until))


def resume(decision: Decision, actor: Actor) -> None:
    match = decision.match
    by = _authority(match, actor)
    if not match.pause:
        raise Refusal(MatchCode.NOT_PAUSED, "The match is not paused.")
    if match.pause.by == "referee" and by != "referee":
        raise Refusal(MatchCode.NOT_REFEREE, "A referee paused this match, so only a referee resumes it.")
    _resume(decision, events.MatchResumed(by, actor.id))


def abort(decision: Decision, actor: Actor) -> None:
    by = _authority(decision.match, actor)
    if decision.match.started and by != "referee":
        raise Refusal(MatchCode.NOT_REFEREE, "Only a referee aborts a running match. A player may resign.")
    decision.emit(events.MatchAborted(by, actor.id))
    decision.end("aborted")


def _authority(match: Match, actor: Actor) -> events.Authority:
    referees = actor.referee and not match.is_played_by(actor.id)
    if not referees and actor.id != match.created.host:
        raise Refusal(MatchCode.NOT_HOST, "Only the host, or a referee who does not play here, may do this.")
    require_unended(match)
    return "referee" if referees else "host"


def _resume(decision: Decision, resumed: events.MatchResumed) -> None:
    clock, stoppage = decision.match.clock, decision.match.pause
    decision.emit(resumed)
    if clock and stoppage:
        _move_deadline(decision, clock.deadline + (decision.now - stoppage.since))
    else:
        # Clients that play from the stream wait for this cue, clock or no clock.
        decision.open_prompt(decision.match.prompt_id, decision.match.unanswered, None)


def _move_deadline(decision: Decision, deadline: datetime) -> None:
    match = decision.match
    if match.started:
        decision.open_prompt(match.prompt_id, match.unanswered, deadline)
    else:
        decision.emit(events.LobbyExtended(deadline))


def _run_out(decision: Decision) -> None:
    match = decision.match
    if match.started:
        for ask in match.unanswered:
            decision.move_by_default(ask, "timeout")
        for away in newly_away(decision.match):
            decision.emit(events.SeatAway(away))
    elif match.created.fixture:
        for seat in match.seats:
            if seat.free:
                decision.emit(events.SeatForfeited(seat.seat, "no_show"))
    else:
        decision.emit(events.LobbyExpired())
        decision.end("expired")
