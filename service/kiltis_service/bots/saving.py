"""How many matches duplicate deals save."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from statistics import fmean

from kiltis_service.bots.lineups import Lineup
from kiltis_service.bots.rates import Trial, Trials

_FEWEST_REPEATS = 5
_MOST_SHUFFLES, _ENOUGH_MATCHES = 20, 20_000


def plain_matches(deals: Sequence[Sequence[Trial]]) -> int | None:
    """How many matches on fresh deals would give as narrow gaps. `deals` have their matches, in seat order.

    Each line-up's results are shuffled among the deals that had it. That keeps what fair line-ups give, which
    any run has, and takes away only what a shared deal gave. None if line-ups come again too seldom to tell.
    """
    results = defaultdict[Lineup, list[Trial]](list)
    for match in chain.from_iterable(deals):
        results[_lineup(match)].append(match)
    played, duplicate = sum(map(len, deals)), _trials(deals)
    neighbours = list(pairwise(duplicate.ranked()))
    if not neighbours or played < _FEWEST_REPEATS * len(results):
        return None
    chance = random.Random(0)

    def shuffled() -> Trials:
        piles = {lineup: chance.sample(matches, len(matches)) for lineup, matches in results.items()}
        return _trials([piles[_lineup(match)].pop() for match in deal] for deal in deals)

    def width(trials: Trials) -> float:
        return sum(trials.reach(*pair) ** 2 for pair in neighbours)

    plain = fmean(width(shuffled()) for _ in range(min(_MOST_SHUFFLES, 1 + _ENOUGH_MATCHES // played)))
    return round(played * plain / width(duplicate))


def _lineup(match: Trial) -> Lineup:
    return tuple(bot for bot, _ in match)


def _trials(deals: Iterable[Iterable[Trial]]) -> Trials:
    trials = Trials()
    for deal in deals:
        trials.add(chain.from_iterable(deal))
    return trials
