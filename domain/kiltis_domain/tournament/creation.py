"""A tournament's first event, and the tournament that it opens."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from kiltis_domain.match.creation import AwayAfter, Seconds, checked_options, checked_rules
from kiltis_domain.match.events import Visibility
from kiltis_domain.match.game import Game
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import (
    AutoAdvance,
    FinalSize,
    Name,
    PlayerReports,
    Rounds,
    RoundSeconds,
    TieBreaks,
)
from kiltis_domain.tournament.events import TournamentCreated
from kiltis_domain.tournament.seating import Format
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.tournament.values import TIE_BREAKS, Mode, SignUp, TournamentSettings


class NewTournament(Struct, frozen=True, forbid_unknown_fields=True):
    """`table_size` is the largest table. Online, no-shows get stand-ins after `grace_seconds`."""

    name: Name
    game: Annotated[str, Meta(max_length=64, examples=["insinooriksi"])]
    format: Format = "swiss"
    table_size: Annotated[int, Meta(examples=[4])] = 4
    rounds: Rounds = 5
    mode: Mode = "online"
    options: dict[str, Any] = {}
    visibility: Visibility = "public"
    sign_up: SignUp = "until_start"
    check_in: bool = False
    move_seconds: Seconds | None = 120
    grace_seconds: Seconds = 180
    tie_breaks: TieBreaks = TIE_BREAKS
    # Unset, so that a request without them hashes as it did for the idempotency keys that are stored.
    away_after: AwayAfter | UnsetType | None = UNSET
    round_seconds: RoundSeconds | UnsetType | None = UNSET
    player_reports: PlayerReports | UnsetType = UNSET
    auto_advance: AutoAdvance | UnsetType = UNSET
    final_size: FinalSize | UnsetType | None = UNSET


def create(game: Game, wanted: NewTournament, host: str, deck: bytes | None = None) -> TournamentCreated:
    options = checked_options(game, wanted.options)
    # The largest table is set up now, so that no round can fail to start.
    checked_rules(game, game.rules_version, wanted.table_size, wanted.options, deck)
    given = {name: value for name, value in asdict(wanted).items() if value is not UNSET}
    settings = {name: given[name] for name in TournamentSettings.__struct_fields__ if name in given}
    created = TournamentCreated(
        by=host,
        game=game.id,
        options=msgspec.to_builtins(options),
        format=wanted.format,
        table_size=wanted.table_size,
        least_seats=game.min_seats,
        visibility=wanted.visibility,
        settings=TournamentSettings(**settings),
    )
    checked_settings(created, created.settings)
    return created


def checked_settings(created: TournamentCreated, settings: TournamentSettings) -> TournamentSettings:
    if len(set(settings.tie_breaks)) < len(settings.tie_breaks):
        raise Refusal(TournamentCode.INVALID_SETTINGS, "Name each of the `tie_breaks` at most once.")
    require_final_size(created, settings.final_size)
    return settings


def require_final_size(created: TournamentCreated, size: int | None) -> None:
    least, most = created.least_seats, created.table_size
    if size is not None and not least <= size <= most:
        raise Refusal(TournamentCode.INVALID_SETTINGS, f"The final table takes {least} to {most} players.")


def open_tournament(tournament_id: str, created: TournamentCreated, at: datetime) -> Tournament:
    return Tournament(
        id=tournament_id,
        created=created,
        created_at=at,
        at=at,
        settings=created.settings,
        officials={created.by: "host"},
        ever_hosts=frozenset([created.by]),
    )
