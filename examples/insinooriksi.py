"""A bot for Insinööriksi. Copy it, and make `choose` your own. docs/bots.md explains the rest.

./run simulate --game insinooriksi --bots examples/insinooriksi.py,greedy,expert --duplicate
./run bot examples/insinooriksi.py --url http://127.0.0.1:8000
"""

import random
from typing import Any


def choose(match: dict[str, Any], deck: None) -> list[str]:
    """Answer `match["prompt"]` with one card. This game has no deck."""
    options = match["prompt"]["options"]  # ["work", "home", "dronk"], but no "work" at 0 motivation
    state = match["state"]  # {"turn": 1, "players": [{"seat": 0, "motivation": 3, "credits": 0}, …]}
    me = state["players"][match["you"]]
    rivals = [player for player in state["players"] if player is not me]

    # Work earns your motivation in credits, divided by the number who work, and costs 1 or 2 motivation.
    # So it pays when you have plenty, and when few others are keen to do the same.
    keen = sum(rival["motivation"] >= me["motivation"] for rival in rivals)
    if "work" in options and me["motivation"] >= 4 and (keen == 0 or (keen == 1 and me["motivation"] == 5)):
        return ["work"]

    # Dronk gives 2 motivation, but to only one of those who play it. Home always gives 1.
    # Chance keeps the others from reading you. `kiltis simulate` seeds it, so its figures repeat.
    return ["dronk" if random.random() < 1 / len(rivals) else "home"]
