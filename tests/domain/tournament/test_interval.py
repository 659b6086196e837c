"""The interval for points a round."""

from random import Random

import pytest

from kiltis_domain.tournament import commands
from kiltis_domain.tournament.interval import PointsPerRound, points_per_round
from tests.support.tournament_story import Story

# The chances of each place, from the last to the first.
PLAYERS = [(5, 5), (3, 7), (1, 9), (1, 1, 1, 1), (1, 2, 3, 4), (1, 1, 2, 16), (1, 8, 1), (1, 0, 0, 0, 9, 0)]


def test_byes_voids_penalties_and_the_final_are_left_out_and_absence_counts_as_nothing():
    story = Story(5, table_size=2)
    story.play({"A": 2, "B": 1}, {"C": 1, "D": 1}, byes="E")
    story.start("AC", "BD", byes="E")
    story.when(commands.VoidTable(2, 1, absent=("C",)))
    story.when(commands.ReportResult(2, 2, (commands.ReportedScore("B", 3),), absent=("D",)))
    story.when(commands.GivePenalty("A", 0.25, "Singing"))
    story.when(commands.CutToFinal())
    story.when(commands.StartRound())
    winner, loser = story.state.history[-1].tables[0]
    story.when(commands.ReportResult(3, 1, (commands.ReportedScore(winner, 1),), absent=(loser,)))

    counted = {
        entrant: each and (each.mean, each.rounds) for entrant, each in story.column("per_round").items()
    }
    assert counted == {"A": (1, 1), "B": (0.5, 2), "C": (0.25, 2), "D": (0.25, 2), "E": None}


def test_wins_and_losses_give_the_plus_four_interval():
    # 14/24 ± 1.96 × √(14/24 × 10/24 / 24)
    assert points_per_round([1] * 12 + [0] * 8) == PointsPerRound(0.6, 0.3861, 0.7806, 20)


@pytest.mark.parametrize("points", [0, 1 / 3, 0.5, 1])
def test_equal_results_leave_a_doubt_that_shrinks_with_every_round(points):
    intervals = [points_per_round([points] * rounds) for rounds in range(1, 101)]
    assert all(0 <= each.low <= each.mean <= each.high <= 1 for each in intervals)
    widths = [each.high - each.low for each in intervals]
    assert widths == sorted(widths, reverse=True)
    assert (widths[0] > 0.75, widths[3] > 0.45, widths[-1] > 0.03) == (True, True, True)


@pytest.mark.parametrize("rounds", [1, 4, 10, 30, 100])
def test_it_holds_the_true_mean_about_95_times_in_100(rounds):
    luck, coverages = Random(rounds), []
    for chances in PLAYERS:
        points = [place / (len(chances) - 1) for place in range(len(chances))]
        mean = sum(each * chance for each, chance in zip(points, chances, strict=True)) / sum(chances)
        intervals = [points_per_round(luck.choices(points, chances, k=rounds)) for _ in range(1000)]
        coverages.append(sum(each.low <= mean <= each.high for each in intervals) / 1000)
    average = sum(coverages) / len(PLAYERS)
    print(f"{rounds} rounds: at least {min(coverages):.1%}, on average {average:.1%}")
    assert min(coverages) >= (0.88 if rounds == 1 else 0.92)
    # Nor is it needlessly wide, once there are rounds enough.
    assert 0.945 <= average <= (0.975 if rounds >= 30 else 1)
