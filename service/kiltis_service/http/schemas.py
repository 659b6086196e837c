"""JSON Schemas for the OpenAPI document, from the structs that the service really sends and takes."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from types import UnionType
from typing import Any, Union, get_args

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.inspect import DateTimeType, Field, StructType

from kiltis_domain.event import Event, PublicEvent
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.game import Game
from kiltis_domain.match.prompt import Ask, Prompt
from kiltis_service.http.api_guide import EXAMPLES, FIELDS
from kiltis_service.http.schema_names import Schema, classes_of, generated, named_classes, parts_of, reference
from kiltis_service.shown_events import MatchEvent, ShownEvent


class Schemas:
    """`of(type)` for each of the given types, and the `components` that those refer to."""

    def __init__(self, requests: Iterable[Any], replies: Iterable[Any]) -> None:
        options = [game.options_type for game in GAMES.values()]
        states = [game.view_type for game in GAMES.values()]
        in_force = [_in_force(each) for each in options]
        unions = {shown: _event_union(shown) for shown in ShownEvent.__subclasses__()}
        requests, replies = list(requests), list(replies)
        shared = [*requests, *replies, *(_envelope(e) for shown in unions for e in shown.vocabulary.types)]
        own = {game.id: _types_of(game) for game in GAMES.values()}
        named = named_classes(shared, own)
        types = [*requests, *replies, *unions.values(), *(each.cls for each in named.values())]
        schemas, self.components = generated(types, {each.cls: name for name, each in named.items()})
        self._schemas = dict(zip(types, schemas, strict=True))
        taken = {each.cls for each in classes_of([*requests, *options])}
        of_any_game = {each.cls for each in classes_of(shared)}
        for name, struct in named.items():
            if isinstance(struct, StructType) and struct.cls not in unions:
                _complete(self.components[name], struct, is_request=struct.cls in taken)
                if struct.cls in of_any_game:
                    _retype_game_fields(self.components[name], is_request=struct.cls in taken)
        self.components |= {shown.__name__: self.of(union) for shown, union in unions.items()}
        for first, *others in _match_events().values():
            if others:  # Games that share an event's type name share its envelope, and differ in its data.
                data = [self.of(_as_shown(event)) for event in (first, *others)]
                self._component(_envelope(first))["properties"]["data"] = {"anyOf": data}
        kinds = sorted({kind for game in GAMES.values() for kind in game.prompt_kinds})
        for asking in (Ask, Prompt):
            self._component(asking)["properties"]["kind"] = {"enum": kinds}
        for name, by_game in {
            "GameState": states,
            "GameOptions": options,
            "OptionsInForce": in_force,
        }.items():
            # A generated client takes the first that fits, and one with no fields fits anything.
            fullest_first = sorted(by_game, key=lambda each: -len(msgspec.structs.fields(each)))
            self.components[name] = {"anyOf": [self.of(each) for each in fullest_first]}
        for schema in [*self.components.values(), *schemas]:
            tidy(schema)

    def of(self, python_type: Any) -> Schema:
        return self._schemas[python_type]

    def any_of(self, python_type: Any) -> Schema:
        """As `of`, also for a union of replies, which have no tag to tell them apart."""
        if python_type in self._schemas:
            return self.of(python_type)
        return {"anyOf": [self.of(each) for each in alternatives(python_type)]}

    def _component(self, struct: type) -> Schema:
        component: Schema = self.components[self.of(struct)["$ref"].rpartition("/")[2]]
        return component

    def named(self, name: str, python_type: Any) -> Schema:
        self.components[name] = self.of(python_type)
        return reference(name)

    def frame_of(self, event: Any) -> Schema:
        """One server-sent event, described as OpenAPI 3.2 describes a stream's items."""
        first, *others = alternatives(event)
        name, content = f"{first.__name__}Frame", self.any_of(event)
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": content}
        its_id = "`id` is a cursor" if others else "`id` is its `seq`"
        self.components[name] = {
            "title": name,
            "description": f"A server-sent event. `data` is {spelled(event)}, and {its_id}.",
            "type": "object",
            "properties": {"id": {"type": "string"}, "data": data},
            "required": [] if others else ["id", "data"],
        }
        return reference(name)


def alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if isinstance(kind, UnionType) else (kind,)


def spelled(event: Any) -> str:
    return " or ".join(f"a `{each.__name__}`" for each in alternatives(event))


def _event_union(shown: type[ShownEvent]) -> Any:
    events = (
        [alike[0] for alike in _match_events().values()] if shown is MatchEvent else shown.vocabulary.types
    )
    return Union[tuple(map(_envelope, events))]  # noqa: UP007


@cache
def _match_events() -> dict[str, list[type[Event]]]:
    """Those of every game, by type name."""
    by_name = defaultdict(list)
    for event in dict.fromkeys(event for game in GAMES.values() for event in game.vocabulary.types):
        by_name[event.type_name].append(event)
    return by_name


def _types_of(game: Game) -> list[Any]:
    envelopes = [_envelope(event) for event in game.events if _match_events()[event.type_name][0] is event]
    return [
        game.options_type,
        _in_force(game.options_type),
        game.view_type,
        *map(_as_shown, game.events),
        *envelopes,
    ]


@cache
def _envelope(event: type[Event]) -> Any:
    fields = [("seq", int), ("at", datetime), ("data", _as_shown(event)), ("hash", str), ("leaf", str)]
    return msgspec.defstruct(
        f"{event.__name__}Event", fields, tag=event.type_name, tag_field="type", module=event.__module__
    )


@cache
def _as_shown(event: type[Event]) -> Any:
    """The event's data, in which secret fields may be missing."""
    if issubclass(event, PublicEvent):
        return event
    fields = [
        (field.encode_name, field.type)
        if field.encode_name in event.public_fields and field.default is not UNSET
        else (field.encode_name, field.type | UnsetType, UNSET)
        for field in msgspec.structs.fields(event)
    ]
    return msgspec.defstruct(
        event.__name__, fields, kw_only=True, namespace={"__doc__": event.__doc__}, module=event.__module__
    )


@cache
def _in_force(options: Any) -> Any:
    """A game's options as replies show them, with the defaults filled in."""
    fields = [(field.encode_name, field.type) for field in msgspec.structs.fields(options)]
    return msgspec.defstruct(
        f"{options.__name__}InForce",
        fields,
        namespace={"__doc__": options.__doc__},
        module=options.__module__,
    )


def _complete(component: Schema, struct: StructType, *, is_request: bool) -> None:
    """Add what msgspec's schema leaves out, since it describes only decoding."""
    properties = component.get("properties", {})
    if not is_request:
        # Clients ignore reply fields that they do not know, so later releases may add some.
        component.pop("additionalProperties", None)
    for field in struct.fields:
        schema = properties[field.encode_name]
        _complete_field(schema, field)
        default = schema.pop("default", None)
        if is_request and default not in (None, "", (), [], {}):
            # openapi-typescript makes a property with a `default` required.
            told = f"Default: `{msgspec.json.encode(default).decode()}`."
            schema["description"] = f"{schema.get('description', '')} {told}".lstrip()
        elif not (is_request or field.required) and _is_always_sent(struct, field):
            component["required"].append(field.encode_name)
    if examples := EXAMPLES.get(component["title"]):
        component["examples"] = examples


def _complete_field(schema: Schema, field: Field) -> None:
    if field.encode_name in FIELDS and "$ref" not in schema:
        schema.setdefault("description", FIELDS[field.encode_name])
    if any(isinstance(part, DateTimeType) for part in parts_of(field.type)):
        for inner in _nested(schema):
            if inner.get("type") == "string":
                inner["format"] = "date-time"


def _is_always_sent(struct: StructType, field: Field) -> bool:
    declared = next(each for each in msgspec.structs.fields(struct.cls) if each.name == field.name)
    return declared.default is not UNSET and not struct.cls.__struct_config__.omit_defaults


def _retype_game_fields(component: Schema, *, is_request: bool) -> None:
    properties = component.get("properties", {})
    if "game" in properties and "default_options" not in properties:
        _retype(properties.get("options"), "GameOptions" if is_request else "OptionsInForce")
    _retype(properties.get("default_options"), "OptionsInForce")
    _retype(properties.get("state"), "GameState")


def _retype(schema: Schema | None, name: str) -> None:
    """Give a shapeless object the schema that it really has: the structs hold these as plain dicts."""
    for inner in (schema, *schema.get("anyOf", ())) if schema else ():
        if inner.get("type") == "object":
            del inner["type"]
            inner |= reference(name)


def _nested(schema: Schema) -> Iterator[Schema]:
    yield schema
    lists = [schema.get(keyword, ()) for keyword in ("anyOf", "oneOf", "prefixItems")]
    singles = [
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("properties", {}).values(),
    ]
    for inner in [*singles, *(each for alike in lists for each in alike)]:
        if isinstance(inner, dict):
            yield from _nested(inner)


def tidy(whole: Schema) -> Schema:
    """Spell things as client generators understand them."""
    for schema in _nested(whole):
        if "discriminator" in schema and "anyOf" in schema:
            schema["oneOf"] = schema.pop("anyOf")
        if schema.get("items") is False:  # A tuple. Its length is stated too.
            del schema["items"]
            if all(part == schema["prefixItems"][0] for part in schema["prefixItems"]):
                schema["items"] = schema.pop("prefixItems")[0]
        if "enum" in schema and all(isinstance(value, str) for value in schema["enum"]):
            schema["type"] = "string"
        if "description" in schema:
            schema["description"] = unwrapped(schema["description"])
        if schema.get("required") == []:
            del schema["required"]
        tag = schema.get("properties", {}).get("type", {})
        if len(tag.get("enum", ())) == 1:
            tag |= {"type": "string", "const": tag.pop("enum")[0]}
    return whole


def unwrapped(docstring: str) -> str:
    return re.sub(r"(?<=\S)\n(?=[^\s|-])", " ", inspect.cleandoc(docstring))
