"""What checking a record finds."""

from typing import Literal

from msgspec import Struct

from kiltis_domain.refusal import Refusal

Check = Literal[
    "seed",
    "chain",
    "deck",
    "rules",
    "seal",
    "receipt",
    "commitment",
    "forged",
    "unproven",
    "actor",
    "agreement",
    "standings",
    "history",
]

_LONGEST_REASON = 500


class Unsound(Exception):
    """The evidence fails `check` at event `seq`."""

    def __init__(self, seq: int, check: Check, reason: str) -> None:
        self.seq = seq
        self.check = check
        # Reasons quote the record, which may be of any length.
        self.reason = reason if len(reason) <= _LONGEST_REASON else f"{reason[:_LONGEST_REASON]}…"
        super().__init__(f"event {seq}: {self.reason}")


def why_denied(error: Exception) -> str:
    """A forged event may break the rules' code in any way, and that too is a verdict."""
    if isinstance(error, Refusal):
        return f"The rules refuse it. {error.detail}"
    return f"The rules cannot be run on it ({type(error).__name__}: {error})."


class CheckedCounts(Struct, frozen=True):
    """How much passed: `commands` were decided again, and `draws` are dice and shuffles derived again."""

    events: int = 0
    commands: int = 0
    draws: int = 0
    receipts: int = 0
    receipt_signatures: int = 0
    signed_moves: int = 0
    """Players' moves and resignations whose signatures hold."""
    unsigned_moves: int = 0


class KeyReport(Struct, frozen=True, kw_only=True):
    """What a match holds of one player's key, as far as the rules confirm it. Events go by their `seq`.

    `seat` and `player` are null unless the key has a seat. Of the moves and resignations given as its
    player's, `forged` has a signature that fails, and the `unproven` have none by this key. No signature can
    vouch for `timeouts`, for the moves of `stand_ins` unless after a resignation, or for being `withdrawn`.
    """

    key: str
    seat: int | None
    player: str | None
    signed: tuple[int, ...]
    forged: int | None
    unproven: tuple[int, ...]
    timeouts: tuple[int, ...]
    stand_ins: tuple[int, ...]
    withdrawn: int | None


class Verdict(Struct, frozen=True, kw_only=True):
    """`bad_seq` is the first event that fails a check.

    Unless `signer_checked`, the record only agrees with itself, and anyone could have made it.
    The deals of a `practice` match were never secret. `player_keys` has a report on each that was given.
    """

    match: str
    sound: bool
    bad_seq: int | None
    failed_check: Check | None
    reason: str | None
    signer_checked: bool
    practice: bool
    checked: CheckedCounts
    commitment_checked: bool = False
    player_keys: tuple[KeyReport, ...] = ()
