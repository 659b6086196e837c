"""How unusual a seat's luck was: its gambles played again, each by its own odds."""

from cmath import rect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil, gcd, lcm, pi, sin, sqrt
from typing import NamedTuple

from kiltis_domain.match.luck import Gamble

MOST_PRODUCTS = 5000
"""The work spent on adding odds up exactly. Ten turns of dice need far less."""

_LEAST_TERMS, _SERIES_PRODUCTS, _NEGLIGIBLE = 100, 500_000, 1e-5
_Odds = Mapping[int, float]
"""Each amount by which a gamble could have gone better than it did, with its probability."""


class Rarity(NamedTuple):
    """The chances of at least and of at most as much luck. Both include a tie."""

    as_lucky: float
    as_unlucky: float
    exact: bool


def rarity(gambles: Sequence[Gamble]) -> Rarity:
    """The gambles are added up exactly, unless there are too many."""
    parts = lcm(*(gamble.parts for gamble in gambles))
    all_odds = [_odds(gamble, parts) for gamble in gambles if len(gamble.odds) > 1]
    total: _Odds = {0: 1.0}
    products = 0
    for odds in all_odds:
        if (products := products + len(total) * len(odds)) > MOST_PRODUCTS:
            return _estimated(all_odds)
        total = _added(total, odds)
    as_lucky = sum(chance for amount, chance in total.items() if amount >= 0)
    return Rarity(as_lucky, sum(chance for amount, chance in total.items() if amount <= 0), exact=True)


def _estimated(all_odds: Sequence[_Odds]) -> Rarity:
    """By the first terms of a Fourier series for the sum's sign. No bell curve would do, because one rare
    card can give the sum two humps."""
    step = gcd(*(amount for odds in all_odds for amount in odds))
    spread, widest = sqrt(sum(map(_variance, all_odds))), max(max(odds) - min(odds) for odds in all_odds)
    # A sum beyond this many steps from zero would be counted on the wrong side.
    reach = 2 * ceil((abs(sum(map(_mean, all_odds))) + 5 * spread + widest) / step / 2)
    terms = max(_LEAST_TERMS, _SERIES_PRODUCTS // sum(map(len, all_odds)))
    as_lucky = as_unlucky = 0.5
    for odd in range(1, min(reach, 2 * terms), 2):
        half_step = pi * odd / reach / 2
        wave = _wave(all_odds, 2 * half_step / step) / (reach * sin(half_step))
        # Moved half a step either way, a tie counts on both sides.
        as_lucky += (wave * rect(1, half_step)).imag
        as_unlucky -= (wave * rect(1, -half_step)).imag
    return Rarity(min(1.0, max(0.0, as_lucky)), min(1.0, max(0.0, as_unlucky)), exact=False)


def _wave(all_odds: Sequence[_Odds], frequency: float) -> complex:
    """The sum's characteristic function. Each gamble can only shrink it, so a tiny one is left at that."""
    wave = 1 + 0j
    for odds in all_odds:
        wave *= sum(rect(chance, frequency * amount) for amount, chance in odds.items())
        if abs(wave) < _NEGLIGIBLE:
            return 0
    return wave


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
    mean = _mean(odds)
    return sum((amount - mean) ** 2 * chance for amount, chance in odds.items())
