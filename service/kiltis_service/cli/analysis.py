"""A match's analysis, as `kiltis replay` prints it."""

from kiltis_domain.analysis.report import AnalysedSeat, Analysis
from kiltis_domain.analysis.swings import SwingTotals
from kiltis_domain.analysis.telling import percent, signed
from kiltis_domain.match.voice import Voice
from kiltis_service.cli.evidence_files import show


def print_analysis(analysis: Analysis, voice: Voice) -> None:
    _heading(voice.say(en="Was it luck?", fi="Oliko se tuuria?"))
    for seat in analysis.seats if analysis.rounds else ():
        _print_luck(seat, voice)
    for note in analysis.notes:
        show(f"  {note}", dim=True)
    if totals := analysis.seats[0].swings:
        _print_swings(analysis, totals, voice)
        _print_costliest(analysis, voice)


def _heading(words: str) -> None:
    show()
    show(words, bold=True)


def _print_luck(seat: AnalysedSeat, voice: Voice) -> None:
    show(f"  {voice.seat(seat.seat)}: {seat.headline}. {seat.text}")
    if sources := [f"{each.name} ({each.count}): {signed(each.luck, voice)}." for each in seat.sources]:
        show(f"    {' '.join(sources)}", dim=True)


def _print_swings(analysis: Analysis, totals: SwingTotals, voice: Voice) -> None:
    who = voice.seat(0)
    _heading(
        voice.say(
            en=f"Chance of winning under best play: {who}",
            fi=f"Voiton todennäköisyys parhaalla pelillä: {who}",
        )
    )
    show(_row(*voice.say(en="Round,At start,Choice,Dice", fi="Kierros,Alussa,Valinnat,Nopat").split(",")))
    for each in analysis.rounds:
        assert each.win_chances
        parts = (each.swing.choice, each.swing.dice) if each.swing else ()
        moved = (signed(100 * part[0], voice) for part in parts)
        show(_row(str(each.round), percent(each.win_chances[0], voice), *moved))
    if analysis.final_chances:
        show(_row(voice.say(en="Result", fi="Tulos"), percent(analysis.final_chances[0], voice)))
    causes = {
        voice.say(en="dice", fi="nopat"): totals.dice,
        voice.say(en="guesses", fi="arvaukset"): totals.guesses,
        voice.say(en="own choices", fi="omat valinnat"): totals.own_choices,
        voice.say(en="the opponent's choices", fi="vastustajan valinnat"): totals.rival_choices,
    }
    if totals.absence:
        causes[voice.say(en="timeouts and leaving", fi="myöhästymiset ja poistumiset")] = totals.absence
    in_all = "; ".join(f"{cause} {signed(100 * amount, voice)}" for cause, amount in causes.items())
    show(
        voice.say(
            en=f"  In all, in percentage points: {in_all}.", fi=f"  Yhteensä prosenttiyksikköinä: {in_all}."
        )
    )


def _row(*cells: str) -> str:
    return "".join(f"{cell:>10}" for cell in cells)


def _print_costliest(analysis: Analysis, voice: Voice) -> None:
    _heading(voice.say(en="Costliest choices", fi="Kalleimmat valinnat"))
    for choice in analysis.costliest:
        where = voice.say(en=f"Round {choice.round}", fi=f"Kierros {choice.round}")
        show(f"  {where}, {voice.seat(choice.seat)}: {choice.text}")
    if not analysis.costliest:
        show(voice.say(en="  No choice cost anything.", fi="  Mikään valinta ei maksanut mitään."))
