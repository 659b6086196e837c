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


class EntrantDisqualified(EntrantEvent, frozen=True):
    type_name = "entrant_disqualified"


class EntrantReinstated(EntrantEvent, frozen=True):
    type_name = "entrant_reinstated"


class RoundPaired(Event, frozen=True):
    """A preview, made from the tournament as of event `as_of`. It replaces, or has `mended`, any other."""

    type_name = "round_paired"
    public_fields = ("by", "round", "final", "as_of", "seed", "tables", "byes", "verdict", "mended")
    by: str
    round: int
    final: bool
    as_of: int
    seed: str
    tables: tuple[tuple[str, ...], ...]
    byes: tuple[str, ...]
    verdict: SeatingQuality | None
    plan: Plan
    mended: bool | UnsetType = UNSET


class SeatsSwapped(PublicEvent, frozen=True):
    """Somebody who had no place in the round is checked in, and the other leaves the round."""

    type_name = "seats_swapped"
    by: str
    round: int
    entrants: tuple[str, ...]


class EntrantMoved(PublicEvent, frozen=True):
    """Somebody who had no place in the round is checked in. A table that is left empty is void."""

    type_name = "entrant_moved"
    by: str
    round: int
    entrant: str
    table: int


class TournamentRoundStarted(PublicEvent, frozen=True):
    """`matches` are in table order, and a paper round has none. The holders of `lost_byes` had withdrawn."""

    type_name = "round_started"
    by: str
    round: int
    mode: Mode
    matches: tuple[str, ...]
    lost_byes: tuple[str, ...] | UnsetType = UNSET


class RoundUndone(PublicEvent, frozen=True):
    """The last round no longer counts, and any preview goes too. `played`: `by` had a place in that round."""

    type_name = "round_undone"
    by: str
    round: int
    played: bool


class ResultGiven(PublicEvent, frozen=True):
    by: str
    round: int
    table: int
    placings: Placings | None
    absent: tuple[str, ...] | UnsetType = UNSET
    resigned: tuple[str, ...] | UnsetType = UNSET


class ResultReported(ResultGiven, frozen=True):
    """An official's word on a table, which ends any proposal and flag there.

    With no `placings` the table is void, and if `absent` is then left out, its match tells who was.
    """

    type_name = "result_reported"


class ResultProposed(ResultGiven, frozen=True):
    """A player's word on their own table. The proposal's id is this event's `seq`."""

    type_name = "result_proposed"


class ProposalAnswered(PublicEvent, frozen=True):
    by: str
    round: int
    table: int
    proposal: int


class ResultConfirmed(ProposalAnswered, frozen=True):
    """The proposal becomes the table's result, unless somebody else's rejection of it still stands."""

    type_name = "result_confirmed"


class ResultRejected(ProposalAnswered, frozen=True):
    """The table is flagged. A result that it has keeps counting."""

    type_name = "result_rejected"


class MatchResultTaken(PublicEvent, frozen=True):
    """A table's match has ended, or a ruling has changed its result. With no `placings`, it is void.

    `players` held the seats at the end, with null for a no-show or a bot. An aborted match has none.
    If `ruled`, the result is that of the ruling made at `ruled_at`, which replaces only an earlier report.
    A `walkover`'s scores count toward no tie-break. The `absent` rank behind anyone level with them.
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
    absent: tuple[str, ...] | UnsetType = UNSET
    resigned: tuple[str, ...] | UnsetType = UNSET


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


class TournamentReopened(PublicEvent, frozen=True):
    type_name = "tournament_reopened"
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
        EntrantMoved,
        RoundUndone,
        TournamentReopened,
        ResultProposed,
        ResultConfirmed,
        ResultRejected,
        EntrantDisqualified,
        EntrantReinstated,
    ]
)
