"""How well the expert plays, and how long it takes beside the greedy bot.

    python -m tests.bench.bots [speed] [greedy] [random] [rules] [scoring] [decks]

Wins are in fair shares, with a 95% interval, on seeds that no tuning uses. Times are CPU time of the choosing
function alone, each bot in the positions that its own play leads to.
"""

import sys
from statistics import mean, stdev
from time import process_time

from kiltis_domain.games.registry import GAMES
from kiltis_domain.proof.chance import Draw
from tests.support.bot_table import BotTable, fair_shares
from tests.support.edited_decks import EDITED_DECKS
from tests.support.rules_of_thumb import RULES_OF_THUMB, WORK_AT_FIVE, by_rule

INSINOORIKSI, FUKSIMATRIKKELI = GAMES["insinooriksi"], GAMES["fuksimatrikkeli"]


def sizes(game):
    return range(game.min_seats, game.max_seats + 1)


def row(game, one, others, matches, label, **options):
    cells = []
    for seats in sizes(game):
        won = list(fair_shares(game, one, others, seats, matches(seats), **options))
        cells.append(f"{seats}: {mean(won):.3f} ± {1.96 * stdev(won) / len(won) ** 0.5:.3f}")
    print(f"{game.id}, {label}", *cells, sep=" | ", flush=True)


def greedy():
    # At three and four seats, little lies between a fair share and the most that can be won.
    matches = {2: 4000, 3: 20_000, 4: 120_000, 5: 4000, 6: 1000}
    row(INSINOORIKSI, "expert", "greedy", lambda seats: matches.get(seats, 300), "expert among greedy")
    row(FUKSIMATRIKKELI, "expert", "greedy", lambda seats: 1000, "expert among greedy")


def random():
    row(INSINOORIKSI, "expert", "random", lambda seats: 500, "expert among random")
    row(FUKSIMATRIKKELI, "expert", "random", lambda seats: 200, "expert among random")


def rules():
    for name in RULES_OF_THUMB:
        many = 12_000 if name == WORK_AT_FIVE else 1500
        row(
            INSINOORIKSI,
            by_rule(name),
            "expert",
            lambda seats, many=many: many // seats,
            f'"{name}" among experts',
        )


def scoring():
    for method in ("bot", "count"):
        row(FUKSIMATRIKKELI, "expert", "greedy", lambda seats: 300, f"among greedy, {method}", scoring=method)


def decks():
    for name, deck in EDITED_DECKS.items():
        row(FUKSIMATRIKKELI, "expert", "greedy", lambda seats: 1000, f"among greedy, {name}", deck=deck)


def questions(game, strategy, players):
    """What is put to the bots of this strategy, in some matches of these players."""
    found = []
    for number in range(20):
        table = BotTable(game, len(players), f"speed/{number}")

        def noted(view, ask, table=table):
            found.append((view, ask))
            return table.answer(strategy, ask)

        table.play([noted if player == strategy else player for player in players])
    return getattr(table.rules, strategy), found


def a_move(choose, asked):
    draws = [Draw(b"speed", "bot", number) for number in range(len(asked))]
    start = process_time()
    for (view, ask), draw in zip(asked, draws, strict=True):
        choose(view, ask, draw)
    return 1e6 * (process_time() - start) / len(asked)


def speed():
    for game in (INSINOORIKSI, FUKSIMATRIKKELI):
        for seats in sizes(game):
            table = BotTable(game, seats, "first")
            ask = table.rules.start(table)[0]
            first = a_move(table.rules.expert, [(table.view(ask.seat), ask)])
            tables = [
                questions(game, "greedy", ["greedy"] * seats),
                questions(game, "expert", ["expert"] + ["greedy"] * (seats - 1)),
                questions(game, "expert", ["expert"] * seats),
            ]
            plain, *experts = map(
                min, zip(*([a_move(*each) for each in tables] for _ in range(3)), strict=True)
            )
            alone, together = (each / plain for each in experts)
            print(
                f"{game.id}, {seats:2} seats: greedy {plain:3.0f} µs. Expert {alone:.1f}× among greedy bots, "
                f"{together:.1f}× among experts, and {first:.0f} µs for its first move.",
                flush=True,
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, greedy, random, rules, scoring, decks)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
