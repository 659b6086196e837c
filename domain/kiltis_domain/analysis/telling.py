"""The analysis in words. They name nobody, so that whoever shows them can put the seat's name beside them."""

from collections.abc import Callable, Mapping
from typing import Any

from kiltis_domain.analysis.rarity import Rarity
from kiltis_domain.match.events import Mover
from kiltis_domain.match.luck import LuckMeasure
from kiltis_domain.match.ranking import milli, rounded
from kiltis_domain.match.state import Match
from kiltis_domain.match.voice import Voice

NOTABLE, RARE = 0.2, 0.025
"""Luck is good or bad if at most this share of matches goes as far that way, and then very much so."""


def luck(amount: float, unusual: Rarity, measure: LuckMeasure[Any], voice: Voice) -> tuple[str, str]:
    """A headline, and the sentences under it."""
    good = amount > 0
    # It did happen, however far out on an estimated curve.
    share = max(unusual.as_lucky if good else unusual.as_unlucky, 1e-9)
    if not (size := _tenths(abs(amount))):
        average = voice.say(en="Chance gave what it gives on average.", fi="Tuuri oli keskimääräinen.")
        return _headline(good, 1, voice), average
    gave, often = measure.gave(size, voice), percent(share, voice)
    return _headline(good, share, voice), voice.say(
        en=f"{gave} {'more' if good else 'less'} than on average. With the same chances, {often} of matches "
        f"go this {'well or better' if good else 'badly or worse'}.",
        fi=f"{gave} {'enemmän' if good else 'vähemmän'} kuin keskimäärin. Vastaavista otteluista {often} "
        f"menee vähintään näin {'hyvin' if good else 'huonosti'}.",
    )


def edge(amount: float, rivals: int, voice: Voice) -> str:
    return voice.say(
        en=f"Points of luck over {'the opponent' if rivals == 1 else 'the others'}: {signed(amount, voice)}.",
        fi=f"Tuuriero {'vastustajaan' if rivals == 1 else 'muihin'} pisteinä: {signed(amount, voice)}.",
    )


def no_chance(voice: Voice) -> tuple[str, str]:
    return (
        voice.say(en="No luck either way", fi="Ei tuuria suuntaan tai toiseen"),
        voice.say(en="Nothing was left to chance.", fi="Mikään ei jäänyt sattuman varaan."),
    )


def unmeasured(voice: Voice) -> tuple[str, str]:
    return (
        voice.say(en="Not measured", fi="Ei mitattu"),
        voice.say(en="Luck is not measured in this game.", fi="Tässä pelissä tuuria ei mitata."),
    )


def notes(match: Match, voice: Voice) -> tuple[str, ...]:
    """What a reader should know before trusting the figures."""
    if not match.started:
        return (voice.say(en="The match never started.", fi="Ottelu ei alkanut."),)
    said = [match.game.luck.note(voice)] if match.game.luck else []
    if match.ended and match.ended.reason != "played":
        said.append(
            voice.say(
                en="The match was not played to its end. This covers the part that was.",
                fi="Ottelua ei pelattu loppuun. Luvut koskevat pelattua osaa.",
            )
        )
    elif not all(seat.present for seat in match.seats):
        said.append(
            voice.say(
                en="A seat that ended with a stand-in ranks last whatever its luck.",
                fi="Paikka, jolla lopussa pelasi sijainen, jää viimeiseksi tuurista riippumatta.",
            )
        )
    if match.created.practice_key:
        said.append(
            voice.say(
                en="It was a practice match, so a player could have known the dice and deals beforehand.",
                fi="Ottelu oli harjoitus, joten pelaaja on voinut tietää nopat ja jaot etukäteen.",
            )
        )
    return tuple(said)


def choice(
    option: str,
    by: Mover,
    cost: float,
    mix: Mapping[str, float],
    in_words: Callable[[str, Voice], str],
    voice: Voice,
) -> str:
    played = in_words(option, voice)
    if by == "timeout":
        made = voice.say(
            en=f"Time ran out, so the move was {played}.", fi=f"Aika loppui, ja siirroksi tuli {played}."
        )
    elif by == "stand_in":
        made = voice.say(en=f"A stand-in played {played}.", fi=f"Sijaisen siirto oli {played}.")
    else:
        made = voice.say(en=f"Chose {played}.", fi=f"Valinta: {played}.")
    if not cost:
        return f"{made} {voice.say(en='That cost nothing.', fi='Se ei maksanut mitään.')}"
    used = sorted((each for each in mix if mix[each]), key=lambda each: -mix[each])
    best = voice.listed(f"{in_words(each, voice)} {percent(mix[each], voice)}" for each in used)
    size = _tenths(100 * cost)
    amount = voice.number(size) if size else voice.say(en="under 0.1", fi="alle 0,1")
    return voice.say(
        en=f"{made} That risked {amount} percentage point{'' if size == 1000 else 's'} "
        f"of the chance of winning. Best mix: {best}.",
        fi=f"{made} Se vaaransi voiton todennäköisyydestä {amount} "
        f"prosenttiyksik{'ön' if size == 1000 else 'köä'}. Paras jakauma: {best}.",
    )


def percent(share: float, voice: Voice) -> str:
    """Whole per cents, but never 0 or 100 for what is only nearly so."""
    whole = int(rounded(100 * share, 0))
    if 0 < share < 1 and whole in (0, 100):
        return voice.say(en="over 99%", fi="yli 99 %") if whole else voice.say(en="under 1%", fi="alle 1 %")
    return voice.say(en=f"{whole}%", fi=f"{whole} %")


def signed(amount: float, voice: Voice) -> str:
    size = _tenths(abs(amount))
    return f"{'+' if amount > 0 else '−'}{voice.number(size)}" if size else "0"


def _headline(good: bool, share: float, voice: Voice) -> str:
    if share > NOTABLE:
        return voice.say(en="Ordinary luck", fi="Tavallinen tuuri")
    luck_was = (
        voice.say(en="good luck", fi="hyvä tuuri") if good else voice.say(en="bad luck", fi="huono tuuri")
    )
    return (luck_was if share > RARE else voice.say(en="very ", fi="erittäin ") + luck_was).capitalize()


def _tenths(amount: float) -> int:
    """To one decimal, in thousandths."""
    return milli(float(rounded(amount, 1)))
