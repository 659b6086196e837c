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
    strategy = match.seats[ask.seat].bot
    if strategy == "random":
        return BotMove(ask.seat, match.prompt_id, random_choices(ask, draw))
    rules = match.rules
    choose = getattr(rules, "expert", rules.greedy) if strategy == "expert" else rules.greedy
    return BotMove(ask.seat, match.prompt_id, choose(rules.view(match.state, Viewer(ask.seat)), ask, draw))


def random_choices(ask: Ask, draw: Draw) -> Choices:
    return draw.shuffled(ask.options)[: ask.min + draw.below(ask.max - ask.min + 1)]
