"""Two-seat Insinööriksi: the chance of winning, what moved it, and who is to blame."""

from itertools import pairwise

import pytest
from msgspec.structs import astuple

from kiltis_domain.analysis.report import analysis_of
from kiltis_domain.games.insinooriksi.equilibrium import Position, mix, payoffs, value
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match import commands
from kiltis_domain.match.commands import SERVER
from kiltis_domain.offline import OfflineMatch
from tests.support.luck import links_of, within_error_of_zero
from tests.support.records import HOST, PLAYERS, REFEREE, Scribe, eventful_match, tournament_table

A, B = PLAYERS[:2]


def table(**settings):
    scribe = Scribe("insinooriksi", seats=2, **settings)
    for player in (A, B):
        scribe.send(commands.Join(), player)
    return scribe


def play(scribe, *turns):
    """Each turn is both cards, with "-" for a clock that runs out or a seat that is not asked."""
    for turn in turns:
        prompt = scribe.match.prompt_id
        for player, card in zip((A, B), turn.split(), strict=True):
            if card != "-":
                scribe.send(scribe.answer(player, card), player)
        if scribe.match.prompt_id == prompt and not scribe.match.ended:
            scribe.send(commands.Tick(), after=1000)
    return scribe


def analysed(scribe, language="en"):
    return analysis_of(scribe.match.id, scribe.links, scribe.deck, language)


def of_bots(bots, seed):
    offline = OfflineMatch("insinooriksi", bots, seed=seed)
    return analysis_of("offline", links_of(offline.events, offline.match.at), None, "en"), offline.result


def assert_adds_up(analysis, result):
    """Every swing is its change, and the totals are the whole change, which ends at the result."""
    chances = [each.win_chances for each in analysis.rounds] + [analysis.final_chances] * bool(result)
    swings = [each.swing for each in analysis.rounds if each.swing]
    for swing, (before, after) in zip(swings, pairwise(chances), strict=True):
        assert sum(before) == pytest.approx(1, abs=1e-12)
        for seat in (0, 1):
            assert before[seat] + swing.choice[seat] + swing.dice[seat] == pytest.approx(
                after[seat], abs=1e-12
            )
    for seat in analysis.seats:
        change = chances[-1][seat.seat] - chances[0][seat.seat]
        assert sum(astuple(seat.swings)) == pytest.approx(change, abs=1e-12)
    if result:
        winners = [placing.seat for placing in result if placing.rank == 1]
        assert analysis.final_chances == tuple((seat in winners) / len(winners) for seat in (0, 1))


def test_swings_add_up_to_the_result_and_the_dice_favour_nobody():
    matches = [of_bots(["expert", "random"], f"swings-{number}") for number in range(100)]
    for analysis, result in matches:
        assert_adds_up(analysis, result)
        assert analysis.rounds[0].win_chances == (0.5, 0.5)
        assert {choice.seat for choice in analysis.costliest} <= {1}
    totals = [analysis.seats[0].swings for analysis, _ in matches]
    assert within_error_of_zero([each.dice for each in totals])
    assert not within_error_of_zero([each.rival_choices for each in totals])


def test_a_turn_is_weighed_by_the_equilibrium_and_one_with_no_die_is_all_choice():
    analysis = analysed(play(table(), "dronk home", "work work").finish())
    first, second, third = analysis.rounds[:3]
    position = Position(2, 5, 4, 0)
    assert second.win_chances[0] == value(position)
    assert (first.swing.dice, first.swing.choice[0]) == ((0, 0), pytest.approx(value(position) - 0.5))
    revealed = payoffs(position)["work", "work"]
    assert second.swing.choice[0] == pytest.approx(revealed - value(position), abs=1e-8)
    assert second.swing.dice[0] == pytest.approx(third.win_chances[0] - revealed, abs=1e-8)
    assert [choice.best_mix for choice in second.choices] == [mix(position), mix(Position(2, 4, 5, 0))]


def test_a_card_of_the_best_mix_costs_nothing_even_when_it_meets_the_wrong_one():
    analyses = [of_bots(["expert", "expert"], f"guess-{number}")[0] for number in range(10)]
    assert min(each.swing.choice[0] for analysis in analyses for each in analysis.rounds) < -0.01
    for analysis in analyses:
        assert (analysis.costliest, analysis.seats[0].swings.own_choices) == ((), 0)


def test_throwing_away_a_sure_win_is_a_mistake_and_no_lost_guess():
    analyses = [of_bots(["random", "random"], f"g{number}")[0] for number in range(110, 200)]
    thrown = [
        (each.choices[seat].cost, -each.swing.choice[seat])
        for analysis in analyses
        for each in analysis.rounds
        for seat in (0, 1)
        if each.win_chances[seat] == 1 and each.swing.choice[seat]
    ]
    assert thrown
    assert all(cost >= lost - 1e-8 for cost, lost in thrown)


def test_the_costliest_choices_come_worst_first_with_the_best_mix():
    scribe = play(table(), *["home dronk"] * 10)
    analysis = analysed(scribe)
    own = [choice for choice in analysis.costliest if choice.seat == 0]
    costs = sorted((each.choices[0].cost for each in analysis.rounds), reverse=True)
    assert [choice.cost for choice in own] == costs[:3]
    assert (own[0].best_mix["home"], scribe.links[own[0].seq - 1].event.choices) == (0, ("home",))
    assert own[0].text.startswith("Chose home. That risked ")
    assert "Valinta: kotiin. Se vaaransi voiton todennäköisyydestä " in str(analysed(scribe, "fi").costliest)


def test_a_timeout_or_a_stand_in_is_marked_and_is_no_choice_of_the_player():
    scribe = play(table(move_seconds=60, away_after=1), "- dronk", "- work", "- work")
    scribe.send(commands.Return(), A)
    analysis = analysed(scribe.finish())
    timeout, stand_in = (each.choices[0] for each in analysis.rounds[:2])
    assert (timeout.by, stand_in.by, timeout.cost > 0) == ("timeout", "stand_in", True)
    assert (timeout.text[:12], stand_in.text[:17]) == ("Time ran out", "A stand-in played")
    chosen = [each.choices[0] for each in analysis.rounds if each.choices[0].by == "player"]
    assert analysis.seats[0].swings.own_choices == pytest.approx(-sum(each.cost for each in chosen))
    assert analysis.seats[0].swings.absence <= -timeout.cost
    assert_adds_up(analysis, scribe.match.ended.result)


def test_timeouts_do_not_crowd_a_players_own_mistake_out_of_the_costliest():
    scribe = play(table(move_seconds=60), *["- dronk"] * 3, *["work work", "home dronk"] * 3, "dronk work")
    analysis = analysed(scribe)
    costly = [each.choices[0] for each in analysis.rounds if each.choices[0].cost]
    own = sorted((each for each in costly if each.by == "player"), key=lambda each: -each.cost)[:3]
    assert sum(each.cost > own[-1].cost for each in costly) >= 3
    assert all(each in analysis.costliest for each in own)


def test_a_seat_that_is_away_at_the_end_loses_by_absence_and_not_by_dice():
    scribe = play(table(move_seconds=60, away_after=1), *["dronk home"] * 9, "- home")
    analysis = analysed(scribe)
    assert (analysis.rounds[-1].win_chances, analysis.final_chances) == ((1, 0), (0, 1))
    assert (analysis.seats[0].swings.absence, analysis.seats[0].swings.dice) == (-1, 0)
    assert "ranks last whatever its luck" in analysis.notes[-1]


@pytest.mark.parametrize(("away_after", "turns"), [(None, 10), (2, 3)], ids=["played on", "walkover"])
def test_a_resignation_gives_up_the_whole_chance_at_once(away_after, turns):
    scribe = play(table(away_after=away_after), "dronk home", "work home")
    scribe.send(commands.Resign(), A)
    analysis = analysed(scribe.finish())
    third = analysis.rounds[2]
    assert (len(analysis.rounds), third.win_chances[0] > 0.5) == (turns, True)
    assert (third.swing.choice[0], third.swing.dice) == (-third.win_chances[0], (0, 0))
    assert all((each.win_chances, each.choices) == ((0, 1), ()) for each in analysis.rounds[3:])
    assert analysis.seats[0].swings.absence == -third.win_chances[0]
    assert_adds_up(analysis, scribe.match.ended.result)


@pytest.mark.parametrize("away_after", [None, 2])
def test_a_seat_that_never_came_had_no_chance(away_after):
    scribe = Scribe("insinooriksi", seats=2, fixture=tournament_table(A, B), away_after=away_after)
    scribe.send(commands.Join(), A)
    scribe.send(commands.Tick(), SERVER, after=10**6)
    analysis = analysed(scribe.finish())
    assert {each.win_chances for each in analysis.rounds} == {(1, 0)}
    assert_adds_up(analysis, scribe.match.ended.result)


def test_an_aborted_match_is_weighed_as_far_as_it_went():
    scribe = play(table(practice_seed="x"), "work dronk")
    scribe.send(scribe.answer(A, "home"), A)
    scribe.send(commands.Abort(), REFEREE)
    analysis = analysed(scribe)
    assert [(bool(each.swing), len(each.choices)) for each in analysis.rounds] == [(True, 2), (False, 0)]
    assert analysis.final_chances is None
    assert ("not played to its end" in analysis.notes[1], "practice" in analysis.notes[2]) == (True, True)
    assert_adds_up(analysis, None)


@pytest.mark.parametrize("game", GAMES)
def test_a_match_that_never_started_has_no_luck_and_no_rounds(game):
    scribe = Scribe(game, seats=2)
    scribe.send(commands.Abort(), HOST)
    analysis = analysed(scribe)
    assert (analysis.rounds, analysis.notes) == ((), ("The match never started.",))
    assert [(seat.luck, seat.swings) for seat in analysis.seats] == [(0, None)] * 2


@pytest.mark.parametrize("game", GAMES)
def test_whatever_happens_at_a_bigger_table_luck_adds_up_and_there_are_no_win_chances(game):
    for number in range(8):
        analysis = analysed(eventful_match(game, number), "fi")
        assert not any(each.win_chances or each.swing for each in analysis.rounds)
        for seat in analysis.seats:
            assert sum(each.luck[seat.seat] for each in analysis.rounds) == pytest.approx(seat.luck, abs=0.02)
            assert sum(each.luck for each in seat.sources) == pytest.approx(seat.luck, abs=0.005)
