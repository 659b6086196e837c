"""What a table's result does to its players' ratings."""

from collections.abc import Mapping, Sequence

from kiltis_domain.tournament.rated import accounts_rated
from kiltis_infra.read_models.rating_store import Figures, Result, Step

NEWCOMER = Figures(mu=25.0, sigma=25 / 3, rating=0, tables=0)
# How many neighbours in rank a player is compared with. Fewer than the whole table misorder ties.
_EVERYONE = 1000


def rate(before: Mapping[str, Figures], results: Sequence[Result]) -> list[Step]:
    """The results in the order given, with a step for each player of each."""
    from openskill.models import BradleyTerryPart  # Slow to import, and most commands never rate.

    # Spelled out, so that a library's new defaults cannot change anybody's figures.
    model = BradleyTerryPart(
        mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=25 / 6, kappa=0.0001, tau=25 / 300, window_size=_EVERYONE
    )
    figures, steps = dict(before), []
    for result in results:
        players = accounts_rated(result.players, result.predecessors, figures)
        olds = [figures.get(player, NEWCOMER) for player in players]
        teams = [[model.rating(old.mu, old.sigma)] for old in olds]
        news = model.rate(teams, ranks=[float(rank) for rank in result.ranks])
        for player, rank, old, (new,) in zip(players, result.ranks, olds, news, strict=True):
            rating = round(1000 * (new.mu - 3 * new.sigma))
            figures[player] = Figures(new.mu, new.sigma, rating, old.tables + 1)
            steps.append(Step(player, result, rank, figures[player], rating - old.rating))
    return steps
