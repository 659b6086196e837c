"""Best play at a table of two. A chance of winning counts a shared first place as half a win.

The figures are looked up, to nine decimals, in a table that tests/tuning/equilibrium.py solves.
"""

from fractions import Fraction
from typing import NamedTuple

from kiltis_domain.games.insinooriksi import rules
from kiltis_domain.games.insinooriksi.equilibrium_table import ROWS
from kiltis_domain.games.insinooriksi.state import InsinooriksiState, Student
from kiltis_domain.games.insinooriksi.transitions import hand, transitions

ENDED = rules.TURNS + 1
DECIMALS = 9


class Position(NamedTuple):
    """From one seat's side: the turn about to be played or `ENDED`, both motivations, and the credit lead."""

    turn: int
    mine: int
    theirs: int
    lead: int


def position_of(state: InsinooriksiState, seat: int, *, ended: bool = False) -> Position:
    """The position while cards are being chosen. A state looks the same after the last turn: say `ended`."""
    first, second = state.players
    me, other = (second, first) if seat else (first, second)
    turn = ENDED if ended else max(1, state.turn)
    return Position(turn, me.motivation, other.motivation, me.credits - other.credits)


def value(position: Position) -> float:
    """My chance of winning if both play their best from here on."""
    if position.turn < ENDED:
        return float(_entry(position)[0])
    mine = rules.score_of(Student(0, position.mine, position.lead)).merit
    theirs = rules.score_of(Student(1, position.theirs, 0)).merit
    return 0.5 if mine == theirs else float(mine > theirs)


def mix(position: Position) -> dict[str, float]:
    """How often to play each card in my hand, so that no reply holds me below `value`."""
    _, work, home = map(float, _entry(position))
    chances = {rules.WORK: work, rules.HOME: home, rules.DRONK: abs(round(1 - work - home, DECIMALS))}
    return {card: chances[card] for card in hand(position.mine)}


def payoffs(position: Position) -> dict[tuple[str, str], float]:
    """My chance of winning once my card and theirs are known, but the dice are not."""
    return {
        cards: sum(float(chance) * value(after) for after, chance in successors(position, *cards))
        for cards in card_pairs(position)
    }


def card_pairs(position: Position) -> list[tuple[str, str]]:
    return [(mine, theirs) for mine in hand(position.mine) for theirs in hand(position.theirs)]


def successors(position: Position, my_card: str, their_card: str) -> list[tuple[Position, Fraction]]:
    """Each position that these cards can lead to, with its chance."""
    return [
        (Position(position.turn + 1, step.mine, step.theirs, position.lead + step.gain), step.chance)
        for step in transitions(position.mine, position.theirs, my_card, their_card)
    ]


def _entry(position: Position) -> list[str]:
    lowest_lead, row = ROWS.get(position[:3], (0, ""))
    entries = row.split()
    if not 0 <= position.lead - lowest_lead < len(entries):
        raise ValueError(f"No match has a turn to play at {position}.")
    return entries[position.lead - lowest_lead].split(":")
