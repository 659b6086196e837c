"""What checking a record finds."""

from typing import Literal

from msgspec import Struct

Check = Literal["seed", "chain", "deck", "rules", "seal", "receipt"]

_LONGEST_REASON = 500


class Unsound(Exception):
    """The evidence fails `check` at event `seq`."""

    def __init__(self, seq: int, check: Check, reason: str) -> None:
        self.seq = seq
        self.check = check
        # Reasons quote the record, which may be of any length.
        self.reason = reason if len(reason) <= _LONGEST_REASON else f"{reason[:_LONGEST_REASON]}…"
        super().__init__(f"event {seq}: {self.reason}")


class CheckedCounts(Struct, frozen=True):
    """How much passed: `commands` were decided again, and `draws` are dice and shuffles derived again."""

    events: int = 0
    commands: int = 0
    draws: int = 0
    receipts: int = 0
    receipt_signatures: int = 0


class Verdict(Struct, frozen=True, kw_only=True):
    """`bad_seq` is the first event that fails a check.

    Unless `signer_checked`, the record only agrees with itself, and anyone could have made it.
    The deals of a `practice` match were never secret.
    """

    match: str
    sound: bool
    bad_seq: int | None
    failed_check: Check | None
    reason: str | None
    signer_checked: bool
    practice: bool
    checked: CheckedCounts
