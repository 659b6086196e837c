"""Loaded by schemathesis: puts real ids and tokens in its requests, so that they get past 401 and 404."""

import gc
import io
import json
import random
from pathlib import Path

import schemathesis
import urllib3

WORLD = json.loads(Path("world.json").read_text())
chance = random.Random(0)
accepted = set()
# The collector need not walk through the libraries and the schemas again and again.
gc.freeze()
gc.set_threshold(50_000, 20, 20)


@schemathesis.hook
def before_call(context, case, kwargs):
    world, ids = WORLD | WORLD["apart"].get(case.path, {}), case.path_parameters
    if case.operation.label in accepted:
        world |= WORLD["once_accepted"].get(case.operation.label, {})
    if ids and chance.random() < 0.9:
        fitting = [place for place in world["places"] if set(ids) <= set(place)]
        assert fitting, f"test_fuzzing.py has no real {', '.join(ids)}"
        place = chance.choice(fitting)
        case.path_parameters = {name: place[name] for name in ids}
    if case.media_type == "application/octet-stream" and chance.random() < 0.5:
        case.body = b"name\nWappu\n"  # Random bytes are never a table.
    if "body" in world and chance.random() < 0.5:
        case.body = world["body"]
    token = chance.choice(world["tokens"])
    case.headers = {**case.headers, "Authorization": f"Bearer {token}", **world["headers"]}
    kwargs["hooks"] = {"response": first_events_only}


def first_events_only(reply, **_):
    """Most streams never end."""
    if reply.headers.get("content-type", "").startswith("text/event-stream"):
        opening = next(reply.iter_content(None), b"")
        reply.close()
        reply.raw = urllib3.HTTPResponse(io.BytesIO(opening), reply.raw.headers, preload_content=False)


@schemathesis.hook
def after_call(context, case, response):
    if case.method.upper() == case.operation.method.upper():
        if response.status_code < 300:
            accepted.add(case.operation.label)
        is_problem = response.headers.get("content-type") == ["application/problem+json"]
        code = response.json()["code"] if is_problem else None
        with Path("replies.jsonl").open("a") as replies:
            print(json.dumps([case.path, case.method.lower(), response.status_code, code]), file=replies)
