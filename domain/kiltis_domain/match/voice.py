"""The language and the names in which events are told."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Language = Literal["en", "fi"]
STRATEGIES_IN_FINNISH = {"random": "arpova", "greedy": "ahne", "expert": "taitava"}


def bot_name(strategy: str, number: int | str, language: Language = "en") -> str:
    if language == "fi":
        return f"{STRATEGIES_IN_FINNISH[strategy].capitalize()} botti {number}"
    return f"{strategy.capitalize()} bot {number}"


class Voice(Struct, frozen=True):
    """`card_names` names a deck's cards, groups and restaurants by id."""

    language: Language = "en"
    seat_names: Mapping[int, str] = {}
    card_names: Mapping[str, str] = {}

    def with_bots(self, strategies: Mapping[int, str]) -> "Voice":
        """The bots of these seats in this language, but for any that a host has renamed."""
        names = dict(self.seat_names)
        for seat, strategy in strategies.items():
            number = names.get(seat, "").rpartition(" ")[2]
            if names.get(seat) == bot_name(strategy, number):
                names[seat] = bot_name(strategy, number, self.language)
        return replace(self, seat_names=names)

    def say(self, *, en: str, fi: str) -> str:
        return fi if self.language == "fi" else en

    def seat(self, seat: int) -> str:
        return self.seat_names.get(seat) or self.say(en=f"Seat {seat}", fi=f"Paikka {seat}")

    def card(self, card_id: str) -> str:
        return self.card_names.get(card_id) or card_id

    def number(self, milli: int) -> str:
        """Thousandths as a decimal with no trailing zeros."""
        text = f"{(Decimal(milli) / 1000).normalize():f}"
        return self.say(en=text, fi=text.replace(".", ","))

    def listed(self, words: Iterable[str]) -> str:
        *first, last = list(words) or [""]
        return f"{', '.join(first)} {self.say(en='and', fi='ja')} {last}" if first else last
