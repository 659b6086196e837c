"""Among equals, a better rank gains more and a tie gains the same."""

from datetime import UTC, datetime

import pytest

from kiltis_infra.read_models.rating_store import Figures, Result
from kiltis_service.ratings.model import NEWCOMER, rate
from tests.support.ties import in_order, tie_patterns

VETERAN = Figures(mu=31.0, sigma=1.0, rating=28_000, tables=500)


def gains(figures, ranks):
    players = [f"p_{seat}" for seat in range(len(ranks))]
    result = Result(datetime(2030, 1, 1, tzinfo=UTC), "", players, ranks, None, 1, 1, None, {})
    return [step.change / 1000 for step in rate(dict.fromkeys(players, figures), [result])]


@pytest.mark.parametrize(
    ("figures", "largest"), [(NEWCOMER, 12), (VETERAN, 8)], ids=["newcomers", "veterans"]
)
def test_every_pattern_of_ties_is_rated_in_order(figures, largest):
    patterns = [ranks for size in range(2, largest + 1) for ranks in tie_patterns(size)]
    assert len(set(patterns)) == 2**largest - 2
    assert [ranks for ranks in patterns if not in_order(ranks, gains(figures, ranks))] == []


def test_two_winners_each_gain_more_than_the_third_wherever_they_sit():
    assert gains(NEWCOMER, (1, 1, 3, 4)) == [2.559, 2.559, -0.076, -1.833]
    assert gains(NEWCOMER, (3, 1, 4, 1)) == [-0.076, 2.559, -1.833, 2.559]
