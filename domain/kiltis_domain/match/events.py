"""The events of every match, whatever the game."""

from datetime import datetime
from typing import Any, Literal, TypedDict

import msgspec
from msgspec import UNSET, Struct, UnsetType

from kiltis_domain.event import Event, PublicEvent, Viewer, Vocabulary
from kiltis_domain.match.prompt import Ask, Choices, Prompt

Strategy = Literal["random", "greedy", "expert"]
Visibility = Literal["public", "unlisted"]
Mover = Literal["player", "bot", "timeout", "stand_in"]
Forfeit = Literal["resigned", "no_show", "withdrawn"]
Authority = Literal["host", "referee"]
EndReason = Literal["played", "aborted", "expired", "walkover", "abandoned"]


class Reservation(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat kept for a tournament's entrant: a house bot, a player, or someone yet to claim the place."""

    entrant: str
    player: str | None = None
    bot: Strategy | None = None


class Fixture(Struct, frozen=True, forbid_unknown_fields=True):
    """A match's place in a tournament, with a reservation for each seat."""

    tournament: str
    round: int
    table: int
    reservations: tuple[Reservation, ...]


class KeptSeat(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat kept for an invited player or a house bot or, with neither, left over for anyone."""

    player: str | None = None
    bot: Strategy | None = None


class MatchCreated(PublicEvent, frozen=True, omit_defaults=True):
    """Pins the rules, the options and the deck, and commits to the seed. `kept` are the first seats."""

    type_name = "match_created"
    game: str
    rules_version: int
    seats: int
    options: dict[str, Any]
    deck_hash: str | None
    host: str | None
    visibility: Visibility
    move_seconds: int | None
    lobby_seconds: int
    host_pause_seconds: int
    commitment: str
    practice_key: str | None
    fixture: Fixture | None
    kept: tuple[KeptSeat, ...] = ()
    rematch_of: str | None = None
    away_after: int | None = None


class PlayerJoined(PublicEvent, frozen=True):
    """`key`, if they gave one, is behind the signatures on their moves."""

    type_name = "player_joined"
    seat: int
    player: str
    entropy_hash: str | None
    key: str | UnsetType = UNSET


class PlayerLeft(PublicEvent, frozen=True):
    type_name = "player_left"
    seat: int
    player: str


class BotAdded(PublicEvent, frozen=True):
    type_name = "bot_added"
    seat: int
    strategy: Strategy
    actor: str


class InvitationDeclined(PublicEvent, frozen=True):
    """The seat that was kept for `player` is now anyone's."""

    type_name = "invitation_declined"
    seat: int
    player: str


class Unseated(PublicEvent, frozen=True):
    """The host frees a seat. Its `player`, null for a bot, cannot join again."""

    type_name = "unseated"
    seat: int
    player: str | None
    actor: str


class SeatReassigned(PublicEvent, frozen=True):
    """A tournament place changed hands. With no `player`, it waits to be claimed."""

    type_name = "seat_reassigned"
    seat: int
    player: str | None


class Signable(Event, frozen=True, kw_only=True):
    """What a seat's player may sign. The signature is secret: anyone could try each choice against it."""

    seat: int
    seen: int | UnsetType = UNSET
    signature: str | UnsetType = UNSET

    @property
    def signed(self) -> bool:
        return self.signature is not UNSET

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat,)

    def shown_to(self, viewer: Viewer) -> dict[str, Any]:
        data = super().shown_to(viewer)
        if not viewer.sees_signatures:
            data.pop("signature", None)
        return data


class SignedWith(TypedDict, total=False):
    seen: int
    signature: str


def is_signed_event(event: Event) -> bool:
    return isinstance(event, Signable) and event.signed


class SeatForfeited(Signable, frozen=True):
    """A stand-in plays the seat from here on, and the seat ranks last. A signed resignation has `seen`."""

    type_name = "seat_forfeited"
    public_fields = ("seat", "reason", "seen")
    seat: int
    reason: Forfeit


class SeatAway(PublicEvent, frozen=True):
    """The seat has missed `away_after` clocks in a row. A stand-in plays it until its player returns."""

    type_name = "seat_away"
    seat: int


class SeatReturned(PublicEvent, frozen=True):
    """The seat is no longer away. It is asked again from the next prompt on."""

    type_name = "seat_returned"
    seat: int


class TimeCalled(PublicEvent, frozen=True):
    """`seat` has waited long enough at a table with no clock, so the open prompt gets a deadline."""

    type_name = "time_called"
    seat: int


class LobbyExtended(PublicEvent, frozen=True):
    type_name = "lobby_extended"
    deadline: datetime


class LobbyExpired(PublicEvent, frozen=True):
    type_name = "lobby_expired"


class MatchStarted(PublicEvent, frozen=True):
    type_name = "match_started"


class PromptOpened(Event, frozen=True):
    """`seats` owe an answer, and `prompt` is the caller's own. Sent again when the deadline moves."""

    type_name = "prompt_opened"
    public_fields = ("id", "seats", "deadline", "prompt")
    id: int
    seats: tuple[int, ...]
    deadline: datetime | None
    asks: tuple[Ask, ...]
    prompt: Prompt | None = None  # stored as null: it differs by viewer

    def shown_to(self, viewer: Viewer) -> dict[str, Any]:
        data = super().shown_to(viewer)
        for ask in self.asks:
            if ask.seat == viewer.seat:
                data["prompt"] = msgspec.to_builtins(ask.as_prompt(self.id, self.deadline))
        return data


class MoveMade(Signable, frozen=True):
    """A seat answered. A signed move has `seen`. Only that seat sees its `choices` and `signature`."""

    type_name = "move_made"
    public_fields = ("seat", "prompt", "by", "seen")
    seat: int
    prompt: int
    by: Mover
    choices: Choices


class MatchPaused(PublicEvent, frozen=True):
    """The clock stops. A host's pause ends by itself at `until`."""

    type_name = "match_paused"
    by: Authority
    actor: str
    until: datetime | None


class MatchResumed(PublicEvent, frozen=True):
    type_name = "match_resumed"
    by: Literal["host", "referee", "clock"]
    actor: str | None


class ClockRestarted(PublicEvent, frozen=True):
    """The service was away, so the clock starts afresh."""

    type_name = "clock_restarted"


class MatchAborted(PublicEvent, frozen=True):
    type_name = "match_aborted"
    by: Authority
    actor: str


class Placing(Struct, frozen=True, forbid_unknown_fields=True):
    """One seat's result, with the score in thousandths."""

    seat: int
    rank: int
    score_milli: int


class MatchEnded(PublicEvent, frozen=True):
    """The last event of every match. It reveals the seed."""

    type_name = "match_ended"
    reason: EndReason
    result: tuple[Placing, ...] | None
    scoring: str | None
    seed: str


class Play(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    seat: int
    cards: Choices


class CardsRevealed(PublicEvent, frozen=True):
    """The face-down cards are turned over together. A seat that passed has no cards."""

    type_name = "cards_revealed"
    plays: tuple[Play, ...]


CORE_EVENTS = Vocabulary(
    [
        MatchCreated,
        PlayerJoined,
        PlayerLeft,
        BotAdded,
        InvitationDeclined,
        Unseated,
        SeatReassigned,
        SeatForfeited,
        SeatAway,
        SeatReturned,
        TimeCalled,
        LobbyExtended,
        LobbyExpired,
        MatchStarted,
        PromptOpened,
        MoveMade,
        MatchPaused,
        MatchResumed,
        ClockRestarted,
        MatchAborted,
        MatchEnded,
    ]
)
