"""What a table that plays with real cards writes down for each player, and how a game scores that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

Scored = TypeVar("Scored")
Written = dict[str, int | tuple[int, ...]]
"""One player's line, by field. A `number` is in thousandths."""


class SlipLabel(Struct, frozen=True):
    en: str
    fi: str


class SlipField(Struct, frozen=True):
    """`wholes` is a list of whole numbers, and the limits apply to each."""

    id: str
    kind: Literal["whole", "number", "wholes"]
    label: SlipLabel
    least: int
    most: int
    usual_most: Annotated[int, Meta(description="More is allowed, but is probably a typing mistake.")]


@dataclass(frozen=True, kw_only=True)
class Slip(Generic[Scored]):
    """Each of the `ways` is a set of fields that gives a score.

    `count` scores a table's lines under the game's options. `fill_in` writes a seat's line for an ended
    match, from its all-seeing view, the seat and its score. `tie_break` names what settles equal scores.
    """

    ways: tuple[tuple[SlipField, ...], ...]
    count: Callable[[Sequence[Any], Any], Sequence[Scored]]
    fill_in: Callable[[Any, int, int], Written]
    tie_break: str | None = None

    @cached_property
    def numbers(self) -> frozenset[str]:
        """The fields that are written in thousandths."""
        return frozenset(field.id for way in self.ways for field in way if field.kind == "number")

    def way_with(self, fields: set[str]) -> tuple[SlipField, ...] | None:
        return next((way for way in self.ways if {field.id for field in way} == fields), None)

    def tie_break_in(self, written: Written) -> int | None:
        value = written.get(self.tie_break or "")
        return value if isinstance(value, int) else None
