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
        "Restaurant": [(f"{rate.of} {names[rate.of]}", rate) for rate in findings.by_restaurant],
        "Strategy": [(bot, strategies[bot]) for bot in findings.ranking],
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
    if notes := [*_reading_aids(findings), *_saving(findings), *_lost_moves(findings)]:
        for note in (*notes, ""):
            show(note)


def _print_gaps(findings: Findings) -> None:
    if not findings.gaps:
        return
    labels = [f"{gap.ahead} over {gap.behind}" for gap in findings.gaps]
    width = max(map(len, ("Neighbours", *labels)))
    show(f"{'Neighbours':<{width}}  Lead, % points    95% interval  Really apart", dim=True)
    for label, gap in zip(labels, findings.gaps, strict=True):
        interval = f"{100 * gap.low:+z.1f} to {100 * gap.high:+z.1f}"
        verdict = "yes" if gap.apart else "too close to call"
        show(f"{label:<{width}}  {100 * gap.lead:>+z14.1f}{interval:>16}  {verdict}")
    show()


def _reading_aids(findings: Findings) -> list[str]:
    aids = []
    if len(findings.ranking) == 1 and findings.lost_moves:
        aids.append(f"It played only itself. Give it rivals: --bots {findings.ranking[0]},greedy")
    elif 1 < len(findings.ranking) < findings.seats:
        aids.append(
            "A bot can fill several seats here, and its win rate is one seat's. --seats sets the table."
        )
    if not all(gap.apart for gap in findings.gaps):
        aids.append("More matches (-n) may part those that are too close to call.")
    return aids


def _saving(findings: Findings) -> list[str]:
    if (plain := findings.plain_matches) is None:
        too_few = findings.gaps and findings.deals < findings.matches
        return ["There were too few deals to tell what --duplicate saved. Raise -n."] if too_few else []
    saved = plain - findings.matches
    gain = f"saved about {saved} ({saved / plain:.0%})" if saved > 0 else "saved none"
    return [
        f"{findings.deals} deals were played with the bots in every seat. Fresh deals would take about "
        f"{plain} matches to give as narrow intervals, so --duplicate {gain}."
    ]


def _lost_moves(findings: Findings) -> list[str]:
    return [
        f"{each.of} lost {each.lost} of its {each.moves} moves to the default."
        for each in findings.lost_moves
        if each.lost
    ]
