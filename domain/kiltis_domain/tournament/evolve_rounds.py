"""Folding the events that pair, reseat, start and undo rounds."""

from collections.abc import Callable

from msgspec.structs import replace

from kiltis_domain.event import Event
from kiltis_domain.match.commands import SERVER
from kiltis_domain.tournament import events
from kiltis_domain.tournament.changes import Changes, back_to_the_host, new_seating, new_standings, with_round
from kiltis_domain.tournament.state import Result, Round, Table, Tournament

_Seats = tuple[str, ...]
_BYES = 0
"""In place of a table's number."""


def round_changes(tournament: Tournament, event: Event) -> Changes:
    match event:
        case events.RoundPaired():
            return new_seating(tournament, _paired(tournament, event))
        case events.SeatsSwapped(entrants=(one, other)):
            partners = {one: other, other: one}
            return _reseated(
                tournament, event.entrants, lambda _, seats: tuple(partners.get(each, each) for each in seats)
            )
        case events.EntrantMoved(entrant=entrant, table=to):
            return _reseated(
                tournament,
                (entrant,),
                lambda at, seats: (*seats, entrant) if at == to else tuple(e for e in seats if e != entrant),
            )
        case events.TournamentRoundStarted() if tournament.preview:
            rounds = (*tournament.rounds, _started(tournament, tournament.preview, event))
            return {"rounds": rounds} | new_seating(tournament, None) | new_standings(tournament)
        case events.RoundUndone():
            undone = _undone(tournament) | back_to_the_host(tournament)
            return undone | new_seating(tournament, None) | new_standings(tournament)
    return {}


def _paired(tournament: Tournament, event: events.RoundPaired) -> Round:
    tables = tuple(
        Table(event.round, number, seated, version=tournament.seq)
        for number, seated in enumerate(event.tables, 1)
    )
    below_cut = tournament.present.difference(*event.tables) if event.final else frozenset()
    made = (tournament.seq, event.as_of, event.verdict, event.plan, below_cut)
    preview = Round(event.round, event.final, tables, event.byes, *made)
    if event.mended and (earlier := tournament.preview or tournament.dropped_preview):
        was = _places(earlier)
        return replace(preview, moved=tuple(e for e, at in _places(preview).items() if was.get(e) != at))
    return replace(preview, by_server=event.by == SERVER.id)


def _places(paired: Round) -> dict[str, int]:
    seated = {entrant: table.number for table in paired.tables for entrant in table.entrants}
    return seated | dict.fromkeys(paired.byes, _BYES)


def _reseated(tournament: Tournament, movers: _Seats, seats_at: Callable[[int, _Seats], _Seats]) -> Changes:
    old = tournament.preview or tournament.rounds[-1]
    # Somebody who has left gets no bye for making room.
    gone = () if tournament.preview else [each for each in movers if tournament.entrants[each].withdrawn]
    new = replace(
        old,
        tables=tuple(_seated(tournament, each, seats_at(each.number, each.entrants)) for each in old.tables),
        byes=tuple(each for each in seats_at(_BYES, old.byes) if each not in gone),
        swapped=True,
        moved=movers,
    )
    if old.final:
        new = replace(new, below_cut=(old.below_cut | (old.entrants & tournament.present)) - new.entrants)
    arrived = {
        each: replace(tournament.entrants[each], checked_in=True) for each in new.entrants - old.entrants
    }
    changes: Changes = {"entrants": tournament.entrants | arrived} if arrived else {}
    if tournament.preview:
        return changes | new_seating(tournament, new)
    return changes | with_round(tournament, new) | new_seating(tournament, None) | new_standings(tournament)


def _seated(tournament: Tournament, table: Table, entrants: _Seats) -> Table:
    """Any proposal there was about other people, and an empty table must not hold the round up."""
    if entrants == table.entrants:
        return table
    result = None if entrants else Result(None, "report", tournament.at)
    former = frozenset() if tournament.preview else table.former.union(table.entrants).difference(entrants)
    return Table(table.round, table.number, entrants, result=result, version=tournament.seq, former=former)


def _started(tournament: Tournament, preview: Round, event: events.TournamentRoundStarted) -> Round:
    tables = preview.tables
    if event.matches:
        tables = tuple(replace(table, match=event.matches[table.number - 1]) for table in tables)
    byes = tuple(each for each in preview.byes if each not in (event.lost_byes or ()))
    return replace(
        preview, tables=tables, byes=byes, moved=(), started_at=tournament.at, settings=tournament.settings
    )


def _undone(tournament: Tournament) -> Changes:
    *kept, last = tournament.rounds
    undone = replace(last, tables=tuple(replace(table, undone=True) for table in last.tables))
    paused_at = tournament.paused_at if kept else None
    return {"rounds": tuple(kept), "undone": (*tournament.undone, undone), "paused_at": paused_at}
