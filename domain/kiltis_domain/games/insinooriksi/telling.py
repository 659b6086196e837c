"""Insinööriksi's events in words, with the arithmetic spelled out."""

from typing import Any

from kiltis_domain.games.insinooriksi.rules import MAX_MOTIVATION
from kiltis_domain.match.voice import Voice

_FINNISH_CARDS = {"work": "töihin", "home": "kotiin", "dronk": "dronk"}


def tell(event_type: str, data: dict[str, Any], voice: Voice) -> str | None:
    who = voice.seat(data["seat"]) if "seat" in data else ""
    match event_type, data:
        case "turn_started", {"turn": turn}:
            return voice.say(en=f"Turn {turn} begins.", fi=f"Vuoro {turn} alkaa.")
        case "cards_revealed", {"plays": plays}:
            cards = ", ".join(
                f"{voice.seat(play['seat'])}: {card_in_words(play['cards'][0], voice)}" for play in plays
            )
            return voice.say(en=f"The cards are turned over. {cards}.", fi=f"Kortit käännetään. {cards}.")
        case "worked", {"motivation": motivation, "workers": workers, "credits": earned}:
            sums = _division(motivation, workers, earned, voice)
            return voice.say(
                en=f"{who} works: {sums}. That earns {_credits(earned)} and costs 1 motivation.",
                fi=f"{who} tekee töitä: {sums}. Saa {earned} op ja menettää 1 motivaation.",
            )
        case "dice_rolled", {"value": value, "reason": reason}:
            why = "töiden jälkeen" if reason == "work" else "dronkissa"
            return voice.say(en=f"{who} rolls {value} for {reason}.", fi=f"{who} heittää {why} {value}.")
        case "setback_suffered", {"loses": "motivation"}:
            return voice.say(
                en=f"A roll of 1–3 costs {who} 1 more motivation.",
                fi=f"Heitto oli 1–3, joten {who} menettää vielä 1 motivaation.",
            )
        case "setback_suffered", _:
            return voice.say(
                en=f"A roll of 1–3 finds no motivation to take, so {who} loses 1 credit.",
                fi=f"Heitto oli 1–3 eikä motivaatiota ole, joten {who} menettää 1 op.",
            )
        case "motivation_gained", {"reason": reason, "motivation": kept, "credits": overflow}:
            return _gain(who, reason, kept, overflow, voice)
        case "score_counted", {"credits": earned, "motivation": motivation, "score": score}:
            return voice.say(
                en=f"{who} scores {_credits(earned)} + {motivation} motivation = {score}.",
                fi=f"{who} saa pisteet {earned} op + {motivation} motivaatiota = {score}.",
            )
    return None


def card_in_words(card: str, voice: Voice) -> str:
    return voice.say(en=card, fi=_FINNISH_CARDS[card])


def _credits(count: int) -> str:
    return f"{count} credit{'' if count == 1 else 's'}"


def _division(motivation: int, workers: int, earned: int, voice: Voice) -> str:
    exact = 1000 * motivation % workers == 0
    quotient = f"{'=' if exact else '≈'} {voice.number((2000 * motivation + workers) // (2 * workers))}"
    sums = voice.say(
        en=f"motivation {motivation} ÷ {workers} worker{'' if workers == 1 else 's'} {quotient}",
        fi=f"motivaatio {motivation} ÷ {workers} työntekijä{'' if workers == 1 else 'ä'} {quotient}",
    )
    if 2 * motivation < workers:
        return sums + voice.say(en=", raised to the minimum of 1", fi=", nostetaan vähimmäismäärään 1")
    if motivation % workers:
        return sums + voice.say(en=f", rounded to {earned}", fi=f", pyöristettynä {earned}")
    return sums


def _gain(who: str, reason: str, kept: int, overflow: int, voice: Voice) -> str:
    gained = kept + overflow
    amount = f"{gained} {'motivaation' if gained == 1 else 'motivaatiota'}"
    text = voice.say(
        en=f"{who} {'wins the dronk' if reason == 'dronk' else 'stays home'} and gains {gained} motivation.",
        fi=f"{who} {'voittaa dronkin' if reason == 'dronk' else 'jää kotiin'} ja saa {amount}.",
    )
    if overflow:
        text += voice.say(
            en=f" The {overflow} past the maximum of {MAX_MOTIVATION} turns into {_credits(overflow)}.",
            fi=f" Enimmäismäärän {MAX_MOTIVATION} ylittävästä osasta tulee {overflow} op.",
        )
    return text
