"""The luck of many house bots' matches, and the statistics that it is held to."""

import random
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from kiltis_domain.analysis.luck import SeatLuck, gambles_in, seats_luck
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.voice import Voice
from kiltis_domain.offline import OfflineMatch
from kiltis_domain.proof.chain import Link
from kiltis_domain.replay.rounds import rounds_of


class Outing(NamedTuple):
    """One seat of one match. `won` is its share of first place."""

    strategy: str
    luck: SeatLuck
    won: float


def links_of(events, at):
    """An analysis reads no hashes."""
    return [Link(seq, at, event, b"", b"", b"") for seq, event in enumerate(events, 1)]


def played(game, bots, seed, *, deck=None, options=None):
    """A match's rounds, and its deck."""
    offline = OfflineMatch(game, bots, seed=seed, deck=deck, options=options)
    deck = deck or (GAMES[game].default_deck and GAMES[game].default_deck())
    return rounds_of("offline", links_of(offline.events, offline.match.at), deck), deck


def outings(rounds, deck):
    _, match = rounds[-1][-1]
    winners = [placing.seat for placing in match.ended.result if placing.rank == 1]
    lucks = seats_luck(gambles_in(rounds, deck), len(match.seats), match.game.luck, Voice())
    return [Outing(match.bots[luck.seat], luck, (luck.seat in winners) / len(winners)) for luck in lucks]


def mean_and_error(values):
    return fmean(values), stdev(values) / sqrt(len(values))


def within_error_of_zero(values, errors=3.5):
    mean, error = mean_and_error(values)
    return abs(mean) <= errors * error


def distance_from_even(lucks):
    """Kolmogorov's distance of `as_unlucky` from an even spread, with ties broken by lot."""
    lot = random.Random(0)
    places = sorted(lot.uniform(1 - each.as_lucky, each.as_unlucky) for each in lucks)
    count = len(places)
    return max(max(place - n / count, (n + 1) / count - place) for n, place in enumerate(places))
