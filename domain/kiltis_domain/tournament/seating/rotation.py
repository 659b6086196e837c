"""Who takes which seat at a table, so that everyone has each seat number about equally often."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import lcm

from kiltis_domain.tournament.seating.values import RoundSeating


class Rotation:
    """A turn at a table of n is due 1/n of each of its seats. Whole numbers keep that exact."""

    def __init__(self, history: Iterable[RoundSeating]) -> None:
        tables = [table for played in history for table in played.tables if table]
        whole = lcm(*{len(table) for table in tables})
        self._surplus = defaultdict[str, Counter[int]](Counter)
        for table in tables:
            for own, entrant in enumerate(table):
                surplus = self._surplus[entrant]
                surplus[own] += whole
                for seat in range(len(table)):
                    surplus[seat] -= whole // len(table)

    def seated(self, drawn: Sequence[str]) -> tuple[str, ...]:
        """The order that was drawn, with two changing seats for as long as that is fairer."""
        seats = range(len(drawn))
        # Cubed, so that one who is far out of step comes before several who are a little.
        costs = {each: [self._surplus[each][seat] ** 3 for seat in seats] for each in drawn}
        order, improved = list(drawn), True
        while improved:
            improved = False
            for here, there in combinations(seats, 2):
                one, other = costs[order[here]], costs[order[there]]
                if one[there] + other[here] < one[here] + other[there]:
                    order[here], order[there], improved = order[there], order[here], True
        return tuple(order)
