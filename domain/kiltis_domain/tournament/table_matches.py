"""An online table and its match: what the tournament asks of the match."""

from collections.abc import Iterator, Sequence

from kiltis_domain.event import Event
from kiltis_domain.match import commands
from kiltis_domain.match.commands import SERVER, AnyCommand
from kiltis_domain.match.creation import NewMatch
from kiltis_domain.match.events import Fixture, Reservation
from kiltis_domain.match.state import Match
from kiltis_domain.tournament import events
from kiltis_domain.tournament.state import Table, Tournament

_OF_EVERY_TABLE = (events.TournamentRoundStarted, events.ClocksPaused, events.ClocksResumed)
_OF_ONE_SEAT = (
    events.PlaceClaimed,
    events.InviteReissued,
    events.EntrantWithdrew,
    events.EntrantDisqualified,
)


def match_for(tournament: Tournament, table: Table) -> tuple[NewMatch, Fixture]:
    created, settings = tournament.created, tournament.rounds[table.round - 1].settings or tournament.settings
    entrants = [tournament.entrants[entrant] for entrant in table.entrants]
    wanted = NewMatch(
        game=created.game,
        seats=len(entrants),
        options=created.options,
        move_seconds=settings.move_seconds,
        lobby_seconds=settings.grace_seconds,
        visibility=created.visibility,
        away_after=settings.away_after,
    )
    reservations = tuple(Reservation(each.id, each.player, each.bot) for each in entrants)
    return wanted, Fixture(tournament.id, table.round, table.number, reservations)


def tables_touched(tournament: Tournament, news: Sequence[Event]) -> list[Table]:
    """The live tables that these events, the tournament's latest, bear on."""
    undos = sum(isinstance(event, events.RoundUndone) for event in news)
    undone = [table for played in tournament.undone[::-1][:undos] for table in played.live]
    live = tournament.live if news else []
    if any(isinstance(event, _OF_EVERY_TABLE) for event in news):
        return undone + live
    entrants = {event.entrant for event in news if isinstance(event, _OF_ONE_SEAT)}
    return undone + [table for table in live if table.result or not entrants.isdisjoint(table.entrants)]


def next_step(tournament: Tournament, table: Table, match: Match) -> AnyCommand | None:
    """The command that brings the match closer to what the tournament says, or None once they agree."""
    if match.ended:
        return None
    if table.result or table.undone:
        return commands.Abort()
    return next(_seat_steps(tournament, match), None) or _clock_step(tournament, match)


def _seat_steps(tournament: Tournament, match: Match) -> Iterator[AnyCommand]:
    seats = [(seat, tournament.entrants[str(seat.entrant)]) for seat in match.seats]
    # Every old holder goes before any new one comes, as somebody may be moving between two of these seats.
    for seat, entrant in seats:
        if seat.reserved_for not in (None, entrant.player):
            yield commands.Reassign(seat.seat, None)
    for seat, entrant in seats:
        if seat.reserved_for != entrant.player:
            yield commands.Reassign(seat.seat, entrant.player)
        if entrant.withdrawn and not (seat.stand_in or seat.bot):
            yield commands.Withdraw(seat.seat)
    if not (match.started or match.pause or any(seat.free for seat in match.seats)):
        yield commands.Tick()  # house bots alone, whose creation was cut short


def _clock_step(tournament: Tournament, match: Match) -> AnyCommand | None:
    """What a referee has done to this one table's clock stays, until the tournament is paused after it."""
    paused_at, order = tournament.paused_at, match.clock_order
    if bool(paused_at) == bool(match.pause):
        return None
    if order and order.actor != SERVER.id and not (paused_at and order.at < paused_at):
        return None
    return commands.Pause() if paused_at else commands.Resume()
