"""What ratings owe to equals at one table."""

from itertools import pairwise, product


def tie_patterns(size):
    """Every way in which so many players can be ranked, best first: (1, 1, 3) and so on."""
    for tied in product((False, True), repeat=size - 1):
        ranks = [1]
        for place, with_previous in enumerate(tied, 2):
            ranks.append(ranks[-1] if with_previous else place)
        yield tuple(ranks)


def in_order(ranks, gains):
    """Whether a better rank gained more and equal ranks gained the same, to a rating's three decimals."""
    return all(
        abs(gain - next_gain) < 1e-9 if rank == next_rank else gain - next_gain >= 0.001
        for (rank, gain), (next_rank, next_gain) in pairwise(zip(ranks, gains, strict=True))
    )
