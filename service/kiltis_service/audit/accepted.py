"""Accepted commands, read back from a match's events, so that auditing them takes no second write."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from kiltis_domain.event import Event, Viewer
from kiltis_domain.match import events
from kiltis_domain.match.commands import SERVER
from kiltis_domain.proof.chain import Link
from kiltis_service.audit.entries import AcceptedEntry, Agent

_Deed = tuple[str, Agent, str | None, int | None]
"""The command, who did it, their id and the seat."""


def accepted(links: Iterable[Link], viewer: Viewer) -> Iterator[AcceptedEntry]:
    """`links` run from the first event."""
    holders: dict[int, str | None] = {}
    deadline: datetime | None = None
    for link in links:
        event = link.event
        if isinstance(event, events.PlayerJoined | events.SeatReassigned):
            holders[event.seat] = event.player
        elif isinstance(event, events.PromptOpened):
            deadline = event.deadline
        if deed := _at_a_seat(event, holders) or _of_attendance(event, holders) or _over_the_match(event):
            command, by, actor, seat = deed
            if actor == SERVER.id:  # a tournament stopping its clocks, or ending a table
                by, actor = "server", None
            due = deadline if command == "move" else None
            data, signed = event.shown_to(viewer), events.is_signed_event(event)
            yield AcceptedEntry(link.at, link.seq, actor, seat, command, by, data, due, signed)


def _at_a_seat(event: Event, holders: Mapping[int, str | None]) -> _Deed | None:
    match event:
        case events.MoveMade(by="player"):
            return "move", "player", holders[event.seat], event.seat
        case events.MoveMade():
            return "move", "clock" if event.by == "timeout" else event.by, None, event.seat
        case events.PlayerJoined():
            return "join", "player", event.player, event.seat
        case events.PlayerLeft():
            return "leave", "player", event.player, event.seat
        case events.BotAdded():
            return "add_bot", "host", event.actor, event.seat
        case events.InvitationDeclined():
            return "decline", "player", event.player, event.seat
        case events.Unseated():
            return "unseat", "host", event.actor, event.seat
        case events.SeatForfeited(reason="resigned"):
            return "resign", "player", holders[event.seat], event.seat
        case events.SeatForfeited(reason="withdrawn"):
            return "withdraw", "server", None, event.seat
        case events.SeatForfeited():
            return "forfeit", "clock", None, event.seat
        case events.SeatReassigned():
            return "reassign", "server", None, event.seat
    return None


def _of_attendance(event: Event, holders: Mapping[int, str | None]) -> _Deed | None:
    match event:
        case events.SeatAway():
            return "away", "clock", None, event.seat
        case events.SeatReturned():
            return "return", "player", holders[event.seat], event.seat
        case events.TimeCalled():
            return "call_time", "player", holders[event.seat], event.seat
    return None


def _over_the_match(event: Event) -> _Deed | None:
    match event:
        case events.MatchCreated():
            return "create", "host" if event.host else "server", event.host, None
        case events.MatchPaused():
            return "pause", event.by, event.actor, None
        case events.MatchResumed():
            return "resume", event.by, event.actor, None
        case events.MatchAborted():
            return "abort", event.by, event.actor, None
        case events.ClockRestarted():
            return "restart_clock", "server", None, None
        case events.LobbyExpired():
            return "expire", "clock", None, None
    return None
