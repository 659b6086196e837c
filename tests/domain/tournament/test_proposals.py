"""Players report their own paper table."""

import pytest

from kiltis_domain.tournament import commands as c
from tests.support.tournament_story import Story, report


def table_of_three(**fields):
    story = Story(4, **fields)
    for entrant in "ABCD":
        story.claim(entrant, entrant.lower())
    story.start("ABC", byes="D")
    return story


def offer(**scores):
    return c.ProposeResult(1, 1, report(1, 1, **scores or {"A": 3, "B": 2, "C": 1}).scores)


def answer(story, kind):
    return kind(1, 1, story.state.table(1, 1).proposal.id)


@pytest.fixture
def story():
    story = table_of_three(player_reports=True)
    story.when(offer(), "a")
    return story


def test_a_result_counts_once_another_player_there_confirms_it(story):
    confirm = answer(story, c.ConfirmResult)
    assert story.column("points")["A"] == 0
    assert story.refused(confirm, "a").startswith("own_proposal")
    assert story.refused(confirm, "d").startswith("not_at_table")
    assert story.refused(confirm, "host").startswith("not_entered")

    story.when(confirm, "b")

    assert story.column("points")["A"] == 1
    assert story.refused(offer(A=1, B=2, C=3), "c").startswith("table_has_result")


def test_an_answer_is_to_the_proposal_that_was_read(story):
    confirm = answer(story, c.ConfirmResult)
    story.when(offer(A=9, B=2, C=1), "a")
    assert story.refused(confirm, "b").startswith("result_changed")


def test_one_person_cannot_answer_themselves_from_another_place(story):
    story.when(c.ReissueInvite("A"))
    story.when(c.ReissueInvite("B"))
    story.claim("B", "a")
    assert story.refused(answer(story, c.ConfirmResult), "a").startswith("own_proposal")


def test_two_friends_cannot_wash_away_a_rejection(story):
    story.when(answer(story, c.RejectResult), "c")
    assert story.refused(answer(story, c.ConfirmResult), "b").startswith("result_changed")
    story.when(offer(), "a")
    story.when(answer(story, c.ConfirmResult), "b")
    assert story.state.table(1, 1).objectors == {"C"}

    story.when(answer(story, c.ConfirmResult), "c")
    assert not story.state.table(1, 1).objectors


def test_a_confirmed_result_that_is_rejected_counts_until_an_official_decides(story):
    story.when(answer(story, c.ConfirmResult), "b")
    story.when(answer(story, c.RejectResult), "c")
    assert (story.state.table(1, 1).objectors, story.column("points")["A"]) == ({"C"}, 1)

    story.when(report(1, 1, A=1, B=2, C=3))

    table = story.state.table(1, 1)
    assert (table.objectors, table.proposal, story.column("points")["A"]) == (set(), None, 0)


def test_players_need_the_setting_and_a_paper_table():
    assert table_of_three().refused(offer(), "a").startswith("not_official")
    assert (
        table_of_three(mode="online", player_reports=True).refused(offer(), "a").startswith("played_online")
    )


def test_where_every_official_plays_the_players_settle_even_a_rejection():
    story = Story(2)
    story.claim("A", "a")
    story.claim("B", "b")
    story.when(c.Enter())
    story.start("ABC")
    assert "propose_result" in story.refused(report(1, 1, A=3, B=2, C=1))
    story.when(offer())
    story.when(answer(story, c.ConfirmResult), "a")
    story.when(answer(story, c.RejectResult), "b")

    story.when(offer(A=2, B=3, C=1), "b")
    story.when(answer(story, c.ConfirmResult))

    assert (story.order, story.state.table(1, 1).objectors) == ("BAC", set())


def test_a_result_that_is_replaced_over_its_reporters_head_stays_flagged():
    story = Story(2)
    story.claim("A", "a")
    story.claim("B", "b")
    story.when(c.Enter())
    story.start("ABC")
    story.when(offer(), "a")
    story.when(answer(story, c.ConfirmResult), "b")
    story.when(answer(story, c.RejectResult))

    story.when(offer(A=1, B=2, C=3))
    story.when(answer(story, c.ConfirmResult), "b")

    assert (story.order, story.state.table(1, 1).objectors) == ("CBA", {"A"})
    story.when(answer(story, c.ConfirmResult), "a")
    assert not story.state.table(1, 1).objectors


def test_the_disqualified_can_only_reject(story):
    story.when(c.Disqualify("B", "Why"))
    for command in (offer(), answer(story, c.ConfirmResult)):
        assert "disqualified" in story.refused(command, "b")
    assert story.when(answer(story, c.RejectResult), "b")


def test_one_player_cannot_flood_the_table(story):
    for _ in range(19):
        story.when(offer(), "a")
    assert story.refused(offer(), "a").startswith("not_official")
    assert story.when(answer(story, c.ConfirmResult), "b")
