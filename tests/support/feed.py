"""The feed, as a client reads it."""

import json
from contextlib import contextmanager

from tests.support.client import _HTTP, start_match, stream_lines


def notices(client, after=None, **query):
    """Every one from the cursor to the present."""
    found = []
    while True:
        page = client.get("/v1/feed", **query, **({"after": after} if after else {}))
        found, after = found + page["notices"], page["next"]
        if after is None:
            return found


def present(client):
    return client.get("/v1/feed", after="now")["cursor"]


def told(found, **data):
    """The types of those notices whose data has these values."""
    return [each["type"] for each in found if data.items() <= each["data"].items()]


@contextmanager
def frames(client, query="", headers=None):
    """The feed's stream, as each frame's id and data. A frame may lack either."""
    url = f"{client.url}/v1/feed/stream?{query}"
    with _HTTP.stream("GET", url, headers=client.headers | (headers or {})) as reply:
        assert reply.status_code == 200, reply.read()
        yield _frames(stream_lines(reply))


def _frames(lines):
    fields = {}
    for line in lines:
        name, _, value = line.partition(": ")
        if name:
            fields[name] = value
        elif fields:
            yield fields.get("id"), json.loads(fields.get("data", "null"))
            fields = {}


def ended_match(*players, **fields):
    """The quickest way to one: everybody resigns."""
    match = start_match(players, **fields)
    for player in players:
        player.command(match, "resign")
    return match


def aborted_lobby(host, **fields):
    """One notice, `match.ended`."""
    match = host.create(**fields)
    host.command(match, "abort")
    return match
