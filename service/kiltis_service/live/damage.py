"""A stream whose stored rows cannot be used."""

from typing import Any, Literal

from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode
from kiltis_service.live.kind import Kind

Cause = Literal["missing_seed", "missing_deck", "missing_event", "unreadable_event", "altered_event"]

_ADVICE = {
    "match": " At a tournament's table, an official can void the table or report its result, and go on.",
    "docket": " Its match goes on without disputes.",
    "tournament": " Its matches go on.",
}


class Damaged(Refusal):
    """The answer to every request about the stream. It quotes nothing stored, which may be secret."""

    def __init__(self, kind: Kind[Any, Any, Any], stream: str) -> None:
        super().__init__(
            ServiceCode.STREAM_DAMAGED,
            f"The {kind.noun} {stream} is damaged in the database, and is set aside until the operator"
            f" repairs it. Tell them its id.{_ADVICE.get(kind.noun, '')}",
            params={"stream": stream, "kind": kind.noun},
        )


class DamageFound(Exception):
    """What reading the rows came upon. `seq` is the event at fault, if one is."""

    def __init__(self, cause: Cause, seq: int | None = None) -> None:
        super().__init__(cause.replace("_", " "))
        self.cause = cause
        self.seq = seq


def is_unreadable(error: BaseException) -> bool:
    """Whether a stream that some row refers to is damaged, or gone altogether."""
    return isinstance(error, Refusal) and error.code in (ServiceCode.STREAM_DAMAGED, ServiceCode.NOT_FOUND)
