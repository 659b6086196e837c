"""Who sits where in a simulation."""

from collections.abc import Iterator, Sequence
from itertools import count

from kiltis_domain.proof.chance import Draw
from kiltis_domain.proof.hashing import digest

Lineup = tuple[str, ...]


def round_the_table(bots: Sequence[str], seats: int) -> Iterator[Lineup]:
    """The bots repeat round the table, and move on by a seat each match."""
    for match in count():
        yield tuple(bots[(seat + match) % seats % len(bots)] for seat in range(seats))


def in_every_seat(bots: Sequence[str], seats: int, seed: str) -> Iterator[list[Lineup]]:
    """Sets of len(bots) line-ups, in which each bot has each seat once. Company and order are by lot."""
    places = range(len(bots))
    each, spare = divmod(seats, len(bots))
    for number in count():
        draw = Draw(digest("lineups", seed), str(seats), number)
        order = draw.shuffled(bots)
        starts = draw.shuffled((*places,) * each + draw.shuffled(places)[:spare])
        yield [tuple(order[(start + step) % len(bots)] for start in starts) for step in places]
