"""The intervals and gaps are held against trials whose true rates are known."""

import random
from collections import Counter
from itertools import islice

import pytest

from kiltis_service.bots.lineups import in_every_seat
from kiltis_service.bots.rates import Trials
from kiltis_service.bots.saving import plain_matches

RUNS = 400


def duplicate_trials(chance, strengths, seats, deals, seed):
    """A deal favours some seats, and a bot wins in proportion to its strength times its seat's favour."""
    trials = Trials()
    for lineups in islice(in_every_seat(list(strengths), seats, seed), deals):
        favour, trial = [chance.expovariate(1) for _ in range(seats)], []
        for lineup in lineups:
            (winner,) = chance.choices(
                range(seats), [strengths[b] * f for b, f in zip(lineup, favour, strict=True)]
            )
            trial += [(bot, float(seat == winner)) for seat, bot in enumerate(lineup)]
        trials.add(trial)
    return trials


@pytest.mark.parametrize(("bots", "seats", "deals"), [(2, 2, 3), (2, 2, 60), (3, 4, 15), (8, 2, 6)])
def test_equal_bots_are_called_apart_in_at_most_one_run_of_twenty(bots, seats, deals):
    chance, equal = random.Random(1), dict.fromkeys("abcdefgh"[:bots], 1)
    runs = [duplicate_trials(chance, equal, seats, deals, str(run)) for run in range(RUNS)]
    assert sum(any(gap.apart for gap in trials.gaps()) for trials in runs) <= 0.06 * RUNS


@pytest.mark.parametrize("weakness", [0.5, 0.02])
def test_the_intervals_hold_the_true_rate_and_tell_unequal_bots_apart(weakness):
    chance, strengths = random.Random(2), {"strong": 1, "weak": weakness}
    truth = duplicate_trials(chance, strengths, 2, 15_000, "truth").rate("weak")
    runs = [duplicate_trials(chance, strengths, 2, 50, str(run)) for run in range(RUNS)]
    rates = [trials.win_rate("weak", 100) for trials in runs]
    assert sum(rate.low <= truth <= rate.high for rate in rates) >= 0.94 * RUNS
    assert sum(trials.gaps()[0].apart for trials in runs) >= 0.6 * RUNS


def test_one_deal_proves_nothing_and_a_few_that_agree_prove_little():
    trials = Trials()
    for deals in range(1, 11):
        trials.add([("a", 1), ("a", 1), ("b", 0), ("b", 0)])
        assert trials.gaps()[0].apart == (deals > 3)
        assert trials.win_rate("b", 2 * deals).high > 0.15


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("bots", ["a", "ab", "abc", "abcdef", "abcdefghi"])
def test_each_deal_has_each_bot_once_in_each_seat_and_all_meet_about_as_often(bots, seats):
    met = Counter()
    for lineups in islice(in_every_seat(bots, seats, "wappu"), 300):
        assert [sorted(lineup[seat] for lineup in lineups) for seat in range(seats)] == [list(bots)] * seats
        for lineup in lineups:
            assert len(set(lineup)) == min(seats, len(bots))
            met.update((a, b) for a, b in zip(lineup, lineup[1:] + lineup[:1], strict=True) if a != b)
    assert len(met) == len(bots) * (len(bots) - 1)
    assert max(met.values(), default=0) < 1.6 * min(met.values(), default=1)


def test_a_saving_is_claimed_for_shared_deals_and_not_for_fair_line_ups():
    chance, strengths = random.Random(3), {"a": 9, "b": 3, "c": 1}

    def match(lineup, favour):
        winner = max(range(2), key=lambda seat: strengths[lineup[seat]] * favour[seat] * chance.uniform(1, 2))
        return tuple((bot, float(seat == winner)) for seat, bot in enumerate(lineup))

    def favour():
        return [chance.expovariate(1) for _ in range(2)]

    sets = list(islice(in_every_seat("abc", 2, ""), 2000))
    fresh = [[match(lineup, favour()) for lineup in lineups] for lineups in sets]
    shared = [[match(lineup, deal) for lineup in lineups] for lineups in sets for deal in [favour()]]
    assert plain_matches(fresh) == pytest.approx(6000, rel=0.07)
    assert plain_matches(shared) > 1.15 * 6000
    assert plain_matches(shared[:3]) is None
