"""The expert bot: the equilibrium at a table of two."""

from kiltis_domain.games.insinooriksi import equilibrium
from kiltis_domain.games.insinooriksi.greedy import greedy
from kiltis_domain.games.insinooriksi.state import InsinooriksiState
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.proof.chance import Draw

_TICKETS = 10**equilibrium.DECIMALS


def expert(view: InsinooriksiState, ask: Ask, draw: Draw) -> Choices:
    if len(view.players) > 2:
        return greedy(view, ask, draw)
    chances = equilibrium.mix(equilibrium.position_of(view, ask.seat))
    ticket = draw.below(_TICKETS)
    for card in ask.options[:-1]:
        ticket -= round(chances[card] * _TICKETS)
        if ticket < 0:
            return (card,)
    return ask.options[-1:]
