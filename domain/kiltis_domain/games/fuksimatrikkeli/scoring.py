"""Final scores, in whole numbers only, so that no tie or order depends on rounding (ruling F10)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from kiltis_domain.match.game import Score

Scoring = Literal["formula", "bot", "count"]

FORMULAS: dict[Scoring, str] = {"formula": "Σ x^(3/2)", "bot": "Σ x^(2/3)", "count": "Σ x"}
_POWERS: dict[Scoring, tuple[int, int]] = {"formula": (3, 2), "bot": (2, 3), "count": (1, 1)}


class ExactScore(Struct, frozen=True):
    """A sum of `terms` (radicand, coefficient), each meaning coefficient × radicand^(1/degree).

    No radicand has a factor that could come out from under the root. Such roots are linearly
    independent over the rationals, so two scores are equal exactly when their terms are.
    """

    degree: int
    terms: tuple[tuple[int, int], ...]

    @property
    def milli(self) -> int:
        """To the nearest thousandth. A score is whole or irrational, so it is never half-way."""
        rounded = (
            ((2000 * low + scale) // (2 * scale), (2000 * high + scale) // (2 * scale))
            for low, high, scale in self._bounds()
        )
        return next(low for low, high in rounded if low == high)

    def beats(self, other: "ExactScore") -> bool:
        return self != other and next(
            low > other_high
            for (low, high, _), (other_low, other_high, _) in zip(
                self._bounds(), other._bounds(), strict=True
            )
            if low > other_high or high < other_low
        )

    def _bounds(self) -> Iterator[tuple[int, int, int]]:
        """Ever tighter (low, high, scale), with low ≤ score × scale ≤ high."""
        scale = 2**32
        while True:
            low = sum(
                times * _root(radicand * scale**self.degree, self.degree) for radicand, times in self.terms
            )
            yield low, low + sum(times for _, times in self.terms), scale
            scale *= scale


def score(group_sizes: Iterable[int], scoring: Scoring) -> ExactScore:
    power, degree = _POWERS[scoring]
    terms: Counter[int] = Counter()
    for size in group_sizes:
        if size:
            radicand, coefficient = _simplified(size, power, degree)
            terms[radicand] += coefficient
    return ExactScore(degree, tuple(sorted(terms.items())))


def compared(scores: Sequence[ExactScore]) -> tuple[Score, ...]:
    """A table's scores. Merit is the number of scores beaten, compared exactly and not as they are shown."""
    return tuple(Score(own.milli, (sum(map(own.beats, scores)),)) for own in scores)


@lru_cache(maxsize=4096)
def group_milli(size: int, scoring: Scoring) -> int:
    """What one group scores by itself. A score is rounded once, so it need not be the sum of these."""
    return score([size], scoring).milli


@lru_cache(maxsize=4096)
def _simplified(size: int, power: int, degree: int) -> tuple[int, int]:
    radicand, coefficient = size**power, 1
    for factor in range(2, size + 1):
        while radicand % factor**degree == 0:
            radicand //= factor**degree
            coefficient *= factor
    return radicand, coefficient


@lru_cache(maxsize=4096)
def _root(number: int, degree: int) -> int:
    """The root rounded down, by Newton's method from above."""
    guess = 1 << -(-number.bit_length() // degree)
    while (better := ((degree - 1) * guess + number // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess
