"""Damaging stored streams, and repairing them, as somebody with the database can."""

import re

from tests.support.client import eventually
from tests.support.postgres import sql

LAST = "(SELECT max(seq) FROM events WHERE stream = $1)"


def truncated(seq):
    return f"UPDATE events SET body = substring(body FOR 40) WHERE stream = $1 AND seq = {seq}"


def edited(pattern, replacement, seq):
    body = f"regexp_replace(convert_from(body, 'UTF8'), '{pattern}', '{replacement}')"
    return f"UPDATE events SET body = convert_to({body}, 'UTF8') WHERE stream = $1 AND seq = {seq}"


def deleted(seq):
    return f"DELETE FROM events WHERE stream = $1 AND seq = {seq}"


NO_SEED = "DELETE FROM seeds WHERE stream = $1"
NO_EVENTS = "DELETE FROM events WHERE stream = $1"


class Vandal:
    """Within `with`, the node is stopped, so that it remembers nothing. The store is copied first."""

    def __init__(self, node):
        self.node = node
        self.url = node.database_url

    def __enter__(self):
        self.node.kill()
        script = "".join(
            f"ALTER TABLE {table} DISABLE TRIGGER append_only;"
            f" DROP TABLE IF EXISTS kept_{table}; CREATE TABLE kept_{table} AS TABLE {table};"
            for table in ("events", "seeds", "deck_mechanics")
        )
        sql(self.url, f"DO $$ BEGIN {script} END $$")
        return self

    def __exit__(self, *exception):
        self.node.start()

    def damage(self, stream, statement):
        assert sql(self.url, f"{statement} RETURNING 1", stream), statement

    def repair(self, *streams):
        """Put the rows back, and wait until the service has noticed."""
        columns = "body = excluded.body, hash = excluded.hash"
        kept = "SELECT * FROM kept_{} WHERE stream = ANY ($1::text[]) ON CONFLICT"
        sql(
            self.url,
            f"INSERT INTO events {kept.format('events')} (stream, seq) DO UPDATE SET {columns}",
            streams,
        )
        sql(self.url, f"INSERT INTO seeds {kept.format('seeds')} DO NOTHING", streams)
        self.hurry()
        eventually(lambda: not set(streams) & set_aside(self.node).keys())

    def hurry(self):
        """Have each stream that is set aside read again now, and wait for that to begin."""
        sql(self.url, "UPDATE damaged_streams SET retry_at = '2000-01-01'")
        eventually(lambda: not sql(self.url, "SELECT FROM damaged_streams WHERE retry_at = '2000-01-01'"))
        sql(self.url, "UPDATE outbox SET due = now()")


def set_aside(node):
    listed = node.operator.get("/v1/damaged-streams", limit=1000)["streams"]
    return {each["stream"]: (each["cause"], each["seq"]) for each in listed}


def metric(node, name):
    found = re.findall(
        rf"^kiltis_{name}(?:{{.*}})? (\S+)$", node.spectator.request("GET", "/metrics").text, re.M
    )
    return sum(map(float, found))


def names_damaged(reply, stream):
    problem = reply.json()
    assert (reply.status_code, problem.get("code")) == (409, "stream_damaged"), (reply.url, problem)
    assert (problem["params"]["stream"], stream in problem["detail"]) == (stream, True)
