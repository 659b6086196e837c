"""From the first event of a commit back to the command that must have caused it."""

from datetime import datetime, timedelta

from kiltis_domain.event import Event
from kiltis_domain.match import commands, events
from kiltis_domain.match.commands import SERVER, Actor, AnyCommand
from kiltis_domain.match.state import Match

Cause = tuple[AnyCommand, Actor]


def cause_of(event: Event, at: datetime, match: Match) -> Cause | None:
    """None for an event that only ever follows from another, such as a die or a stand-in's move."""
    return _by_a_seat(event, match) or _by_an_official(event) or _by_the_server(event, at)


def _by_a_seat(event: Event, match: Match) -> Cause | None:
    players = {seat.seat: Actor(seat.player) for seat in match.seats if seat.player is not None}
    match event:
        case events.PlayerJoined():
            return commands.TakeSeat(event.entropy_hash, event.key), Actor(event.player)
        case events.PlayerLeft():
            return commands.Leave(), Actor(event.player)
        case events.InvitationDeclined():
            return commands.Decline(), Actor(event.player)
        case events.MoveMade(by="player") if event.seat in players:
            move = commands.Move(event.prompt, event.choices, event.seen, event.signature)
            return move, players[event.seat]
        case events.MoveMade(by="bot"):
            # A bot's choice is an input, like a player's: strategies change between versions.
            return commands.BotMove(event.seat, event.prompt, event.choices), SERVER
        case events.SeatForfeited(reason="resigned") if event.seat in players:
            return commands.Resign(event.seen, event.signature), players[event.seat]
        case events.SeatReturned() if event.seat in players:
            return commands.Return(), players[event.seat]
        case events.TimeCalled() if event.seat in players:
            return commands.CallTime(), players[event.seat]
    return None


def _by_an_official(event: Event) -> Cause | None:
    match event:
        case events.BotAdded():
            return commands.AddBot(event.strategy), Actor(event.actor)
        case events.Unseated():
            return commands.Unseat(event.seat), Actor(event.actor)
        case events.MatchPaused():
            return commands.Pause(), Actor(event.actor, referee=event.by == "referee")
        case events.MatchResumed(by="host" | "referee", actor=str(actor)):
            return commands.Resume(), Actor(actor, referee=event.by == "referee")
        case events.MatchAborted():
            return commands.Abort(), Actor(event.actor, referee=event.by == "referee")
    return None


def _by_the_server(event: Event, at: datetime) -> Cause | None:
    match event:
        case events.SeatReassigned():
            return commands.Reassign(event.seat, event.player), SERVER
        case events.SeatForfeited(reason="withdrawn"):
            return commands.Withdraw(event.seat), SERVER
        case events.ClockRestarted():
            # A record cannot show an outage, so the server's word is taken that one has just ended.
            return commands.Tick(outage_ended_at=at + timedelta.resolution), SERVER
        case (
            events.MoveMade(by="timeout")
            | events.SeatForfeited(reason="no_show")
            | events.MatchResumed(by="clock")
            | events.LobbyExpired()
            | events.MatchStarted()  # a table of house bots waits for nobody
        ):
            return commands.Tick(), SERVER
    return None
