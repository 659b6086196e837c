"""What a client made from one OpenAPI document would miss in a later one."""

import json
import re

REQUEST, REPLY = "request", "reply"
_WORDING = {"description", "summary", "examples", "info", "openapi"}
# Their keys are names, so that one of them may well be called `description` or `required`.
_MAPS = {"paths", "responses", "headers", "content", "properties", "mapping", "securitySchemes"}
_SETS = {"enum", "x-codes", "security"}
_UNIONS = ("anyOf", "oneOf")
_LOWER_BOUNDS = {"minimum", "exclusiveMinimum", "minLength", "minItems"}
_UPPER_BOUNDS = {"maximum", "exclusiveMaximum", "maxLength", "maxItems"}
_LIMITS = {*_LOWER_BOUNDS, *_UPPER_BOUNDS, "pattern", "enum", "const"}


def openapi_losses(released, current):
    schemas, now = released["components"]["schemas"], current["components"]["schemas"]
    operations = [operation for path in released["paths"].values() for operation in path.values()]
    sent = _reached(schemas, [[each.get("parameters"), each.get("requestBody")] for each in operations])
    received = _reached(schemas, [each["responses"] for each in operations])
    losses = list(_compare(released, current, "", set()))
    for name, schema in schemas.items():
        uses = {use for use, names in ((REQUEST, sent), (REPLY, received)) if name in names} or {REPLY}
        losses += _compare(schema, now[name], name, uses) if name in now else [f"{name} is missing"]
    return losses


def _reached(schemas, start):
    reached, waiting = set(), [start]
    while waiting:
        names = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(waiting.pop()))) - reached
        reached |= names
        waiting += [schemas[name] for name in names]
    return reached


def _compare(was, now, place, uses):
    if not (isinstance(was, dict) and isinstance(now, dict)):
        if was != now:
            yield f"{place} was {was!r} and is {now!r}"
        return
    before, after = (re.findall("Default: `(.*?)`", each.get("description", "")) for each in (was, now))
    if before and after and before != after:
        yield f"{place} had the default {before[0]} and has {after[0]}"
    if REPLY in uses and {"type": "null"} in _members(now) and {"type": "null"} not in _members(was):
        yield f"{place} may now be null"
    if any(union in was or union in now for union in _UNIONS):
        yield from _compare_unions(was, now, place, uses)
        if "discriminator" in was:
            yield from _compare(
                was["discriminator"], now.get("discriminator"), f"{place}/discriminator", uses
            )
        return
    yield from _compare_requirements(was, now, place, uses)
    if REQUEST in uses:
        yield from _compare_limits(was, now, place)
    for key, value in was.items():
        if key in _WORDING | _LOWER_BOUNDS | _UPPER_BOUNDS | {"required", "schemas", "pattern"}:
            continue
        if key in now:
            yield from _compare_keyword(key, value, now[key], f"{place}/{key}", uses)
        elif (key, value) != ("additionalProperties", False):
            yield f"{place}/{key} is missing"


def _compare_keyword(key, was, now, place, uses):
    uses = {"parameters": {REQUEST}, "requestBody": {REQUEST}, "responses": {REPLY}}.get(key, uses)
    if key == "parameters":
        was, now = _by_name(was), _by_name(now)
    if key in _MAPS or key == "parameters":
        for name, value in was.items():
            if name in now:
                yield from _compare(value, now[name], f"{place}/{name}", uses)
            else:
                yield f"{place}/{name} is missing"
    elif key in _SETS:
        yield from (f"{place}/{value} is missing" for value in was if value not in now)
    else:
        # A generated client files an operation under its first tag, so more may only follow.
        yield from _compare(was, now[: len(was)] if key == "tags" else now, place, uses)


def _by_name(parameters):
    return {f"{each['in']} {each['name']}": each for each in parameters}


def _members(schema):
    return next((schema[union] for union in _UNIONS if union in schema), [schema])


def _compare_unions(was, now, place, uses):
    for member in _members(was):
        # Of the member that is most alike, so that one lost value is named as that.
        alike = [each for each in _members(now) if _kind(each) == _kind(member)]
        losses = (list(_compare(member, each, place, uses)) for each in alike)
        yield from min(losses, key=len, default=[f"{place}/{_kind(member)} is missing"])


def _kind(schema):
    return schema.get("$ref") or schema.get("type")


def _compare_requirements(was, now, place, uses):
    before, after = _required(was), _required(now)
    if REQUEST in uses or "operationId" in was:
        yield from (f"{place} now requires {name}" for name in sorted(after - before))
    if REPLY in uses:
        yield from (f"{place} no longer promises {name}" for name in sorted(before - after))


def _required(part):
    """Of an operation, a schema or a header."""
    if "operationId" in part:
        inputs = _by_name(part.get("parameters", ())) | {"a body": part.get("requestBody", {})}
        inputs["a token"] = {"required": {} not in (part.get("security") or [{}])}
        return {name for name, each in inputs.items() if each.get("required")}
    required = part.get("required") or ()
    return {"a value"} if required is True else set(required)


def _compare_limits(was, now, place):
    for key in sorted(_LIMITS & now.keys()):
        if (
            key not in was
            or (key in _LOWER_BOUNDS and now[key] > was[key])
            or (key in _UPPER_BOUNDS and now[key] < was[key])
            or (key == "pattern" and now[key] != was[key])
        ):
            yield f"{place}/{key} is stricter"
