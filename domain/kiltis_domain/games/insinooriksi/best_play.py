"""The two-seat equilibrium, as the analysis of a match asks for it."""

from kiltis_domain.games.insinooriksi.equilibrium import mix, payoffs, position_of, value
from kiltis_domain.games.insinooriksi.state import InsinooriksiState
from kiltis_domain.match.best_play import BestPlay

BEST_PLAY = BestPlay[InsinooriksiState](
    chance=lambda state, seat: value(position_of(state, seat)),
    mix=lambda state, seat: mix(position_of(state, seat)),
    payoffs=lambda state, seat: payoffs(position_of(state, seat)),
    final_chance=lambda state, seat: value(position_of(state, seat, ended=True)),
)
