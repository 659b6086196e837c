"""A prompt's options in words. The same id may be a card, a seat or a count, by the prompt's kind."""

from collections.abc import Callable

from kiltis_domain.match.voice import Voice

_FINNISH_VOTES = {"finish": "lopetus", "reshuffle": "sekoitus"}


def _uses(option: str, voice: Voice) -> str:
    en, fi = ("use", "käyttökerta") if option == "1" else ("uses", "käyttökertaa")
    return f"{option} {voice.say(en=en, fi=fi)}"


PROMPT_KINDS: dict[str, Callable[[str, Voice], str]] = {
    **dict.fromkeys(("play", "discard", "card"), lambda option, voice: voice.card(option)),
    "group_effect": _uses,
    "target": lambda option, voice: voice.seat(int(option)),
    "vote": lambda option, voice: voice.say(en=option, fi=_FINNISH_VOTES[option]),
}
