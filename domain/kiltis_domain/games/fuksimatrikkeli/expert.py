"""The expert bot. So far it plays as the greedy one does."""

from kiltis_domain.games.fuksimatrikkeli.cards import Cards
from kiltis_domain.games.fuksimatrikkeli.greedy import Greedy
from kiltis_domain.games.fuksimatrikkeli.options import FuksimatrikkeliOptions
from kiltis_domain.games.fuksimatrikkeli.view import FuksimatrikkeliState


class Expert(Greedy):
    def __init__(
        self, cards: Cards, options: FuksimatrikkeliOptions, view: FuksimatrikkeliState, seat: int
    ) -> None:
        super().__init__(cards, options.scoring, view, seat)
