"""One official result for a table and its match: what each takes from the other."""

from collections.abc import Iterator, Sequence

from kiltis_domain.dispute.docket import Docket
from kiltis_domain.dispute.review import UNDISPUTED, Correction, review_of
from kiltis_domain.event import ALL_SEEING
from kiltis_domain.match.events import Placing
from kiltis_domain.match.state import Match, Seat
from kiltis_domain.tournament.commands import TakeMatchResult
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_domain.tournament.values import EntrantPlacing, Placings


def result_to_take(table: Table, match: Match, docket: Docket | None) -> TakeMatchResult:
    """An ended match's official result, by entrant."""
    review, played = review_of(docket) if docket else UNDISPUTED, _as_played(match)
    official = sorted(review.official_result(played) or (), key=lambda placing: placing.seat)
    left = [seat for seat in match.seats if not seat.present]
    if review.status == "adjusted":
        left = [seat for seat in left if _is_left_last(seat, match, official)]
    players = tuple(None if seat.stand_in == "no_show" else seat.player for seat in match.seats)
    cut_short = match.ended is not None and match.ended.reason in ("walkover", "abandoned")
    return TakeMatchResult(
        match=match.id,
        results_taken=table.results_taken,
        placings=tuple(_by_entrant(table, match, official, played)) if official else None,
        players=players if played else (),
        ruled_at=review.ruled_at,
        ended_at=match.at,
        walkover=cut_short and bool(official) and review.status == "stands",
        absent=tuple(table.entrants[seat.seat] for seat in left if seat.stand_in != "resigned"),
        resigned=tuple(table.entrants[s.seat] for s in left if s.stand_in == "resigned" and official),
    )


def corrections(before: Tournament | None, after: Tournament) -> Iterator[tuple[str, Correction | None]]:
    """The matches of which the tournament says something new, or with None no longer says anything."""
    known = (*before.rounds, *before.undone) if before else ()
    for played in (*after.rounds, *after.undone):
        if any(played is each for each in known):
            continue
        earlier = {table.match: table for table in before.tables_of(played.by_match)} if before else {}
        for match, table in played.by_match.items():
            was = earlier.get(match)
            if was is not table and (correction := correction_of(table)) != (was and correction_of(was)):
                yield match, correction


def correction_of(table: Table) -> Correction | None:
    if table.undone:
        return Correction(undone=True)
    report, result = table.report, table.result
    if not (report or table.reranked):
        return None
    return Correction(
        reported_at=report.at if report else None,
        reported=_by_seat(report.placings) if report else None,
        reranked=_by_seat(result.placings) if result and table.reranked else None,
        ruled_at=table.ruled_at,
    )


def _by_seat(placings: Placings | None) -> tuple[Placing, ...] | None:
    return tuple(Placing(seat, p.rank, p.score_milli) for seat, p in enumerate(placings or ())) or None


def _as_played(match: Match) -> tuple[Placing, ...] | None:
    """An abandoned match has no result. But whoever resigned there did play, and has beaten the absent."""
    if (
        match.ended
        and match.ended.reason == "abandoned"
        and any(s.stand_in == "resigned" for s in match.seats)
    ):
        return tuple(
            Placing(seat, 1, score) for seat, score in enumerate(match.rules.running_scores(match.state))
        )
    return match.ended.result if match.ended else None


def _is_left_last(seat: Seat, match: Match, official: Sequence[Placing]) -> bool:
    """A ruling that lifts a leaver says that they played. A no-show is not lifted by another's fall alone."""
    rank = official[seat.seat].rank
    if not (stayed := [official[each.seat].rank for each in match.seats if each.present]):
        return rank == max(each.rank for each in official)
    return rank > min(stayed) and (seat.stand_in == "no_show" or rank >= max(stayed))


def _by_entrant(
    table: Table, match: Match, official: Sequence[Placing], played: Sequence[Placing] | None
) -> Iterator[EntrantPlacing]:
    slip, view = match.game.slip, match.rules.view(match.state, ALL_SEEING) if played else None
    for placing in official:
        seat, score = placing.seat, placing.score_milli
        if slip is None or not played or played[seat].score_milli != score:
            yield EntrantPlacing(table.entrants[seat], placing.rank, score)
        else:
            written = slip.fill_in(view, seat, score)
            yield EntrantPlacing(
                table.entrants[seat], placing.rank, score, slip.tie_break_in(written), written
            )
