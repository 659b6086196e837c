"""A match as the API shows it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from msgspec import Meta, Struct

from kiltis_domain.dispute.review import DisputeMark, ResultStatus, Review, ReviewSource
from kiltis_domain.event import Viewer
from kiltis_domain.match import state
from kiltis_domain.match.attendance import call_time_at
from kiltis_domain.match.events import Authority, EndReason, Forfeit, Placing, Strategy, Visibility
from kiltis_domain.match.prompt import Prompt
from kiltis_domain.match.ranking import points
from kiltis_domain.match.voice import bot_name
from kiltis_domain.proof.signed import Receipt
from kiltis_domain.scopes import Scope
from kiltis_service.matches.summary import SeatSummary, Summary, TournamentTable, summary_of

_STATE_OR_NULL = {"anyOf": [{"$ref": "#/components/schemas/GameState"}, {"type": "null"}]}


class ListedSeat(Struct, frozen=True):
    """A seat with no `player`, `bot` or `stand_in` is free. `name` is null if it is nobody's, or erased."""

    seat: int
    player: str | None
    name: str | None
    bot: Strategy | None
    stand_in: Forfeit | None
    entrant: str | None
    reserved_for: str | None
    away: Annotated[bool, Meta(description="A stand-in plays the seat until its player sends `return`.")]


class Seat(ListedSeat, frozen=True):
    """`waiting`: the seat owes an answer."""

    waiting: bool
    key: Annotated[str | None, Meta(description="The public key that its player joined with, in hex.")]


class Result(Struct, frozen=True):
    seat: int
    rank: int
    score: int | float


class PauseInForce(Struct, frozen=True):
    by: Authority
    since: datetime
    until: datetime | None


class _Basics(Struct, frozen=True):
    id: str
    game: str
    status: state.Status
    options: dict[str, Any]
    host: str | None
    visibility: Visibility
    practice: Annotated[
        bool, Meta(description="Made from a `practice_seed`: its dice and deals are not secret.")
    ]
    move_seconds: int | None
    created_at: datetime
    ended_at: datetime | None
    end_reason: EndReason | None
    tournament: TournamentTable | None
    result: Annotated[list[Result] | None, Meta(description="As played, in seat order; null until finished.")]
    scoring: Annotated[
        str | None, Meta(description="The method behind `result`, in a game that has several.")
    ]
    verdict: Annotated[
        ResultStatus | None,
        Meta(description="What rulings and its tournament have made of the result, once ended."),
    ]
    verdict_source: Annotated[
        ReviewSource | None,
        Meta(description="What adjusted or voided it: a ruling, its table's report, an undo or absence."),
    ]
    official_result: Annotated[list[Result] | None, Meta(description="The result that counts; null if void.")]
    rematch_of: str | None
    away_after: int | None


class ListedMatch(_Basics, frozen=True):
    """A match in a list."""

    seats: list[ListedSeat]
    disputed: Annotated[
        DisputeMark | None,
        Meta(description="`open` while any dispute is, then `ruled`; null if it has none."),
    ]


class Match(_Basics, frozen=True):
    """A match as the caller may see it. `deadline` is the lobby's or the open prompt's."""

    seats: list[Seat]
    seq: int
    hash: Annotated[str, Meta(description="That of event `seq`, in hex: what a signed move is bound to.")]
    commitment: str
    now: datetime
    deadline: datetime | None
    pause: PauseInForce | None
    host_pause_seconds_left: int
    you: int | None
    prompt: Prompt | None
    call_time_at: Annotated[
        datetime | None, Meta(description="While you wait with no clock: from when you may `call_time`.")
    ]
    state: Annotated[Any, Meta(extra_json_schema=_STATE_OR_NULL)]


class CommandReply(Struct, frozen=True):
    match: Match
    receipt: Receipt


class MatchList(Struct, frozen=True):
    matches: list[ListedMatch]
    next: str | None


class Me(Struct, frozen=True):
    id: str
    name: str | None
    operator: bool
    scope: Annotated[Scope, Meta(description="That of the token that asks.")]
    matches: list[Match]
    next: str | None
    damaged: Annotated[list[str], Meta(description="The ids of this page's matches that cannot be read.")]


def named_ids(seats: Iterable[state.Seat | SeatSummary]) -> list[str | None]:
    """Whose names the seats go by: at a tournament's table, those on the list of entrants."""
    return [_named_id(seat) for seat in seats]


def _named_id(seat: state.Seat | SeatSummary) -> str | None:
    return seat.entrant or seat.player or seat.reserved_for


def seat_name(seat: state.Seat | SeatSummary, number: int, names: Mapping[str, str]) -> str | None:
    name = names.get(_named_id(seat) or "")
    return name or (bot_name(seat.bot, number) if seat.bot else None)


def listed_match(
    match_id: str, summary: Summary, names: Mapping[str, str], review: Review, mark: DisputeMark | None
) -> ListedMatch:
    seats = [ListedSeat(*_seat(seat, number, names)) for number, seat in enumerate(summary.seats)]
    return ListedMatch(**_basics(match_id, summary, review), seats=seats, disputed=mark)


def match_view(
    match: state.Match, viewer: Viewer, names: Mapping[str, str], review: Review, head: bytes
) -> Match:
    """`head` is the hash of the match's last event. It is salted, so it gives away no face-down move."""
    waiting = {ask.seat for ask in match.unanswered}
    ask, pause = match.ask_for(viewer.seat), match.pause
    return Match(
        **_basics(match.id, summary_of(match), review),
        seats=[Seat(*_seat(seat, seat.seat, names), seat.seat in waiting, seat.key) for seat in match.seats],
        seq=match.seq,
        hash=head.hex(),
        commitment=match.created.commitment,
        now=datetime.now(UTC),
        deadline=match.deadline,
        pause=PauseInForce(pause.by, pause.since, pause.until) if pause else None,
        host_pause_seconds_left=int(match.host_pause_left.total_seconds()),
        you=viewer.seat,
        prompt=ask.as_prompt(match.prompt_id, match.deadline) if ask else None,
        call_time_at=call_time_at(match, viewer.seat),
        state=match.rules.view(match.state, viewer) if match.started else None,
    )


def results(placings: Sequence[Placing] | None) -> list[Result] | None:
    return [Result(each.seat, each.rank, points(each.score_milli)) for each in placings] if placings else None


def _seat(
    seat: state.Seat | SeatSummary, number: int, names: Mapping[str, str]
) -> tuple[int, str | None, str | None, Strategy | None, Forfeit | None, str | None, str | None, bool]:
    name = seat_name(seat, number, names)
    return number, seat.player, name, seat.bot, seat.stand_in, seat.entrant, seat.reserved_for, seat.away


def _basics(match_id: str, summary: Summary, review: Review) -> dict[str, Any]:
    ended = summary.ended
    return {
        "id": match_id,
        "game": summary.game,
        "status": summary.status,
        "options": summary.options,
        "host": summary.host,
        "visibility": summary.visibility,
        "practice": summary.practice,
        "move_seconds": summary.move_seconds,
        "created_at": summary.created_at,
        "ended_at": summary.ended_at,
        "end_reason": ended.reason if ended else None,
        "tournament": summary.tournament,
        "result": results(ended.result) if ended else None,
        "scoring": ended.scoring if ended else None,
        "verdict": review.status if ended else None,
        "verdict_source": review.source if ended else None,
        "official_result": results(review.official_result(ended.result)) if ended else None,
        "rematch_of": summary.rematch_of,
        "away_after": summary.away_after,
    }
