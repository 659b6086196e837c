"""Every decision of every game is a prompt: choose some of these options."""

from datetime import datetime

from msgspec import Struct

from kiltis_domain.match.codes import MatchCode
from kiltis_domain.refusal import Refusal

Choices = tuple[str, ...]


class Ask(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """What one seat is asked."""

    seat: int
    kind: str
    options: Choices
    min: int = 1
    max: int = 1

    def check(self, choices: Choices) -> None:
        for place, choice in enumerate(choices):
            if choice not in self.options:
                offered = ", ".join(self.options)
                raise Refusal(MatchCode.ILLEGAL_MOVE, f"{choice!r} is not an option. Choose from: {offered}.")
            if choice in choices[:place]:
                raise Refusal(MatchCode.ILLEGAL_MOVE, f"{choice!r} is chosen twice. Give each choice once.")
        if not self.min <= len(choices) <= self.max:
            wanted = f"exactly {self.min}" if self.min == self.max else f"{self.min} to {self.max}"
            raise Refusal(MatchCode.ILLEGAL_MOVE, f"Choose {wanted} of the options, not {len(choices)}.")

    def as_prompt(self, prompt_id: int, deadline: datetime | None) -> "Prompt":
        return Prompt(prompt_id, self.kind, self.options, self.min, self.max, deadline)


class Prompt(Struct, frozen=True):
    """Choose `min` to `max` distinct `options`. With no `deadline`, no clock is running."""

    id: int
    kind: str
    options: Choices
    min: int
    max: int
    deadline: datetime | None
