"""Which tables are rated, and for whom."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import commands as c
from kiltis_domain.tournament.rated import accounts_rated, rated_changes, rated_tables
from tests.support.tournament_story import Story, report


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


def test_the_absent_are_left_out_and_one_who_resigned_is_last():
    story = claimed("ABCDEF", 6)
    story.start("ABCD", "EF")

    story.when(replace(report(1, 1, A=1, B=2), absent=("C",), resigned=("D",)))
    story.when(replace(report(1, 2, E=1), absent=("F",)))

    assert rated(story) == {1: {"a": 2, "b": 1, "d": 3}}


def test_a_players_report_is_rated_once_it_is_confirmed():
    story = claimed("AB", 2)
    story.when(c.Configure(player_reports=True))
    story.start("AB")
    story.when(c.ProposeResult(1, 1, report(1, 1, A=1, B=2).scores), "a")
    assert rated(story) == {}

    story.when(c.ConfirmResult(1, 1, story.state.seq), "b")

    assert rated(story) == {1: {"a": 2, "b": 1}}


def by_round(story):
    return [(table.ranks, table.predecessors) for table in rated_tables(story.state)]


def hand_over(story, entrant, player):
    story.when(c.ReissueInvite(entrant))
    story.claim(entrant, player)


def test_a_new_code_moves_no_result_that_has_been_won():
    story = claimed("AB", 2)
    story.play({"A": 2, "B": 1})
    hand_over(story, "A", "second")
    story.when(report(1, 1, A=3, B=1))
    story.play({"A": 2, "B": 1})
    hand_over(story, "A", "third")
    story.play({"A": 2, "B": 1})

    assert by_round(story) == [
        ({"a": 1, "b": 2}, {}),
        ({"second": 1, "b": 2}, {"second": ("a",)}),
        ({"third": 1, "b": 2}, {"third": ("second", "a")}),
    ]


def test_codes_that_were_mixed_up_are_put_right_and_stay_so_when_a_phone_is_lost():
    story = Story(2)
    story.claim("A", "b")
    story.claim("B", "a")
    story.play({"A": 2, "B": 1})
    story.when(c.ReissueInvite("B"))
    hand_over(story, "A", "a")
    story.claim("B", "b")
    assert by_round(story) == [({"a": 1, "b": 2}, {})]

    story.when(c.ReissueInvite("B"))

    assert by_round(story) == [({"a": 1, "b": 2}, {})]


@pytest.mark.parametrize(
    ("has_rating", "account"),
    [("", "z"), ("x", "x"), ("xy", "y"), ("xyz", "z"), ("w", "z")],
)
def test_only_an_unrated_account_adds_to_the_rating_of_the_places_earlier_holder(has_rating, account):
    assert accounts_rated("wz", {"z": "wyx"}, dict.fromkeys(has_rating)) == ["w", account]


def any_command(story, chance):
    """With its caller."""
    state, player = story.state, chance.choice("uvwxyz")
    entrant = chance.choice(list(state.entrants))
    commands = [(c.ReissueInvite(entrant), "host"), (c.Enter(), player)]
    commands += [(c.RemoveEntrant(entrant), "host")] * (entrant not in "ABCD")
    commands += [(c.ClaimPlace(story.invite(entrant) or ""), player)] * 4
    for table in chance.sample(tables := list(state.tables), min(3, len(tables))):
        scores = {each: chance.randrange(3) for each in table.entrants}
        commands.append((report(table.round, table.number, **scores), "host"))
        commands += [(c.VoidTable(table.round, table.number), "host")] * (chance.random() < 0.2)
    commands += [(c.UndoRound("Wrong tables"), "host")] * (chance.random() < 0.2)
    return chance.choice(commands)


@pytest.mark.parametrize("seed", range(10))
def test_the_changes_add_up_to_the_rated_tables(seed):
    story, chance, kept, changed = Story(4, rounds=9, sign_up="open"), random.Random(seed), {}, 0
    story.start("AB", "CD")
    for _ in range(60):
        before = story.state
        for _ in range(chance.randint(1, 3)):  # Commands that come together are stored together.
            with suppress(Refusal):
                story.when(*any_command(story, chance))
            if not story.state.rounds or (not story.state.playing and chance.random() < 0.2):
                story.start("AC", "BD")
        changes = rated_changes(before, story.state)
        assert all(kept.get(number) != table for number, table in changes.items())
        kept, changed = (
            {number: table for number, table in (kept | changes).items() if table},
            changed + len(changes),
        )
        assert kept == {(table.round, table.table): table for table in rated_tables(story.state)}
    assert changed > 5
