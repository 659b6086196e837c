import pytest

from kiltis_domain.match.ranking import milli
from kiltis_domain.tournament.standings import standings
from kiltis_service.tournaments.standings import Standings, shown_standings, standings_csv
from tests.support.tournament_story import Story


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (2.0625, 2063),
        (2.0635, 2064),
        (1.0005, 1001),
        (2.06249, 2062),
        (-2.0625, -2063),
        (17, 17_000),
        (5e-324, 0),
        (1e12, 10**15),
    ],
)
def test_halves_round_away_from_zero_by_the_digits_typed(typed, stored):
    assert milli(typed) == stored


def test_so_do_the_standings_in_a_spreadsheet():
    story = Story(2, table_size=2)
    story.play({"A": 31, "B": 1})

    lines = shown_standings(story.state, standings(story.state), {}, {})

    assert lines[1].score_share == 0.03125
    assert b",0.0313," in standings_csv(Standings(lines, None, 1, ()), ",")
