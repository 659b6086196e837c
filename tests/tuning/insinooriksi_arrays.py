"""Insinööriksi's rules and plain players as arrays, filled in by asking the real ones."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np

from kiltis_domain.games.insinooriksi import rules
from kiltis_domain.games.insinooriksi.game import GAME
from kiltis_domain.games.insinooriksi.greedy import greedy
from kiltis_domain.games.insinooriksi.network import CARDS
from kiltis_domain.games.insinooriksi.state import Student
from kiltis_domain.match.prompt import Ask
from kiltis_domain.proof.chance import Draw
from tests.support.insinooriksi import given

WORK, HOME, DRONK = map(CARDS.index, (rules.WORK, rules.HOME, rules.DRONK))
MOTIVATIONS, TURNS, FACES = range(rules.MAX_MOTIVATION + 1), range(1, rules.TURNS + 1), range(1, 7)


def table(function, *axes):
    cells = np.array([function(*each) for each in product(*axes)])
    return cells.reshape(*map(len, axes), *cells.shape[1:])


def _after(card, motivation, players=1, die=None):
    played = given(*[(motivation, 0)] * players).when(*[card] * players, dice=[die] * players if die else ())
    return played.students[0]


# Each gives motivation and the credits gained. Work is also by the number of other workers, and the die.
AFTER_WORK = table(_after, [rules.WORK], MOTIVATIONS, range(1, GAME.max_seats + 1), FACES)[0]
AFTER_HOME, AFTER_DRONK = table(_after, [rules.HOME, rules.DRONK], MOTIVATIONS)
LEGAL = table(lambda have, card: card in rules.playable(Student(0, have, 0)), MOTIVATIONS, CARDS)


def merit(score, motivation):
    """`rules.score_of`'s order, as one number."""
    return score * len(MOTIVATIONS) + motivation


@cache
def greedy_habits(seats):
    """Its chance of each card, by all that it looks at: its motivation, and how many rivals have none."""

    def chances(motivation, spent):
        view = given((motivation, 0), *[(0, 0)] * spent, *[(1, 0)] * (seats - 1 - spent)).state
        ask, draw = Ask(0, "play", rules.playable(view.players[0])), Draw(b"", "tuning", 0)
        tries = 10_000 if seats <= 4 else 200  # The exact best replies want it finely.
        played = Counter(greedy(view, ask, draw) for _ in range(tries))
        return [played[card,] / tries for card in CARDS]

    return table(chances, MOTIVATIONS, range(seats))
