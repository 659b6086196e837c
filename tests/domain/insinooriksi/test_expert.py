from collections import Counter
from functools import cache
from itertools import product
from statistics import mean

import pytest

from kiltis_domain.games.insinooriksi import rules
from kiltis_domain.games.insinooriksi.game import GAME
from kiltis_domain.match.game import Setup
from kiltis_domain.match.prompt import Ask
from kiltis_domain.proof.chance import Draw
from tests.support.bot_table import fair_shares
from tests.support.insinooriksi import given
from tests.support.rules_of_thumb import RULES_OF_THUMB, WORK_AT_FIVE, by_rule

RULES = GAME.rules(Setup(1, 2, GAME.options_type(), None))


class Undrawn(Exception):
    pass


class LoadedDraw:
    def __init__(self, numbers):
        self._numbers = list(numbers)

    def below(self, bound):
        if not self._numbers:
            raise Undrawn(bound)
        return self._numbers.pop(0)


def asked(view, seat):
    return Ask(seat, "play", rules.playable(view.players[seat]))


def chances(bot, view, seat, drawn=()):
    """How often the bot plays each card, by halving the range of each number that it draws.

    Where both ends of a range give the same, so does all between: the test of real draws bears that out.
    """
    try:
        return {bot(view, asked(view, seat), LoadedDraw(drawn))[0]: 1}
    except Undrawn as undrawn:
        (bound,) = undrawn.args
    given_next, found = cache(lambda number: chances(bot, view, seat, (*drawn, number))), Counter()
    ranges = [(0, bound - 1)]
    while ranges:
        low, high = ranges.pop()
        if given_next(low) == given_next(high):
            found.update({card: each * (high - low + 1) / bound for card, each in given_next(low).items()})
        else:
            ranges += [(low, (low + high) // 2), ((low + high) // 2 + 1, high)]
    return found


@cache
def endings(motivations, cards):
    """Each ending of a turn with its chance, by the real rules. A tied dronk is rolled again."""
    duel = cards == ("dronk", "dronk")
    throws = [
        dice
        for dice in product(range(1, 7), repeat=cards.count("work") + 2 * duel)
        if not duel or len({*dice}) > 1
    ]
    ends = Counter(
        tuple(given(*((have, 0) for have in motivations)).when(*cards, dice=dice).students) for dice in throws
    )
    return [(end, count / len(throws)) for end, count in ends.items()]


def best_reply(bot, bots_seat, looks_at=lambda *position: position):
    """The chance of winning for a player who knows how the bot plays. It uses nothing of the expert's."""
    mixes = {}

    @cache
    def chance(turn, motivations, lead):
        table = given(*zip(motivations, (max(lead, 0), max(-lead, 0)), strict=True), turn=turn)
        if turn > rules.TURNS:
            merits = [score.merit for score in rules.final_scores(table).scores]
            return 0.5 if merits[0] == merits[1] else float(merits[bots_seat] == min(merits))
        if (key := looks_at(turn, motivations, lead)) not in mixes:
            mixes[key] = chances(bot, table.state, bots_seat)
        return max(
            sum(
                often * odds * chance(turn + 1, (first[0], second[0]), lead + first[1] - second[1])
                for its, often in mixes[key].items()
                for (first, second), odds in endings(motivations, (mine, its) if bots_seat else (its, mine))
            )
            for mine in asked(table.state, 1 - bots_seat).options
        )

    return chance(1, (rules.STARTING_MOTIVATION,) * 2, 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_an_exact_best_reply_to_the_expert_wins_half(seat):
    assert best_reply(RULES.expert, seat) == pytest.approx(0.5, abs=1e-6)


def test_the_same_best_reply_beats_greedy():
    won = best_reply(RULES.greedy, 0, looks_at=lambda turn, motivations, lead: motivations)
    assert round(won, 2) == 0.69


@pytest.mark.parametrize(
    ("bot", "students"),
    [(RULES.expert, [(4, 0), (5, 1)]), (RULES.expert, [(5, 1), (4, 0)]), (RULES.greedy, [(4, 0), (3, 0)])],
)
def test_real_draws_give_the_chances_that_the_best_reply_counts_on(bot, students):
    view = given(*students, turn=6).state
    played = Counter(bot(view, asked(view, 0), Draw(b"key", "bot", number))[0] for number in range(2000))
    assert len(played) > 1
    assert {card: count / 2000 for card, count in played.items()} == pytest.approx(
        chances(bot, view, 0), abs=0.03
    )


@pytest.mark.parametrize("turn", [8, 9, 10])
@pytest.mark.parametrize("earned", [(12, 0), (0, 12)], ids=["won", "lost"])
@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_a_decided_match_is_still_played_for_points(seats, earned, turn):
    """With full motivation and no rival able to work, nothing else comes close."""
    mine, theirs = earned
    view = given((5, mine), *[(0, theirs + 5 * (mine == 0))] * (seats - 1), turn=turn).state
    assert chances(RULES.expert, view, 0).get("work", 0) > 0.9


@pytest.mark.parametrize(
    ("sizes", "matches", "least"),
    # No player can pass 1.21 at three seats or 1.29 at four, so the benchmark's many matches must tell more.
    [((3,), 1000, 1.1), ((4,), 1000, 1.15), ((5,), 150, 1.25), ((6,), 40, 1.5), ((9, 12), 10, 1.5)],
)
def test_one_expert_among_greedy_bots_wins_more_than_its_share(sizes, matches, least):
    assert (
        mean(won for seats in sizes for won in fair_shares(GAME, "expert", "greedy", seats, matches)) > least
    )


def test_no_rule_of_thumb_wins_its_share_among_experts():
    for name in RULES_OF_THUMB:
        matches = 60 if name == WORK_AT_FIVE else 10
        won = (
            each
            for seats in range(2, 7)
            for each in fair_shares(GAME, by_rule(name), "expert", seats, matches)
        )
        assert mean(won) < 1, name
