"""Which of openskill's models to rate with: whether each orders ties, and how well it finds true strengths.

python -m tests.bench.rating_models
"""

import random
from functools import cache
from statistics import correlation, fmean

from openskill import models

from tests.support.ties import in_order, tie_patterns

SIZES = range(2, 13)
FIELDS = {"2": [2], "3": [3], "4": [4], "6": [6], "8": [8], "12": [12], "2–12": SIZES}
PLAYERS = 120
LOOKS_AFTER_ROUNDS = (4, 20)
# The spread of a score around the player's strength. Strengths have a spread of 1.
LUCKS = (1, 2)
SEEDS = range(3)


def by_table_size(c, players, *_):
    """Weng and Lin's other `gamma`, under which a large table does not make the model too sure."""
    return 1 / players


CANDIDATES = {"Plackett–Luce": models.PlackettLuce()}
for name, full, part in (
    ("Bradley–Terry", models.BradleyTerryFull, models.BradleyTerryPart),
    ("Thurstone–Mosteller", models.ThurstoneMostellerFull, models.ThurstoneMostellerPart),
):
    CANDIDATES |= {
        f"{name}, part": part(),
        f"{name}, part, whole table": part(window_size=max(SIZES)),
        f"{name}, full": full(),
        f"{name}, full, gamma 1/k": full(gamma=by_table_size),
        f"{name}, full, beta 25": full(beta=25),
    }


def misordered(model):
    """The patterns of ties in which newcomers' gains are out of order."""

    def gains(ranks):
        rated = model.rate([[model.rating()] for _ in ranks], ranks=list(ranks))
        return [player.ordinal() for (player,) in rated]

    return sum(not in_order(ranks, gains(ranks)) for size in SIZES for ranks in tie_patterns(size))


@cache
def season(field, luck, seed):
    """The true strengths, and each round's tables as (players, ranks). Every model gets the same ones."""
    chance = random.Random(f"{field} {luck} {seed}")
    strengths, rounds = [chance.gauss(0, 1) for _ in range(PLAYERS)], []
    for _ in range(max(LOOKS_AFTER_ROUNDS)):
        waiting, tables = chance.sample(range(PLAYERS), PLAYERS), []
        while len(waiting) > 1:
            size = chance.choice(FIELDS[field])
            seated, waiting = waiting[:size], waiting[size:]
            # Scores are whole numbers, so about one pair in ten ties.
            scores = [round(2 * chance.gauss(strengths[player], luck) / luck) for player in seated]
            tables.append((seated, [1 + sum(other > score for other in scores) for score in scores]))
        rounds.append(tables)
    return strengths, rounds


def places(values):
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def recovered(model, strengths, rounds):
    """Spearman's correlation of the leaderboard with the truth, at each look."""
    players = [model.rating() for _ in strengths]
    for number, tables in enumerate(rounds, 1):
        for seated, ranks in tables:
            rated = model.rate([[players[each]] for each in seated], ranks=ranks)
            for each, (player,) in zip(seated, rated, strict=True):
                players[each] = player
        if number in LOOKS_AFTER_ROUNDS:
            yield correlation(places(strengths), places([player.ordinal() for player in players]))


def recovery(model, field):
    seasons = [season(field, luck, seed) for luck in LUCKS for seed in SEEDS]
    return fmean(look for each in seasons for look in recovered(model, *each))


if __name__ == "__main__":
    print(f"{'tables of':40}{'misordered':>11}", *(f"{field:>6}" for field in FIELDS), f"{'mean':>6}")
    for name, model in CANDIDATES.items():
        found = [recovery(model, field) for field in FIELDS]
        print(
            f"{name:40}{misordered(model):11}",
            *(f"{each:6.3f}" for each in (*found, fmean(found))),
            flush=True,
        )
