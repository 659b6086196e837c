"""Keeps each ended match's record and official result in SQLite. Kill it at any moment, and run it again."""

import argparse
import json
import os
import sqlite3
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

parser = argparse.ArgumentParser(description=__doc__, epilog="KILTIS_TOKEN says whose feed it reads.")
parser.add_argument("url")
parser.add_argument("file")
parser.add_argument("--scope", choices=["mine", "public", "all"])
parser.add_argument("--tournament")
parser.add_argument("--follow", action="store_true", help="keep waiting for more")
given, token = parser.parse_args(), os.environ.get("KILTIS_TOKEN")
url = (given.url if "://" in given.url else f"http://{given.url}").rstrip("/")
wanted = {"scope": given.scope, "tournament": given.tournament, "types": "match.ended,match.result_changed"}
query = urlencode({name: value for name, value in wanted.items() if value})

db = sqlite3.connect(given.file)
db.execute("CREATE TABLE IF NOT EXISTS matches (id TEXT PRIMARY KEY, record, verdict, official_result)")
db.execute("CREATE TABLE IF NOT EXISTS cursors (feed TEXT PRIMARY KEY, cursor)")


def get(path: str) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return urlopen(Request(url + path, headers=headers), timeout=30)


def keep(notice: dict[str, Any], feed: str) -> None:
    match = json.load(get(path := f"/v1/matches/{notice['data']['match']}"))
    row = match["id"], get(f"{path}/record").read().decode(), match["verdict"]
    with db:  # One transaction: the cursor moves if and only if the notice has taken effect.
        db.execute("REPLACE INTO matches VALUES (?, ?, ?, ?)", (*row, json.dumps(match["official_result"])))
        db.execute("REPLACE INTO cursors VALUES (?, ?)", (feed, notice["id"]))


def read_on() -> bool:
    """Keep a page of notices, or with --follow all that one connection brings. False at the present."""
    # Each part of the feed has a cursor of its own. With another's, it would skip matches.
    feed = f"{json.load(get('/v1/me?limit=1'))['id'] if token else 'anyone'} {query}"
    stored = db.execute("SELECT cursor FROM cursors WHERE feed = ?", (feed,)).fetchone()
    onward = f"{query}&after={stored[0]}" if stored else query
    if given.follow:
        for line in get(f"/v1/feed/stream?{onward}"):
            if line.startswith(b"data:") and line.endswith(b"\n"):
                keep(json.loads(line[5:]), feed)
        raise ConnectionError("The stream has ended.")
    page = json.load(get(f"/v1/feed?{onward}&limit=20"))
    for notice in page["notices"]:
        keep(notice, feed)
    return page["next"] is not None


while True:
    try:
        if not read_on():
            break
    except (OSError, HTTPException) as error:
        headers = getattr(error, "headers", {})
        if isinstance(error, HTTPError) and error.code < 429 and "json" in headers.get("Content-Type", ""):
            problem = json.load(error)
            advice = f" {given.file} is kept as it was. Mirror into a new file, and compare the two."
            sys.exit(problem["detail"] + (advice if problem["code"] == "cursor_orphaned" else ""))
        if not given.follow:
            sys.exit(f"Cannot read {url}: {error}. The next run goes on from here.")
        print(f"Trying again: {error}", file=sys.stderr)
        time.sleep(int(headers.get("Retry-After", 1)))
