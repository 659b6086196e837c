"""A match's first event, and the match that it opens."""

from datetime import datetime, timedelta
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from kiltis_domain.match.codes import InvitationCode, MatchCode
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.match.events import Fixture, KeptSeat, MatchCreated, Visibility
from kiltis_domain.match.game import Game, Rules, Setup
from kiltis_domain.match.state import Clock, Match, Seat
from kiltis_domain.proof import chance
from kiltis_domain.proof.hashing import digest
from kiltis_domain.refusal import Refusal
from kiltis_domain.type_errors import explained

HOST_PAUSE_SECONDS = 600
Seconds = Annotated[int, Meta(ge=1, le=7 * 24 * 3600)]
AwayAfter = Annotated[
    int,
    Meta(
        ge=1,
        le=100,
        description="Missed clocks in a row after which a stand-in plays a seat, until its player returns.",
    ),
]
Invitees = Annotated[
    tuple[Annotated[str, Meta(min_length=1, max_length=64)], ...],
    Meta(max_length=100, description="Players' ids. A seat is kept for each, and one for you."),
]


class NewMatch(Struct, frozen=True, forbid_unknown_fields=True):
    """`move_seconds` of null means no clock. A lobby that is not full after `lobby_seconds` expires."""

    game: Annotated[str, Meta(max_length=64, examples=["insinooriksi"])]
    seats: Annotated[int, Meta(examples=[3])]
    options: dict[str, Any] = {}
    move_seconds: Seconds | None = 120
    lobby_seconds: Seconds = 24 * 3600
    visibility: Visibility = "public"
    practice_seed: Annotated[str, Meta(max_length=1000)] | None = None
    # Unset, so that a request without them hashes as it did for the idempotency keys that are stored.
    invite: Invitees | UnsetType | None = UNSET
    away_after: AwayAfter | UnsetType | None = UNSET


def deck_hash(mechanics: bytes) -> str:
    return digest("deck", mechanics).hex()


def checked_options(game: Game, options: dict[str, Any]) -> Any:
    try:
        return msgspec.convert(options, game.options_type)
    except msgspec.ValidationError as error:
        why = explained(error, game.options_type)
        raise Refusal(MatchCode.INVALID_OPTIONS, f"In the options of {game.id}: {why}") from None


def checked_rules(
    game: Game, version: int, seats: int, options: dict[str, Any], deck: bytes | None
) -> Rules[Any, Any]:
    if not 1 <= version <= game.rules_version:
        raise Refusal(
            MatchCode.UNKNOWN_RULES,
            f"This Kiltis has no rules version {version} of {game.name}. Upgrade it.",
        )
    if not game.min_seats <= seats <= game.max_seats:
        raise Refusal(
            MatchCode.BAD_SEAT_COUNT,
            f"{game.name} takes {game.min_seats} to {game.max_seats} seats, not {seats}.",
        )
    return game.rules(Setup(version, seats, checked_options(game, options), deck))


def create(
    game: Game,
    request: NewMatch,
    *,
    match_id: str,
    seed: bytes,
    host: str | None,
    deck: bytes | None = None,
    fixture: Fixture | None = None,
) -> MatchCreated:
    practice = request.practice_seed
    return MatchCreated(
        game=game.id,
        rules_version=game.rules_version,
        seats=request.seats,
        options=msgspec.to_builtins(checked_options(game, request.options)),
        deck_hash=None if deck is None else deck_hash(deck),
        host=host,
        visibility=request.visibility,
        move_seconds=request.move_seconds,
        lobby_seconds=request.lobby_seconds,
        host_pause_seconds=HOST_PAUSE_SECONDS,
        commitment=chance.commitment(match_id, seed).hex(),
        practice_key=None if practice is None else chance.practice_key(practice).hex(),
        fixture=fixture,
        kept=_kept(request, host),
        away_after=request.away_after or None,
    )


def _kept(request: NewMatch, host: str | None) -> tuple[KeptSeat, ...]:
    if request.invite is UNSET or not request.invite:
        return ()
    players = dict.fromkeys(request.invite if host == OPERATOR else (host, *request.invite))
    if len(players) > request.seats:
        detail = f"`invite` keeps a seat for each and one for you: {len(players)} of {request.seats} seats."
        raise Refusal(InvitationCode.TOO_MANY_INVITED, f"{detail} Invite fewer, or ask for more seats.")
    return tuple(KeptSeat(player) for player in players)


def open_match(game: Game, match_id: str, created: MatchCreated, at: datetime, deck: bytes | None) -> Match:
    """The fold of a match's first event. Refuses a set-up that cannot be played."""
    return Match(
        id=match_id,
        game=game,
        rules=checked_rules(game, created.rules_version, created.seats, created.options, deck),
        created=created,
        created_at=at,
        at=at,
        seats=_seats(created),
        clock=Clock(at, at + timedelta(seconds=created.lobby_seconds)),
    )


def _seats(created: MatchCreated) -> tuple[Seat, ...]:
    players = [kept.player for kept in created.kept if kept.player]
    if (
        len(created.kept) > (0 if created.fixture else created.seats)
        or len(set(players)) < len(players)
        or any(kept.player and kept.bot for kept in created.kept)
    ):
        raise Refusal(MatchCode.BAD_SEAT_COUNT, "Each kept seat must be one of the table's, and one's alone.")
    if created.fixture is None:
        seats = (*created.kept, *[KeptSeat()] * (created.seats - len(created.kept)))
        return tuple(Seat(seat, bot=kept.bot, reserved_for=kept.player) for seat, kept in enumerate(seats))
    if len(created.fixture.reservations) != created.seats:
        raise Refusal(MatchCode.BAD_SEAT_COUNT, "A tournament's table needs one reservation for each seat.")
    return tuple(
        Seat(seat, bot=kept.bot, entrant=kept.entrant, reserved_for=kept.player)
        for seat, kept in enumerate(created.fixture.reservations)
    )
