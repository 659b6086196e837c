"""What each class is called in the OpenAPI document. Generated clients are made of these names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.inspect import (
    DataclassType,
    EnumType,
    NamedTupleType,
    StructType,
    Type,
    TypedDictType,
    multi_type_info,
)

Schema = dict[str, Any]
Class = StructType | EnumType | DataclassType | NamedTupleType | TypedDictType
"""What gets a schema of its own."""

_RELEASED_WITHOUT_PREFIX = ("insinooriksi", "fuksimatrikkeli")
_REFERENCE = "#/components/schemas/{name}"


def reference(name: str) -> Schema:
    return {"$ref": _REFERENCE.format(name=name)}


def named_classes(shared: Iterable[Any], by_game: Mapping[str, Iterable[Any]]) -> dict[str, Class]:
    """Every class by its name in the document. A game's begin with its id, so that none is ever taken."""
    named: dict[str, Class] = {}
    for game, types in {"": shared, **by_game}.items():
        prefix = "" if game in _RELEASED_WITHOUT_PREFIX else re.sub("[^A-Za-z0-9]", "", game.title())
        known = {each.cls for each in named.values()}
        for new in (each for each in classes_of(types) if each.cls not in known):
            name = prefix + new.cls.__name__.removeprefix(prefix)
            if named.setdefault(name, new) is not new:
                raise TypeError(f"two classes of the API are called {name}")
    return named


def generated(types: Sequence[Any], names: Mapping[type, str]) -> tuple[list[Schema], dict[str, Schema]]:
    """msgspec's schemas under our names. It calls namesakes after their modules, which are private."""
    schemas, components = msgspec.json.schema_components(types, ref_template=_REFERENCE)
    theirs = {kind: schema["$ref"] for kind, schema in zip(types, schemas, strict=True) if kind in names}
    ours = {theirs[kind].rpartition("/")[2]: name for kind, name in names.items()}
    components = {ours[name]: component | {"title": ours[name]} for name, component in components.items()}
    text = msgspec.json.encode([schemas, components]).decode()
    text = re.sub(f'(?<={_REFERENCE.format(name="")})[^"]+', lambda name: ours.get(name[0], name[0]), text)
    return msgspec.json.decode(text, type=tuple[list[Schema], dict[str, Schema]])


def classes_of(types: Iterable[Any]) -> Iterable[Class]:
    """Every class that the types reach."""
    found: dict[type, Class] = {}
    waiting = list(multi_type_info(list(types)))
    while waiting:
        for part in parts_of(waiting.pop()):
            if isinstance(part, Class) and part.cls not in found:
                found[part.cls] = part
                waiting += [field.type for field in getattr(part, "fields", ())]
    return found.values()


def parts_of(info: Type) -> Iterator[Type]:
    """The type and those that it is made of, down to classes but not into them."""
    yield info
    for value in () if isinstance(info, Class) else msgspec.structs.astuple(info):
        for inner in value if isinstance(value, tuple) else [value]:
            if isinstance(inner, Type):
                yield from parts_of(inner)
