"""Whether mean luck is zero, whether "how unusual" is calibrated, and how far luck goes with winning.

    python -m tests.bench.luck [MATCHES]

Each table plays MATCHES seeded matches of Insinööriksi, or a fifth as many of Fuksimatrikkelipeli.
It exits with 1 if any seat's mean luck is more than 3.5 standard errors from zero.
"""

import sys
from statistics import correlation, fmean

from tests.support.fuksi import generated_deck
from tests.support.luck import distance_from_even, mean_and_error, outings, played, within_error_of_zero

ODD_DECK = {
    "deck": generated_deck(3, 3).mechanics(),
    "options": {"deck_end": "reshuffle", "max_reshuffles": 3},
}
TABLES = (
    ("insinooriksi", ["expert"] * 2, {}),
    ("insinooriksi", ["greedy"] * 4, {}),
    ("insinooriksi", ["expert", "random"], {}),
    ("insinooriksi", ["random", "greedy", "expert", "random", "greedy", "random"], {}),
    ("fuksimatrikkeli", ["expert"] * 2, {}),
    ("fuksimatrikkeli", ["greedy"] * 4, {}),
    ("fuksimatrikkeli", ["random", "expert", "greedy", "random"], {}),
    ("fuksimatrikkeli", ["greedy"] * 3, ODD_DECK),
)


def report(game, bots, setup, count):
    """Prints one table's figures, and says whether every seat's mean is within its error."""
    matches = [outings(*played(game, bots, f"luck-{number}", **setup)) for number in range(count)]
    print(
        f"\n{game}, {', '.join(bots)}{', a generated deck and reshuffles' if setup else ''}: {count} matches"
    )
    by_seat = [[each.luck.luck for each in seat] for seat in zip(*matches, strict=True)]
    for seat, lucks in enumerate(by_seat):
        mean, error = mean_and_error(lucks)
        won = fmean(match[seat].won for match in matches)
        print(
            f"  seat {seat} {bots[seat]:7} wins {won:4.0%}  luck {mean:+.3f} ± {error:.3f}",
            f"({mean / error:+.1f} errors)",
        )

    everyone = [each for match in matches for each in match]
    lucks = [each.luck for each in everyone]
    for share in (0.025, 0.2):
        good = fmean(luck.as_lucky <= share for luck in lucks)
        bad = fmean(luck.as_unlucky <= share for luck in lucks)
        print(f"  told that at most {share:.1%} go this well: {good:.1%}; this badly: {bad:.1%}")
    print(f"  largest error in a share: {distance_from_even(lucks):.3f}")

    won = [each.won for each in everyone]
    own, edge = (correlation([getattr(luck, name) for luck in lucks], won) for name in ("luck", "edge"))
    luckiest = fmean(_share_won(match, max) for match in matches)
    unluckiest = fmean(_share_won(match, min) for match in matches)
    print(f"  correlation with winning: luck {own:.2f}, edge {edge:.2f}")
    print(f"  the luckiest seat wins {luckiest:.0%}, the unluckiest {unluckiest:.0%}", flush=True)
    return all(map(within_error_of_zero, by_seat))


def _share_won(match, pick):
    extreme = pick(each.luck.luck for each in match)
    return fmean(each.won for each in match if each.luck.luck == extreme)


if __name__ == "__main__":
    most = int(sys.argv[1]) if sys.argv[1:] else 10_000
    sound = [report(*table, most if table[0] == "insinooriksi" else most // 5) for table in TABLES]
    sys.exit(not all(sound))
