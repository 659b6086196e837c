"""How often the expert plays each card at a table of three or more: small networks, learned by play.

What a seat sees switches some inputs on. Their weights add up to the first of two hidden layers.
tests/tuning/insinooriksi.py learns the weights.
"""

from array import array
from base64 import b64decode
from math import exp
from operator import mul

from kiltis_domain.games.insinooriksi import rules
from kiltis_domain.games.insinooriksi.network_table import NETWORKS
from kiltis_domain.games.insinooriksi.state import InsinooriksiState

CARDS = rules.WORK, rules.HOME, rules.DRONK
# Three and four seats need the finest play, so each has a network to itself.
TABLES = range(3, 4), range(4, 5), range(5, 8), range(8, 13)
UNIT = 64
"""Weights are stored as signed bytes, in these parts of one."""
# A greater lead or deficit looks like this one, and rivals below this place look alike.
WIDEST_LEAD, PLACES = 6, 4
# Learning keeps trying every card. One that is left with less than this was found to be a mistake.
LEAST_CHANCE = 0.03

_MOTIVATIONS, _LEADS = rules.MAX_MOTIVATION + 1, 2 * WIDEST_LEAD + 1
_BY_SIZE = rules.TURNS * _MOTIVATIONS
_BY_STANDING = _BY_SIZE + max(map(len, TABLES))
_BY_RIVAL = _BY_STANDING + rules.TURNS * _LEADS

_NETWORKS = [
    [[tuple(array("b", b64decode(row))) for row in layer.split()] for layer in layers] for layers in NETWORKS
]
LAYERS = {seats: layers for sizes, layers in zip(TABLES, _NETWORKS, strict=True) for seats in sizes}
_FIRST_SIZE = {seats: sizes[0] for sizes in TABLES for seats in sizes}


def mix(view: InsinooriksiState, seat: int) -> dict[str, float]:
    by_input, by_unit, by_card = LAYERS[len(view.players)]
    me = view.players[seat]
    others = (rival for rival in view.players if rival is not me)
    rivals = sorted([(rival.score - me.score, rival.motivation) for rival in others], reverse=True)
    best_rivals_lead = rivals[0][0]
    inputs = (
        *own_inputs(len(view.players), view.turn, me.motivation, best_rivals_lead),
        *(rival_input(place, *rival) for place, rival in enumerate(rivals)),
    )
    sums = map(sum, zip(*(by_input[on] for on in inputs), strict=True))
    first = [each if each > 0 else 0 for each in sums]
    second = [max(0, sum(map(mul, first, weights))) for weights in by_unit]
    liking = {
        card: sum(map(mul, second, by_card[CARDS.index(card)])) / UNIT**3 for card in rules.playable(me)
    }
    most = max(liking.values())
    odds = {card: exp(each - most) for card, each in liking.items()}
    # Far ahead or behind, little is at stake and the network is vague. It then plays its favourite card.
    least = 1 if abs(best_rivals_lead) > WIDEST_LEAD else LEAST_CHANCE * sum(odds.values())
    total = sum(each for each in odds.values() if each >= least)
    return {card: each / total if each >= least else 0.0 for card, each in odds.items()}


def own_inputs(seats: int, turn: int, motivation: int, best_rivals_lead: int) -> tuple[int, int, int]:
    return (
        (turn - 1) * _MOTIVATIONS + motivation,
        _BY_SIZE + seats - _FIRST_SIZE[seats],
        _BY_STANDING + (turn - 1) * _LEADS + _step(best_rivals_lead),
    )


def rival_input(place: int, lead: int, motivation: int) -> int:
    return _BY_RIVAL + (min(place, PLACES - 1) * _MOTIVATIONS + motivation) * _LEADS + _step(lead)


def _step(lead: int) -> int:
    return WIDEST_LEAD + max(-WIDEST_LEAD, min(WIDEST_LEAD, lead))
