"""Luck with the dice, in points of the final score: credits and motivation alike. See docs/analysis.md."""

from collections.abc import Iterable, Iterator

from kiltis_domain.games.insinooriksi import events, rules
from kiltis_domain.games.insinooriksi.state import InsinooriksiState
from kiltis_domain.match.events import CardsRevealed
from kiltis_domain.match.luck import Gamble, Happening, LuckMeasure
from kiltis_domain.match.voice import Voice

_SETBACK = -1
_WORK_ODDS = {_SETBACK: rules.HIGHEST_SETBACK_ROLL, 0: 6 - rules.HIGHEST_SETBACK_ROLL}


def _gambles(happenings: Iterable[Happening[InsinooriksiState]], _deck: bytes | None) -> Iterator[Gamble]:
    drinkers: list[int] = []
    for turn, _, event in happenings:
        match event:
            case CardsRevealed(plays=plays):
                drinkers = [play.seat for play in plays if rules.DRONK in play.cards]
            case events.DiceRolled(reason="work", seat=seat, value=value):
                yield Gamble(turn, seat, "work", _WORK_ODDS, _SETBACK * (value <= rules.HIGHEST_SETBACK_ROLL))
            case events.MotivationGained(reason="dronk", seat=winner) if len(drinkers) > 1:
                # However often they roll again, each is as likely as the next to win the roll-off.
                odds = {rules.DRONK_MOTIVATION: 1, 0: len(drinkers) - 1}
                for seat in drinkers:
                    yield Gamble(turn, seat, "dronk", odds, rules.DRONK_MOTIVATION * (seat == winner))


def _gave(milli: int, voice: Voice) -> str:
    amount, one = voice.number(milli), milli == 1000
    return voice.say(
        en=f"The dice gave {amount} point{'' if one else 's'}",
        fi=f"Nopat antoivat {amount} {'pisteen' if one else 'pistettä'}",
    )


def _source_name(source: str, voice: Voice) -> str:
    if source == "work":
        return voice.say(en="Work dice", fi="Työheitot")
    return voice.say(en="Dronk roll-offs", fi="Dronkin heittokisat")


def _note(voice: Voice) -> str:
    return voice.say(
        en="Luck is counted in points, credits and motivation alike. "
        "It leaves out what that motivation went on to earn, and which cards the others chose.",
        fi="Tuuri lasketaan pisteinä, joihin kuuluvat opintopisteet ja motivaatio. "
        "Mukana ei ole se, mitä motivaatio myöhemmin tuotti, eikä se, mitä kortteja muut valitsivat.",
    )


LUCK = LuckMeasure(unit="points", gambles=_gambles, gave=_gave, source_name=_source_name, note=_note)
