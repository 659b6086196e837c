"""The events of a tournament. Names, reasons and invite codes are never in them."""

from datetime import datetime
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from kiltis_domain.event import Event, PublicEvent, Vocabulary
from kiltis_domain.match.events import Strategy, Visibility
from kiltis_domain.tournament.seating import Format, SeatingQuality
from kiltis_domain.tournament.values import Mode, Placings, Role, TournamentSettings

Entry = Literal["sign_up", "walk_in", "bot", "import"]
Plan = tuple[tuple[tuple[int, ...], ...], ...]
"""Later rounds' tables, by entrant number, which takes a fifth of the room of ids."""


class TournamentCreated(PublicEvent, frozen=True):
    """Pins what cannot change. `by` is the first host."""

    type_name = "tournament_created"
    by: str
    game: str
    options: dict[str, Any]
    format: Format
    table_size: int
    least_seats: int
    visibility: Visibility
    settings: TournamentSettings


class SettingsChanged(PublicEvent, frozen=True):
    type_name = "settings_changed"
    by: str
    settings: TournamentSettings
    renamed: bool


class OfficialAppointed(PublicEvent, frozen=True):
    type_name = "official_appointed"
    by: str
    player: str
    role: Role


class OfficialDismissed(PublicEvent, frozen=True):
    type_name = "official_dismissed"
    by: str
    player: str


class AddedEntrant(Struct, frozen=True, forbid_unknown_fields=True):
    """`lot` is the last tie-break, drawn on entry. The higher wins."""

    id: str
    number: int
    lot: int


class EntrantsAdded(PublicEvent, frozen=True):
    """With `sign_up`, the place is bound to `by`. Walk-ins and bots are checked in."""

    type_name = "entrants_added"
    by: str
    entry: Entry
    bot: Strategy | None
    entrants: tuple[AddedEntrant, ...]


class EntrantEvent(PublicEvent, frozen=True):
    by: str
    entrant: str


class PlaceClaimed(EntrantEvent, frozen=True):
    """The place is bound to `by`, and its invite code is spent."""

    type_name = "place_claimed"


class InviteReissued(EntrantEvent, frozen=True):
    """The place is bound to nobody until its new code is used."""

    type_name = "invite_reissued"


class EntrantCheckedIn(EntrantEvent, frozen=True):
    type_name = "entrant_checked_in"


class EntrantWithdrew(EntrantEvent, frozen=True):
    type_name = "entrant_withdrew"


class EntrantReturned(EntrantEvent, frozen=True):
    type_name = "entrant_returned"


class EntrantRenamed(EntrantEvent, frozen=True):
    type_name = "entrant_renamed"


class EntrantRemoved(EntrantEvent, frozen=True):
    """Any preview that held the entrant goes with them."""

    type_name = "entrant_removed"


class RoundPaired(Event, frozen=True):
    """A preview, which replaces any earlier one. It was made from the tournament as of event `as_of`."""

    type_name = "round_paired"
    public_fields = ("by", "round", "final", "as_of", "seed", "tables", "byes", "verdict")
    by: str
    round: int
    final: bool
    as_of: int
    seed: str
    tables: tuple[tuple[str, ...], ...]
    byes: tuple[str, ...]
    verdict: SeatingQuality | None
    plan: Plan


class SeatsSwapped(PublicEvent, frozen=True):
    type_name = "seats_swapped"
    by: str
    round: int
    entrants: tuple[str, ...]


class TournamentRoundStarted(PublicEvent, frozen=True):
    """`matches` are in table order. A paper round has none."""

    type_name = "round_started"
    by: str
    round: int
    mode: Mode
    matches: tuple[str, ...]


class ResultReported(PublicEvent, frozen=True):
    """An official's word on a table. With no `placings`, the table is void."""

    type_name = "result_reported"
    by: str
    round: int
    table: int
    placings: Placings | None


class MatchResultTaken(PublicEvent, frozen=True):
    """A table's match has ended, or a ruling has changed its result. With no `placings`, it is void.

    `players` held the seats at the end, with null for a no-show or a bot. An aborted match has none.
    If `ruled`, the result is that of the ruling made at `ruled_at`, which replaces only an earlier report.
    A `walkover`'s scores count toward no tie-break.
    """

    type_name = "match_result_taken"
    by: str
    round: int
    table: int
    placings: Placings | None
    players: tuple[str | None, ...]
    ruled: bool
    ended_at: datetime
    ruled_at: datetime | None = None
    walkover: bool | UnsetType = UNSET


class PenaltyGiven(EntrantEvent, frozen=True):
    """The penalty's id is this event's `seq`."""

    type_name = "penalty_given"
    points_milli: int


class PenaltyLifted(PublicEvent, frozen=True):
    type_name = "penalty_lifted"
    by: str
    penalty: int


class ClocksPaused(PublicEvent, frozen=True):
    type_name = "clocks_paused"
    by: str


class ClocksResumed(PublicEvent, frozen=True):
    type_name = "clocks_resumed"
    by: str


class TournamentFinished(PublicEvent, frozen=True):
    """Any preview is dropped. Corrections, penalties and rulings may still follow."""

    type_name = "tournament_finished"
    by: str


TOURNAMENT_EVENTS = Vocabulary(
    [
        TournamentCreated,
        SettingsChanged,
        OfficialAppointed,
        OfficialDismissed,
        EntrantsAdded,
        PlaceClaimed,
        InviteReissued,
        EntrantCheckedIn,
        EntrantWithdrew,
        EntrantReturned,
        EntrantRenamed,
        EntrantRemoved,
        RoundPaired,
        SeatsSwapped,
        TournamentRoundStarted,
        ResultReported,
        MatchResultTaken,
        PenaltyGiven,
        PenaltyLifted,
        ClocksPaused,
        ClocksResumed,
        TournamentFinished,
    ]
)
