"""Where one turn at a table of two can lead, found by playing the rules with every throw of the dice."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple, cast

from kiltis_domain.event import Event
from kiltis_domain.games.insinooriksi import rules
from kiltis_domain.games.insinooriksi.state import InsinooriksiState, Student, evolve
from kiltis_domain.proof.chance import Draw

_FACES = range(1, 7)


class Transition(NamedTuple):
    """Both motivations after the turn, and the credits that it gave me less those that it gave them."""

    mine: int
    theirs: int
    gain: int
    chance: Fraction


def hand(motivation: int) -> tuple[str, ...]:
    return rules.playable(Student(0, motivation, 0))


@cache
def transitions(mine: int, theirs: int, my_card: str, their_card: str) -> tuple[Transition, ...]:
    before = InsinooriksiState(1, (Student(0, mine, 0), Student(1, theirs, 0)))
    ways: Counter[tuple[int, int, int]] = Counter()
    for (me, other), count in _endings(before, my_card, their_card, ()):
        ways[me.motivation, other.motivation, me.credits - other.credits] += count
    return tuple(Transition(*after, Fraction(count, ways.total())) for after, count in ways.items())


def _endings(
    before: InsinooriksiState, my_card: str, their_card: str, dice: tuple[int, ...]
) -> Iterator[tuple[tuple[Student, ...], int]]:
    """Each way to end the turn, with how many throws of one die a seat give it."""
    spare = len(before.players) - len(dice)
    table = _LoadedTable(before, dice)
    try:
        rules.resolve_turn(table, {0: (my_card,), 1: (their_card,)})
    except _OutOfDice:
        # Only a tied dronk wants more than a die a seat. It starts over, so it favours no ending.
        for face in _FACES if spare else ():
            yield from _endings(before, my_card, their_card, (*dice, face))
    else:
        yield table.state.players, len(_FACES) ** spare


class _OutOfDice(Exception):
    pass


class _LoadedTable:
    def __init__(self, state: InsinooriksiState, dice: tuple[int, ...]) -> None:
        self.state = state
        self._dice = list(dice)

    def emit(self, event: Event) -> None:
        self.state = evolve(self.state, event)

    def draw(self, event_type: type[Event]) -> Draw:
        return cast(Draw, self)

    def die(self) -> int:
        if not self._dice:
            raise _OutOfDice
        return self._dice.pop(0)
