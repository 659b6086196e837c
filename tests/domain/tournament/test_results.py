"""Whose word on a table counts."""

from datetime import timedelta

import pytest

from kiltis_domain.tournament import commands as c
from kiltis_domain.tournament.values import EntrantPlacing
from tests.support.tournament_story import START, Story, report

A_WINS = (EntrantPlacing("A", 1, 9000), EntrantPlacing("B", 2, 1000))
B_WINS = (EntrantPlacing("A", 2, 9000), EntrantPlacing("B", 1, 1000))


def from_match(placings, taken=0, ruled_at=None):
    return c.TakeMatchResult("m_1.1", taken, placings, (), ruled_at, START)


def ruling(story, placings):
    """One made just now."""
    taken = story.state.table(1, 1).results_taken
    return from_match(placings, taken, story.state.at + timedelta(seconds=1))


@pytest.fixture
def story():
    story = Story(2, mode="online")
    story.start("AB")
    return story


def test_scores_rank_with_the_tie_break_and_equals_share_a_rank():
    story = Story(4)
    story.start("ABCD")
    placings = story.when(report(1, 1, D=37.7245, A=(17, 2), B=(17, 5), C=(17, 2))).placings

    assert [(each.entrant, each.rank, each.score_milli) for each in placings] == [
        ("A", 3, 17000),
        ("B", 2, 17000),
        ("C", 3, 17000),
        ("D", 1, 37725),
    ]


def test_a_report_must_name_the_table_exactly(story):
    assert story.refused(report(1, 1, A=1, X=2)).endswith("Missing: B. Not at this table, or named twice: X.")
    twice = c.ReportResult(1, 1, tuple(c.ReportedScore(entrant, 1) for entrant in "ABA"))
    assert story.refused(twice).endswith("named twice: A.")
    assert story.refused(report(1, 2, A=1, B=2)).startswith("unknown_table")
    assert story.refused(report(2, 1, A=1, B=2)).startswith("unknown_table")


def test_a_preview_takes_no_results():
    story = Story(2)
    story.preview("AB")
    assert story.refused(report(1, 1, A=1, B=2)).startswith("round_not_started")


def test_a_match_result_is_taken_once(story):
    assert story.when(from_match(A_WINS))
    assert story.when(from_match(A_WINS)) is None
    assert story.when(from_match(A_WINS, taken=1)) is None


def test_a_result_read_before_a_ruling_cannot_undo_it(story):
    story.when(from_match(A_WINS))
    story.when(ruling(story, B_WINS))

    assert story.when(from_match(None, taken=1)) is None
    assert story.order == "BA"


def test_a_report_stands_though_the_match_ends_after_it(story):
    story.when(report(1, 1, A=0, B=1))
    story.when(from_match(A_WINS))
    assert story.order == "BA"


def test_the_latest_of_a_report_and_a_ruling_counts(story):
    story.when(from_match(A_WINS))
    story.when(report(1, 1, A=0, B=1))
    assert story.when(from_match(A_WINS, taken=1)) is None  # a dispute was dismissed
    assert story.order == "BA"

    story.when(ruling(story, None))
    assert set(story.column("points").values()) == {0.5}


@pytest.mark.parametrize("played", [A_WINS, None])
def test_a_ruling_outweighs_a_report_even_if_it_says_what_the_match_did(story, played):
    story.when(from_match(played))
    story.when(report(1, 1, A=0, B=1))
    story.when(ruling(story, played))

    result = story.state.table(1, 1).result
    assert (result.placings, result.source) == (played, "ruling")


def test_a_ruling_outweighs_a_report_even_if_it_is_the_first_news_of_the_match(story):
    story.when(report(1, 1, A=0, B=1))
    story.when(ruling(story, A_WINS))
    assert story.column("points") == {"A": 1, "B": 0}


def test_a_report_outweighs_an_older_ruling_that_comes_back_into_force(story):
    story.when(older := ruling(story, None))
    story.when(report(1, 1, A=0, B=1))
    story.when(ruling(story, A_WINS))
    story.when(from_match(None, 2, older.ruled_at))
    assert story.column("points") == {"B": 1, "A": 0}


def test_a_ruling_keeps_the_time_of_a_report_that_came_before_the_match_ended(story):
    story.when(report(1, 1, A=0, B=1))
    reported_at = story.state.at
    story.when(from_match(None))
    story.when(ruling(story, A_WINS))
    assert story.state.table(1, 1).result.ended_at == reported_at


def test_a_correction_keeps_the_time_that_ratings_go_by(story):
    story.when(from_match(A_WINS))
    story.when(report(1, 1, A=0, B=1))
    assert story.state.table(1, 1).result.ended_at == START


def test_giving_up_the_place_does_not_free_a_host_to_judge_its_table():
    story = Story(1)
    story.when(c.Enter())
    story.start("AB")
    story.when(c.ReissueInvite("B"))

    for command in (report(1, 1, A=0, B=1), c.VoidTable(1, 1), c.GivePenalty("A", 1, "Winning")):
        assert story.refused(command).startswith("own_table")


def test_nobody_lifts_their_own_penalty():
    story = Story()
    story.when(c.Enter())
    story.when(c.GivePenalty("A", 1, "Late"), "operator")
    assert story.refused(c.LiftPenalty(story.state.seq)).startswith("own_table")
