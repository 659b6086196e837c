"""Solves Insinööriksi for two seats, by backward induction, and writes equilibrium_table.py.

.venv/bin/python -m tests.tuning.equilibrium

The arithmetic is in whole numbers and fractions, so every machine writes the same file.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations
from math import lcm
from pathlib import Path

from kiltis_domain.games.insinooriksi import equilibrium, equilibrium_table, rules
from kiltis_domain.games.insinooriksi.equilibrium import DECIMALS, ENDED, Position, card_pairs, successors
from kiltis_domain.games.insinooriksi.transitions import hand

ONE = 10**DECIMALS
HEAD = '''"""Written by `python -m tests.tuning.equilibrium`. Do not edit.

A row is for a turn, my motivation and theirs. It gives the lowest credit lead, and from that lead upwards
`chance of winning:chance to work:chance to stay home`.
"""

# ruff: noqa: E501
# fmt: off
ROWS: dict[tuple[int, ...], tuple[int, str]] = {
'''


def reachable():
    """The leads of each turn and pair of motivations, from the least to the most that any play gives."""
    leads = {}
    front = [equilibrium.position_of(rules.set_up(2), 0)]
    while front[0].turn < ENDED:
        found = {}
        for position in front:
            found.setdefault(position[:3], []).append(position.lead)
        leads |= {row: range(min(each), max(each) + 1) for row, each in sorted(found.items())}
        ends = [Position(*row, lead) for row in found for lead in (leads[row][0], leads[row][-1])]
        front = [after for end in ends for cards in card_pairs(end) for after, _ in successors(end, *cards)]
    return leads


def matrix(position, worth):
    """Whole numbers, with a row for each of my cards, and what they must be divided by."""
    cells = [[successors(position, a, b) for b in hand(position.theirs)] for a in hand(position.mine)]
    scale = lcm(*(chance.denominator for row in cells for cell in row for _, chance in cell))
    return [
        [sum(worth(after) * p.numerator * scale // p.denominator for after, p in cell) for cell in row]
        for row in cells
    ], scale


def best_mixes(rows):
    """The value of a matrix game of at most 3 × 3, and the corners of the set of mixes that secure it.

    A corner is where enough of these hold: a card is never played, or two replies do equally well.
    """
    columns, size = list(zip(*rows, strict=True)), len(rows)
    planes = [[int(card == never) for card in range(size)] for never in range(size)]
    planes += [[a - b for a, b in zip(*pair, strict=True)] for pair in combinations(columns, 2)]
    best, best_total, found = None, 1, []
    for chosen in combinations(planes, size - 1):
        weights = meeting(*chosen)
        if sum(weights) < 0:
            weights = [-weight for weight in weights]
        if min(weights) < 0 or not (total := sum(weights)):
            continue
        least = min(dot(weights, column) for column in columns)
        if best is None or least * best_total > best * total:
            best, best_total, found = least, total, []
        if least * best_total == best * total:
            found.append(weights)
    return Fraction(best, best_total), found


def meeting(a, b=None):
    if b is None:
        return [a[1], -a[0]]
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


@cache
def margins(turn, mine, theirs):
    """The game played for points, not for the win: its matrix, and the final margin that it secures."""
    rows, scale = matrix(Position(turn, mine, theirs, 0), margin)
    return rows, round(best_mixes(rows)[0] / scale)


def margin(position):
    ahead = ONE * (position.mine - position.theirs) if position.turn == ENDED else margins(*position[:3])[1]
    return ONE * position.lead + ahead


@cache
def solved(position):
    """The chance of winning and the mix, in billionths.

    Of equally safe mixes, it takes the one that a careless reply loses most to, and then the one that
    scores most. So a match that is already decided is still played for points.
    """
    if position.turn == ENDED:
        return round(ONE * equilibrium.value(position)), None
    rows, scale = matrix(position, lambda after: solved(after)[0])
    value, mixes = best_mixes(rows)
    aims = [[sum(row) for row in each] for each in (rows, margins(*position[:3])[0])]
    weights = max(mixes, key=lambda mix: [Fraction(dot(mix, aim), sum(mix)) for aim in aims])
    # Rounding the running total keeps the sum at one, and an unplayed card at nothing.
    marks = [ONE * sum(weights[:end]) // sum(weights) for end in range(len(weights) + 1)]
    shares = {card: marks[at + 1] - marks[at] for at, card in enumerate(hand(position.mine))}
    return round(value / scale), shares


def decimal(billionths):
    return f"{billionths / ONE:.{DECIMALS}f}".strip("0").rstrip(".") or "0"


def entry(position):
    value, shares = solved(position)
    return ":".join(map(decimal, (value, shares.get(rules.WORK, 0), shares[rules.HOME])))


def source():
    lines = [
        f'    {row}: ({leads[0]}, "{" ".join(entry(Position(*row, lead)) for lead in leads)}"),\n'
        for row, leads in reachable().items()
    ]
    return HEAD + "".join(lines) + "}\n"


if __name__ == "__main__":
    Path(equilibrium_table.__file__).write_text(source())
