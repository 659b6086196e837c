"""A match's disputes, as the fold of their events."""

from datetime import datetime
from typing import Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from kiltis_domain.dispute.events import (
    DisputeOpened,
    DocketOpened,
    Filing,
    Remedy,
    RulingMade,
    StatementAdded,
)
from kiltis_domain.event import Event
from kiltis_domain.match.state import Match

DOCKET_PREFIX = "d_"

DisputeStatus = Literal["open", "dismissed", "adjusted", "voided"]
F = TypeVar("F", bound=Filing, covariant=True)

_STATUS_AFTER: dict[Remedy, DisputeStatus] = {"dismiss": "dismissed", "adjust": "adjusted", "void": "voided"}


class Filed(Struct, Generic[F], frozen=True):
    """A filing, with its place in the docket."""

    seq: int
    at: datetime
    event: F


class Case(Struct, frozen=True):
    """One dispute."""

    opening: Filed[DisputeOpened]
    statements: tuple[Filed[StatementAdded], ...] = ()
    rulings: tuple[Filed[RulingMade], ...] = ()

    @property
    def id(self) -> str:
        return self.opening.event.dispute

    @property
    def status(self) -> DisputeStatus:
        return _STATUS_AFTER[self.rulings[-1].event.remedy] if self.rulings else "open"

    @property
    def filings(self) -> tuple[Filed[Filing], ...]:
        return (self.opening, *self.statements, *self.rulings)


class Docket(Struct, frozen=True):
    """`cases` are by id, oldest first."""

    match: str
    tournament: str | None
    at: datetime
    seq: int = 1
    cases: dict[str, Case] = {}

    @property
    def filings(self) -> list[Filed[Filing]]:
        """In the order that they were made."""
        filings = [filed for case in self.cases.values() for filed in case.filings]
        return sorted(filings, key=lambda filed: filed.seq)


def docket_id(match_id: str) -> str:
    return DOCKET_PREFIX + match_id


def docket_for(match: Match) -> DocketOpened:
    fixture = match.created.fixture
    return DocketOpened(match.id, fixture.tournament if fixture else None)


def open_docket(opened: DocketOpened, at: datetime) -> Docket:
    return Docket(opened.match, opened.tournament, at)


def evolve(docket: Docket, event: Event, at: datetime) -> Docket:
    seq = docket.seq + 1
    match event:
        case DisputeOpened():
            case = Case(Filed(seq, at, event))
        case StatementAdded():
            case = docket.cases[event.dispute]
            case = replace(case, statements=(*case.statements, Filed(seq, at, event)))
        case RulingMade():
            case = docket.cases[event.dispute]
            case = replace(case, rulings=(*case.rulings, Filed(seq, at, event)))
        case _:
            raise ValueError(f"{event.type_name} cannot follow a docket's first event")
    return replace(docket, seq=seq, at=at, cases=docket.cases | {case.id: case})
