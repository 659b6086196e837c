"""A bot for Fuksimatrikkelipeli. Copy it, and make `choose` your own. docs/bots.md explains the rest.

./run simulate --game fuksimatrikkeli --bots examples/fuksimatrikkeli.py,greedy,expert --duplicate
./run bot examples/fuksimatrikkeli.py --url http://127.0.0.1:8000
"""

from typing import Any


def choose(match: dict[str, Any], deck: dict[str, Any]) -> list[str]:
    """Answer `match["prompt"]` with `min` to `max` of its `options`. They are always strings."""
    prompt, state = match["prompt"], match["state"]
    options: list[str] = prompt["options"]
    me = state["players"][match["you"]]  # Only your own `hand` is shown.

    # The match knows cards by their ids, and the deck says what is printed on them.
    fuksis = {card["id"]: card for card in deck["fuksis"]}
    effects = {card["id"]: card["effect"] for card in (*deck["effects"], *deck["groups"])}

    def points(card: str) -> int:
        """What a card adds to your total: your restaurant counts two of a fuksi's four attributes."""
        return sum(fuksis[card][attribute] for attribute in me["emphasis"]) if card in fuksis else 0

    def helps(source: str) -> bool:
        effect = effects[source]
        return effect["kind"] != "lowest_wins" and effect.get("amount", 0) >= 0

    weakest_first = sorted(options, key=points)
    match prompt["kind"]:
        case "play":
            # The winner keeps what they played, and the others lose it. So go all in, or spend little.
            strong = [card for card in options if card in fuksis]
            rivals_hands = [player["hand_size"] for player in state["players"] if player is not me]
            if strong and len(strong) >= max(rivals_hands):
                return strong + [card for card in options if card in effects and helps(card)]
            return weakest_first[: prompt["min"]]
        case "discard":
            return weakest_first[: prompt["min"]]
        case "card":  # A fuksi to recover or poach
            return weakest_first[-1:]
        case "target":  # A seat to steal from or peek at
            return [max(options, key=lambda seat: state["players"][int(seat)]["hand_size"])]
        case "group_effect":  # How many times to use it, from "0" up
            return [options[-1] if helps(state["group_offer"]["group"]) else options[0]]
    return options[: prompt["min"]]  # Always legal. In a vote, it is "finish".
