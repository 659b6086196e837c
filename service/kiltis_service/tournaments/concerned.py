"""Whose own part of a tournament a change concerns. It compares states, so it need know no event."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from kiltis_domain.tournament.state import Round, Tournament
from kiltis_service.tournaments import views
from kiltis_service.tournaments.shared import Words

Key = TypeVar("Key")


class Named(NamedTuple):
    tournament: Tournament
    words: Words


def concerned(before: Named, after: Named) -> set[str] | None:
    """The players, or None for everyone."""
    if _common_part(before) != _common_part(after):
        return None
    old, new = before.tournament, after.tournament
    entrants = _differing(old.entrants, new.entrants) | _differing(before.words.names, after.words.names)
    if entrants:
        tables = [played.table_of(each) for played in _rounds(new) for each in entrants]
        entrants.update(*(table.entrants for table in tables if table))
    for was, now in zip(_rounds(old), _rounds(new), strict=True):
        entrants.update(_reseated(was, now))
    penalties = old.penalties | new.penalties
    entrants.update(penalties[each].entrant for each in _differing(old.penalties, new.penalties))
    reworded = _differing(before.words.texts, after.words.texts)
    entrants.update(each.entrant for each in new.penalties.values() if each.id in reworded)
    held = (side.entrants.get(each) for side in (old, new) for each in entrants)
    return {entrant.player for entrant in held if entrant and entrant.player}


def _common_part(named: Named) -> views.Tournament:
    """Without the desk's matters, which change with other people's doings and tell an entrant nothing."""
    view = views.tournament_view(named.tournament, None, [], named.words.names, None, only_own=True)
    rounds = [
        replace(each, outdated=False, outdated_by=(), verdict=None, explanation=None) for each in view.rounds
    ]
    return replace(view, seq=0, entrant_count=0, seating_version=0, rounds=rounds)


def _rounds(tournament: Tournament) -> list[Round]:
    return [each for each in (*tournament.rounds, tournament.preview) if each]


def _reseated(was: Round, now: Round) -> Iterator[str]:
    if was is not now:
        yield from (set(was.byes) ^ set(now.byes)) | (set(was.moved) ^ set(now.moved))
        for one, other in zip_longest(was.tables, now.tables):
            if one is not other and one != other:
                yield from (entrant for table in (one, other) if table for entrant in table.entrants)


def _differing(old: Mapping[Key, object], new: Mapping[Key, object]) -> set[Key]:
    return set() if old is new else {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
