"""What people send to open a dispute, add to it and rule on it."""

import unicodedata
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.dispute.commands import AddStatement, DocketCommand, Rule
from kiltis_domain.match.events import Placing
from kiltis_domain.match.ranking import milli
from kiltis_service.codes import malformed

LONGEST_TEXT = 2000

Words = Annotated[str, Meta(min_length=1, max_length=LONGEST_TEXT)]
ShowReferees = Annotated[
    bool, Meta(description="Let a tournament's referees read this before the match has ended.")
]


class NewDispute(Struct, frozen=True, forbid_unknown_fields=True):
    """Until the match has ended, only you and the operator read `reason`, since it could betray a card."""

    seq: Annotated[int, Meta(ge=1, le=2**31 - 1, description="The event that you dispute.")]
    reason: Words
    show_referees: ShowReferees = False


class NewStatement(Struct, frozen=True, forbid_unknown_fields=True):
    text: Words
    show_referees: ShowReferees = False


class AdjustedPlacing(Struct, frozen=True, forbid_unknown_fields=True):
    """Equals share a rank, as in 1, 1, 3. `score` is rounded to thousandths."""

    seat: Annotated[int, Meta(ge=0, le=999)]
    rank: Annotated[int, Meta(ge=1, le=1000)]
    score: Annotated[float, Meta(ge=-(10**12), le=10**12)]


class _NewRuling(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    reason: Words


class DismissDispute(_NewRuling, frozen=True, tag="dismiss"):
    """This dispute changes nothing. Any earlier ruling on it is undone."""


class AdjustResult(_NewRuling, frozen=True, tag="adjust"):
    """`result`, with every seat once, becomes the official one."""

    result: Annotated[tuple[AdjustedPlacing, ...], Meta(min_length=1, max_length=1000)]


class VoidMatch(_NewRuling, frozen=True, tag="void"):
    """The match has no official result."""


NewRuling = DismissDispute | AdjustResult | VoidMatch


def rule_of(dispute: str, ruling: NewRuling) -> Rule:
    if isinstance(ruling, AdjustResult):
        return Rule(dispute, "adjust", tuple(Placing(p.seat, p.rank, milli(p.score)) for p in ruling.result))
    return Rule(dispute, "void" if isinstance(ruling, VoidMatch) else "dismiss")


def clean_text(text: str, command: DocketCommand) -> str:
    """Trimmed, with accents composed and lines ended by LF."""
    field = "text" if isinstance(command, AddStatement) else "reason"
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").strip()
    categories = {unicodedata.category(character) for character in text if character not in "\n\t"}
    if "Cc" in categories:
        raise malformed(
            f"`{field}` may have no control characters but line breaks and tabs.", text="control_character"
        )
    if categories <= {"Cf", "Zs", "Zl", "Zp"}:
        raise malformed(f"`{field}` is blank. Give 1 to {LONGEST_TEXT} characters.", text="blank")
    return text
