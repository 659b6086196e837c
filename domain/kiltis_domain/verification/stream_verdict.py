"""What checking the record of a tournament or a docket finds."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Literal

from msgspec import Struct

from kiltis_domain.refusal import Ground, Refusal
from kiltis_domain.tournament.values import Placings
from kiltis_domain.verification.verdict import Check, Unsound, Verdict, why_denied

WordKind = Literal[
    "paper_score",
    "players_score",
    "override",
    "abort",
    "ruling",
    "penalty",
    "leavers_unmarked",
    "disqualification",
    "undone_round",
]


class UnsoundPart(Unsound):
    """A fault in one of several streams that are checked together."""

    def __init__(self, stream: str, seq: int, check: Check, reason: str) -> None:
        super().__init__(seq, check, reason)
        self.stream = stream


@contextmanager
def within(stream: str) -> Iterator[None]:
    """A fault that names no stream is in this one."""
    try:
        yield
    except UnsoundPart:
        raise
    except Unsound as fault:
        raise UnsoundPart(stream, fault.seq, fault.check, fault.reason) from None


@contextmanager
def by_the_rules(seq: int) -> Iterator[None]:
    """Whatever the rules make of a forged event is a verdict on it."""
    try:
        yield
    except Unsound:
        raise
    except Exception as error:
        not_theirs = isinstance(error, Refusal) and error.code.ground == Ground.NOT_YOURS
        raise Unsound(seq, "actor" if not_theirs else "rules", why_denied(error)) from None


class TakenWord(Struct, frozen=True, kw_only=True):
    """Something that counts only because `by` said so, in event `seq` of `stream`.

    At a table, null `placings` make it void. A `players_score` is one that `by` confirmed.
    """

    kind: WordKind
    stream: str
    seq: int
    by: str
    round: int | None = None
    table: int | None = None
    placings: Placings | None = None
    entrant: str | None = None
    points_milli: int | None = None


class MissingMatch(Struct, frozen=True):
    """A table that an official has settled, or whose round was undone, and whose match the record lacks."""

    match: str
    round: int
    table: int


class StreamCounts(Struct, frozen=True):
    """`events` are the stream's own. `rounds` have started, and `tables_in_play` have no result yet."""

    events: int = 0
    dockets: int = 0
    receipts: int = 0
    receipt_signatures: int = 0
    rounds: int = 0
    tables_in_play: int = 0


class StreamVerdict(Struct, frozen=True, kw_only=True):
    """The first fault found is at event `bad_seq` of `bad_stream`, which may be a match or docket within.

    `matches` has the verdict on each match that was reached. Only a sound record lists what is `on_trust`
    or `missing`. `as_of` is the time of the stream's last event, by which a tournament had or had not
    `finished`.
    """

    stream: str
    sound: bool
    bad_stream: str | None
    bad_seq: int | None
    failed_check: Check | None
    reason: str | None
    signer_checked: bool
    as_of: datetime | None
    finished: bool
    checked: StreamCounts
    on_trust: tuple[TakenWord, ...]
    matches: tuple[Verdict, ...]
    missing: tuple[MissingMatch, ...] = ()
