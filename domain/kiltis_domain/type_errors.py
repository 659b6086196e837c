"""Why a value does not fit its type, in words that say what would."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

_PLACE = re.compile(r" - at `\$([^`]*)`\Z")
_STEP = re.compile(r"\.(\w+)|\[[^\]]*\]")


def explained(error: msgspec.DecodeError, expected: Any) -> str:
    """msgspec's sentence, which names only the wrong word, then the words that `expected` allows there."""
    said = str(error)
    place = _PLACE.search(said)
    found = list(_members(_info(expected)))
    for field in _STEP.findall(place[1] if place else ""):
        found = [member for each in found for inner in _within(each, field) for member in _members(inner)]
    if said.startswith(("Invalid enum value", "Invalid value")):
        values = [value for each in found if isinstance(each, inspect.LiteralType) for value in each.values]
        if values:
            return f"{said}. Choose from: {', '.join(map(str, dict.fromkeys(values)))}."
    structs = [each for each in found if isinstance(each, inspect.StructType)]
    # Of a union, the error does not say which member was being read.
    if said.startswith("Object contains unknown field") and len(structs) == 1:
        names = ", ".join(field.encode_name for field in structs[0].fields)
        return f"{said}. It takes {names or 'none'}."
    return f"{said}."


@cache
def _info(expected: Any) -> inspect.Type:
    return inspect.type_info(expected)


def _members(info: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(info, inspect.Metadata):
        yield from _members(info.type)
    elif isinstance(info, inspect.UnionType):
        for member in info.types:
            yield from _members(member)
    else:
        yield info


def _within(info: inspect.Type, field: str) -> list[inspect.Type]:
    """The type of a struct's field or, with no `field`, of a list's items."""
    if isinstance(info, inspect.StructType):
        if field == info.tag_field and isinstance(info.tag, str):
            return [inspect.LiteralType((info.tag,))]
        return [each.type for each in info.fields if each.encode_name == field]
    return [info.item_type] if isinstance(info, inspect.CollectionType) and not field else []
