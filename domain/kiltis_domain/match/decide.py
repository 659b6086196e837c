"""From a command to its events, or a refusal."""

from collections.abc import Iterator
from datetime import datetime
from typing import assert_never

from kiltis_domain.event import Event
from kiltis_domain.match import clocks, commands, lobby
from kiltis_domain.match.bots import next_bot_move
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import OPERATOR, SERVER, Actor, AnyCommand
from kiltis_domain.match.decision import Decision
from kiltis_domain.match.events import MoveMade, Mover
from kiltis_domain.match.signing import checked_signature
from kiltis_domain.match.state import Match
from kiltis_domain.proof.chance import entropy_hash
from kiltis_domain.refusal import Refusal

INTERRUPTIONS_PER_MATCH = 200
_ClockCommand = commands.CallTime | commands.Pause | commands.Resume | commands.Abort | commands.Tick


def decide(match: Match, command: AnyCommand, actor: Actor, seed: bytes, now: datetime) -> list[Event]:
    """The command's own event, and all that follows until a person must choose again."""
    return [event for event, _ in decide_lazily(match, command, actor, seed, now)]


def decide_lazily(
    match: Match, command: AnyCommand, actor: Actor, seed: bytes, now: datetime
) -> Iterator[tuple[Event, Match]]:
    """With no person left to choose, what follows is the whole game."""
    _admit(match, command, actor)
    decision = Decision(match, seed, now)
    _begin(decision, command, actor)
    while True:
        yield from decision.steps
        decision.steps.clear()
        if not decision.play_a_step():
            if not (bot_move := next_bot_move(decision)):
                return
            _begin(decision, bot_move, SERVER)


def _admit(match: Match, command: AnyCommand, actor: Actor) -> None:
    """Limits on what a server takes. They are no part of the game, so no record is held to them."""
    if actor.id == OPERATOR and isinstance(command, commands.Join):
        raise Refusal(MatchCode.NOT_PLAYER, "The operator can see secrets. Join with a player's token.")
    # These alone could make a match's log grow for ever. An unseated person cannot come back.
    interrupts = isinstance(command, commands.Leave | commands.Pause) or (
        isinstance(command, commands.Unseat) and any(s.bot and s.seat == command.seat for s in match.seats)
    )
    if (
        interrupts
        and match.interruptions >= INTERRUPTIONS_PER_MATCH
        and actor.id not in (OPERATOR, SERVER.id)
    ):
        detail = (
            f"A match may be paused, left or rid of a bot {INTERRUPTIONS_PER_MATCH} times. This one has been."
        )
        raise Refusal(MatchCode.TOO_MANY_INTERRUPTIONS, detail)


def carry_out(decision: Decision, command: AnyCommand, actor: Actor) -> None:
    """One command by the rules alone. Verification calls this for each that a record holds."""
    _begin(decision, command, actor)
    decision.play_on()


def _begin(decision: Decision, command: AnyCommand, actor: Actor) -> None:
    match command:
        case commands.Move():
            _answer(decision, lobby.own_seat(decision.match, actor), command, actor, "player")
        case commands.BotMove(seat=seat, prompt=prompt, choices=choices):
            _answer(decision, seat, commands.Move(prompt, choices), actor, "bot")
        case commands.Join(entropy=entropy, key=key):
            lobby.join(decision, actor, None if entropy is None else entropy_hash(entropy).hex(), key)
        case commands.TakeSeat(entropy_hash=hashed, key=key):
            lobby.join(decision, actor, hashed, key)
        case commands.Leave():
            lobby.leave(decision, actor)
        case commands.Decline():
            lobby.decline(decision, actor)
        case commands.Unseat():
            lobby.unseat(decision, actor, command)
        case commands.Resign():
            lobby.resign(decision, actor, command)
        case commands.Return():
            lobby.come_back(decision, actor)
        case commands.AddBot(strategy=strategy):
            lobby.add_bot(decision, actor, strategy)
        case commands.Reassign(seat=seat, player=player):
            lobby.reassign(decision, seat, player)
        case commands.Withdraw(seat=seat):
            lobby.withdraw(decision, seat)
        case _:
            _on_the_clock(decision, command, actor)


def _on_the_clock(decision: Decision, command: _ClockCommand, actor: Actor) -> None:
    match command:
        case commands.CallTime():
            clocks.call_time(decision, actor)
        case commands.Pause():
            clocks.pause(decision, actor)
        case commands.Resume():
            clocks.resume(decision, actor)
        case commands.Abort():
            clocks.abort(decision, actor)
        case commands.Tick(outage_ended_at=outage_ended_at):
            clocks.tick(decision, outage_ended_at)
        case _:
            assert_never(command)


def _answer(decision: Decision, seat: int, move: commands.Move, actor: Actor, by: Mover) -> None:
    match, prompt, choices = decision.match, move.prompt, move.choices
    if not (match.started or match.ended):
        raise Refusal(MatchCode.NOT_STARTED, "The match has not started. Wait for a prompt.")
    ask = match.ask_for(seat)
    if ask is None or prompt != match.prompt_id:
        advice = f"Answer prompt {match.prompt_id}." if ask else "You owe no answer now."
        if match.seats[seat].away and not match.ended:
            advice = "You are away, and a stand-in answers for you. Send return."
        raise Refusal(MatchCode.STALE_PROMPT, f"Prompt {prompt} is not open for you. {advice}")
    if match.pause:
        raise Refusal(MatchCode.MATCH_PAUSED, "The match is paused. Send the move again once it resumes.")
    if (by == "bot") != bool(match.seats[seat].bot):
        raise Refusal(MatchCode.NOT_SEATED, f"Seat {seat} is not a house bot's.")
    ask.check(choices)
    decision.emit(MoveMade(seat, prompt, by, choices, **checked_signature(match, seat, move, actor)))
