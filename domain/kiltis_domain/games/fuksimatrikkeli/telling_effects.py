"""Effects in words."""

from collections.abc import Iterable
from typing import Any

from kiltis_domain.games.fuksimatrikkeli.deck import ATTRIBUTE_NAMES
from kiltis_domain.match.voice import Voice

_ACTIONS = {
    "lowest_wins": ("the lowest total wins", "pienin summa voittaa"),
    "steal": ("steal a card", "varasta kortti"),
    "peek": ("peek at a hand", "kurkista käteen"),
    "recover": ("recover a discarded fuksi", "ota fuksi poistopinosta"),
    "poach": ("poach a fuksi", "kaappaa fuksi"),
}
_NOTHING_TO_ACT_ON = {
    "draw": ("the deck is empty", "pakka on tyhjä"),
    "recover": ("the discard pile has no fuksi", "poistopinossa ei ole fukseja"),
    "poach": ("no opponent has won a fuksi", "vastustajien ravintoloissa ei ole fukseja"),
}
_EMPTY_HANDS = ("no opponent has a card in hand", "vastustajilla ei ole kortteja kädessä")


def tell_effect(event_type: str, data: dict[str, Any], who: str, voice: Voice) -> str | None:
    source = voice.card(data.get("source") or "")
    target = voice.seat(data["target"]) if "target" in data else ""
    seen = listed_cards([data["card"]] if "card" in data else data.get("cards", ()), voice)
    match event_type:
        case "scoring_effects_spent" if seen:
            return voice.say(en=f"Spent and discarded: {seen}.", fi=f"Käytetty ja poistettu: {seen}.")
        case "scoring_effects_spent":
            return voice.say(en="The groups' effects are spent.", fi="Ryhmien efektit on käytetty.")
        case "effect_played":
            return _played(data, who, source, voice)
        case "group_effect_chosen":
            group, times, most = voice.card(data["group"]), data["times"], data["most"]
            often = {1: "once", 2: "twice"}.get(times, f"{times} times")
            return voice.say(
                en=f"{who} chooses to use the {group} effect {often} ({most} at most).",
                fi=f"{who} käyttää ryhmän {group} efektiä {times} {'kerran' if times == 1 else 'kertaa'} "
                f"(enintään {most}).",
            )
        case "effect_fizzled":
            why_en, why_fi = _NOTHING_TO_ACT_ON.get(data["kind"], _EMPTY_HANDS)
            return voice.say(
                en=f"{source} does nothing for {who}: {why_en}.",
                fi=f"{source} ({who}) ei tee mitään: {why_fi}.",
            )
        case "cards_discarded":
            cause = source or voice.say(en="down to seven cards", fi="käteen jää seitsemän korttia")
            cards = "; ".join(
                f"{voice.seat(each['seat'])}: {listed_cards(each['cards'], voice)}"
                for each in data["discards"]
            )
            return voice.say(
                en=f"Discards ({cause}). {cards}.", fi=f"Kortteja poistetaan ({cause}). {cards}."
            )
        case "card_stolen":
            return voice.say(
                en=f"{who} steals {seen or 'a card'} from {target} ({source}).",
                fi=f"{who} varastaa kortin{seen and f' {seen}'} pelaajalta {target} ({source}).",
            )
        case "hand_peeked":
            shown = seen and f": {seen}"
            return voice.say(
                en=f"{who} peeks at the hand of {target} ({source}){shown}.",
                fi=f"{who} kurkistaa pelaajan {target} käteen ({source}){shown}.",
            )
        case "fuksi_recovered":
            return voice.say(
                en=f"{who} recovers {seen} from the discard pile ({source}).",
                fi=f"{who} ottaa poistopinosta käteensä fuksin {seen} ({source}).",
            )
        case "fuksi_poached":
            return voice.say(
                en=f"{who} poaches {seen} from {target} ({source}).",
                fi=f"{who} kaappaa fuksin {seen} pelaajalta {target} ({source}).",
            )
    return None


def listed_cards(cards: Iterable[str], voice: Voice) -> str:
    return voice.listed(map(voice.card, cards))


def cards_in_words(count: int, voice: Voice) -> str:
    one = count == 1
    return voice.say(
        en=f"{count} {'card' if one else 'cards'}", fi=f"{count} {'kortin' if one else 'korttia'}"
    )


def _played(data: dict[str, Any], who: str, source: str, voice: Voice) -> str:
    does = _effect(data["effect"], voice)
    if data["acts"] == "next_round":
        does = voice.say(en=f"next round, {does}", fi=f"ensi kierroksella {does}")
    if data["origin"] == "group":
        return voice.say(
            en=f"{who} uses the {source} effect: {does}.",
            fi=f"{who} käyttää ryhmän {source} efektiä: {does}.",
        )
    centre = data["origin"] == "centre"
    return voice.say(
        en=f"{who} plays {source} from {'the centre' if centre else 'hand'}: {does}.",
        fi=f"{who} pelaa {'keskeltä' if centre else 'kädestä'} kortin {source}: {does}.",
    )


def _effect(effect: dict[str, Any], voice: Voice) -> str:
    match effect:
        case {"kind": "bonus", "amount": amount}:
            return voice.say(en=f"{amount:+} to the total", fi=f"{amount:+} summaan")
        case {"kind": "emphasise", "attribute": attribute}:
            name = ATTRIBUTE_NAMES[attribute]
            return voice.say(en=f"{name} counts once more", fi=f"{name} lasketaan vielä kerran")
        case {"kind": "draw", "amount": amount}:
            return voice.say(en=f"draw {amount}", fi=f"nosta {amount}")
        case {"kind": "discard", "amount": amount}:
            cards = cards_in_words(amount, voice)
            return voice.say(en=f"each opponent discards {cards}", fi=f"jokainen vastustaja poistaa {cards}")
    en, fi = _ACTIONS[effect["kind"]]
    return voice.say(en=en, fi=fi)
