"""What the lists keep of a match: no names and no secrets."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from kiltis_domain.match.events import Forfeit, MatchEnded, Strategy, Visibility
from kiltis_domain.match.state import Match, Status


class SeatSummary(Struct, frozen=True, omit_defaults=True):
    player: str | None = None
    bot: Strategy | None = None
    stand_in: Forfeit | None = None
    entrant: str | None = None
    reserved_for: str | None = None
    away: bool = False


class TournamentTable(Struct, frozen=True):
    """Where in a tournament a match is played."""

    id: str
    round: int
    table: int


class Summary(Struct, frozen=True, omit_defaults=True):
    game: str
    status: Status
    options: dict[str, Any]
    host: str | None
    visibility: Visibility
    practice: bool
    move_seconds: int | None
    created_at: datetime
    ended_at: datetime | None
    tournament: TournamentTable | None
    seats: tuple[SeatSummary, ...]
    ended: MatchEnded | None
    rematch_of: str | None = None
    away_after: int | None = None


decode_summary = msgspec.json.Decoder(Summary).decode


def summary_of(match: Match) -> Summary:
    created, fixture = match.created, match.created.fixture
    return Summary(
        game=created.game,
        status=match.status,
        options=created.options,
        host=created.host,
        visibility=created.visibility,
        practice=created.practice_key is not None,
        move_seconds=created.move_seconds,
        created_at=match.created_at,
        ended_at=match.at if match.ended else None,
        tournament=TournamentTable(fixture.tournament, fixture.round, fixture.table) if fixture else None,
        seats=tuple(
            [SeatSummary(s.player, s.bot, s.stand_in, s.entrant, s.reserved_for, s.away) for s in match.seats]
        ),
        ended=match.ended,
        rematch_of=created.rematch_of,
        away_after=created.away_after,
    )
