"""A tournament as the fold of its events."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from msgspec import Struct

from kiltis_domain.match.events import Strategy
from kiltis_domain.tournament.events import Plan, TournamentCreated
from kiltis_domain.tournament.seating import RoundSeating, SeatingQuality
from kiltis_domain.tournament.values import Placings, Role, TournamentSettings

Status = Literal["open", "running", "paused", "finished"]
EntrantStatus = Literal["expected", "active", "withdrawn"]
Source = Literal["match", "ruling", "report"]
ProposalStatus = Literal["open", "confirmed", "rejected"]
Staleness = Literal["field", "standings"]


class Entrant(Struct, frozen=True, gc=False):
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
    disqualified: bool = False

    @property
    def withdrawn(self) -> bool:
        return self.disqualified or self.withdrawn_by is not None


class Result(Struct, frozen=True, gc=False):
    """With no `placings` the table is void. A correction leaves `ended_at` as it was."""

    placings: Placings | None
    source: Source
    ended_at: datetime
    walkover: bool = False
    absent: tuple[str, ...] = ()
    resigned: tuple[str, ...] = ()

    @property
    def effect(self) -> tuple[object, ...]:
        """What it says, apart from who said it and when."""
        return self.placings, self.walkover, self.absent, self.resigned


class Report(Struct, frozen=True, gc=False):
    """`absent` is None where a void leaves that to the table's match."""

    placings: Placings | None
    at: datetime
    absent: tuple[str, ...] | None = ()
    resigned: tuple[str, ...] = ()


class Proposal(Struct, frozen=True, gc=False):
    """A player's report. `player` sent it for the entrant `by`, and the answers are by entrant too."""

    id: int
    player: str
    by: str
    report: Report
    confirmed_by: str | None = None
    rejected_by: tuple[str, ...] = ()

    @property
    def status(self) -> ProposalStatus:
        if self.rejected_by:
            return "rejected"
        return "confirmed" if self.confirmed_by else "open"


class Table(Struct, frozen=True, gc=False):
    """`result` counts. It is the last `report`, or `match_placings`: the last that the match said.

    `scored` is the last result that had placings, which outlasts a void. `version` is the event that last
    changed its players or its result. `former` were moved away after the start. `reporter` proposed the
    result that counts. `objectors` disagree, and nothing has settled that yet. `speakers` has an entrant for
    each proposal and answer so far.
    """

    round: int
    number: int
    entrants: tuple[str, ...]
    match: str | None = None
    result: Result | None = None
    scored: Result | None = None
    report: Report | None = None
    match_placings: Placings | None = None
    ruled_at: datetime | None = None
    match_players: tuple[str | None, ...] = ()
    results_taken: int = 0
    version: int = 0
    former: frozenset[str] = frozenset()
    proposal: Proposal | None = None
    reporter: str | None = None
    objectors: frozenset[str] = frozenset()
    speakers: tuple[str, ...] = ()
    undone: bool = False

    @property
    def live(self) -> bool:
        """Whether it has a match that is not known to have ended."""
        return self.match is not None and not self.results_taken

    @property
    def reranked(self) -> bool:
        """Whether absence makes its result another than the one that its match gave."""
        result = self.result
        return result is not None and result.source != "report" and result.placings != self.match_placings

    @property
    def label(self) -> str:
        return f"round {self.round} table {self.number}"


class Round(Struct, frozen=True, dict=True):
    """`paired_at` and `as_of` are event numbers. `settings` are those that it started under.

    `below_cut` were present when a final was cut, and are not in it. `moved` got another table in the last
    mend, swap or move. One that is `by_server` was paired afresh by `auto_advance`. What is cached spares
    each command a walk over every round that has been played.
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
    moved: tuple[str, ...] = ()
    paused_for: timedelta = timedelta()
    by_server: bool = False

    @property
    def seating(self) -> RoundSeating:
        return RoundSeating(tuple(table.entrants for table in self.tables), self.byes)

    @cached_property
    def entrants(self) -> frozenset[str]:
        return frozenset(self.byes).union(self._by_entrant)

    @cached_property
    def playing(self) -> tuple[Table, ...]:
        """The tables that have no result."""
        return tuple(table for table in self.tables if table.result is None)

    @cached_property
    def live(self) -> tuple[Table, ...]:
        return tuple(table for table in self.tables if table.live)

    @cached_property
    def flagged(self) -> bool:
        return any(table.objectors for table in self.tables)

    @cached_property
    def by_match(self) -> dict[str, Table]:
        return {table.match: table for table in self.tables if table.match}

    @cached_property
    def _by_entrant(self) -> dict[str, Table]:
        return {entrant: table for table in self.tables for entrant in table.entrants}

    @cached_property
    def _absent(self) -> frozenset[str]:
        return frozenset(each for table in self.tables if table.result for each in table.result.absent)

    def index(self) -> None:
        """Work out now what is otherwise cached at its first use."""
        _ = self.playing, self.live, self.flagged, self.by_match, self._by_entrant, self._absent

    def still_absent(self, before: frozenset[str]) -> frozenset[str]:
        """Who were absent from their last table, given who were before this round."""
        return before.difference(self._by_entrant) | self._absent

    def table_of(self, entrant: str) -> Table | None:
        return self._by_entrant.get(entrant)


class Penalty(Struct, frozen=True):
    id: int
    entrant: str
    points_milli: int
    by: str


class Tournament(Struct, frozen=True, dict=True):
    """`rounds` have started, and `preview` has not. `places` gives each player's entrant.

    `undone` are the rounds that were taken back. `dropped_preview` went with a removed entrant, and can still
    be mended. `seating_version` is the event that last changed the preview, or who sits where.
    """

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
    undone: tuple[Round, ...] = ()
    dropped_preview: Round | None = None
    seating_version: int = 0

    @property
    def status(self) -> Status:
        if self.finished_at:
            return "finished"
        if not self.rounds:
            return "open"
        return "paused" if self.paused_at else "running"

    def status_of(self, entrant: Entrant) -> EntrantStatus:
        if entrant.withdrawn:
            return "withdrawn"
        return "active" if entrant.checked_in or not self.settings.check_in else "expected"

    @cached_property
    def present(self) -> frozenset[str]:
        return frozenset(each.id for each in self.entrants.values() if self.status_of(each) == "active")

    @cached_property
    def last_claims(self) -> dict[str, str]:
        """Each player's latest place, whether or not they still hold it."""
        claims = sorted(
            (at, entrant.id, holder)
            for entrant in self.entrants.values()
            for holder, at in zip(entrant.holders, entrant.claimed_at, strict=True)
        )
        return {holder: entrant for _, entrant, holder in claims}

    @cached_property
    def no_shows(self) -> frozenset[str]:
        """Those who were absent from the last table that they were given."""
        absent = frozenset[str]()
        for played in self.rounds:
            absent = played.still_absent(absent)
        return absent

    @property
    def tables(self) -> Iterator[Table]:
        """Those of every round that has started."""
        return (table for played in self.rounds for table in played.tables)

    @property
    def playing(self) -> list[Table]:
        """The started tables that have no result."""
        return [table for played in self.rounds for table in played.playing]

    @property
    def live(self) -> list[Table]:
        return [table for played in self.rounds for table in played.live]

    @property
    def matches(self) -> tuple[str, ...]:
        """Those of undone rounds too."""
        return tuple(match for played in (*self.rounds, *self.undone) for match in played.by_match)

    def tables_of(self, matches: Collection[str]) -> list[Table]:
        """Those of undone rounds too."""
        indexes = [played.by_match for played in (*self.rounds, *self.undone)]
        return [index[match] for index in indexes if index for match in matches if match in index]

    @property
    def history(self) -> tuple[RoundSeating, ...]:
        return tuple(played.seating for played in self.rounds)

    def table(self, round_number: int, number: int) -> Table:
        return self.rounds[round_number - 1].tables[number - 1]

    def plays_at(self, player: str, table: Table) -> bool:
        """Whether the player holds, or ever held, a place at the table."""
        places = (self.entrants.get(each) for each in (*table.entrants, *table.former))
        return any(player in entrant.holders for entrant in places if entrant)

    def seated_at(self, table: Table) -> list[Entrant]:
        """Somebody may have been removed since the table's round was undone."""
        return [self.entrants[each] for each in table.entrants if each in self.entrants]

    def current_table(self, entrant: str) -> Table | None:
        return self.rounds[-1].table_of(entrant) if self.rounds else None

    def round_ends_at(self, played: Round) -> datetime | None:
        """When a round in play reaches its time limit. A pause in force has yet to be added."""
        if not (self.settings.round_seconds and played.started_at and played.playing):
            return None
        return played.started_at + played.paused_for + timedelta(seconds=self.settings.round_seconds)

    @cached_property
    def staleness(self) -> tuple[Staleness, ...]:
        """What has changed since the preview was paired."""
        if self.preview is None:
            return ()
        changes: dict[Staleness, bool] = {
            "field": self.preview.entrants != self.present - self.preview.below_cut,
            "standings": self.standings_changed_at > self.preview.as_of,
        }
        return tuple(what for what, changed in changes.items() if changed)
