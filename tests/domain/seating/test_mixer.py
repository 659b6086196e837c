from itertools import permutations

import pytest
from msgspec.structs import replace

from kiltis_domain.tournament.seating import RoundSeating, seat_round
from tests.support.seating import Evening, entrants, pairs, repeated, request, small_turns, whole_plan


def seated(played):
    return sorted(sum(played.tables, played.byes))


def unordered(rounds):
    return [set(map(frozenset, played.tables)) for played in rounds]


def swapped(played, one, other):
    trade = {one: other, other: one}
    return RoundSeating(
        tuple(tuple(trade.get(entrant, entrant) for entrant in table) for table in played.tables),
        tuple(trade.get(entrant, entrant) for entrant in played.byes),
    )


def assert_nobody_meets_twice(players, table_size, rounds, seed):
    seating = seat_round(request(players, table_size, rounds, seed))
    plan = whole_plan(seating)
    assert [seated(played) for played in plan] == [list(entrants(players))] * rounds
    assert max(len(table) for played in plan for table in played.tables) == table_size
    assert repeated(plan) == 0
    assert seating.verdict == "no_repeats"


@pytest.mark.parametrize("case", [(9, 3, 4), (16, 4, 5), (25, 5, 6), (24, 4, 5), (32, 4, 7), (79, 4, 6)])
def test_nobody_meets_twice_whatever_the_seed(case):
    for seed in range(20):
        assert_nobody_meets_twice(*case, seed)


@pytest.mark.parametrize(
    "case",
    [(28, 4, 9), (32, 4, 10), (24, 4, 7), (15, 3, 7), (21, 3, 10), (30, 5, 6), (64, 4, 21), (81, 9, 10)],
)
def test_the_most_rounds_that_counting_allows_or_the_best_known(case):
    assert_nobody_meets_twice(*case, seed=0)


@pytest.mark.parametrize("case", [(27, 4, 9), (24, 5, 6), (46, 7, 7), (288, 11, 20), (600, 12, 20)])
def test_sizes_between_the_designs(case):
    assert_nobody_meets_twice(*case, seed=0)


@pytest.mark.parametrize("players", [2, 3, 10, 21])
def test_pairs_play_a_round_robin(players):
    evening = Evening("mixer", players, 2, players - 1 + players % 2)
    evening.play_out()
    assert list(pairs(evening.history).values()) == [1] * (players * (players - 1) // 2)


@pytest.mark.parametrize("case", [(79, 4, 6), (25, 5, 6), (16, 4, 7), (11, 2, 5), (21, 5, 5)])
def test_a_plan_that_still_holds_is_followed(case):
    evening = Evening("mixer", *case)
    plan = whole_plan(evening.play())
    evening.play_out()
    assert unordered(evening.history) == unordered(plan)


def test_a_swap_in_the_first_round_costs_nothing_even_when_every_pair_is_needed():
    evening = Evening("mixer", 25, 5, 6)
    first = evening.play()
    evening.history = (swapped(evening.history[0], first.tables[0][0], first.tables[1][0]),)
    assert repeated(evening.history + evening.plan) > 0
    evening.play_out()
    assert repeated(evening.history) == 0


def test_a_later_swap_is_planned_around():
    evening = Evening("mixer", 40, 4, 6)
    evening.play()
    second = evening.play()
    evening.history = next(
        history
        for here, there in permutations(second.tables, 2)
        for history in [(evening.history[0], swapped(evening.history[1], here[0], there[0]))]
        if repeated(history + evening.plan) > repeated(history) == 0
    )
    evening.play_out()
    assert repeated(evening.history) == 0


def test_leavers_and_late_entrants_are_planned_around():
    evening = Evening("mixer", 79, 4, 6)
    for change in [], ["late"], [], ["e0003", "e0040"], ["e0007", "e0008", "e0009"], ["e0003"]:
        evening.field = sorted(set(evening.field) ^ set(change))
        assert [seated(played) for played in whole_plan(evening.play())] == [evening.field] * (
            7 - len(evening.history)
        )
    assert repeated(evening.history) == 0


@pytest.mark.parametrize("case", [(40, 4, 4), (79, 4, 4), (11, 2, 4)])
@pytest.mark.parametrize("rounds_left", [1, 4, 6])
def test_a_plan_is_cut_or_extended_when_the_number_of_rounds_changes(case, rounds_left):
    for seed in range(5):
        evening = Evening("mixer", *case, seed)
        evening.play()
        plan = whole_plan(seat_round(replace(evening.request(), rounds_left=rounds_left)))
        assert len(plan) == rounds_left
        assert unordered(plan[:3]) == unordered(evening.plan[:rounds_left])
        assert repeated(evening.history + plan) == 0


def test_a_plan_gives_way_when_extending_it_would_bring_repeats():
    evening = Evening("mixer", 32, 4, 4)
    evening.play()
    plan = whole_plan(seat_round(replace(evening.request(), rounds_left=9)))
    assert unordered(plan[:3]) != unordered(evening.plan)
    assert repeated(evening.history + plan) == 0


def test_the_added_rounds_with_most_repeats_come_last():
    evening = Evening("mixer", 16, 4, 3)
    evening.play()
    plan = whole_plan(seat_round(replace(evening.request(), rounds_left=6)))
    assert unordered(plan[:2]) == unordered(evening.plan)
    added = [
        repeated(evening.history + plan[: n + 1]) - repeated(evening.history + plan[:n]) for n in range(6)
    ]
    assert added == sorted(added)
    assert added[-1] > 0


def test_repeats_wait_until_everyone_has_met_and_are_then_spread():
    plan = whole_plan(seat_round(request(16, 4, 10)))
    assert repeated(plan[:5]) == 0
    assert set(pairs(plan).values()) == {2}


def test_nobody_has_a_second_turn_at_the_small_table_of_a_large_field():
    assert max(small_turns(whole_plan(seat_round(request(79, 4, 6))), entrants(79))) == 1


def test_endless_rounds_are_planned_only_so_far():
    assert len(whole_plan(seat_round(request(4, 2, 10**9)))) == 64


@pytest.mark.parametrize("case", [(32, 4, 10), (28, 4, 9), (27, 4, 9), (12, 2, 11)])
def test_a_design_is_fitted_to_any_first_round(case):
    players, table_size, rounds = case
    field = entrants(players)
    first = RoundSeating(tuple(field[at : at + table_size] for at in range(0, players, table_size)))
    seating = seat_round(request(players, table_size, rounds - 1, history=(first,)))
    assert repeated((first, *whole_plan(seating))) == 0
