"""What each struct is called in the OpenAPI document. Generated clients are made of these names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.inspect import StructType, Type, multi_type_info

Schema = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"


def reference(name: str) -> Schema:
    return {"$ref": _REFERENCE.format(name=name)}


def named_structs(shared: Iterable[Any], by_game: Mapping[str, Iterable[Any]]) -> dict[str, StructType]:
    """Every struct by its name in the document. A later game puts its id before a name that is taken."""
    named: dict[str, StructType] = {}
    for game, types in {"": shared, **by_game}.items():
        known = {struct.cls for struct in named.values()}
        for struct in (each for each in structs_of(types) if each.cls not in known):
            name = struct.cls.__name__
            if name in named and (name := re.sub("[^A-Za-z0-9]", "", game.title()) + name) in named:
                raise TypeError(f"two structs of the API are called {name}")
            named[name] = struct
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


def structs_of(types: Iterable[Any]) -> Iterable[StructType]:
    """Every struct that the types reach."""
    found: dict[type, StructType] = {}
    waiting = list(multi_type_info(list(types)))
    while waiting:
        for part in parts_of(waiting.pop()):
            if isinstance(part, StructType) and part.cls not in found:
                found[part.cls] = part
                waiting += [field.type for field in part.fields]
    return found.values()


def parts_of(info: Type) -> Iterator[Type]:
    """The type and those that it is made of, down to structs but not into them."""
    yield info
    for value in () if isinstance(info, StructType) else msgspec.structs.astuple(info):
        for inner in value if isinstance(value, tuple) else [value]:
            if isinstance(inner, Type):
                yield from parts_of(inner)
