"""Luck is what chance gave less what it gives on average, and "how unusual" means what it says."""

from collections import Counter
from functools import cache
from itertools import pairwise, product
from math import comb, prod
from statistics import correlation, fmean

import pytest
from msgspec.structs import replace

from kiltis_domain.analysis import rarity as rarities
from kiltis_domain.analysis.luck import gambles_in, seats_luck
from kiltis_domain.analysis.rarity import rarity
from kiltis_domain.games.fuksimatrikkeli import events
from kiltis_domain.games.fuksimatrikkeli.cards import cards_of
from kiltis_domain.games.fuksimatrikkeli.deck import CardEffect, Deck, FuksiGroup
from kiltis_domain.games.fuksimatrikkeli.luck import worths_to
from kiltis_domain.games.insinooriksi.luck import LUCK
from kiltis_domain.match.luck import Gamble, Happening
from kiltis_domain.match.voice import Voice
from tests.support.edited_decks import edited
from tests.support.fuksi import RESTAURANTS, fuksi, generated_deck
from tests.support.insinooriksi import given
from tests.support.luck import distance_from_even, outings, played, within_error_of_zero

SMALL_DECK = {
    "deck": generated_deck(3, 3).mechanics(),
    "options": {"deck_end": "reshuffle", "max_reshuffles": 1},
}
TABLES = {
    "insinooriksi": (["random", "expert", "random", "greedy"], 250, {}),
    "fuksimatrikkeli": (["random", "greedy", "random"], 120, SMALL_DECK),
}


@cache
def matches(game):
    bots, count, setup = TABLES[game]
    return [played(game, bots, f"quick-{number}", **setup) for number in range(count)]


@cache
def results(game):
    return [outings(*match) for match in matches(game)]


def luck_of_turn(*cards, dice, language="en"):
    table = given(*[(3, 0)] * len(cards)).when(*cards, dice=dice)
    gambles = list(LUCK.gambles([Happening(1, None, event) for event in table.events], None))
    return seats_luck(gambles, len(cards), LUCK, Voice(language))


def test_a_work_die_is_worth_half_a_point_either_way_and_a_lone_dronk_nothing():
    lucks = luck_of_turn("work", "work", "dronk", "home", dice=[3, 4])
    assert [each.luck for each in lucks] == [-0.5, 0.5, 0, 0]
    assert [(each.as_lucky, each.as_unlucky) for each in lucks] == [(1, 0.5), (0.5, 1), (1, 1), (1, 1)]
    assert lucks[0].text.startswith("The dice gave 0.5 points less than on average.")
    assert (lucks[2].headline, lucks[2].sources) == ("No luck either way", ())


@pytest.mark.parametrize("dice", [[1, 6, 2], [5, 5, 1, 2, 2, 3, 4]], ids=["at once", "after two re-rolls"])
def test_a_roll_off_is_one_gamble_however_often_it_is_rolled(dice):
    lucks = luck_of_turn("dronk", "dronk", "dronk", dice=dice)
    assert [(each.luck, each.edge) for each in lucks] == [(-0.667, -1), (1.333, 2), (-0.667, -1)]
    assert (lucks[1].as_lucky, lucks[0].as_unlucky) == pytest.approx((1 / 3, 2 / 3))
    assert [(each.source, each.count) for each in lucks[1].sources] == [("dronk", 1)]


@pytest.mark.parametrize(
    ("setbacks", "english", "finnish", "share"),
    [
        (0, "Very good luck", "Erittäin hyvä tuuri", "under 1% of matches go this well or better"),
        (3, "Good luck", "Hyvä tuuri", "17% of matches go this well or better"),
        (5, "Ordinary luck", "Tavallinen tuuri", "what it gives on average"),
        (6, "Ordinary luck", "Tavallinen tuuri", "38% of matches go this badly or worse"),
        (9, "Very bad luck", "Erittäin huono tuuri", "1% of matches go this badly or worse"),
    ],
)
def test_ten_work_dice_are_as_unusual_as_the_binomial_says(setbacks, english, finnish, share):
    gambles = [Gamble(turn, 0, "work", {-1: 3, 0: 3}, -(turn < setbacks)) for turn in range(10)]
    en, fi = (seats_luck(gambles, 2, LUCK, Voice(language))[0] for language in ("en", "fi"))
    assert en.as_lucky == pytest.approx(
        sum(comb(10, fewer) for fewer in range(setbacks + 1)) / 1024, abs=1e-9
    )
    assert (en.luck, en.exact, en.headline, fi.headline) == (5 - setbacks, True, english, finnish)
    assert share in en.text


def test_rarity_is_what_counting_every_outcome_gives():
    gambles = [
        Gamble(1, 0, "a", {0: 1, 2: 4}, 2),
        Gamble(1, 0, "b", {-3: 2, 1: 1, 4: 3}, 1, parts=3),
        Gamble(1, 0, "c", {0: 1, 1: 1, 5: 1}, 1, parts=2),
    ]
    ways = Counter()
    for outcome in product(*(gamble.odds.items() for gamble in gambles)):
        sixths = sum(6 * (w - each.got) // each.parts for each, (w, _) in zip(gambles, outcome, strict=True))
        ways[(sixths > 0) - (sixths < 0)] += prod(count for _, count in outcome)
    assert ways[0]
    assert rarity(gambles) == pytest.approx(((ways[1] + ways[0]) / 90, (ways[-1] + ways[0]) / 90, True))


def test_the_estimate_for_a_long_match_is_all_but_the_exact_share_even_with_one_rare_card(monkeypatch):
    rare = edited(card_effects=[CardEffect("draw", amount=7)])
    long = [played("fuksimatrikkeli", ["greedy"] * 4, "long", deck=deck) for deck in (None, rare)]
    long += matches("fuksimatrikkeli")[:2]
    seats = [
        [each for each in gambles_in(*match) if each.seat == seat] for match in long for seat in range(2)
    ]
    estimates = list(map(rarity, seats))
    monkeypatch.setattr(rarities, "MOST_PRODUCTS", 10**9)
    assert not any(each.exact for each in estimates[:4])
    for estimate, exact in zip(estimates, map(rarity, seats), strict=True):
        assert (*estimate[:2], True) == pytest.approx(tuple(exact), abs=0.001)


@pytest.mark.parametrize("game", TABLES)
def test_mean_luck_is_zero_within_its_error_for_each_seat_and_strategy(game):
    for seat in zip(*results(game), strict=True):
        assert within_error_of_zero([each.luck.luck for each in seat]), seat[0].strategy


@pytest.mark.parametrize(
    ("game", "bias"),
    [
        ("insinooriksi", lambda each: {0: 1, 2: 1} if each.source == "dronk" else each.odds),
        ("fuksimatrikkeli", lambda each: {worth: n for worth, n in each.odds.items() if worth} or each.odds),
    ],
    ids=["every roll-off taken for a coin toss", "worthless cards forgotten"],
)
def test_that_check_catches_a_biased_measure(game, bias):
    gambles = [gambles_in(*match) for match in matches(game)]
    lucks = [sum(each._replace(odds=bias(each)).luck for each in own if each.seat == 0) for own in gambles]
    assert not within_error_of_zero(lucks)


def sharper(share):
    return share**2 / (share**2 + (1 - share) ** 2)


@pytest.mark.parametrize("game", TABLES)
def test_a_share_is_told_to_about_that_share_of_players(game):
    lucks = [each.luck for match in results(game) for each in match]
    limit = 1.63 / len(lucks) ** 0.5  # Kolmogorov's, at 1%
    assert distance_from_even(lucks) < limit
    for share in (0.025, 0.2):
        assert 0 < fmean(each.as_unlucky <= share for each in lucks) < share + limit / 3
    overstated = [
        replace(each, as_lucky=sharper(each.as_lucky), as_unlucky=sharper(each.as_unlucky)) for each in lucks
    ]
    assert distance_from_even(overstated) > limit


@pytest.mark.parametrize(("game", "least"), [("insinooriksi", 0.25), ("fuksimatrikkeli", 0.05)])
def test_luck_goes_with_winning(game, least):
    everyone = [each for match in results(game) for each in match]
    assert correlation([each.luck.edge for each in everyone], [each.won for each in everyone]) > least


def counted_afresh(rounds, deck):
    """Each card's (seat, odds, worth), from the whole pile that it came out of."""
    cards = cards_of(deck)
    moments = [moment for each in rounds for moment in each]
    for (_, before), (link, _) in pairwise(moments):
        event, state = link.event, before.state
        worths = [worths_to(owner.emphasis, cards) for owner in state.players] if state else []
        if isinstance(event, events.CardsDrawn):
            for place, card in enumerate(event.cards):
                yield (
                    event.seat,
                    Counter(map(worths[event.seat].get, state.deck[place:])),
                    worths[event.seat][card],
                )
        elif isinstance(event, events.CardStolen):
            for seat, sign in ((event.seat, 1), (event.target, -1)):
                hand = [sign * worths[seat][card] for card in state.players[event.target].hand]
                yield seat, Counter(hand), sign * worths[seat][event.card]
        elif isinstance(event, events.CardTurned) and event.fuksi:
            lowest = any(cards.effects[each.source].kind == "lowest_wins" for each in state.waiting_effects)
            for seat, own in enumerate(worths):
                leads = [
                    (-1 if lowest else 1) * sum(own[card] - other[card] for other in worths)
                    for card in cards.fuksis_among(state.deck)
                ]
                yield seat, Counter(leads), leads[0]


def test_each_card_is_judged_against_its_own_pile_in_any_deck_and_across_reshuffles():
    sources, reshuffles = set(), 0
    for number in range(8):
        deck, options = generated_deck(number, 3).mechanics(), {"deck_end": "reshuffle", "max_reshuffles": 2}
        match = played("fuksimatrikkeli", ["random", "greedy", "random"], "pile", deck=deck, options=options)
        gambles = [each for each in gambles_in(*match) if each.source != "restaurant"]
        assert [(each.seat, each.odds, each.got) for each in gambles] == list(counted_afresh(*match))
        sources |= {each.source for each in gambles}
        reshuffles += match[0][-1][-1][1].state.reshuffles
    assert (sources, reshuffles > 4) == ({"deal", "draw", "steal", "centre"}, True)


def test_a_restaurant_is_luck_only_in_a_deck_that_favours_one():
    lopsided = Deck(
        restaurants=(RESTAURANTS[0], RESTAURANTS[-1]),
        groups=(FuksiGroup(id="plain", effect=None),),
        fuksis=tuple(fuksi(f"5310_{number}") for number in range(12)),
        effects=(),
    )
    seats = outings(*played("fuksimatrikkeli", ["greedy"] * 2, "x", deck=lopsided.mechanics()))
    # 8 or 1 on each of six fuksis, against 4.5
    assert sorted((each.luck.luck, each.won, each.luck.as_lucky) for each in seats) == [
        (-21, 0, 1),
        (21, 1, 0.5),
    ]
    assert [each.source for each in seats[0].luck.sources] == ["restaurant"]

    (even, _) = outings(*played("fuksimatrikkeli", ["greedy"] * 2, "x"))
    assert "restaurant" not in [each.source for each in even.luck.sources]
