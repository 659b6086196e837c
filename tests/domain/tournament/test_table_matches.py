"""What a tournament asks of a table's match."""

from datetime import timedelta

import pytest

from kiltis_domain.match import commands as m
from kiltis_domain.match.commands import SERVER
from kiltis_domain.tournament import commands as c
from kiltis_domain.tournament.table_matches import match_for, next_step
from tests.support.scenario import REFEREE, Scenario
from tests.support.tournament_story import Story, report


class Table:
    def __init__(self):
        self.story = Story(2, mode="online")
        self.story.claim("A", "a")
        self.story.claim("B", "b")
        self.story.start("AB")
        _, fixture = match_for(self.story.state, self.story.state.table(1, 1))
        self.match = Scenario(fixture=fixture)

    def steps(self):
        """Each is carried out, until the two agree."""
        taken, tournament = [], self.story.state
        self.match.now = tournament.at + timedelta(seconds=1)
        while step := next_step(tournament, tournament.table(1, 1), self.match.match):
            self.match.when(SERVER, step)
            taken.append(step)
        return taken


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize(
    ("command", "steps"),
    [
        (c.CheckIn("A"), []),
        (c.ReissueInvite("B"), [m.Reassign(1, None)]),
        (c.Withdraw("A"), [m.Withdraw(0)]),
        (c.PauseClocks(), [m.Pause()]),
        (report(1, 1, A=2, B=1), [m.Abort()]),
    ],
)
def test_a_match_follows_its_tournament(table, command, steps):
    table.story.when(command)

    assert table.steps() == steps


def test_two_who_swap_places_both_leave_before_either_sits_down(table):
    for entrant in "AB":
        table.story.when(c.ReissueInvite(entrant))
    table.story.claim("A", "b")
    table.story.claim("B", "a")

    assert table.steps() == [m.Reassign(0, None), m.Reassign(1, None), m.Reassign(0, "b"), m.Reassign(1, "a")]


def test_a_referees_word_on_one_clock_stands_until_the_next_pause_of_all(table):
    table.story.when(c.PauseClocks())
    table.steps()
    table.match.when(REFEREE, m.Resume())
    assert table.steps() == []

    table.story.when(c.ResumeClocks())
    table.story.when(c.PauseClocks())

    assert table.steps() == [m.Pause()]
