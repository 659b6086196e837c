"""The records of a tournament and of a docket. Neither ends for good, so each is its stream as it stood."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec import UNSET, Struct, UnsetType

from kiltis_domain.proof.chain import Link, salt_of
from kiltis_domain.proof.signed import Seal
from kiltis_domain.tournament.standings import RecordedStanding, figures_of, standings
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.verification.record import Record

TOURNAMENT_FORMAT: Literal["kiltis-tournament/1"] = "kiltis-tournament/1"
DOCKET_FORMAT: Literal["kiltis-docket/1"] = "kiltis-docket/1"


class SaltedEvent(Struct, frozen=True, gc=False):
    """`body` is the exact JSON text that was hashed. The stream's seed stays secret, so it has its `salt`."""

    body: str
    salt: str
    hash: str


class DocketRecord(Struct, frozen=True, kw_only=True):
    """A match's disputes and rulings, without their words.

    `match_record` is null while the match runs, and within a tournament's record, which has it already.
    """

    noun: ClassVar[str] = "docket"
    format: Literal["kiltis-docket/1"]
    docket: str
    public_key: str
    seal: Seal
    events: tuple[SaltedEvent, ...]
    match_record: Record | None = None

    @property
    def stream(self) -> str:
        return self.docket

    def salt_at(self, seq: int) -> str:
        return self.events[seq - 1].salt


class UnsignedTournamentNames(Struct, frozen=True):
    """No hash or signature covers these names, and erasure may remove them."""

    name: str | None = None
    entrant_names: dict[str, str] = {}
    official_names: dict[str, str] = {}


class TournamentRecord(Struct, frozen=True, kw_only=True):
    """`matches` are those that have ended, and `dockets` are theirs. `standings` follow from `events`.

    `damaged` names the matches and dockets that the service left out as unreadable. Nothing signs it.
    """

    noun: ClassVar[str] = "tournament"
    format: Literal["kiltis-tournament/1"]
    tournament: str
    public_key: str
    seal: Seal
    standings: tuple[RecordedStanding, ...]
    unsigned: UnsignedTournamentNames = UnsignedTournamentNames()
    events: tuple[SaltedEvent, ...]
    dockets: tuple[DocketRecord, ...]
    matches: tuple[Record, ...]
    damaged: tuple[str, ...] | UnsetType = UNSET

    @property
    def stream(self) -> str:
        return self.tournament

    def salt_at(self, seq: int) -> str:
        return self.events[seq - 1].salt


AnyRecord = Record | DocketRecord | TournamentRecord


def parts_of(record: AnyRecord) -> list[AnyRecord]:
    """The record and those within it, each with a chain and a seal of its own."""
    if isinstance(record, TournamentRecord):
        return [record, *record.matches, *record.dockets]
    return (
        [record, record.match_record]
        if isinstance(record, DocketRecord) and record.match_record
        else [record]
    )


def matches_in(record: AnyRecord) -> list[Record]:
    return [part for part in parts_of(record) if isinstance(part, Record)]


def salted(links: Sequence[Link], seed: bytes) -> tuple[SaltedEvent, ...]:
    return tuple(
        SaltedEvent(link.body.decode(), salt_of(seed, link.seq).hex(), link.hash.hex()) for link in links
    )


def recorded_standings(tournament: Tournament) -> tuple[RecordedStanding, ...]:
    return tuple(figures_of(tournament, line) for line in standings(tournament))
