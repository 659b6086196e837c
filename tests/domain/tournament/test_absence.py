"""Absence earns nothing, online or on paper."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from kiltis_domain.dispute.docket import docket_for, evolve, open_docket
from kiltis_domain.dispute.events import DisputeOpened, RulingMade
from kiltis_domain.dispute.review import UNDISPUTED, corrected, review_of
from kiltis_domain.match import commands as m
from kiltis_domain.match.commands import SERVER, Actor
from kiltis_domain.match.events import Placing
from kiltis_domain.tournament import commands as c
from kiltis_domain.tournament import events
from kiltis_domain.tournament.match_results import correction_of, result_to_take
from kiltis_domain.tournament.rated import rated_tables
from kiltis_domain.tournament.table_matches import match_for
from kiltis_domain.tournament.values import EntrantPlacing
from tests.support.scenario import Scenario
from tests.support.tournament_story import START, Story, report

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


class Online(Story):
    """One table and its match, which has started with those who `came`."""

    def __init__(self, entrants, came, **fields):
        super().__init__(len(entrants), mode="online")
        for entrant in entrants:
            self.claim(entrant, entrant)
        self.start(entrants)
        _, fixture = match_for(self.state, self.state.table(1, 1))
        self.table = Scenario(
            *map(Actor, came), seats=len(entrants), fixture=fixture, lobby_seconds=9, **fields
        )
        if not self.table.match.started:
            self.table.after(9)

    def play_out(self, **cards):
        """By default everyone stays at home."""
        while not (match := self.table.match).ended:
            ask = match.unanswered[0]
            player = match.seats[ask.seat].player
            self.table.plays(Actor(player), cards.get(player, "home"))

    def take(self, docket=None):
        news = result_to_take(self.state.table(1, 1), self.table.match, docket)
        return self.when(replace(news, match="m_1.1"))

    def ruling(self, *ranks):
        filing = ("c_1", "host", "referee", None, 1, "")
        docket = evolve(
            open_docket(docket_for(self.table.match), START), DisputeOpened(*filing, 1, False), START
        )
        result = tuple(Placing(seat, rank, 1000) for seat, rank in enumerate(ranks))
        return evolve(docket, RulingMade(*filing, "adjust", result), START)

    def match_ranks(self, docket=None):
        """The match's official ranks, and what gave them."""
        review = corrected(review_of(docket) if docket else UNDISPUTED, correction_of(self.state.table(1, 1)))
        return [each.rank for each in review.official_result(self.table.match.ended.result)], review.source

    @property
    def scores(self):
        return {each.entrant: each.score_milli / 1000 for each in self.state.table(1, 1).result.placings}


@pytest.mark.parametrize("away_after", [None, 2])
def test_two_no_shows_earn_nothing(away_after):
    story = Online("AB", came="", away_after=away_after)
    story.take()
    assert story.column("points") == {"A": 0, "B": 0}


@pytest.mark.parametrize("away_after", [None, 2])
def test_no_shows_earn_less_than_the_last_who_came(away_after):
    story = Online("ABCD", came="AB", away_after=away_after)
    story.table.when(Actor("B"), m.Resign())
    story.play_out()
    story.take()
    assert story.column("points") == {"A": 1, "B": 2 * THIRD, "C": 0, "D": 0}


def test_two_who_are_withdrawn_from_their_match_earn_nothing():
    story = Online("AB", came="AB")
    for seat in (0, 1):
        story.table.when(SERVER, m.Withdraw(seat))
    story.take()
    assert story.column("points") == {"A": 0, "B": 0}


def test_who_came_beats_the_stand_in_even_by_resigning_and_gets_no_score_share():
    story = Online("AB", came="A")
    story.table.when(Actor("A"), m.Resign())
    story.take()
    assert (story.column("points"), story.column("score_share")) == ({"A": 1, "B": 0}, {"A": 0, "B": 0})
    assert story.match_ranks() == ([1, 2], "absence")


def test_a_resigner_beats_those_who_walked_away():
    story = Online("ABC", came="ABC", away_after=1, move_seconds=5)
    story.table.plays(Actor("A"), "home")
    story.table.plays(Actor("B"), "home")
    story.table.after(5)
    story.table.when(Actor("A"), m.Resign())
    story.table.when(SERVER, m.Withdraw(1))
    assert story.table.match.ended.reason == "abandoned"

    story.take()

    assert story.column("points") == {"A": 1, "B": 0, "C": 0}
    assert story.match_ranks() == ([1, 2, 2], "absence")


def test_correcting_one_score_keeps_the_no_show_last_and_the_tie_break():
    story = Online("ABCD", came="ABC")
    story.play_out(A="dronk")
    story.take()
    before = story.state.table(1, 1).result.placings
    assert before[1].slip == {"credits": 8, "motivation": 5}

    story.when(report(1, 1, **story.scores | {"C": 2}))

    after = story.state.table(1, 1).result
    assert [(each.rank, each.tie_break) for each in after.placings] == [(1, 5), (2, 5), (3, 5), (4, 5)]
    assert (after.absent, after.placings[1].slip) == (("D",), before[1].slip)
    story.when(replace(report(1, 1, **story.scores | {"D": 99}), absent=()))
    assert story.order[0] == "D"


def test_a_stored_result_keeps_its_points_and_when_corrected_its_order():
    story = Story(4, mode="online")
    story.start("ABCD")
    placings = tuple(map(EntrantPlacing, "ABCD", (2, 1, 3, 3), (9000, 9000, 13000, 13000)))
    story.given(events.MatchResultTaken("server", 1, 1, placings, ("a", "b", None, None), False, START))
    assert story.column("points")["D"] == THIRD / 2

    story.when(report(1, 1, A=9, B=9, C=1, D=13))

    assert story.order == "BACD"


def test_a_ruling_that_gives_a_no_show_a_place_says_that_they_played():
    story = Online("ABC", came="A")
    story.play_out()
    story.take(story.ruling(2, 1, 3))
    assert (story.column("points"), story.state.table(1, 1).result.absent) == (
        {"B": 1, "A": HALF, "C": 0},
        ("C",),
    )


@pytest.mark.parametrize(
    ("ruled", "ranks", "points"), [((2, 1, 2, 2), [2, 1, 3, 3], 2 * THIRD), ((4, 1, 2, 2), [4, 1, 2, 2], 0)]
)
def test_a_ruling_against_a_player_gives_the_no_shows_nothing(ruled, ranks, points):
    story = Online("ABCD", came="AB")
    story.play_out()
    story.take(docket := story.ruling(*ruled))
    assert story.column("points") == {"A": points, "B": 1, "C": 0, "D": 0}
    assert [each.rank for each in story.state.table(1, 1).result.placings] == ranks
    assert story.match_ranks(docket) == (ranks, "ruling")


@pytest.mark.parametrize("between", [[], [c.VoidTable(1, 1)]])
def test_a_correction_that_is_sent_again_changes_nothing(between):
    story = Online("ABC", came="AB")
    story.play_out()
    story.take()
    correction = report(1, 1, **story.scores | {"B": 2})
    story.when(correction)
    once = story.state.table(1, 1).result

    for command in (*between, correction):
        story.when(command)

    assert (story.state.table(1, 1).result, once.absent) == (once, ("C",))


def test_a_stored_results_resigner_stays_last_when_another_is_corrected():
    story = Story(3, mode="online")
    story.start("ABC")
    placings = tuple(map(EntrantPlacing, "ABC", (1, 2, 3), (12000, 9000, 15000)))
    story.given(events.MatchResultTaken("server", 1, 1, placings, ("a", "b", "c"), False, START))
    story.when(report(1, 1, A=12, B=10, C=15))
    assert story.order == "ABC"


def test_absence_spares_nobody_a_bad_tie_break():
    def own_figures(command):
        story = Story(4, table_size=2)
        story.play({"A": 20, "B": 10}, {"C": 21, "D": 10})
        story.start("AD", "BC")
        story.when(command)
        return [story.column(each)["A"] for each in ("points", "wins", "opponent_points", "score_share")]

    assert own_figures(replace(report(2, 1, D=20), absent=("A",))) == own_figures(report(2, 1, A=0, D=20))


def test_a_resigner_has_no_share_of_what_the_stand_in_scored():
    story = Online("ABC", came="ABC")
    story.table.when(Actor("C"), m.Resign())
    story.play_out()
    story.take()
    assert story.column("score_share") == {"A": HALF, "B": HALF, "C": 0}


def test_a_walkover_gives_no_score_share_when_it_is_reported():
    story = Online("AB", came="AB", away_after=1)
    story.table.when(Actor("B"), m.Resign())
    story.take()
    story.when(report(1, 1, **story.scores))
    assert story.column("score_share") == {"A": 0, "B": 0}


def test_withdrawing_from_a_match_is_rated_as_a_loss_and_a_no_show_is_not_rated():
    story = Online("ABC", came="AB")
    story.table.when(SERVER, m.Withdraw(1))
    story.play_out()
    story.take()
    assert [table.ranks for table in rated_tables(story.state)] == [{"A": 1, "B": 2}]


def test_somebody_who_has_left_gets_no_bye_by_a_swap():
    story = Story(3, table_size=2)
    story.start("AB", byes="C")
    story.when(c.Withdraw("A"))
    story.when(c.SwapSeats(("A", "C")))
    assert story.column("points")["A"] == 0


def test_a_void_gives_the_absent_nothing_unless_it_says_so():
    story = Online("AB", came="A")
    for _ in range(2):  # a double tap, before the match has said who came
        story.when(c.VoidTable(1, 1))
    story.table.when(SERVER, m.Abort())
    story.take()
    assert story.column("points") == {"A": HALF, "B": 0}

    story.when(c.VoidTable(1, 1, absent=()))
    assert story.column("points") == {"A": HALF, "B": HALF}


def test_a_paper_leaver_needs_no_score():
    story = Story(4)
    story.start("ABCD")
    story.when(c.Withdraw("D"))
    story.when(replace(report(1, 1, A=-5), resigned=("B",), absent=("C", "D")))
    assert story.column("points") == {"A": 1, "B": 2 * THIRD, "C": 0, "D": 0}
    assert story.column("played") == {"A": 1, "B": 1, "C": 0, "D": 0}

    story.when(report(1, 1, A=1, B=2, C=3))
    assert story.order == "CBAD"


def test_a_bye_earns_nothing_if_its_holder_left_before_the_start():
    story = Story(4, table_size=2)
    story.preview("AB", byes="CD")
    story.when(c.Withdraw("C"))
    story.when(c.StartRound(anyway=True))
    story.when(c.ReturnEntrant("C"))
    story.when(c.Withdraw("D"))
    assert (story.column("points")["C"], story.column("points")["D"]) == (0, HALF)
