"""Learns the weights and the odds of the Fuksimatrikkelipeli expert, and writes expert_table.py.

    uv run --with numpy==2.3.5 python -m tests.tuning.fuksimatrikkeli

Matches are played by the real rules with the built-in deck and others, at every size of table and with every
scoring, against greedy bots, random ones and the learner itself. The odds are counts of what was played. The
weights start from nothing, and are fitted again and again to the lead in points that each choice brought.
"""

import os
import random
from collections import defaultdict
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # More threads would add in another order.

import numpy as np

from kiltis_domain.games.fuksimatrikkeli import events, expert_table, odds, rules
from kiltis_domain.games.fuksimatrikkeli.cards import cards_of
from kiltis_domain.games.fuksimatrikkeli.deck import EFFECT_KINDS, SCORING_KINDS
from kiltis_domain.games.fuksimatrikkeli.expert import Expert
from kiltis_domain.games.fuksimatrikkeli.game import GAME
from kiltis_domain.games.fuksimatrikkeli.weights import traits
from kiltis_domain.match.game import Outcome
from tests.support.bot_table import BotTable
from tests.support.edited_decks import edited_by_lot
from tests.support.fuksi import generated_deck

SEED = "tuning"
UPDATES, MATCHES_AN_UPDATE = 30, 600
STEP = 1.0, 0.15  # at the first update and the last
# Answers are tried by their worth: one that is worth this much more is tried e times as often.
WHIM = 0.5, 0.12
TRACE = 0.6  # λ of the advantage estimate
DAMPING = 20  # of each regression, so that a rare effect's weight moves slowly
MEMORY = 0.85  # what is left of the counts after an update
SCORINGS = "formula", "formula", "formula", "bot", "count"

SIZES = range(rules.MIN_SEATS, rules.MAX_SEATS + 1)
TRAITS = len(traits(cards_of(GAME.default_deck()), 2))
NAMES = [
    *("win", "win the centre fuksi", "win a played fuksi", "call lowest", "call lowest, a spare card"),
    *("win early", "win the next round too"),
    *(f"keep {count} cards" for count in range(odds.MOST_CARDS + 1)),
    *("keep points", "keep a fuksi", "keep a fuksi with points", "keep a card long", "keep points long"),
    *(f"win {kind}" for kind in EFFECT_KINDS),
    *(f"play {kind}" for kind in EFFECT_KINDS if kind != "emphasise"),
    *(f"keep {kind}" for kind in SCORING_KINDS),
]
# With these for weights, a worth comes out as how much of each weight it holds.
AMOUNTS = dict(zip(NAMES, np.eye(len(NAMES)), strict=True))
SITUATIONS = [
    (stage, rivals, cards, start)
    for stage in ("first", "later", "closed", "lowest")
    for rivals in range(1, odds.MOST_RIVALS + 1)
    for cards in ([odds.MOST_CARDS] if stage == "first" else range(odds.MOST_CARDS + 1))
    for start in ("ahead", "close", "behind")
]
HEAD = '''"""Written by `python -m tests.tuning.fuksimatrikkeli`. Do not edit.

`WEIGHTS` has a column for each of the `traits` in weights.py. `ADDS_LESS` has a byte for each number of
points from 0 up: the chance, in 255ths, that a seat in this situation adds less to its total.
"""

# fmt: off
'''


class Table(BotTable):
    def emit(self, event):
        super().emit(event)
        if isinstance(event, events.TotalCounted):
            self.totals.setdefault(event.seat, event.total)  # A round of empty hands may follow unasked.


def deck_for(chance, seats):
    lot, seed = chance.random(), f"{SEED}/{chance.random()}"
    return (
        None if lot < 0.35 else edited_by_lot(seed) if lot < 0.85 else generated_deck(seed, seats).mechanics()
    )


def lineup(chance, seats):
    lot = chance.random()
    others = ["greedy"] if lot < 0.5 else ["learner"] if lot < 0.8 else ["learner", "greedy", "random"]
    return chance.sample(["learner", *chance.choices(others, k=seats - 1)], seats)


def play(chance, seats, weights, whim, counts):
    """One match. For each learner's choices: what it knew, how each differed from its usual, and its gain."""
    table = Table(
        GAME, seats, f"{SEED}/{chance.random()}", deck_for(chance, seats), scoring=chance.choice(SCORINGS)
    )
    table.cards = cards_of(table.deck)
    its_traits = np.array(traits(table.cards, seats))
    bots, mine, moves = lineup(chance, seats), its_traits @ weights, defaultdict(list)
    named = dict(zip(NAMES, mine.tolist(), strict=True))

    def learner(view, ask):
        expert = Expert(table.cards, table.options, view, ask.seat, AMOUNTS)
        if not (weighed := expert.weighed(ask)):
            return Expert(table.cards, table.options, view, ask.seat, named).answer(ask, table.draw())
        amounts = np.array([amount for amount, _ in weighed])
        worth = amounts @ mine / whim
        mix = np.exp(worth - worth.max())
        (at,) = chance.choices(range(len(mix)), mix.tolist())
        usual, hands = (
            mix @ amounts / mix.sum(),
            [min(each.hand_size, odds.MOST_CARDS) for each in view.players],
        )
        known = [
            1,
            ask.kind == "play",
            expert.rounds_to_come / 10,
            hands[ask.seat],
            sum(hands) / seats,
            *usual,
        ]
        moves[ask.seat].append((known, amounts[at] - usual, scores))
        return weighed[at][1]

    players = [learner if bot == "learner" else bot for bot in bots]
    step = table.rules.start(table)
    while not isinstance(step, Outcome):
        view, scores, table.totals = table.view(0), table.rules.running_scores(table.state), {}
        kind, answers = step[0].kind, {ask.seat: table.answer(players[ask.seat], ask) for ask in step}
        step = table.rules.resolve(table, answers)
        if kind == "play":
            count(counts, view, table, bots)
    final = table.rules.running_scores(table.state)
    a_fuksi = max(1, sum(final)) / max(1, sum(len(owner.won) for owner in table.state.players))
    for seat, each in moves.items():
        known, differences, before = zip(*each, strict=True)
        points = np.array([*before, final]) / a_fuksi
        leads = points[:, seat] - (points.sum(1) - points[:, seat]) / (seats - 1)
        yield np.kron(its_traits, known), np.kron(its_traits, differences), np.diff(leads)


def count(counts, view, table, bots):
    """What each of a learner's rivals added to its total, in the round that began with this view."""
    onlooker = Expert(table.cards, table.options, view, 0, AMOUNTS)
    starts = onlooker.starts()
    for seat, situation in enumerate(odds.situations(view, starts, lowest_wins=onlooker.lowest_wins())):
        if "learner" in bots[:seat] + bots[seat + 1 :]:
            counts[situation][max(0, min(odds.MOST_ADDED, table.totals[seat] - starts[seat]))] += 1


def regressed(rows, targets):
    return np.linalg.solve(rows.T @ rows + DAMPING * np.eye(rows.shape[1]), rows.T @ targets)


def improvement(lives, weights, critic):
    """How far the weights are from what choices proved to be worth, and a better guess at gains to come."""
    advantages = []
    for known, _, gains in lives:
        guess = np.append(known @ critic, 0)
        fading = np.triu(TRACE ** np.abs(np.subtract.outer(*[np.arange(len(gains))] * 2)))
        advantages.append(fading @ (gains + np.diff(guess)))
    known, differences, _ = map(np.concatenate, zip(*lives, strict=True))
    advantages = np.concatenate(advantages)
    return regressed(differences, advantages - differences @ weights), critic + regressed(known, advantages)


def adds_less(counts):
    """A rare situation leans on all others with as many cards, and those on an even spread."""
    rows = {}
    for key in SITUATIONS:
        stage, _, cards, _ = key
        alike = sum(
            row
            for (at, _, has, _), row in counts.items()
            if has == cards and (at == "lowest") == (stage == "lowest")
        )
        alike = alike + (np.arange(odds.MOST_ADDED + 1) <= 5 * cards)
        row = counts[key] + 10 * alike / alike.sum()
        rows[key] = bytes(np.rint(odds.CERTAIN * (row.cumsum() - row) / row.sum()).astype(np.uint8))
    return rows


def source(weights, rows):
    lines = [
        f'    "{name}": ({", ".join(f"{each:.2f}" for each in row)}),'
        for name, row in zip(NAMES, weights.T, strict=True)
    ]
    lines += [
        "}",
        "ADDS_LESS = {",
        *(f'    {key}: "{row.hex()}",'.replace("'", '"') for key, row in rows.items()),
        "}\n",
    ]
    return HEAD + "WEIGHTS = {\n" + "\n".join(lines)


def main():
    chance, weights, critic = random.Random(SEED), np.zeros((TRAITS, len(NAMES))), None
    counts = {key: np.zeros(odds.MOST_ADDED + 1) for key in SITUATIONS}
    for update in range(UPDATES):
        step, whim = (first * (last / first) ** (update / UPDATES) for first, last in (STEP, WHIM))
        odds.ADDS_LESS.update(adds_less(counts))
        counts = {key: MEMORY * row for key, row in counts.items()}
        sizes = (SIZES[number % len(SIZES)] for number in range(MATCHES_AN_UPDATE))
        lives = [life for seats in sizes for life in play(chance, seats, weights, whim, counts)]
        critic = np.zeros(lives[0][0].shape[1]) if critic is None else critic
        for _ in range(3):
            change, critic = improvement(lives, weights.ravel(), critic)
        weights += step * change.reshape(weights.shape)
    Path(expert_table.__file__).write_text(source(weights, adds_less(counts)))


if __name__ == "__main__":
    main()
