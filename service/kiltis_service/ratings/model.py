"""What a table's result does to its players' ratings."""

from collections.abc import Mapping, Sequence

from kiltis_infra.read_models.rating_store import Figures, Result, Step

NEWCOMER = Figures(mu=25.0, sigma=25 / 3, rating=0, tables=0)


def rate(before: Mapping[str, Figures], results: Sequence[Result]) -> list[Step]:
    """The results in the order given, with a step for each player of each."""
    from openskill.models import PlackettLuce  # Slow to import, and most commands never rate.

    # Spelled out, so that a library's new defaults cannot change anybody's figures.
    model = PlackettLuce(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=25 / 6, kappa=0.0001, tau=25 / 300)
    figures, steps = dict(before), []
    for result in results:
        olds = [figures.get(player, NEWCOMER) for player in result.players]
        teams = [[model.rating(old.mu, old.sigma)] for old in olds]
        ranks = [float(rank) for rank in result.ranks]
        for player, old, (new,) in zip(result.players, olds, model.rate(teams, ranks=ranks), strict=True):
            rating = round(1000 * (new.mu - 3 * new.sigma))
            figures[player] = Figures(new.mu, new.sigma, rating, old.tables + 1)
            steps.append(Step(player, result, figures[player], rating - old.rating))
    return steps
