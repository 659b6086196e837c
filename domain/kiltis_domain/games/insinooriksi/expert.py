"""The expert bot: the equilibrium at a table of two, and what it has learned at larger ones."""

from kiltis_domain.games.insinooriksi import equilibrium, network
from kiltis_domain.games.insinooriksi.state import InsinooriksiState
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.proof.chance import Draw

_TICKETS = 10**equilibrium.DECIMALS


def expert(view: InsinooriksiState, ask: Ask, draw: Draw) -> Choices:
    if len(view.players) == 2:
        chances = equilibrium.mix(equilibrium.position_of(view, ask.seat))
    else:
        chances = network.mix(view, ask.seat)
    *others, last = (card for card in ask.options if chances[card])
    ticket = draw.below(_TICKETS) if others else 0
    for card in others:
        ticket -= round(chances[card] * _TICKETS)
        if ticket < 0:
            return (card,)
    return (last,)
