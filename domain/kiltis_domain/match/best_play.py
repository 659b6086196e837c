"""What a game supplies if it is solved for two seats that each choose one option a round, together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

State = TypeVar("State")


@dataclass(frozen=True, kw_only=True)
class BestPlay(Generic[State]):
    """Each is asked of a state and a seat. A chance is that seat's of winning, a tie counting half.

    `chance` and `mix`, which lists every option, are of a round about to be played. `payoffs` has the chance
    once both options are known, but the dice are not. `final_chance` is 0, ½ or 1, after the last round.
    """

    chance: Callable[[State, int], float]
    mix: Callable[[State, int], Mapping[str, float]]
    payoffs: Callable[[State, int], Mapping[tuple[str, str], float]]
    final_chance: Callable[[State, int], float]
