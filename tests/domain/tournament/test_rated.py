"""Which tables are rated, and for whom."""

from kiltis_domain.tournament import commands as c
from kiltis_domain.tournament.rated import rated_tables
from tests.support.tournament_story import Story


def rated(story):
    return {table.table: table.ranks for table in rated_tables(story.state)}


def claimed(entrants, count):
    story = Story(count)
    for entrant in entrants:
        story.claim(entrant, entrant.lower())
    return story


def test_players_are_rated_among_themselves_but_never_alone():
    story = claimed("ACD", 5)
    story.play({"A": 1, "B": 3, "C": 2}, {"D": 2, "E": 1})

    assert rated(story) == {1: {"a": 3, "c": 2}}


def test_a_table_with_a_house_bot_is_not_rated():
    story = claimed("AB", 2)
    story.when(c.AddHouseBots())
    story.play({"A": 3, "B": 2, "C": 1})

    assert rated(story) == {}


def test_a_void_table_is_not_rated():
    story = claimed("AB", 2)
    story.play({"A": 2, "B": 1})
    assert rated(story) == {1: {"a": 1, "b": 2}}

    story.when(c.VoidTable(1, 1))

    assert rated(story) == {}
