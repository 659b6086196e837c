"""What a game supplies so that an ended match's luck can be measured."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from kiltis_domain.event import Event
from kiltis_domain.match.voice import Voice

State = TypeVar("State")


class Happening(NamedTuple, Generic[State]):
    """One of the game's own events, with the state just before it."""

    round: int
    before: State
    event: Event


class Gamble(NamedTuple):
    """One thing that chance decided for a seat.

    `odds` has each worth that could have come at that moment, with the number of ways that it could.
    Worths are whole numbers, `parts` of them to the game's unit.
    """

    round: int
    seat: int
    source: str
    odds: Mapping[int, int]
    got: int
    parts: int = 1

    @property
    def mean(self) -> float:
        return sum(worth * ways for worth, ways in self.odds.items()) / sum(self.odds.values())

    @property
    def luck(self) -> float:
        return (self.got - self.mean) / self.parts


@dataclass(frozen=True, kw_only=True)
class LuckMeasure(Generic[State]):
    """`gambles` reads a match, given its deck's mechanics. It may judge only by what has already happened.

    `gave` begins a sentence with an amount in thousandths: "The dice gave 2 points". `source_name` puts a
    gamble's source into words, and `note` says what the `unit` is and what is not counted.
    """

    unit: str
    gambles: Callable[[Iterable[Happening[State]], bytes | None], Iterator[Gamble]]
    gave: Callable[[int, Voice], str]
    source_name: Callable[[str, Voice], str]
    note: Callable[[Voice], str]
