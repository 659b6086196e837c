"""Saying where a recorded value differs from the one that is due."""

from typing import Any

import msgspec

from kiltis_domain.event import Event
from kiltis_domain.verification.chain_check import Entry
from kiltis_domain.verification.verdict import Check, Unsound


def require_same(entry: Entry, due: Event, check: Check, source: str) -> None:
    """`source` says what gives the event that is due, as in "the rules give"."""
    derived = msgspec.to_builtins(due)
    if as_json(entry.data) != as_json(derived):
        has, wants = difference(entry.data, derived)
        raise Unsound(entry.seq, check, f"In {entry.type}, the record has {has} where {source} {wants}.")


def as_json(value: Any) -> str:
    """Compared as text, true differs from 1."""
    return msgspec.json.encode(value, order="sorted").decode()


def difference(recorded: Any, derived: Any, path: str = "") -> tuple[str, str]:
    """The innermost first place where the two differ, and what each has there."""
    inner: list[tuple[Any, Any, str]] = []
    if isinstance(recorded, dict) and isinstance(derived, dict):
        if unshared := recorded.keys() ^ derived.keys():
            field = min(unshared)
            return (f"a field {field!r}", "none") if field in recorded else (f"no field {field!r}", "one")
        inner = [(recorded[key], derived[key], f"{path}.{key}") for key in derived]
    elif (
        isinstance(recorded, list | tuple)
        and isinstance(derived, list | tuple)
        and len(recorded) == len(derived)
    ):
        inner = [(item, derived[place], f"{path}[{place}]") for place, item in enumerate(recorded)]
    for ours, theirs, place in inner:
        if as_json(ours) != as_json(theirs):
            return difference(ours, theirs, place)
    return f"{path.lstrip('.')} {as_json(recorded)[:150]}", as_json(derived)[:150]
