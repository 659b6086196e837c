"""Holding a match against one player's key: is all that is given as their doing signed?"""

from kiltis_domain.event import Event
from kiltis_domain.match.events import MoveMade, PlayerJoined, SeatForfeited
from kiltis_domain.match.state import Match, Seat
from kiltis_domain.verification.verdict import KeyReport, Unsound


class KeyWatch:
    """Is shown each event that the rules confirm. They have checked its signature, if it has one."""

    def __init__(self, key: bytes) -> None:
        self._key = key.hex()
        self._players: set[str] = set()
        self._seat: Seat | None = None
        self._lost_at: int | None = None
        self._signed: list[int] = []
        self._unproven: list[int] = []
        self._timeouts: list[int] = []
        self._stand_ins: list[int] = []
        self._withdrawn: int | None = None

    def see(self, event: Event, match: Match) -> None:
        """`match` stands just after the event."""
        if isinstance(event, PlayerJoined) and event.key == self._key:
            self._players.add(event.player)
            self._seat, self._lost_at = match.seats[event.seat], None
        elif self._seat and not self._lost_at and match.seats[self._seat.seat].key != self._key:
            self._lost_at = match.seq
        if isinstance(event, MoveMade | SeatForfeited):
            seat = match.seats[event.seat]
            # By player too, or one could be seated again without the key while a decoy sat with it.
            if seat.key == self._key or seat.player in self._players:
                self._note(event, seat, match.seq)

    def _note(self, event: MoveMade | SeatForfeited, seat: Seat, seq: int) -> None:
        match event:
            case MoveMade(by="player") | SeatForfeited(reason="resigned"):
                (self._signed if event.signed and seat.key == self._key else self._unproven).append(seq)
            case MoveMade(by="timeout"):
                self._timeouts.append(seq)
            case MoveMade() if seat.stand_in != "resigned":
                self._stand_ins.append(seq)
            case SeatForfeited():
                self._withdrawn = seq

    def check_signed(self) -> None:
        if self._unproven:
            reason = f"Unproven: it is given as the player's own, and their key {self._key} did not sign it."
            raise Unsound(self._unproven[0], "unproven", reason)

    def check_seated(self, ended: Match) -> None:
        if self._seat is None:
            raise Unsound(ended.seq, "unproven", f"Unproven: the key {self._key} has no seat in this match.")
        if self._lost_at:
            reason = f"Unproven: the key {self._key} loses seat {self._seat.seat} here, and has none after."
            raise Unsound(self._lost_at, "unproven", reason)

    def report(self, forgery: tuple[int, Seat] | None) -> KeyReport:
        """`forgery` is the event whose signature failed, and the seat that it was put down to."""
        seat = None if self._lost_at else self._seat
        return KeyReport(
            key=self._key,
            seat=seat.seat if seat else None,
            player=seat.player if seat else None,
            signed=tuple(self._signed),
            forged=forgery[0] if forgery and forgery[1].key == self._key else None,
            unproven=tuple(self._unproven),
            timeouts=tuple(self._timeouts),
            stand_ins=tuple(self._stand_ins),
            withdrawn=self._withdrawn,
        )
