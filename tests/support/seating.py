"""Evenings of seatings, and checks on them that share no code with the seating itself."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

from kiltis_domain.tournament.seating import RoundSeating, SeatingRequest, seat_round


def entrants(count):
    return tuple(f"e{number:04}" for number in range(count))


def request(players, table_size, rounds, seed=0, **changes):
    fields = {"format": "mixer", "field": entrants(players), "seed": str(seed).encode()} | changes
    return SeatingRequest(table_size=table_size, rounds_left=rounds, **fields)


def as_played(seating):
    return RoundSeating(seating.tables, seating.byes)


def whole_plan(seating):
    return (as_played(seating), *seating.plan)


def pairs(rounds):
    return Counter(
        pair for played in rounds for table in played.tables for pair in combinations(sorted(table), 2)
    )


def repeated(rounds):
    return sum(count - 1 for count in pairs(rounds).values())


def small_turns(rounds, field):
    turns = dict.fromkeys(field, 0)
    for played in rounds:
        largest = max(map(len, played.tables))
        for table in played.tables:
            for entrant in set(table) & turns.keys():
                turns[entrant] += len(table) < largest
    return list(turns.values())


def seat_spread(rounds):
    """The most that anybody has had one seat more often than another, of those that every table has."""
    tables = [table for played in rounds for table in played.tables]
    turns = Counter((entrant, seat) for table in tables for seat, entrant in enumerate(table))
    counts = ([turns[entrant, seat] for seat in range(min(map(len, tables)))] for entrant, _ in turns)
    return max(max(own) - min(own) for own in counts)


def every_seating(field, sizes):
    if not sizes:
        yield ()
        return
    for table in combinations(field, sizes[0]):
        for rest in every_seating([entrant for entrant in field if entrant not in table], sizes[1:]):
            if not rest or len(rest[0]) != len(table) or table < rest[0]:
                yield (table, *rest)


class Evening:
    """Seats round after round as a tournament does, with results drawn at random."""

    def __init__(self, format_name, players, table_size, rounds, seed=0, least_seats=2):
        self.fixed = {"format": format_name, "least_seats": least_seats, "table_size": table_size}
        self.field = list(entrants(players))
        self.rounds, self.seed = rounds, seed
        self.history, self.plan = (), ()
        self.points = Counter()
        self.luck = Random(seed)

    def request(self):
        field = sorted(self.field, key=lambda entrant: -self.points[entrant])
        return SeatingRequest(
            field=tuple(field),
            points=tuple(self.points[entrant] for entrant in field),
            history=self.history,
            rounds_left=self.rounds - len(self.history),
            plan=self.plan,
            seed=f"{self.seed}/{len(self.history)}".encode(),
            **self.fixed,
        )

    def record(self, seating):
        self.history, self.plan = (*self.history, as_played(seating)), seating.plan
        for table in seating.tables:
            for beaten, entrant in enumerate(self.luck.sample(table, len(table))):
                self.points[entrant] += Fraction(beaten, len(table) - 1)
        for entrant in seating.byes:
            self.points[entrant] += Fraction(1, 2)
        return seating

    def play(self):
        return self.record(seat_round(self.request()))

    def play_out(self):
        return [self.play() for _ in range(self.rounds - len(self.history))]
