"""The OpenAPI document, from the controllers' declarations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, cast

import msgspec
from litestar import Controller
from litestar.handlers import HTTPRouteHandler
from litestar.utils import join_paths

from kiltis_domain.games.registry import GAMES
from kiltis_domain.refusal import Code, Ground
from kiltis_domain.scopes import Scope, ScopeCode
from kiltis_service.codes import ServiceCode
from kiltis_service.http import api_guide
from kiltis_service.http.guards import SCOPES, requires_operator
from kiltis_service.http.problems import PROBLEM_JSON, Problem
from kiltis_service.http.request import LONGEST_IDEMPOTENCY_KEY
from kiltis_service.http.responses import EVENT_STREAM, JSON, JSON_LINES, MinimalReply
from kiltis_service.http.schema_names import Schema, reference
from kiltis_service.http.schemas import Schemas, alternatives, spelled, tidy, unwrapped
from kiltis_service.http.spec import Media, Spec, types_of
from kiltis_service.paging import Query

_BYTES = "application/octet-stream"
_TOKEN: dict[str, list[str]] = {"token": []}
_ENCODING = {"description": "`gzip`, if the reply is large and you accept it.", "schema": {"type": "string"}}
_PREFER = "With `return=minimal`, and only then, the reply is a `MinimalReply`: the receipt alone."
_APPLIED = {"description": "`return=minimal`, on a `MinimalReply`.", "schema": {"type": "string"}}
_ETAG = {
    "ETag": {"description": "Send it as `If-None-Match`.", "required": True, "schema": {"type": "string"}}
}


@dataclass(frozen=True)
class Route:
    """A handler, and what the document needs of its controller."""

    handler: HTTPRouteHandler
    path: str
    tag: str
    spec: Spec
    types: Mapping[str, Any]

    @property
    def in_api(self) -> bool:
        return not self.spec.get("standalone")

    @property
    def tagged(self) -> bool:
        return self.spec.get("public") == "tagged"

    @property
    def can_be_minimal(self) -> bool:
        return MinimalReply in alternatives(self.types["return"])

    @property
    def guards(self) -> Sequence[object]:
        return self.handler.guards or ()

    @property
    def scope(self) -> Scope | None:
        return next((SCOPES[guard] for guard in self.guards if guard in SCOPES), None)


def _routes(controllers: Sequence[type[Controller]]) -> Iterator[Route]:
    """In the order that they are written in. A controller with no tag stays out of the document."""
    for controller in controllers:
        own = vars(controller)
        for handler in own.values() if "tags" in own else ():
            if isinstance(handler, HTTPRouteHandler):
                (path,) = (join_paths([own.get("path", ""), each]) for each in handler.paths)
                spec = cast(Spec, handler.opt)
                yield Route(handler, path.replace(":str", ""), own["tags"][0], spec, types_of(handler.fn))


def document(controllers: Sequence[type[Controller]]) -> bytes:
    routes = list(_routes(controllers))
    produced = [kind for route in routes for kind in _produced(route).values()]
    schemas = Schemas(
        requests=[kind for route in routes for kind in _accepted(route).values()],
        replies=[Problem, *(each for kind in produced for each in alternatives(kind))],
    )
    paths: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for route in routes:
        (method,) = route.handler.http_methods - {"HEAD"}
        paths[route.path][method.lower()] = _operation(route, schemas)
    _add_error_codes(schemas, routes)
    whole = {
        "openapi": "3.1.0",
        "info": {
            "title": "Kiltis",
            "version": version("kiltis"),
            "description": unwrapped(api_guide.INTRODUCTION),
        },
        "tags": [{"name": tag, "description": words} for tag, words in api_guide.SECTIONS.items()],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": "From `POST /v1/players`."}
            },
            "schemas": dict(sorted(schemas.components.items())),
        },
    }
    return msgspec.json.format(msgspec.json.encode(whole), indent=2) + b"\n"


def _possible_codes(route: Route) -> list[Code]:
    """The route's own refusals, and those that come with its kind."""
    implied = {
        ServiceCode.MALFORMED_REQUEST: route.in_api or _accepted(route) or "params" in route.types,
        ServiceCode.TOKEN_REQUIRED: route.guards,
        ServiceCode.INVALID_TOKEN: route.in_api,
        ServiceCode.NOT_OPERATOR: requires_operator in route.guards,
        ScopeCode.OUTSIDE_SCOPE: route.scope,
        ServiceCode.NOT_FOUND: "{" in route.path,
        ServiceCode.STREAM_DAMAGED: route.in_api and _may_read_a_stream(route),
        ServiceCode.BODY_TOO_LARGE: route.in_api or _accepted(route),
        ServiceCode.IDEMPOTENCY_KEY_REUSED: route.spec.get("idempotent"),
        ServiceCode.DATABASE_UNAVAILABLE: route.in_api,
        ServiceCode.OVERLOADED: route.in_api,
    }
    return list(
        dict.fromkeys([*route.spec.get("codes", ()), *(code for code, applies in implied.items() if applies)])
    )


def _may_read_a_stream(route: Route) -> bool:
    """Besides those that name one: a repeated creation, and what can be asked of one `tournament`."""
    names_one = route.path.startswith(("/v1/matches", "/v1/tournaments/"))
    creates_one = route.path in ("/v1/tournaments", "/v1/webhooks") and route.spec.get("idempotent", False)
    return names_one or creates_one or hasattr(route.types.get("params"), "tournament")


def _add_error_codes(schemas: Schemas, routes: Sequence[Route]) -> None:
    codes = {*ServiceCode, *ScopeCode, *(code for route in routes for code in route.spec.get("codes", ()))}
    rows = sorted({(int(code.ground), code.slug, code.meaning) for code in codes})
    table = "".join(f"\n| {status} | `{slug}` | {meaning} |" for status, slug, meaning in rows)
    schemas.components["ErrorCode"] = {
        "title": "ErrorCode",
        "description": f"| Status | Code | Meaning |\n|---|---|---|{table}",
        "type": "string",
        "enum": sorted({code.slug for code in codes}),
    }
    # Open, so that a generated client can still read a code from a later release.
    schemas.components["Problem"]["properties"]["code"] = {
        "anyOf": [reference("ErrorCode"), {"type": "string"}]
    }


def _accepted(route: Route) -> Media:
    return route.spec.get("accepts", {JSON: route.types["data"]} if "data" in route.types else {})


def _produced(route: Route) -> Media:
    return route.spec.get("produces", {JSON: route.types["return"]})


def _operation(route: Route, schemas: Schemas) -> dict[str, Any]:
    summary, _, description = unwrapped(route.handler.fn.__doc__ or "").partition("\n\n")
    if route.scope:
        description = f"{description}\n\nA token needs the scope `{route.scope}` for this.".lstrip()
    operation = {
        "operationId": route.handler.fn.__name__,
        "tags": [route.tag],
        "summary": summary,
        "description": description,
        "security": [_TOKEN] if route.guards else [{}, _TOKEN] if route.in_api else [],
        "parameters": _parameters(route),
        "responses": _responses(route, schemas),
    }
    if _accepted(route):
        operation["requestBody"] = _request_body(route, schemas)
    return {key: value for key, value in operation.items() if value or key == "security"}


def _request_body(route: Route, schemas: Schemas) -> Schema:
    if name := route.spec.get("body_name"):
        return {"required": True, "content": {JSON: {"schema": schemas.named(name, route.types["data"])}}}
    accepted = _accepted(route)
    content = _content({name: kind for name, kind in accepted.items() if name == JSON}, schemas)
    if not (files := [f"`{name}`" for name in accepted if name not in (JSON, _BYTES)]):
        return {"required": True, "content": content or _content(accepted, schemas)}
    # A file is told by its content, and generators can send one only as plain bytes.
    description = f"Send a file as it is, labelled {', '.join(files)} or `{_BYTES}`. Its content tells which."
    return {
        "required": True,
        "description": description,
        "content": content | _content({_BYTES: bytes}, schemas),
    }


def _content(media: Media, schemas: Schemas) -> dict[str, Schema]:
    binary = {"type": "string", "format": "binary"}
    return {
        name: {"schema": binary if kind is bytes else schemas.any_of(kind)} for name, kind in media.items()
    }


def _parameters(route: Route) -> list[Schema]:
    parameters: list[Schema] = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "description": api_guide.PARAMETERS.get(name, f"The {name.removesuffix('_id')}'s id."),
            "schema": {"type": "string"},
        }
        for name in re.findall(r"\{(\w+)\}", route.path)
    ]
    for field in msgspec.structs.fields(route.types.get("params", Query)):
        whole = tidy(msgspec.json.schema(field.type))
        choices = [choice for choice in whole.get("anyOf", [whole]) if choice != {"type": "null"}]
        schema = choices[0] if len(choices) == 1 else {"anyOf": choices}
        if not field.required and field.default is not None:
            schema["default"] = field.default
        if field.encode_name == "game":
            schema["examples"] = list(GAMES)
        fallback = whole.get("description", api_guide.PARAMETERS.get(field.encode_name))
        description = schema.pop("description", fallback)
        described = {"description": description} if description else {}
        parameters.append(
            {
                "name": field.encode_name,
                "in": "query",
                "required": field.required,
                **described,
                "schema": schema,
            }
        )
    conditional = {"If-None-Match": "The `ETag` of the reply that you hold."} if route.tagged else {}
    minimal = {"Prefer": _PREFER} if route.can_be_minimal else {}
    for name, description in {**route.spec.get("headers", {}), **conditional, **minimal}.items():
        parameters.append(
            {"name": name, "in": "header", "description": description, "schema": {"type": "string"}}
        )
    if route.spec.get("idempotent"):
        parameters.append(
            {
                "name": "Idempotency-Key",
                "in": "header",
                "description": "Sent again under the same key, the request has no second effect.",
                "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_IDEMPOTENCY_KEY},
            }
        )
    return parameters


def _responses(route: Route, schemas: Schemas) -> dict[str, Any]:
    produced = _produced(route)
    responses = {str(route.handler.status_code): _success(route, schemas)}
    if EVENT_STREAM in produced and not route.spec.get("endless"):
        responses["204"] = {"description": "The stream has ended, and the caller has had all of it."}
    if route.spec.get("public"):
        responses["200"]["headers"] = {"Content-Encoding": _ENCODING} | (_ETAG if route.tagged else {})
    if route.can_be_minimal:
        responses["200"]["headers"] = {"Preference-Applied": _APPLIED}
    if route.tagged:
        responses["304"] = {"description": "The reply that you hold is still right.", "headers": _ETAG}
    possible = _possible_codes(route)
    for ground in Ground:
        if codes := [code for code in possible if code.ground == ground]:
            responses[str(int(ground))] = {
                "description": "\n".join(f"- `{code.slug}`: {code.meaning}" for code in codes),
                "x-codes": [code.slug for code in codes],
                "content": _content({PROBLEM_JSON: Problem}, schemas),
            }
            if ground in (Ground.TOO_OFTEN, Ground.UNAVAILABLE):
                wait = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
                responses[str(int(ground))]["headers"] = {"Retry-After": wait}
    return responses


def _success(route: Route, schemas: Schemas) -> Schema:
    if event := _produced(route).get(EVENT_STREAM):
        return {
            "description": f"Server-sent events, each with {spelled(event)} as its `data`.",
            # The text is for generated clients, which read a stream whole.
            "content": {EVENT_STREAM: {"schema": {"anyOf": [schemas.frame_of(event), {"type": "string"}]}}},
        }
    description, content = HTTPStatus(route.handler.status_code).phrase, _content(_produced(route), schemas)
    if content and not any(name in (JSON, _BYTES) or name.startswith("text/") for name in content):
        # Generators drop a reply whose media type they do not know.
        description = f"Sent as `{next(iter(content))}`. `{_BYTES}` stands for the same bytes, unparsed."
        description += " The schema is that of each line." if JSON_LINES in content else ""
        content |= _content({_BYTES: bytes}, schemas)
    return {"description": description} | ({"content": content} if content else {})
