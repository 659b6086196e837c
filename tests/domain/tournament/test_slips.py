"""What a paper table writes down is scored by the game's own rules."""

import pytest

from kiltis_domain.tournament import commands as c
from tests.support.tournament_story import Story


def handed_in(*slips, **fields):
    story, entrants = Story(len(slips), **fields), "ABCD"[: len(slips)]
    story.start(entrants)
    scores = tuple(c.ReportedScore(each, slip=slip) for each, slip in zip(entrants, slips, strict=True))
    return story, c.ReportResult(1, 1, scores)


def outcome(*slips, **fields):
    story, command = handed_in(*slips, **fields)
    return [(each.rank, each.score_milli / 1000) for each in story.when(command).placings]


def student(earned, motivation):
    return {"credits": earned, "motivation": motivation}


def test_motivation_adds_to_credits_and_breaks_ties():
    slips = student(18, 0), student(16, 5), student(15, 4), student(10, 1)
    assert outcome(*slips) == [(3, 18), (1, 21), (2, 19), (4, 11)]
    assert outcome(student(18, 0), student(16, 2.0)) == [(2, 18), (1, 18)]


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [("formula", [(1, 8), (3, 5), (2, 5.5)]), ("count", [(3, 4), (2, 5), (1, 5.5)])],
)
def test_group_sizes_are_scored_by_the_tournaments_method(scoring, expected):
    slips = {"groups": (4,)}, {"groups": (1, 1, 1, 1, 1)}, {"total": 5.5}
    assert outcome(*slips, game="fuksimatrikkeli", options={"scoring": scoring}) == expected


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"credits": 3}, "needs `credits` and `motivation`"),
        (student(3, 1) | {"beer": 2}, "and nothing else"),
        (student(3, 6), "`motivation` of B must be a whole number from 0 to 5"),
        (student(3.5, 1), "`credits` of B must be a whole number"),
        (student((3,), 1), "`credits` of B must be a whole number"),
        (student(-1, 1), "from 0 to 1000"),
    ],
)
def test_a_bad_slip_is_refused_with_its_cause(slip, cause):
    story, command = handed_in(student(1, 1), slip)
    assert cause in story.refused(command)


@pytest.mark.parametrize("line", [c.ReportedScore("B"), c.ReportedScore("B", 4, slip=student(3, 1))])
def test_a_line_has_a_slip_or_a_score(line):
    story, command = handed_in(student(1, 1), student(1, 1))
    assert "either a `slip`, or a `score`" in story.refused(c.ReportResult(1, 1, (command.scores[0], line)))
