"""The most that any player can win among greedy bots at Insinööriksi, for three and four seats.

    uv run --with numpy==2.3.5 python -m tests.tuning.best_reply

A greedy bot has no memory and its whims are secret, so backward induction gives the ceiling.
"""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import prod

import numpy as np

from kiltis_domain.games.insinooriksi import rules
from tests.tuning.insinooriksi_arrays import (
    AFTER_DRONK,
    AFTER_HOME,
    AFTER_WORK,
    DRONK,
    HOME,
    LEGAL,
    MOTIVATIONS,
    TURNS,
    WORK,
    greedy_habits,
    merit,
)


class BestReply:
    """A row is for my motivation and the rivals', rising. It has an axis for each rival's lead.

    A lead beyond `widest` counts as that. `point` is what a point of lead on the average rival adds to a win.
    """

    def __init__(self, seats, widest, point=0.0):
        self.widest = widest
        leads = np.array(np.meshgrid(*[np.arange(-widest, widest + 1)] * (seats - 1), indexing="ij"))
        rows = [
            (mine, *rest)
            for mine in MOTIVATIONS
            for rest in combinations_with_replacement(MOTIVATIONS, seats - 1)
        ]
        self.row = np.zeros((len(MOTIVATIONS),) * seats, int)
        self.row[tuple(np.array(rows).T)] = range(len(rows))
        self.value = np.array([_share(each, leads) - point * leads.mean(0) for each in rows], np.float32)
        ways = {(each, card): _ways(each, card) for each in rows for card in np.flatnonzero(LEGAL[each[0]])}
        reach = max(abs(gain) for each in ways.values() for _, gains in each for gain in gains)
        self.by_card = {}
        for turn in reversed(TURNS):
            later = np.pad(self.value, [(0, 0)] + [(reach, reach)] * (seats - 1), "edge")
            by_card = np.full((len(LEGAL[0]), *self.value.shape), -1, np.float32)
            for (before, card), each in ways.items():
                by_card[card, self.row[before]] = sum(
                    chance * self._shifted(later, after, gains, reach)
                    for (after, gains), chance in each.items()
                )
            self.by_card[turn], self.value = by_card, by_card.max(0)

    def _shifted(self, later, after, gains, reach):
        mine, *theirs = after
        axes = np.argsort(np.argsort(theirs))
        window = tuple(slice(reach + gain, reach + gain + 2 * self.widest + 1) for gain in gains)
        return later[self.row[mine, *sorted(theirs)]].transpose(axes)[window]

    def worth(self, turn, mine, theirs, leads):
        """What each card is worth, in many positions at once."""
        order = theirs.argsort(1)
        theirs, leads = (np.take_along_axis(each, order, 1) for each in (theirs, leads))
        steps = leads.clip(-self.widest, self.widest) + self.widest
        return self.by_card[turn][:, self.row[mine, *theirs.T], *steps.T].T


def _share(motivations, leads):
    mine, *theirs = motivations
    ahead = np.array([merit(*rival) - merit(0, mine) for rival in zip(leads, theirs, strict=True)])
    return (ahead <= 0).all(0) / (1 + (ahead == 0).sum(0))


def _ways(before, my_card):
    """The chance of each turn's end: the new motivations, and the points that each rival gains on me."""
    habits = [greedy_habits(len(before))[have, before.count(0) - (have == 0)] for have in before[1:]]
    ways = Counter()
    for cards in product([my_card], *map(np.flatnonzero, habits)):
        chance = float(prod(habit[card] for habit, card in zip(habits, cards[1:], strict=True)))
        drinkers = [seat for seat, card in enumerate(cards) if card == DRONK] or [None]
        for winner in drinkers:
            fates = [_fates(have, cards, seat, winner) for seat, have in enumerate(before)]
            for fate in product(*(each.items() for each in fates)):
                after, odds = zip(*fate, strict=True)
                gains = [sum(student) - have for student, have in zip(after, before, strict=True)]
                end = tuple(have for have, _ in after), tuple(gain - gains[0] for gain in gains[1:])
                ways[end] += chance / len(drinkers) * prod(odds)
    return ways


def _fates(have, cards, seat, winner):
    if cards[seat] == WORK:
        ends = Counter(map(tuple, AFTER_WORK[have, cards.count(WORK) - 1].tolist()))
        return {end: count / ends.total() for end, count in ends.items()}
    if cards[seat] == HOME:
        return {tuple(AFTER_HOME[have].tolist()): 1}
    return {tuple(AFTER_DRONK[have].tolist()) if seat == winner else (have, 0): 1}


if __name__ == "__main__":
    for seats, widest in (3, 45), (4, 13):
        reply = BestReply(seats, widest)
        won = reply.value[reply.row[(rules.STARTING_MOTIVATION,) * seats]][(widest,) * (seats - 1)]
        print(f"{seats} seats: {won:.1%} of matches, {seats * won:.3f} of a fair share")
