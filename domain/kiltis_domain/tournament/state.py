"""A tournament as the fold of its events."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct

from kiltis_domain.match.events import Strategy
from kiltis_domain.tournament.events import Plan, TournamentCreated
from kiltis_domain.tournament.seating import RoundSeating, SeatingQuality
from kiltis_domain.tournament.values import Placings, Role, TournamentSettings

Status = Literal["open", "running", "paused", "finished"]
EntrantStatus = Literal["expected", "active", "withdrawn"]
Source = Literal["match", "ruling", "report"]
Staleness = Literal["field", "standings"]


class Entrant(Struct, frozen=True):
    """`player` holds the place now. `holders` are all who ever have, in order, each from `claimed_at`."""

    id: str
    number: int
    lot: int
    bot: Strategy | None = None
    player: str | None = None
    holders: tuple[str, ...] = ()
    claimed_at: tuple[datetime, ...] = ()
    signed_up: bool = False
    invites_replaced: int = 0
    checked_in: bool = False
    withdrawn_by: str | None = None
    returns: int = 0


class Result(Struct, frozen=True):
    """With no `placings` the table is void. A correction leaves `ended_at` as it was."""

    placings: Placings | None
    source: Source
    ended_at: datetime
    walkover: bool = False


class Report(Struct, frozen=True):
    placings: Placings | None
    at: datetime


class Table(Struct, frozen=True):
    """`result` counts. It is the last `report`, or `match_placings`: the last that the match said."""

    round: int
    number: int
    entrants: tuple[str, ...]
    match: str | None = None
    result: Result | None = None
    report: Report | None = None
    match_placings: Placings | None = None
    ruled_at: datetime | None = None
    match_players: tuple[str | None, ...] = ()
    results_taken: int = 0

    @property
    def live(self) -> bool:
        """Whether it has a match that is not known to have ended."""
        return self.match is not None and not self.results_taken

    @property
    def label(self) -> str:
        return f"round {self.round} table {self.number}"


class Round(Struct, frozen=True):
    """`paired_at` and `as_of` are event numbers. `settings` are those that it started under.

    `below_cut` were present when a final was cut, and are not in it.
    """

    number: int
    final: bool
    tables: tuple[Table, ...]
    byes: tuple[str, ...]
    paired_at: int
    as_of: int
    verdict: SeatingQuality | None
    plan: Plan
    below_cut: frozenset[str] = frozenset()
    swapped: bool = False
    started_at: datetime | None = None
    settings: TournamentSettings | None = None

    @property
    def seating(self) -> RoundSeating:
        return RoundSeating(tuple(table.entrants for table in self.tables), self.byes)

    @property
    def entrants(self) -> set[str]:
        return set(self.byes).union(*(table.entrants for table in self.tables))

    def table_of(self, entrant: str) -> Table | None:
        return next((table for table in self.tables if entrant in table.entrants), None)


class Penalty(Struct, frozen=True):
    id: int
    entrant: str
    points_milli: int
    by: str


class Tournament(Struct, frozen=True):
    """`rounds` have started, and `preview` has not. `places` gives each player's entrant."""

    id: str
    created: TournamentCreated
    created_at: datetime
    at: datetime
    settings: TournamentSettings
    officials: dict[str, Role]
    ever_hosts: frozenset[str]
    seq: int = 1
    entrants: dict[str, Entrant] = {}
    places: dict[str, str] = {}
    last_number: int = 0
    rounds: tuple[Round, ...] = ()
    preview: Round | None = None
    penalties: dict[int, Penalty] = {}
    standings_changed_at: int = 0
    paused_at: datetime | None = None
    finished_at: datetime | None = None

    @property
    def status(self) -> Status:
        if self.finished_at:
            return "finished"
        if not self.rounds:
            return "open"
        return "paused" if self.paused_at else "running"

    def status_of(self, entrant: Entrant) -> EntrantStatus:
        if entrant.withdrawn_by:
            return "withdrawn"
        return "active" if entrant.checked_in or not self.settings.check_in else "expected"

    @property
    def present(self) -> set[str]:
        return {each.id for each in self.entrants.values() if self.status_of(each) == "active"}

    @property
    def tables(self) -> Iterator[Table]:
        """Those of every round that has started."""
        return (table for played in self.rounds for table in played.tables)

    @property
    def matches(self) -> tuple[str, ...]:
        return tuple(table.match for table in self.tables if table.match)

    @property
    def history(self) -> tuple[RoundSeating, ...]:
        return tuple(played.seating for played in self.rounds)

    def table(self, round_number: int, number: int) -> Table:
        return self.rounds[round_number - 1].tables[number - 1]

    def plays_at(self, player: str, table: Table) -> bool:
        """Whether the player holds, or ever held, a place at the table."""
        return any(player in self.entrants[entrant].holders for entrant in table.entrants)

    @property
    def staleness(self) -> tuple[Staleness, ...]:
        """What has changed since the preview was paired."""
        if self.preview is None:
            return ()
        changes: dict[Staleness, bool] = {
            "field": self.preview.entrants != self.present - self.preview.below_cut,
            "standings": self.standings_changed_at > self.preview.as_of,
        }
        return tuple(what for what, changed in changes.items() if changed)
