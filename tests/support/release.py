"""What is kept of a release in tests/fixtures/releases, and asking a service what that release was asked."""

import csv
import io
import json
import lzma
import re
import shutil
import subprocess
from functools import cached_property
from itertools import islice
from pathlib import Path

import asyncpg
import httpx

from tests.support.client import Client, stream_lines
from tests.support.postgres import run_apart, sql

FOLDER = Path(__file__).parents[1] / "fixtures" / "releases"
PRESENT = "<the present time>"
KEPT_HEADERS = ("content-type", "content-disposition", "location")


class Release:
    def __init__(self, folder):
        self.folder = folder
        self.name = folder.name

    def read(self, name):
        data = (self.folder / name).read_bytes()
        text = (lzma.decompress(data) if name.endswith(".xz") else data).decode()
        return json.loads(text) if ".json" in name else text

    def write(self, name, value):
        packed = name.endswith(".xz")
        if ".json" in name:
            value = json.dumps(value, ensure_ascii=False, indent=None if packed else 1) + "\n"
        (self.folder / name).write_bytes(lzma.compress(value.encode()) if packed else value.encode())

    @cached_property
    def story(self):
        """The people with their tokens, the ids of what they made, and their receipts."""
        return self.read("story.json")

    def people(self, node):
        people = self.story["people"].items()
        return {name: Client(node.url, each["token"], each["id"]) for name, each in people}

    def restore(self, database_url, data_dir):
        async def load():
            connection = await asyncpg.connect(database_url)
            try:
                await connection.execute(self.read("database.sql.xz"))
            finally:
                await connection.close()

        run_apart(load())
        shutil.copytree(self.folder / "keys", Path(data_dir, "keys"))

    def answers_of(self, node, questions):
        """The order matters: some of the operator's questions are audited, and later answers show that."""
        people = self.people(node)
        with httpx.Client(base_url=node.url, timeout=60, trust_env=False) as http:
            return [ask(http, people[question["by"]], question) for question in questions]


def kept_releases():
    return [Release(folder) for folder in sorted(FOLDER.iterdir()) if folder.is_dir()]


def unpack(commit, directory):
    """That commit's files, with no repository."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=FOLDER.parents[2])
    subprocess.run(["tar", "-x", "-C", directory], input=archive, check=True)


def hold_clocks(database_url):
    """Call before serving. Else the service starts every clock again, and the matches get new events."""
    sql(database_url, "DELETE FROM deadlines")


def ask(http, person, question):
    """A question with a `key` is a POST. A stream that never ends is read for its `frames`."""
    method, headers = "GET", person.headers
    if "key" in question:
        method, headers = "POST", headers | {"Idempotency-Key": question["key"]}
    with http.stream(method, question["path"], headers=headers, content=question.get("body")) as reply:
        if question["path"] == "/metrics":
            return {"status": reply.status_code, "body": _metric_types(reply.read().decode())}
        return {
            "status": reply.status_code,
            "headers": {name: reply.headers[name] for name in KEPT_HEADERS if name in reply.headers},
            "body": _body(reply, question),
        }


def _body(reply, question):
    media_type = reply.headers.get("content-type", "").partition(";")[0]
    if media_type == "text/event-stream":
        return list(islice(_frames(reply), question.get("frames")))
    text = reply.read().decode()
    if media_type == "application/x-ndjson":
        return [json.loads(line) for line in text.split("\n") if line]
    if media_type == "text/csv":
        separator = re.search("[,;]", text).group()
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        return {"separator": separator, "rows": [{str(n): cell for n, cell in enumerate(r)} for r in rows]}
    if question["path"] == "/v1/games" and reply.is_success:
        return {game["id"]: _offer(game) for game in json.loads(text)["games"]}
    return json.loads(text) if media_type.endswith("json") else text


def _metric_types(text):
    """The figures are of this process, and the `_created` ones are the library's own."""
    return dict(re.findall(r"^# TYPE (kiltis_\w+)(?<!_created) (\w+)", text, re.MULTILINE))


def _frames(reply):
    frame = {}
    for line in stream_lines(reply):
        if line:
            name, _, value = line.partition(": ")
            frame[name] = json.loads(value) if name == "data" else value
        else:
            if "data" in frame:
                yield frame
            frame = {}


def _offer(value):
    """What a game offers may grow and be reworded, so its lists of words are compared as sets."""
    if isinstance(value, dict):
        return {name: _offer(each) for name, each in value.items() if name != "description"}
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return dict.fromkeys(value, True)
    return value


def differences(released, current, place=""):
    """Where `current` lacks or changes something of `released`. Only an object may have grown."""
    if isinstance(released, dict) and isinstance(current, dict):
        for name, value in released.items():
            if name in current:
                yield from differences(value, current[name], f"{place}/{name}")
            else:
                yield f"{place}/{name} is missing"
    elif isinstance(released, list) and isinstance(current, list):
        if len(released) != len(current):
            yield f"{place} had {len(released)} items and has {len(current)}"
        for index, (was, now) in enumerate(zip(released, current, strict=False)):
            yield from differences(was, now, f"{place}/{index}")
    elif released == PRESENT:
        if not re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", str(current)):
            yield f"{place} was a time and is {current!r:.200}"
    elif (type(released), released) != (type(current), current):
        yield f"{place} was {released!r:.200} and is {current!r:.200}"
