"""How well the rounds so far tell what an entrant earns in a round."""

from collections.abc import Sequence
from math import fsum, sqrt

from msgspec import Struct

_Z = 1.96  # 95% of a normal distribution is within this many deviations
_IMAGINED = (0.0, 0.0, 1.0, 1.0)
_DECIMALS = 4


class PointsPerRound(Struct, frozen=True, gc=False):
    """The mean of so many `rounds`, and its 95% interval. Byes, penalties and a final are left out."""

    mean: float
    low: float
    high: float
    rounds: int


def points_per_round(earned: Sequence[float]) -> PointsPerRound | None:
    """Each round earned from 0 to 1. For wins and losses alone, this is Agresti and Coull's interval.

    It adds two lost and two won rounds, or a few equal results would seem to leave no doubt.
    """
    if not earned:
        return None
    padded = [*earned, *_IMAGINED]
    centre = fsum(padded) / len(padded)
    margin = _Z * sqrt(fsum((each - centre) ** 2 for each in padded)) / len(padded)
    figures = fsum(earned) / len(earned), max(centre - margin, 0.0), min(centre + margin, 1.0)
    mean, low, high = (round(each, _DECIMALS) for each in figures)
    return PointsPerRound(mean, low, high, len(earned))
