"""Learns the networks of the Insinööriksi expert for 3 to 12 seats, and writes network_table.py.

    uv run --with numpy==2.3.5 python -m tests.tuning.insinooriksi [exploit]

It is an actor-critic policy gradient, over hundreds of matches at once. The learner meets itself, greedy
bots, random ones and rules of thumb, so that it neither trusts the others to play well nor counts on one
weakness. Among greedy bots at three and four seats, the exact best reply tells it what each card was worth.

With `exploit` it writes nothing. A learner trains against the committed expert alone, to find how much can be
won from it.
"""

import os
import sys
from base64 import b64encode
from functools import cache
from itertools import pairwise
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # More threads would add in another order.

import numpy as np

from kiltis_domain.games.insinooriksi import network, network_table, rules
from kiltis_domain.games.insinooriksi.network import CARDS, TABLES, UNIT, WIDEST_LEAD
from tests.support.rules_of_thumb import RULES_OF_THUMB, WORK_AT_FIVE
from tests.tuning.best_reply import BestReply
from tests.tuning.insinooriksi_arrays import (
    AFTER_DRONK,
    AFTER_HOME,
    AFTER_WORK,
    DRONK,
    FACES,
    HOME,
    LEGAL,
    MOTIVATIONS,
    TURNS,
    WORK,
    greedy_habits,
    merit,
    table,
)

SEED = 1
WIDTHS = 48, 16
UPDATES = 3500
SEATS_AN_UPDATE = 900
STEP = 0.006, 0.0002  # Adam's, at the first update and the last
CURIOSITY = 0.05, 0.003  # the reward for entropy, likewise
TRACE = 0.7  # λ of the advantage estimate
# Winning is the aim. A point counts a little, so that a decided match is still played for points.
POINT = 0.002
# The shares of tables: with greedy rivals, with one who works at five, with anybody. The rest is self-play.
LEAGUE = 0.5, 0.15, 0.15
# At the largest tables greedy bots all stay home and always lose, so they teach little.
CROWDED_LEAGUE = 0.1, 0.15, 0.15
TAUGHT = 12  # how much more the exact best reply's word counts than a match's luck

LEARNER, EXPERT, GREEDY, RANDOM, FIRST_RULE = range(5)
STUBBORN = FIRST_RULE + list(RULES_OF_THUMB).index(WORK_AT_FIVE)
LEADS = range(-WIDEST_LEAD, WIDEST_LEAD + 1)
HEAD = '''"""Written by `python -m tests.tuning.insinooriksi`. Do not edit.

Each network has three layers, and a line of a layer is a row of signed bytes in base64.
"""

# fmt: off
'''


@cache
def habits(seats):
    """The chance of each card by kind of player, own motivation, and rivals who have none."""
    plain = [LEGAL / LEGAL.sum(1, keepdims=True)]
    plain += [table(str.__eq__, rule, CARDS) for rule in RULES_OF_THUMB.values()]
    found = np.zeros((RANDOM + len(plain), len(MOTIVATIONS), seats, len(CARDS)))
    found[GREEDY], found[RANDOM:] = greedy_habits(seats), np.array(plain)[:, :, None]
    return found


@cache
def input_tables(seats):
    own = table(network.own_inputs, [seats], TURNS, MOTIVATIONS, LEADS)[0]
    return own, table(network.rival_input, range(seats - 1), LEADS, MOTIVATIONS)


def seen(motivation, score, asked):
    """For each of the asked seats: its motivation, and its rivals' motivations and leads, the best first."""
    match, seat = asked
    seats = motivation.shape[1]
    others = match[:, None], (seat[:, None] + np.arange(1, seats)) % seats
    leads, theirs = np.divmod(
        -np.sort(-merit(score[others] - score[asked][:, None], motivation[others])), len(MOTIVATIONS)
    )
    return motivation[asked], theirs, leads


def inputs(width, turn, mine, theirs, leads):
    """The inputs of `network.mix`, counted into a row for each seat."""
    own, rival = input_tables(theirs.shape[1] + 1)
    row, steps = np.arange(len(mine)), leads.clip(LEADS[0], LEADS[-1]) + WIDEST_LEAD
    on = np.zeros((len(mine), width), np.float32)
    on[row[:, None], own[turn - 1, mine, steps[:, 0]]] = 1
    for each in rival[np.arange(len(rival)), steps, theirs].T:
        on[row, each] += 1
    return on


class Network:
    def __init__(self, weights):
        self.weights = [np.array(each, np.float32) for each in weights]
        self._means, self._squares = ([np.zeros_like(each) for each in self.weights] for _ in range(2))
        self._updates = 0

    @classmethod
    def fresh(cls, chance, sizes, outputs):
        widths = input_tables(sizes[-1])[1].max() + 1, *WIDTHS, outputs
        return cls(chance.normal(0.01, 0.12, shape) for shape in pairwise(widths))

    @classmethod
    def committed(cls, sizes):
        by_input, *rest = (np.array(layer) / UNIT for layer in network.LAYERS[sizes[0]])
        return cls([by_input, *(each.T for each in rest)])

    def layers(self, on):
        found = [on]
        for weights in self.weights[:-1]:
            found.append(np.maximum(found[-1] @ weights, 0))
        return [*found, found[-1] @ self.weights[-1]]

    def choose(self, turn, mine, theirs, leads):
        layers = self.layers(inputs(len(self.weights[0]), turn, mine, theirs, leads))
        liking = np.where(LEGAL[mine], layers[-1], -np.inf)
        odds = np.exp(liking - liking.max(1, keepdims=True))
        return layers, odds / odds.sum(1, keepdims=True)

    def climb(self, layers, back, step):
        """One step of Adam, where `back` is the gradient at the outputs."""
        self._updates += 1
        back = (back / len(back)).astype(np.float32)
        for at in reversed(range(len(self.weights))):
            weights, mean, square = self.weights[at], self._means[at], self._squares[at]
            gradient = layers[at].T @ back
            if at:
                back = (back @ weights.T) * (layers[at] > 0)
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self._updates) * (gradient**2 - square)
            mean[abs(mean) < 1e-20] = 0  # Denormal numbers are slow.
            weights += step * mean / (np.sqrt(square) + 1e-6)
            weights.clip(-127 / UNIT, 127 / UNIT, out=weights)


def play(chance, kinds, learner, expert=None):
    """A match for each row of `kinds`. Gives the learner's moves by turn, and all seats' wins and scores."""
    start, learning, experts = (
        rules.set_up(1).players[0],
        np.nonzero(kinds == LEARNER),
        np.nonzero(kinds == EXPERT),
    )
    motivation, earned, moves = (
        np.full(kinds.shape, start.motivation),
        np.full(kinds.shape, start.credits),
        [],
    )
    for turn in TURNS:
        spent, score = motivation == 0, motivation + earned
        mix = habits(kinds.shape[1])[kinds, motivation, spent.sum(1, keepdims=True) - spent]
        if expert:
            view = seen(motivation, score, experts)
            theirs, decided = expert.choose(turn, *view)[1], abs(view[2][:, 0]) > WIDEST_LEAD
            mix[experts] = theirs * (
                theirs >= np.where(decided, theirs.max(1), network.LEAST_CHANCE)[:, None]
            )
        view = seen(motivation, score, learning)
        layers, own = learner.choose(turn, *view)
        mix[learning] = own
        marks = mix.cumsum(2)
        card = (marks[..., :-1] <= chance.random((*kinds.shape, 1)) * marks[..., -1:]).sum(2)
        moves.append((view, layers, own, card[learning]))

        after = np.stack([motivation, np.zeros_like(motivation)], 2)
        fellows = (card == WORK).sum(1, keepdims=True) - 1
        luck = chance.random(kinds.shape) * (card == DRONK)
        for who, outcome in (
            (card == WORK, AFTER_WORK[motivation, fellows, chance.integers(len(FACES), size=kinds.shape)]),
            (card == HOME, AFTER_HOME[motivation]),
            ((card == DRONK) & (luck == luck.max(1, keepdims=True)), AFTER_DRONK[motivation]),
        ):
            after[who] = outcome[who]
        motivation, earned = after[..., 0], earned + after[..., 1]
    merits = merit(motivation + earned, motivation)
    first = merits == merits.max(1, keepdims=True)
    return moves, first / first.sum(1, keepdims=True), motivation + earned


def learn(chance, learner, sizes, seating, updates, expert=None):
    critic = Network.fresh(chance, sizes, 1)
    teacher = BestReply(sizes[0], 9, POINT) if len(sizes) == 1 and not expert else None
    for update in range(updates):
        seats = sizes[update % len(sizes)]
        step, curiosity = (first * (last / first) ** (update / updates) for first, last in (STEP, CURIOSITY))
        kinds = seating(chance, SEATS_AN_UPDATE // seats, seats)
        moves, wins, scores = play(chance, kinds, learner, expert)
        reward = wins - 1 / seats + POINT * (scores - scores.mean(1, keepdims=True))
        # Scaled so that the luck of a match is about as large at every size of table.
        scale = seats / (seats - 1) ** 0.5
        views, layers, mix, card = zip(*moves, strict=True)
        layers, mix = [np.concatenate(each) for each in zip(*layers, strict=True)], np.concatenate(mix)

        judged = critic.layers(layers[0])
        advantage, later, advantages = 0, scale * reward[kinds == LEARNER], []
        for worth in judged[-1].reshape(len(TURNS), -1)[::-1]:
            advantage, later = later - worth + TRACE * advantage, worth
            advantages.insert(0, advantage)
        advantage = np.concatenate(advantages)[:, None]
        critic.climb(judged, advantage, step)

        back = advantage * (np.eye(len(CARDS))[np.concatenate(card)] - mix)
        if teacher:
            taught = np.tile(
                ((kinds == GREEDY).sum(1) == seats - 1)[np.nonzero(kinds == LEARNER)[0]], len(TURNS)
            )
            worth = np.concatenate(
                [teacher.worth(turn, *view) for turn, view in zip(TURNS, views, strict=True)]
            )
            back[taught] = TAUGHT * scale * towards(mix, worth)[taught]
        learner.climb(layers, back + curiosity * towards(mix, -np.log(mix + 1e-12)), step)


def towards(mix, worth):
    return mix * (worth - (mix * worth).sum(1, keepdims=True))


def league(chance, matches, seats):
    shape = matches, seats
    anybody = chance.integers(GREEDY, FIRST_RULE + len(RULES_OF_THUMB), shape)
    mixed = np.where(chance.random(shape) < chance.random((matches, 1)) ** 0.5, LEARNER, anybody)
    stubborn = [LEARNER] * (seats - 1) + [STUBBORN]
    lot, shares = chance.random((matches, 1)), CROWDED_LEAGUE if seats in TABLES[-1] else LEAGUE
    kinds = np.select([lot < mark for mark in np.cumsum(shares)], [GREEDY, stubborn, mixed], LEARNER)
    kinds[:, 0] = LEARNER
    return kinds


def among_experts(chance, matches, seats):
    return np.tile([LEARNER] + [EXPERT] * (seats - 1), (2 * matches, 1))


def source(learners):
    def text(weights):
        rows = np.rint(weights * UNIT).astype(np.int8)
        return '"""\n' + "".join(b64encode(row.tobytes()).decode() + "\n" for row in rows) + '"""'

    layers = (
        (text(first), *(text(each.T) for each in rest))
        for first, *rest in (each.weights for each in learners)
    )
    return HEAD + "NETWORKS = (\n" + "".join(f"({', '.join(each)}),\n" for each in layers) + ")\n"


def tuned(sizes):
    chance = np.random.default_rng([SEED, sizes[0]])
    learner = Network.fresh(chance, sizes, len(CARDS))
    learn(chance, learner, sizes, league, UPDATES)
    return learner


def exploit(sizes):
    chance = np.random.default_rng([SEED, sizes[0]])
    learner, expert = Network.fresh(chance, sizes, len(CARDS)), Network.committed(sizes)
    learn(chance, learner, sizes, among_experts, UPDATES // 3, expert)
    for seats in sizes:
        wins = seats * np.concatenate(
            [play(chance, among_experts(chance, 500, seats), learner, expert)[1][:, 0] for _ in range(20)]
        )
        print(
            f"{seats:2} seats: {wins.mean():.2f} ± {1.96 * wins.std() / len(wins) ** 0.5:.2f} of a fair share"
        )


if __name__ == "__main__":
    if sys.argv[1:] == ["exploit"]:
        for each in TABLES:
            exploit(each)
    else:
        Path(network_table.__file__).write_text(source(map(tuned, TABLES)))
