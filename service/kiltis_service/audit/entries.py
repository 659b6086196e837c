"""The entries of an audit log."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from kiltis_domain.dispute.events import Remedy, Role
from kiltis_service.matches.views import Result

AuditKind = Literal[
    "accepted", "refused", "refusals_cut_off", "look", "dispute", "statement", "ruling", "text_removed"
]
Agent = Literal["player", "bot", "clock", "stand_in", "host", "referee", "server"]


class _Entry(Struct, frozen=True, tag_field="kind"):
    at: datetime
    seq: Annotated[int, Meta(description="An accepted command's event; else the match's last at the time.")]
    actor: Annotated[str | None, Meta(description="A player's id or `operator`; null if no person acted.")]
    seat: int | None


class AcceptedEntry(_Entry, frozen=True, tag="accepted"):
    """A command that took effect. `data` is its event's, without what you may not know yet.

    `deadline` is that of the prompt which a move answered. `signed`: by its player's own key.
    """

    command: str
    by: Agent
    data: dict[str, Any]
    deadline: datetime | None
    signed: bool


class RefusedEntry(_Entry, frozen=True, tag="refused"):
    """A command that was turned down. `deadline` was in force then.

    For a move, `prompt_deadline` is the last deadline of the `prompt` that it answered, and `choices` are
    those of its choices that the prompt had offered.
    """

    command: str
    code: str
    deadline: datetime | None
    prompt: int | None = None
    prompt_deadline: datetime | None = None
    choices: tuple[str, ...] | None = None
    choices_text: Annotated[str | None, Meta(description="In a dispute's evidence: `choices` in words.")] = (
        None
    )


class CutOffEntry(_Entry, frozen=True, tag="refusals_cut_off"):
    """`limit` refusals of this `actor` have been kept, and later ones are not.

    With no `actor`, it is the one share of the lobby and of all who have no seat.
    """

    limit: int


class LookEntry(_Entry, frozen=True, tag="look"):
    """The operator read secrets of the running match: those of `seat`, or with none everybody's."""

    what: str


class TextRemovedEntry(_Entry, frozen=True, tag="text_removed"):
    """The operator removed the words that went with event `docket_seq` of the docket."""

    docket_seq: int


class FilingEntry(_Entry, frozen=True):
    dispute: str
    role: Role
    docket_seq: int


class DisputeEntry(FilingEntry, frozen=True, tag="dispute"):
    """A dispute was opened. Its words are with the dispute."""

    disputed_seq: int


class StatementEntry(FilingEntry, frozen=True, tag="statement"):
    pass


class RulingEntry(FilingEntry, frozen=True, tag="ruling"):
    remedy: Remedy
    result: list[Result] | None


AuditEntry = (
    AcceptedEntry
    | RefusedEntry
    | CutOffEntry
    | LookEntry
    | DisputeEntry
    | StatementEntry
    | RulingEntry
    | TextRemovedEntry
)
