"""What holds a tournament up: tables in play, whom they wait for, and open disputes."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from kiltis_domain.match.state import Match
from kiltis_domain.tournament.state import Table

WaitingTo = Literal["join", "move", "report"]


class AwaitedEntrant(Struct, frozen=True):
    """Somebody whose place is not `claimed` needs their invite code first."""

    entrant: str
    name: str | None
    claimed: bool


class TableInPlay(Struct, frozen=True):
    """`deadline` is the grace period's or the move's, and null while paused or with no clock."""

    round: int
    table: int
    match: str | None
    waiting_to: Annotated[WaitingTo, Meta(description="`report`: a paper or damaged table waits for scores.")]
    waiting_for: list[AwaitedEntrant]
    deadline: datetime | None
    paused: bool
    stand_ins: Annotated[list[str], Meta(description="The entrants whose seats a stand-in plays to the end.")]
    away: Annotated[list[str], Meta(description="Those whose seats it plays until they return.")]
    damaged: Annotated[bool, Meta(description="Its match or its rulings cannot be read: report or void it.")]


class DisputedTable(Struct, frozen=True):
    round: int
    table: int
    match: str
    open_disputes: int
    damaged: Annotated[bool, Meta(description="Nobody can rule here: report or void the table.")]


class TournamentProgress(Struct, frozen=True):
    now: datetime
    tables: list[TableInPlay]
    disputed: list[DisputedTable]
    damaged: Annotated[list[str], Meta(description="The matches that are set aside, at settled tables too.")]


def table_in_play(table: Table, match: Match | None, names: dict[str, str], *, damaged: bool) -> TableInPlay:
    if match is None or damaged:
        to: WaitingTo = "join" if table.match and not damaged else "report"
        return TableInPlay(table.round, table.number, table.match, to, [], None, False, [], [], damaged)
    awaited = [seat for seat in match.seats if seat.free or match.ask_for(seat.seat)]
    return TableInPlay(
        round=table.round,
        table=table.number,
        match=match.id,
        waiting_to="move" if match.started else "join",
        waiting_for=[
            AwaitedEntrant(str(seat.entrant), names.get(str(seat.entrant)), seat.reserved_for is not None)
            for seat in awaited
        ],
        deadline=match.deadline,
        paused=match.pause is not None,
        stand_ins=[str(seat.entrant) for seat in match.seats if seat.stand_in],
        away=[str(seat.entrant) for seat in match.seats if seat.away],
        damaged=False,
    )
