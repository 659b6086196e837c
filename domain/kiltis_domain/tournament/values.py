"""The words that a tournament's commands, events and state share."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from kiltis_domain.match.slip import Written

Mode = Literal["online", "paper"]
SignUp = Literal["closed", "until_start", "open"]
Role = Literal["host", "referee"]
TieBreak = Literal["wins", "opponent_points", "score_share", "lot"]

TIE_BREAKS: tuple[TieBreak, ...] = ("wins", "opponent_points", "score_share", "lot")
MOST_ENTRANTS = 4000
MOST_BOTS = 200
MOST_ROUNDS = 100
MOST_OFFICIALS = 100


class TournamentSettings(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the host may change along the way."""

    rounds: int
    mode: Mode
    sign_up: SignUp
    check_in: bool
    move_seconds: int | None
    grace_seconds: int
    tie_breaks: tuple[TieBreak, ...]
    away_after: int | None = None
    round_seconds: int | None = None
    player_reports: bool = False
    auto_advance: bool = False
    final_size: int | None = None


class EntrantPlacing(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """One entrant's result at a table, with the score in thousandths. `slip` is what it was counted from."""

    entrant: str
    rank: int
    score_milli: int
    tie_break: int | None = None
    slip: Written | UnsetType = UNSET


Placings = tuple[EntrantPlacing, ...]
