"""Win rates with their errors, and which of them are really apart."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import comb, expm1, sqrt
from statistics import NormalDist

from msgspec import Struct

from kiltis_domain.match.ranking import rounded

_Z_95 = 1.959964
# Trials that all agree may only be too few to have shown an upset. These are counted as if they had come.
_UNSEEN_UPSETS = 2

Trial = tuple[tuple[str, float], ...]
"""Each seat of some matches that hang together: whose it was, and its share of the win."""


class WinRate(Struct, frozen=True):
    """How often one seat wins, with a 95% interval. A first place that is shared is split."""

    of: str
    matches: int
    rate: float
    low: float
    high: float


class Gap(Struct, frozen=True):
    """How far `ahead` leads the next in the ranking. The intervals of all gaps hold together, at 95%."""

    ahead: str
    behind: str
    lead: float
    low: float
    high: float
    apart: bool


class Trials:
    """Trials are independent of each other. The seats within one are not, so errors are summed by trial."""

    def __init__(self) -> None:
        self._trials = Counter[Trial]()
        self.seats = Counter[str]()
        self.wins: dict[str, float] = {}
        self._holding = Counter[str]()

    def add(self, seats: Iterable[tuple[str, float]]) -> None:
        self._trials[trial := tuple(sorted(seats))] += 1
        self._holding.update({key for key, _ in trial})
        for key, won in trial:
            self.seats[key] += 1
            self.wins[key] = self.wins.get(key, 0) + won

    def holding(self, key: str) -> int:
        return self._holding[key]

    def rate(self, key: str) -> float:
        return self.wins[key] / self.seats[key]

    def ranked(self) -> list[str]:
        return sorted(self.seats, key=lambda key: (-self.rate(key), key))

    def reach(self, key: str, less: str | None = None) -> float:
        """How far the interval goes on each side of that one's rate, or of its lead over another's."""
        weights = {key: 1 / self.seats[key]} | ({less: -1 / self.seats[less]} if less else {})
        if (freedom := min(map(self.holding, weights)) - 1) < 1:
            return 2
        squares = sum(
            times * sum(weights[of] * (won - self.rate(of)) for of, won in trial if of in weights) ** 2
            for trial, times in self._trials.items()
        )
        variance = squares * (freedom + 1) / freedom + _UNSEEN_UPSETS * sum(w**2 for w in weights.values())
        # Any two could have become neighbours, so the 5% is shared among all pairs (Bonferroni).
        return _student(0.025 / (comb(len(self.seats), 2) if less else 1), freedom) * sqrt(variance)

    def win_rate(self, key: str, matches: int) -> WinRate:
        rate, reach = self.rate(key), self.reach(key)
        return WinRate(key, matches, *_shown(rate, max(0, rate - reach), min(1, rate + reach)))

    def gaps(self) -> list[Gap]:
        gaps = []
        for ahead, behind in pairwise(self.ranked()):
            lead, reach = self.rate(ahead) - self.rate(behind), self.reach(ahead, behind)
            figures = _shown(lead, max(-1, lead - reach), min(1, lead + reach))
            gaps.append(Gap(ahead, behind, *figures, apart=lead > reach))
        return gaps


def _student(tail: float, freedom: int) -> float:
    """The point of Student's t with that much beyond it, by Wallace's bound, which errs on the wide side."""
    return sqrt(freedom * expm1(NormalDist().inv_cdf(tail) ** 2 / (freedom - 0.5)))


def win_rate(of: str, wins: float, matches: int, seats: float = 1) -> WinRate:
    """Wilson's interval. Seats at one table are not independent, so a match is one trial for all `seats`."""
    share, spread = min(1, wins / matches), _Z_95**2 / matches
    middle = (share + spread / 2) / (1 + spread)
    reach = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    low, high = max(0, middle - reach), min(1, middle + reach)
    return WinRate(of, matches, *_shown(share / seats, low / seats, high / seats))


def _shown(figure: float, low: float, high: float) -> tuple[float, float, float]:
    return float(rounded(figure, 5)), float(rounded(low, 5)), float(rounded(high, 5))
