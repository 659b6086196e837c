"""A match as the fold of its events."""

from datetime import datetime, timedelta
from typing import Any, Literal

from msgspec import Struct

from kiltis_domain.match.events import Authority, Forfeit, MatchCreated, MatchEnded, Strategy
from kiltis_domain.match.game import Game, Rules
from kiltis_domain.match.prompt import Ask, Choices

Status = Literal["open", "running", "paused", "finished", "aborted"]


class Seat(Struct, frozen=True):
    seat: int
    player: str | None = None
    bot: Strategy | None = None
    stand_in: Forfeit | None = None
    entropy_hash: str | None = None
    entrant: str | None = None
    reserved_for: str | None = None
    away: bool = False
    key: str | None = None

    @property
    def present(self) -> bool:
        """In a running match: the seat makes its own moves, and no stand-in does."""
        return not (self.stand_in or self.away)

    @property
    def free(self) -> bool:
        return not (self.player or self.bot or self.stand_in)

    @property
    def person(self) -> str | None:
        """Who sits here, or is expected to."""
        return self.player or self.reserved_for


class Clock(Struct, frozen=True):
    """The lobby's time, or the open prompt's."""

    set_at: datetime
    deadline: datetime


class Stoppage(Struct, frozen=True):
    """A pause in force."""

    by: Authority
    since: datetime
    until: datetime | None


class ClockOrder(Struct, frozen=True):
    """Who last paused or resumed the match. A pause that ran out has no `actor`."""

    actor: str | None
    at: datetime


class Match(Struct, frozen=True):
    id: str
    game: Game
    rules: Rules[Any, Any]
    created: MatchCreated
    created_at: datetime
    at: datetime
    seats: tuple[Seat, ...]
    clock: Clock | None
    seq: int = 1
    state: Any = None
    prompt_id: int = 0
    unanswered: tuple[Ask, ...] = ()
    answers: dict[int, Choices] = {}
    draws: dict[str, int] = {}
    pause: Stoppage | None = None
    host_paused_for: timedelta = timedelta()
    clock_order: ClockOrder | None = None
    interruptions: int = 0
    former_players: frozenset[str] = frozenset()
    unseated: frozenset[str] = frozenset()
    ended: MatchEnded | None = None
    missed: dict[int, int] = {}
    """For each seat that let its last clock run out: how many in a row count toward `away_after`."""
    waiting_since: dict[int, datetime] = {}
    prompt_seq: int = 0
    """The event that first opened `prompt_id`."""
    played_at: dict[int, int] = {}
    """For each seat, the event of its player's last move, or else `match_started`."""

    @property
    def started(self) -> bool:
        return self.state is not None

    @property
    def status(self) -> Status:
        if self.ended:
            return "finished" if self.ended.reason in ("played", "walkover") else "aborted"
        if not self.started:
            return "open"
        return "paused" if self.pause else "running"

    @property
    def deadline(self) -> datetime | None:
        """When the lobby or the open prompt runs out, if its clock is running."""
        return self.clock.deadline if self.clock and not self.pause else None

    @property
    def host_pause_left(self) -> timedelta:
        return max(timedelta(seconds=self.created.host_pause_seconds) - self.host_paused_for, timedelta())

    @property
    def players(self) -> set[str]:
        """Those who sit here, or are expected to."""
        return {seat.person for seat in self.seats if seat.person}

    @property
    def bots(self) -> dict[int, Strategy]:
        return {seat.seat: seat.bot for seat in self.seats if seat.bot}

    @property
    def people(self) -> set[str]:
        return self.players | {self.created.host} if self.created.host else self.players

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for seat in self.seats:
                if seat.player == player:
                    return seat.seat
        return None

    def ask_for(self, seat: int | None) -> Ask | None:
        for ask in self.unanswered:
            if ask.seat == seat:
                return ask
        return None

    def is_played_by(self, player: str) -> bool:
        """Whether the player sits here, is expected here or held a tournament seat here."""
        return player in self.former_players or player in self.players
