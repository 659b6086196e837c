"""A simulation's findings, as tables for a terminal."""

from collections.abc import Mapping

from kiltis_service.bots.rates import WinRate
from kiltis_service.bots.simulation import Findings
from kiltis_service.cli.evidence_files import show


def print_findings(game: str, findings: Findings, names: Mapping[str, str]) -> None:
    fair = findings.fair_share
    show(
        f"{game}, {findings.seats} seats, {findings.matches} matches. A fair share is {fair:.1%}.", bold=True
    )
    strategies = {rate.of: rate for rate in findings.by_strategy}
    sections: dict[str, list[tuple[str, WinRate]]] = {
        "Seat": [(rate.of, rate) for rate in findings.by_seat],
        "Strategy": [(bot, strategies[bot]) for bot in findings.ranking],
        "Restaurant": [(f"{rate.of} {names[rate.of]}", rate) for rate in findings.by_restaurant],
    }
    width = max(len(label) for title, rows in sections.items() for label in (title, *dict(rows)))
    for title, rows in sections.items():
        if rows:
            show()
            show(f"{title:<{width}}  Matches  Win rate   95% interval  Off fair share", dim=True)
        for label, rate in rows:
            interval = f"{rate.low:.1%}-{rate.high:.1%}"
            off = f"{rate.rate / fair - 1:+z.0%}"
            show(f"{label:<{width}}  {rate.matches:>7}  {rate.rate:>8.1%}  {interval:>13}  {off:>14}")
    show()
    _print_gaps(findings)
    if notes := [*_saving(findings), *_lost_moves(findings)]:
        for note in (*notes, ""):
            show(note)


def _print_gaps(findings: Findings) -> None:
    if not findings.gaps:
        return
    labels = [f"{gap.ahead} over {gap.behind}" for gap in findings.gaps]
    width = max(map(len, ("Neighbours", *labels)))
    show(f"{'Neighbours':<{width}}     Lead       95% interval  Really apart", dim=True)
    for label, gap in zip(labels, findings.gaps, strict=True):
        interval = f"{gap.low:+z.1%} to {gap.high:+z.1%}"
        verdict = "yes" if gap.apart else "too close to call"
        show(f"{label:<{width}}  {gap.lead:>+z7.1%}  {interval:>17}  {verdict}")
    show()


def _saving(findings: Findings) -> list[str]:
    if (plain := findings.plain_matches) is None:
        too_few = findings.gaps and findings.deals < findings.matches
        return ["There were too few deals to tell what --duplicate saved."] if too_few else []
    saved = plain - findings.matches
    gain = f"saved about {saved} ({saved / plain:.0%})" if saved > 0 else "saved none"
    return [
        f"{findings.deals} deals were played with the bots in every seat. Fresh deals would take about "
        f"{plain} matches to give as narrow intervals, so --duplicate {gain}."
    ]


def _lost_moves(findings: Findings) -> list[str]:
    return [
        f"{each.of} lost {each.lost} of its {each.moves} moves to the default."
        + (" Is --game the one that it plays?" if 2 * each.lost > each.moves and not each.hangs else "")
        for each in findings.lost_moves
        if each.lost
    ]
