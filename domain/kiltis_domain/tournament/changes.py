"""What the parts of the fold share. Each gives the fields of a tournament that an event changes."""

from typing import Any, TypeVar

from msgspec.structs import replace

from kiltis_domain.tournament.state import Round, Tournament

Changes = dict[str, Any]
Key = TypeVar("Key")
Value = TypeVar("Value")


def new_standings(tournament: Tournament) -> Changes:
    return {"standings_changed_at": tournament.seq}


def new_seating(tournament: Tournament, preview: Round | None) -> Changes:
    return {"preview": preview, "dropped_preview": None, "seating_version": tournament.seq}


def back_to_the_host(tournament: Tournament) -> Changes:
    """Or the server would at once do again what a host has taken back."""
    return {"settings": replace(tournament.settings, auto_advance=False)}


def with_round(tournament: Tournament, played: Round) -> Changes:
    return {"rounds": put(tournament.rounds, played.number - 1, played)}


def put(items: tuple[Value, ...], place: int, item: Value) -> tuple[Value, ...]:
    return (*items[:place], item, *items[place + 1 :])


def without(mapping: dict[Key, Value], unwanted: Key | None) -> dict[Key, Value]:
    return {key: value for key, value in mapping.items() if key != unwanted}
