"""How fast rounds are seated, and how many rounds a mixer lasts without a repeat.

    python -m tests.bench.seating [speed] [targets] [reach] [long]

Times are CPU time, so other work on the machine hardly moves them.
"""

import sys
from itertools import combinations
from time import process_time

from kiltis_domain.tournament.seating import seat_round, why_repeats_are_unavoidable
from tests.support.seating import Evening, pairs, repeated, request, seat_spread, whole_plan

ROUNDS = 20
TARGETS = (9, 3, 4), (16, 4, 5), (25, 5, 6), (24, 4, 5), (32, 4, 7), (79, 4, 6), (28, 4, 9), (32, 4, 10)


def timed(asked):
    start = process_time()
    return seat_round(asked), process_time() - start


def slowest_round(format_name, players, table_size):
    """Two leave halfway. Between the rounds that it plans, a mixer's plan is played as it stands."""
    evening, slowest = Evening(format_name, players, table_size, ROUNDS), 0
    while len(evening.history) < ROUNDS:
        if len(evening.history) == ROUNDS // 2:
            del evening.field[-2:]
        seating, seconds = timed(evening.request())
        evening.record(seating)
        slowest = max(slowest, seconds)
        while evening.plan and len(evening.history) not in (1, ROUNDS // 2):
            evening.history, evening.plan = evening.history + evening.plan[:1], evening.plan[1:]
    return slowest


def speed():
    print(f"Slowest seating of {ROUNDS} rounds, and its share of the time allowed")
    for players, allowed, table_sizes in (
        (30, 2, (2, 4, 7, 12)),
        (200, 2, range(2, 13)),
        (2000, 20, (2, 7, 12)),
    ):
        for format_name in "swiss", "mixer":
            seconds, size = max((slowest_round(format_name, players, size), size) for size in table_sizes)
            print(f"{players:5} {format_name}: {seconds:.2f} s at tables of {size}, {seconds / allowed:.0%}")


def targets():
    print("Seeds of 50 with no repeat, and the slowest")
    for case in TARGETS:
        runs = [timed(request(*case, seed)) for seed in range(50)]
        clean = sum(not repeated(whole_plan(seating)) for seating, _ in runs)
        print(f"{'/'.join(map(str, case)):>8}: {clean}, {max(seconds for _, seconds in runs):.2f} s")


def reach():
    print("Players: rounds reached without a repeat / the counting bound")
    for size in range(2, 13):
        table_counts = range(size, 13 if size < 9 else 17)
        # Full tables, and a few fields that leave two seats empty.
        fields = [tables * size for tables in table_counts] + [
            tables * size - 2 for tables in table_counts[1::3]
        ]
        found = {players: rounds_reached(players, size) for players in sorted(set(fields))}
        share = sum(reached / bound for reached, bound in found.values()) / len(found)
        cells = " ".join(f"{players}:{reached}/{bound}" for players, (reached, bound) in found.items())
        print(f"tables of {size}, {share:.0%}: {cells}")


def long():
    print("30 rounds: the widest gap between one player's seats, a pair's meetings, and the slowest round")
    for format_name in "swiss", "mixer":
        for players, size in (8, 2), (8, 4), (7, 2), (9, 4), (13, 4), (40, 4), (24, 12):
            evening, slowest = Evening(format_name, players, size, 30), 0
            for _ in range(30):
                seating, seconds = timed(evening.request())
                evening.record(seating)
                slowest = max(slowest, seconds)
            gap, met = seat_spread(evening.history), pairs(evening.history)
            meetings = [met[pair] for pair in combinations(evening.field, 2)]
            print(f"{format_name} {players}/{size}: {gap}, {min(meetings)}–{max(meetings)}, {slowest:.2f} s")


def rounds_reached(players, table_size):
    """Counts up to the first failure, so every shorter evening succeeds too."""
    bound = 1
    while not why_repeats_are_unavoidable(players, table_size, bound + 1):
        bound += 1
    for rounds in range(2, bound + 1):
        if repeated(whole_plan(seat_round(request(players, table_size, rounds)))):
            return rounds - 1, bound
    return bound, bound


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, targets, reach, long)}
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"Unknown part {min(unknown)!r}. Choose from: {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        parts[name]()
