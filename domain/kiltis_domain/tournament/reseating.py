"""Changing by hand who sits where: in a preview, or in a paper round that has started."""

from msgspec import UnsetType

from kiltis_domain.event import Event
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import MoveEntrant, SwapSeats
from kiltis_domain.tournament.situation import known_entrant, numbered_table, require_free_to_seat
from kiltis_domain.tournament.state import Round, Table, Tournament


def swap(tournament: Tournament, caller: str, command: SwapSeats) -> Event:
    seated = _round_to_change(tournament, caller, command.if_version)
    if len(set(command.entrants)) != 2 or seated.entrants.isdisjoint(command.entrants):
        detail = f"Name two different entrants, at least one of them in round {seated.number}'s pairing."
        raise Refusal(TournamentCode.UNKNOWN_ENTRANT, detail)
    for entrant in command.entrants:
        _table_to_leave(tournament, seated, entrant)
    return events.SeatsSwapped(caller, seated.number, command.entrants)


def move(tournament: Tournament, caller: str, command: MoveEntrant) -> Event:
    seated = _round_to_change(tournament, caller, command.if_version)
    source, target = (
        _table_to_leave(tournament, seated, command.entrant),
        numbered_table(seated, command.table),
    )
    if source is target:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, f"The entrant is at {target.label} already.")
    _require_no_result(target)
    require_room_at(tournament, target, len(target.entrants) + 1)
    # A started round records what happened, even if that left somebody alone.
    if tournament.preview and source and len(source.entrants) <= (least := tournament.created.least_seats):
        detail = f"That would leave fewer than {least} at {source.label}. Move another there first, or swap."
        raise Refusal(TournamentCode.CANNOT_SEAT, detail)
    return events.EntrantMoved(caller, seated.number, command.entrant, target.number)


def require_room_at(tournament: Tournament, table: Table, players: int) -> None:
    """A paper table can pull up a chair. An online one is known to work only up to the table size."""
    online = tournament.preview and tournament.settings.mode == "online"
    most = tournament.created.table_size if online else game_by_id(tournament.created.game).max_seats
    if players > most:
        detail = f"There is room for {most} at {table.label}, not {players}. Swap, or pair again with `keep`."
        raise Refusal(TournamentCode.CANNOT_SEAT, detail)


def _round_to_change(tournament: Tournament, caller: str, version: int | UnsetType) -> Round:
    require_free_to_seat(tournament, caller, version)
    if tournament.preview:
        return tournament.preview
    if not (tournament.rounds and any(map(_is_open, tournament.rounds[-1].tables))):
        raise Refusal(TournamentCode.NOT_PAIRED, "No round is previewed or in play. Send pair_round first.")
    if tournament.rounds[-1].by_match:
        detail = "An online round's seats cannot change once it has started. Send undo_round to seat it anew."
        raise Refusal(TournamentCode.PLAYED_ONLINE, detail)
    return tournament.rounds[-1]


def _table_to_leave(tournament: Tournament, seated: Round, entrant_id: str) -> Table | None:
    """Somebody who has withdrawn may well have played in a started round, but joins no new one."""
    entrant = known_entrant(tournament, entrant_id)
    if tournament.preview and entrant.withdrawn and entrant.id not in seated.entrants:
        raise Refusal(TournamentCode.UNKNOWN_ENTRANT, f"{entrant.id} has withdrawn. Bring them back first.")
    if table := seated.table_of(entrant.id):
        _require_no_result(table)
    return table


def _require_no_result(table: Table) -> None:
    if not _is_open(table):
        detail = f"There is a result for {table.label}. To change its seats, void it first."
        raise Refusal(TournamentCode.TABLE_HAS_RESULT, detail)


def _is_open(table: Table) -> bool:
    return table.result is None or table.result.placings is None
