"""A match's official result: the played one, as its rulings have left it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kiltis_domain.dispute.docket import Docket, Filed
from kiltis_domain.dispute.events import RulingMade
from kiltis_domain.match.events import Placing

ResultStatus = Literal["stands", "adjusted", "void"]


class Review(Struct, frozen=True):
    """What a match's disputes have made of its result."""

    status: ResultStatus = "stands"
    adjusted_result: tuple[Placing, ...] | None = None
    open_disputes: int = 0

    def official_result(self, played: tuple[Placing, ...] | None) -> tuple[Placing, ...] | None:
        return None if self.status == "void" else self.adjusted_result or played


UNDISPUTED = Review()


def deciding_ruling(docket: Docket) -> Filed[RulingMade] | None:
    """Each dispute's last ruling is in force, and of those the latest that adjusts or voids decides."""
    in_force = [case.rulings[-1] for case in docket.cases.values() if case.rulings]
    upheld = [ruling for ruling in in_force if ruling.event.remedy != "dismiss"]
    return max(upheld, key=lambda ruling: ruling.seq, default=None)


def review_of(docket: Docket) -> Review:
    open_disputes = sum(not case.rulings for case in docket.cases.values())
    if (ruling := deciding_ruling(docket)) is None:
        return Review("stands", None, open_disputes)
    return Review("void" if ruling.event.remedy == "void" else "adjusted", ruling.event.result, open_disputes)


def review_without(docket: Docket, dispute: str) -> Review:
    """What the other disputes make of the result, which is what dismissing this one leaves."""
    return review_of(
        replace(docket, cases={key: case for key, case in docket.cases.items() if key != dispute})
    )
