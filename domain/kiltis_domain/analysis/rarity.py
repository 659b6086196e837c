"""How unusual a seat's luck was: its gambles played again, each by its own odds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import gcd, lcm, sqrt
from statistics import NormalDist
from typing import NamedTuple

from kiltis_domain.match.luck import Gamble

MOST_PRODUCTS = 5000
"""The work spent on adding odds up exactly. Ten turns of dice need far less."""

_NORMAL = NormalDist()
_Odds = Mapping[int, float]
"""Each amount by which a gamble could have gone better than it did, with its probability."""


class Rarity(NamedTuple):
    """The chances of at least and of at most as much luck. Both include a tie."""

    as_lucky: float
    as_unlucky: float
    exact: bool


def rarity(gambles: Sequence[Gamble]) -> Rarity:
    """The widest gambles are added up exactly. If there are too many, the narrow rest make a normal curve."""
    parts = lcm(*(gamble.parts for gamble in gambles))
    rest = sorted((_odds(gamble, parts) for gamble in gambles if len(gamble.odds) > 1), key=_variance)
    step = gcd(*(amount for odds in rest for amount in odds))
    total: _Odds = {0: 1.0}
    products = 0
    while rest and (products := products + len(total) * len(rest[-1])) <= MOST_PRODUCTS:
        total = _added(total, rest.pop())
    if not rest:
        as_lucky = sum(chance for amount, chance in total.items() if amount >= 0)
        return Rarity(as_lucky, sum(chance for amount, chance in total.items() if amount <= 0), exact=True)
    mean, spread = sum(map(_mean, rest)), sqrt(sum(map(_variance, rest)))
    skew = sum(_moment(odds, 3) for odds in rest) / spread**3

    def below(bound: float) -> float:
        return sum(
            chance * _curve((bound - amount - mean) / spread, skew) for amount, chance in total.items()
        )

    # Sums lie `step` apart, so a tie is the curve within half a step of zero.
    return Rarity(max(0.0, 1 - below(-step / 2)), min(1.0, below(step / 2)), exact=False)


def _curve(deviations: float, skew: float) -> float:
    """The normal distribution with Edgeworth's first correction, for a few cards are worth far more."""
    share = _NORMAL.cdf(deviations) - skew / 6 * (deviations**2 - 1) * _NORMAL.pdf(deviations)
    return min(1.0, max(0.0, share))


def _odds(gamble: Gamble, parts: int) -> _Odds:
    scale, all_ways = parts // gamble.parts, sum(gamble.odds.values())
    return {scale * (worth - gamble.got): ways / all_ways for worth, ways in gamble.odds.items()}


def _added(first: _Odds, second: _Odds) -> _Odds:
    total: dict[int, float] = defaultdict(float)
    for amount, chance in first.items():
        for more, its_chance in second.items():
            total[amount + more] += chance * its_chance
    return total


def _mean(odds: _Odds) -> float:
    return sum(amount * chance for amount, chance in odds.items())


def _variance(odds: _Odds) -> float:
    return _moment(odds, 2)


def _moment(odds: _Odds, power: int) -> float:
    mean = _mean(odds)
    return sum((amount - mean) ** power * chance for amount, chance in odds.items())
