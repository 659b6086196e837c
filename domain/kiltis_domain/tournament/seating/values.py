"""What is asked of the seating and what comes back. Every value can be pickled."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

Format = Literal["swiss", "mixer"]
SeatingQuality = Literal["no_repeats", "unavoidable", "best_found"]


class CannotSeat(ValueError):
    """No round can be seated. The message says why, in words for the host."""


class RoundSeating(Struct, frozen=True, forbid_unknown_fields=True):
    """One round, played or planned, by entrant id."""

    tables: tuple[tuple[str, ...], ...]
    byes: tuple[str, ...] = ()


class SeatingRequest(Struct, frozen=True, kw_only=True):
    format: Format
    # Those present. For swiss, the leader comes first.
    field: tuple[str, ...]
    # For swiss, in the field's order: equals are mixed by lot. Without points the order alone counts.
    points: tuple[Fraction | int, ...] = ()
    table_size: int
    least_seats: int = 2
    # The rounds as they were played. They may name people who have left, and lack late entrants.
    history: tuple[RoundSeating, ...] = ()
    # This round included.
    rounds_left: int
    # For the mixer, the `plan` that came with the seating of the last round played.
    plan: tuple[RoundSeating, ...] = ()
    seed: bytes
    # A seating of this round to mend. Its `plan` is given above, and comes back as it is.
    keep: RoundSeating | None = None


class Repeat(Struct, frozen=True, forbid_unknown_fields=True):
    """Two entrants at one table who have met before. Tables and rounds count from 1."""

    table: int
    entrants: tuple[str, str]
    met_in: tuple[int, ...]


class Seating(Struct, frozen=True, kw_only=True):
    tables: tuple[tuple[str, ...], ...]
    byes: tuple[str, ...]
    repeats: tuple[Repeat, ...]
    # The mixer's later rounds. Swiss has none.
    plan: tuple[RoundSeating, ...]
    # The rest covers this round and the plan together: how many meetings are repeats, and how many
    # no seating could avoid. `unavoidable` means that the two are equal, so none is better.
    repeats_ahead: int
    proved_repeats: int
    verdict: SeatingQuality
    explanation: str
