from statistics import mean

import pytest
from msgspec.structs import replace

from kiltis_domain.games.fuksimatrikkeli.game import GAME
from kiltis_domain.offline import OfflineMatch
from kiltis_domain.proof.chance import Draw
from tests.support.bot_table import fair_shares
from tests.support.edited_decks import EDITED_DECKS
from tests.support.fuksi import Given, generated_deck

SCORINGS = ["formula", "bot", "count"]


def choice(table, seat=0):
    (ask,) = (ask for ask in table.step if ask.seat == seat)
    return set(table.rules.expert(table.view(seat), ask, Draw(b"key", "bot", 0)))


def test_one_expert_among_greedy_bots_wins_half_as_much_again_as_its_share():
    assert (
        mean(won for seats in range(3, 7) for won in fair_shares(GAME, "expert", "greedy", seats, 40)) > 1.5
    )


@pytest.mark.parametrize("deck", ["no effects", "every group gives a bonus of 20"])
def test_it_beats_greedy_bots_where_groups_give_nothing_or_very_much(deck):
    assert mean(fair_shares(GAME, "expert", "greedy", 4, 160, deck=EDITED_DECKS[deck])) > 1


def test_it_beats_greedy_bots_with_other_decks_and_options_too():
    won = []
    for number in range(90):
        options = {"scoring": SCORINGS[number % 3], "deck_end": ("finish", "vote")[number % 2]}
        deck = generated_deck(number, 2).mechanics()
        match = OfflineMatch(GAME.id, ["expert", "greedy"], seed=str(number), options=options, deck=deck)
        won.append(match.result[1].rank - match.result[0].rank)
    assert mean(won) > 0.1


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("seats", range(2, 7))
class TestAtAnyTable:
    def table(self, seats, scoring, hand, rival, **rest):
        rivals = [" ".join(f"{card}_{seat}" for card in rival.split()) for seat in range(1, seats)]
        table = Given(hand, *rivals, scoring=scoring, **rest)
        table.state = replace(table.state, round=5)
        return table

    def test_it_brings_every_fuksi_and_its_poach_to_the_last_round(self, seats, scoring):
        table = self.table(seats, scoring, "4500 0009_a poach", "1116", deck="", won=["", "2223"])
        assert choice(table) == {"4500", "0009_a", "poach"}

    def test_it_does_not_waste_a_good_hand_when_the_lowest_wins(self, seats, scoring):
        table = self.table(seats, scoring, "4500 3600 lowest-next 0009_a", "")
        table.answer("lowest-next")
        assert not choice(table) & {"4500", "3600"}

    def test_it_discards_its_worst_fuksi(self, seats, scoring):
        table = self.table(seats, scoring, "4500 0009_a 3600 0018 plus2", "discard2")
        table.answer("plus2", "discard2_1", *[""] * (seats - 2))
        assert choice(table) == {"0009_a", "0018"}

    def test_it_poaches_from_the_best_rival(self, seats, scoring):
        won = ["", *(f"1116_{seat}" for seat in range(1, seats - 1)), "2223 2232-other"]
        table = self.table(seats, scoring, "poach", "", won=won, centre="0009_a")
        table.answer("poach")
        assert choice(table) < {"2223", "2232-other"}
