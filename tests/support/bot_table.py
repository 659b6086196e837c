"""Bots playing by a game's real rules, without the match around them, which takes as long again."""

from kiltis_domain.event import Viewer
from kiltis_domain.match.bots import random_choices
from kiltis_domain.match.game import Outcome, Setup
from kiltis_domain.proof.chance import Draw


class BotTable:
    def __init__(self, game, seats, seed, deck=None, **options):
        self.deck = deck = deck or (game.default_deck() if game.default_deck else None)
        self.options = game.options_type(**options)
        self.rules = game.rules(Setup(game.rules_version, seats, self.options, deck))
        self.state = self.rules.initial()
        self._key, self._draws = seed.encode(), 0

    def emit(self, event):
        self.state = self.rules.evolve(self.state, event)

    def draw(self, event_type=None):
        self._draws += 1
        return Draw(self._key, "bots", self._draws)

    def view(self, seat):
        return self.rules.view(self.state, Viewer(seat))

    def answer(self, player, ask):
        """A player is a strategy's name, or a function of the view and the question."""
        if player == "random":
            return random_choices(ask, self.draw())
        if callable(player):
            return player(self.view(ask.seat), ask)
        return getattr(self.rules, player)(self.view(ask.seat), ask, self.draw())

    def play(self, players):
        """Each seat's share of the win."""
        step = self.rules.start(self)
        while not isinstance(step, Outcome):
            step = self.rules.resolve(self, {ask.seat: self.answer(players[ask.seat], ask) for ask in step})
        best = max(score.merit for score in step.scores)
        first = [score.merit == best for score in step.scores]
        return [each / sum(first) for each in first]


def fair_shares(game, one, others, seats, matches, **options):
    """What `one` wins in each match among `others`, where 1 is its fair share. It takes each seat in turn."""
    for number in range(matches):
        seat, table = number % seats, BotTable(game, seats, f"trial/{seats}/{number}", **options)
        yield seats * table.play([one if at == seat else others for at in range(seats)])[seat]
