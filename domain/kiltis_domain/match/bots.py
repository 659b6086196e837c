"""House bots. They answer the moment they are asked, from their own seat's view."""

from kiltis_domain.event import Viewer
from kiltis_domain.match.commands import BotMove
from kiltis_domain.match.decision import Decision
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.proof.chance import Draw


def next_bot_move(decision: Decision) -> BotMove | None:
    match = decision.match
    ask = next((ask for ask in match.unanswered if match.seats[ask.seat].bot), None)
    if ask is None or match.pause:
        return None
    draw = Draw(decision.chance_key(), f"bot/{ask.seat}", match.prompt_id)
    if match.seats[ask.seat].bot == "greedy":
        choices = match.rules.greedy(match.rules.view(match.state, Viewer(ask.seat)), ask, draw)
    else:
        choices = random_choices(ask, draw)
    return BotMove(ask.seat, match.prompt_id, choices)


def random_choices(ask: Ask, draw: Draw) -> Choices:
    return draw.shuffled(ask.options)[: ask.min + draw.below(ask.max - ask.min + 1)]
