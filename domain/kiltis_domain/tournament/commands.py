"""What people ask of a tournament, and what the server tells it."""

from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from kiltis_domain.match.creation import AwayAfter, Seconds
from kiltis_domain.match.events import Strategy
from kiltis_domain.tournament.seating import Seating
from kiltis_domain.tournament.values import MOST_BOTS, MOST_ROUNDS, Mode, Placings, Role, SignUp, TieBreak

Id = Annotated[str, Meta(max_length=64)]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Reason = Annotated[str, Meta(min_length=1, max_length=500, description="Everyone can read this.")]
Number = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Rounds = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
TieBreaks = Annotated[tuple[TieBreak, ...], Meta(max_length=4)]
RoundSeconds = Annotated[
    int, Meta(ge=1, le=7 * 24 * 3600, description="A round's time limit. It is shown, and ends nothing.")
]
PlayerReports = Annotated[bool, Meta(description="Whether players may report their own paper tables.")]
AutoAdvance = Annotated[
    bool, Meta(description="Whether the server pairs and starts each round after the first, and finishes.")
]
FinalSize = Annotated[
    int, Meta(ge=2, le=100, description="How many `auto_advance` cuts to a final after the last round.")
]
Entrants = Annotated[tuple[Id, ...], Meta(max_length=100)]
SeatingVersion = Annotated[int, Meta(ge=0, description="Only if `seating_version` is still this.")]
TableVersion = Annotated[int, Meta(ge=0, description="Only if the table's `version` is still this.")]
Figure = int | float | Annotated[tuple[int, ...], Meta(max_length=100)]


# A field that is new to a command is unset by default, so that a request without it hashes as it did for the
# idempotency keys that are stored.
class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Enter(_Command, frozen=True, tag="enter"):
    """Sign yourself up, under your player's name or another."""

    name: Name | None = None


class ClaimPlace(_Command, frozen=True, tag="claim"):
    """Take the place that an invite code stands for. Case, spaces and dashes do not matter."""

    invite: Annotated[str, Meta(max_length=64)]


class AddEntrant(_Command, frozen=True, tag="add_entrant"):
    """Add a walk-in, checked in. For a host."""

    name: Name


class AddHouseBots(_Command, frozen=True, tag="add_bot"):
    """Add house bots as entrants. For a host."""

    strategy: Strategy = "greedy"
    count: Annotated[int, Meta(ge=1, le=MOST_BOTS)] = 1


class CheckIn(_Command, frozen=True, tag="check_in"):
    """Say that you are here. A host or a referee may name any `entrant`."""

    entrant: Id | None = None


class Withdraw(_Command, frozen=True, tag="withdraw"):
    """Leave, forfeiting any online table in play. A host may name any `entrant`."""

    entrant: Id | None = None


class ReturnEntrant(_Command, frozen=True, tag="return"):
    """Come back after withdrawing yourself. A host may name any `entrant`."""

    entrant: Id | None = None


class ReissueInvite(_Command, frozen=True, tag="reissue_invite"):
    """End a place's binding to its player and its old code, and make a new code. For a host."""

    entrant: Id


class RenameEntrant(_Command, frozen=True, tag="rename_entrant"):
    """Replace an entrant's name everywhere. For a host."""

    entrant: Id
    name: Name


class RemoveEntrant(_Command, frozen=True, tag="remove_entrant"):
    """Strike off an entrant who has played no round, and forget their name. For a host."""

    entrant: Id


class PairRound(_Command, frozen=True, tag="pair_round"):
    """Seat the next round as a preview, or seat it again. For a host.

    With `keep`, the preview is mended for those who have come or gone, and as few as possible move.
    """

    keep: bool | UnsetType = UNSET
    if_version: SeatingVersion | UnsetType = UNSET


class CutToFinal(_Command, frozen=True, tag="cut"):
    """Seat the top `size` at a final table, as a preview. The default is the table size. For a host."""

    size: Annotated[int, Meta(ge=2, le=100)] | None = None
    if_version: SeatingVersion | UnsetType = UNSET


class SwapSeats(_Command, frozen=True, tag="swap"):
    """Exchange two entrants' places in the preview, or else in the started paper round. For a host.

    Each table must be void or have no result. One of the two may have a bye, or be a latecomer.
    """

    entrants: Annotated[tuple[Id, ...], Meta(min_length=2, max_length=2)]
    if_version: SeatingVersion | UnsetType = UNSET


class MoveEntrant(_Command, frozen=True, tag="move"):
    """Seat an entrant or a latecomer at a table, in the same rounds and tables as `swap`. For a host."""

    entrant: Id
    table: Number
    if_version: SeatingVersion | UnsetType = UNSET


class StartRound(_Command, frozen=True, tag="start_round"):
    """Start the previewed round; with `anyway`, even if people have come or gone since. For a host."""

    anyway: bool = False
    if_version: SeatingVersion | UnsetType = UNSET


class UndoRound(_Command, frozen=True, tag="undo_round"):
    """Take back the last started round or final, as if it had not been paired. For a host.

    It turns `auto_advance` off.
    """

    reason: Reason
    if_version: SeatingVersion | UnsetType = UNSET


class ReportedScore(Struct, frozen=True, forbid_unknown_fields=True):
    """Give either `slip`, with the fields of one of the tournament's `slip.ways`, or `score`.

    `score` is rounded to thousandths. Among equal scores the higher `tie_break` wins. None counts as 0, but
    an online table keeps the one that it has.
    """

    entrant: Id
    score: Annotated[float, Meta(ge=-1_000_000, le=1_000_000)] | UnsetType = UNSET
    tie_break: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] | None = None
    slip: Annotated[dict[Id, Figure], Meta(max_length=20)] | UnsetType = UNSET


class _Scores(_Command, frozen=True):
    round: Number
    table: Number
    scores: Annotated[tuple[ReportedScore, ...], Meta(max_length=100)]
    reason: Reason | None = None
    absent: Entrants | UnsetType = UNSET
    resigned: Entrants | UnsetType = UNSET
    if_version: TableVersion | UnsetType = UNSET


class ReportResult(_Scores, frozen=True, tag="report_result"):
    """Give or correct a table's scores. Its match, if still in play, is aborted. For a host or a referee.

    The `absent` need no score, and earn nothing. Those who `resigned` need none either, and rank just above
    them. Left out, each list keeps whoever the table's result has in it, unless you change their score.
    """


class ProposeResult(_Scores, frozen=True, tag="propose_result"):
    """Offer the result of your own paper table. It counts once another player there confirms it."""


class _Answer(_Command, frozen=True):
    round: Number
    table: Number
    proposal: Number


class ConfirmResult(_Answer, frozen=True, tag="confirm_result"):
    """Agree to the result that another player proposed at your table, or take your rejection back."""


class RejectResult(_Answer, frozen=True, tag="reject_result"):
    """Object to your table's proposed result, even a confirmed one. That flags it for the officials."""


class VoidTable(_Command, frozen=True, tag="void_table"):
    """Give everyone at a table half a point, in place of a result. For a host or a referee.

    The `absent` get nothing. By default they are those whom the table's result or match has as absent, or at
    a paper table with no result, those who have withdrawn.
    """

    round: Number
    table: Number
    reason: Reason | None = None
    absent: Entrants | UnsetType = UNSET
    if_version: TableVersion | UnsetType = UNSET


class GivePenalty(_Command, frozen=True, tag="penalize"):
    """Take points from an entrant. With 0 it is a warning. For a host or a referee."""

    entrant: Id
    points: Annotated[float, Meta(ge=0, le=1000)]
    reason: Reason


class LiftPenalty(_Command, frozen=True, tag="lift_penalty"):
    """Take a penalty back. For a host or a referee."""

    penalty: Number
    reason: Reason | None = None


class Disqualify(_Command, frozen=True, tag="disqualify"):
    """Withdraw an entrant and rank them last. Others keep their points. For a host or a referee."""

    entrant: Id
    reason: Reason


class Reinstate(_Command, frozen=True, tag="reinstate"):
    """Take a disqualification back. For a host or a referee."""

    entrant: Id
    reason: Reason


class PauseClocks(_Command, frozen=True, tag="pause"):
    """Stop the round's clock and every table's. For a host or a referee."""


class ResumeClocks(_Command, frozen=True, tag="resume"):
    """Start the clocks that `pause` stopped. For a host or a referee."""


class AppointOfficial(_Command, frozen=True, tag="appoint"):
    """Make a player a co-host or a referee. For a host."""

    player: Id
    role: Role


class DismissOfficial(_Command, frozen=True, tag="dismiss"):
    """End a co-host's or a referee's office. For a host."""

    player: Id


class Configure(_Command, frozen=True, tag="configure"):
    """Change the settings given. `mode` and the tables' clocks apply from the next round. For a host."""

    name: Name | UnsetType = UNSET
    rounds: Rounds | UnsetType = UNSET
    mode: Mode | UnsetType = UNSET
    sign_up: SignUp | UnsetType = UNSET
    check_in: bool | UnsetType = UNSET
    move_seconds: Seconds | UnsetType | None = UNSET
    grace_seconds: Seconds | UnsetType = UNSET
    tie_breaks: TieBreaks | UnsetType = UNSET
    away_after: AwayAfter | UnsetType | None = UNSET
    round_seconds: RoundSeconds | UnsetType | None = UNSET
    player_reports: PlayerReports | UnsetType = UNSET
    auto_advance: AutoAdvance | UnsetType = UNSET
    final_size: FinalSize | UnsetType | None = UNSET


class FinishTournament(_Command, frozen=True, tag="finish"):
    """End the tournament. Corrections and rulings still count afterwards. For a host."""


class Reopen(_Command, frozen=True, tag="reopen"):
    """Take `finish` back, and turn `auto_advance` off. For a host."""

    reason: Reason


_AsSent = (
    Enter
    | ClaimPlace
    | AddEntrant
    | AddHouseBots
    | CheckIn
    | Withdraw
    | ReturnEntrant
    | ReissueInvite
    | RenameEntrant
    | RemoveEntrant
    | CutToFinal
    | SwapSeats
    | StartRound
    | ReportResult
    | VoidTable
    | GivePenalty
    | LiftPenalty
    | PauseClocks
    | ResumeClocks
    | AppointOfficial
    | DismissOfficial
    | Configure
    | FinishTournament
    | MoveEntrant
    | UndoRound
    | Reopen
    | ProposeResult
    | ConfirmResult
    | RejectResult
    | Disqualify
    | Reinstate
)
Command = _AsSent | PairRound


class ImportEntrants(Struct, frozen=True, tag="import"):
    count: int


class RecordPairing(Struct, frozen=True):
    """`pair_round`, with the seating that was computed from the tournament as it stood at `as_of`."""

    round: int
    as_of: int
    seed: bytes
    seating: Seating
    mended: bool = False
    if_version: int | UnsetType = UNSET


class TakeMatchResult(Struct, frozen=True):
    """A match's official result, read after its table had taken `results_taken` of them."""

    match: str
    results_taken: int
    placings: Placings | None
    players: tuple[str | None, ...]
    ruled_at: datetime | None
    ended_at: datetime
    walkover: bool = False
    absent: tuple[str, ...] = ()
    resigned: tuple[str, ...] = ()


Decidable = _AsSent | ImportEntrants | RecordPairing | TakeMatchResult
