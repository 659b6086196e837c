"""A match's official result: the played one, as its rulings and its tournament have left it."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kiltis_domain.dispute.docket import Docket, Filed
from kiltis_domain.dispute.events import RulingMade
from kiltis_domain.match.events import Placing

ResultStatus = Literal["stands", "adjusted", "void"]
ReviewSource = Literal["ruling", "report", "undo", "absence"]
DisputeMark = Literal["open", "ruled"]


class Review(Struct, frozen=True):
    """What has been made of a match's result. `ruled_at` is the time of the docket's deciding ruling."""

    status: ResultStatus = "stands"
    adjusted_result: tuple[Placing, ...] | None = None
    open_disputes: int = 0
    ruled_at: datetime | None = None
    source: ReviewSource | None = None

    def official_result(self, played: tuple[Placing, ...] | None) -> tuple[Placing, ...] | None:
        return None if self.status == "void" else self.adjusted_result or played


UNDISPUTED = Review()


class Correction(Struct, frozen=True, kw_only=True):
    """A tournament's word on a match. A report with no `reported` placings is a void.

    `reranked` is the match's own result, as of the ruling at `ruled_at`, with the absent behind the others.
    """

    undone: bool = False
    reported_at: datetime | None = None
    reported: tuple[Placing, ...] | None = None
    reranked: tuple[Placing, ...] | None = None
    ruled_at: datetime | None = None


def ruling_outweighs(ruled_at: datetime | None, reported_at: datetime) -> bool:
    """Only a later ruling outweighs a report, which counts again if that ruling is taken back."""
    return ruled_at is not None and ruled_at > reported_at


def corrected(review: Review, correction: Correction | None) -> Review:
    """Nothing outweighs an undo."""
    if correction is None:
        return review
    if correction.undone:
        return _changed(review, None, "undo")
    if correction.reported_at and not ruling_outweighs(review.ruled_at, correction.reported_at):
        return _changed(review, correction.reported, "report")
    if correction.reranked and correction.ruled_at == review.ruled_at:
        return _changed(review, correction.reranked, review.source or "absence")
    return review


def _changed(review: Review, result: tuple[Placing, ...] | None, source: ReviewSource) -> Review:
    return replace(review, status="adjusted" if result else "void", adjusted_result=result, source=source)


def deciding_ruling(docket: Docket) -> Filed[RulingMade] | None:
    """Each dispute's last ruling is in force, and of those the latest that adjusts or voids decides."""
    in_force = [case.rulings[-1] for case in docket.cases.values() if case.rulings]
    upheld = [ruling for ruling in in_force if ruling.event.remedy != "dismiss"]
    return max(upheld, key=lambda ruling: ruling.seq, default=None)


def review_of(docket: Docket) -> Review:
    open_disputes = sum(not case.rulings for case in docket.cases.values())
    if (ruling := deciding_ruling(docket)) is None:
        return Review("stands", None, open_disputes)
    status: ResultStatus = "void" if ruling.event.remedy == "void" else "adjusted"
    return Review(status, ruling.event.result, open_disputes, ruling.at, "ruling")


def review_without(docket: Docket, dispute: str) -> Review:
    """What the other disputes make of the result, which is what dismissing this one leaves."""
    return review_of(
        replace(docket, cases={key: case for key, case in docket.cases.items() if key != dispute})
    )
