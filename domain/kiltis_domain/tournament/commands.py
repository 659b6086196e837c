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
    """Seat the next round as a preview, or seat it again. For a host."""


class CutToFinal(_Command, frozen=True, tag="cut"):
    """Seat the top `size` at a final table, as a preview. The default is the table size. For a host."""

    size: Annotated[int, Meta(ge=2, le=100)] | None = None


class SwapSeats(_Command, frozen=True, tag="swap"):
    """Exchange two entrants' places in the preview. For a host."""

    entrants: Annotated[tuple[Id, ...], Meta(min_length=2, max_length=2)]


class StartRound(_Command, frozen=True, tag="start_round"):
    """Start the previewed round; with `anyway`, even if people have come or gone since. For a host."""

    anyway: bool = False


class ReportedScore(Struct, frozen=True, forbid_unknown_fields=True):
    """`score` is rounded to thousandths. Among equal scores the higher `tie_break` wins; none counts as 0."""

    entrant: Id
    score: Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
    tie_break: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] | None = None


class ReportResult(_Command, frozen=True, tag="report_result"):
    """Give or correct a table's scores. Its match, if still in play, is aborted. For a host or a referee."""

    round: Number
    table: Number
    scores: Annotated[tuple[ReportedScore, ...], Meta(max_length=100)]
    reason: Reason | None = None


class VoidTable(_Command, frozen=True, tag="void_table"):
    """Give everyone at a table half a point, in place of a result. For a host or a referee."""

    round: Number
    table: Number
    reason: Reason | None = None


class GivePenalty(_Command, frozen=True, tag="penalize"):
    """Take points from an entrant. With 0 it is a warning. For a host or a referee."""

    entrant: Id
    points: Annotated[float, Meta(ge=0, le=1000)]
    reason: Reason


class LiftPenalty(_Command, frozen=True, tag="lift_penalty"):
    """Take a penalty back. For a host or a referee."""

    penalty: Number
    reason: Reason | None = None


class PauseClocks(_Command, frozen=True, tag="pause"):
    """Stop every table's clock. For a host or a referee."""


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
    """Change the settings given. `mode` and the clocks apply from the next round started. For a host."""

    name: Name | UnsetType = UNSET
    rounds: Rounds | UnsetType = UNSET
    mode: Mode | UnsetType = UNSET
    sign_up: SignUp | UnsetType = UNSET
    check_in: bool | UnsetType = UNSET
    move_seconds: Seconds | UnsetType | None = UNSET
    grace_seconds: Seconds | UnsetType = UNSET
    tie_breaks: TieBreaks | UnsetType = UNSET
    away_after: AwayAfter | UnsetType | None = UNSET


class FinishTournament(_Command, frozen=True, tag="finish"):
    """End the tournament. Corrections and rulings still count afterwards. For a host."""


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


class TakeMatchResult(Struct, frozen=True):
    """A match's official result, read after its table had taken `results_taken` of them."""

    round: int
    table: int
    results_taken: int
    placings: Placings | None
    players: tuple[str | None, ...]
    ruled_at: datetime | None
    ended_at: datetime
    walkover: bool = False


Decidable = _AsSent | ImportEntrants | RecordPairing | TakeMatchResult
