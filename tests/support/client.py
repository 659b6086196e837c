"""A client for tests, and ways to get a match to where a test needs it."""

import json
import random
import time
from contextlib import contextmanager

import httpx

_HTTP = httpx.Client(timeout=60, trust_env=False, limits=httpx.Limits(max_connections=None))


class Client:
    def __init__(self, url, token=None, player_id=None):
        self.url = url
        self.token = token
        self.id = player_id
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def at(self, node):
        """The same person, talking to another node."""
        return Client(node.url, self.token, self.id)

    def with_scope(self, scope, name="Another"):
        """The same person, with a new token."""
        return Client(self.url, self.post("/v1/tokens", {"name": name, "scope": scope})["token"], self.id)

    def request(self, method, path, body=None, *, key=None, headers=None, content=None, **query):
        """The raw reply, whatever its status. A query name may end in `_`, as in `as_`."""
        headers = self.headers | ({"Idempotency-Key": key} if key else {}) | (headers or {})
        params = {name.removesuffix("_"): value for name, value in query.items()} or None
        return _HTTP.request(
            method, self.url + path, json=body, content=content, headers=headers, params=params
        )

    def get(self, path, **query):
        return accepted(self.request("GET", path, **query))

    def post(self, path, body=None, **options):
        return accepted(self.request("POST", path, body, **options))

    def create(self, game="insinooriksi", seats=2, **fields):
        return self.post("/v1/matches", {"game": game, "seats": seats, **fields})["id"]

    def match(self, match, **query):
        return self.get(f"/v1/matches/{match}", **query)

    def attempt(self, match, command, *, key=None, **fields):
        """`key` is the Idempotency-Key, and `key_` a join's public key."""
        body = {"type": command} | {name.removesuffix("_"): value for name, value in fields.items()}
        return self.request("POST", f"/v1/matches/{match}/commands", body, key=key)

    def command(self, match, command, **fields):
        return accepted(self.attempt(match, command, **fields))

    def move(self, match, *choices, key=None):
        """Answer the open prompt."""
        return self.command(match, "move", prompt=self.match(match)["prompt"]["id"], choices=choices, key=key)

    def events(self, match, **query):
        events, after = [], query.pop("after", 0)
        while after is not None:
            page = self.get(f"/v1/matches/{match}/events", after=after, **query)
            events, after = events + page["events"], page["next"]
        return events

    @contextmanager
    def stream(self, path, headers=None):
        """The server-sent events at a path, as an iterator."""
        with _HTTP.stream("GET", self.url + path, headers=self.headers | (headers or {})) as reply:
            assert reply.status_code == 200, reply.read()
            yield (json.loads(line[6:]) for line in stream_lines(reply) if line.startswith("data: "))


def stream_lines(reply, seconds=60):
    """Heartbeats keep a read from timing out, so the wait for each event has a limit of its own."""
    give_up = time.monotonic() + seconds
    for line in reply.iter_lines():
        yield line
        if line.startswith("data: "):
            give_up = time.monotonic() + seconds
        assert time.monotonic() < give_up, "the stream brings nothing but heartbeats"


def accepted(reply):
    assert reply.is_success, (
        f"{reply.request.method} {reply.request.url.path}: {reply.status_code} {reply.text}"
    )
    return reply.json()


def refused(reply, status, code):
    """Check that the reply is that problem, and give its detail."""
    assert reply.headers["content-type"] == "application/problem+json", reply.text
    problem = reply.json()
    assert (reply.status_code, problem["status"], problem["code"]) == (status, status, code), problem
    return problem["detail"]


def start_match(players, game="insinooriksi", bots=(), **fields):
    """The first player hosts. Players take the first seats, in order."""
    match = players[0].create(game, len(players) + len(bots), **fields)
    for player in players:
        player.command(match, "join")
    for strategy in bots:
        players[0].command(match, "add_bot", strategy=strategy)
    return match


def any_choices(prompt, chance):
    return chance.sample(prompt["options"], chance.randint(prompt["min"], prompt["max"]))


def play_out(match, players, seed=0):
    """Play at random to the end, and give the receipts."""
    chance, receipts = random.Random(seed), []
    while True:
        moves_before = len(receipts)
        for player in players:
            view = player.match(match)
            while prompt := view["prompt"]:
                reply = player.command(
                    match, "move", prompt=prompt["id"], choices=any_choices(prompt, chance)
                )
                view = reply["match"]
                receipts.append(reply["receipt"])
            if view["status"] == "finished":
                return receipts
        assert len(receipts) > moves_before, "the match waits for somebody else"


def eventually(check, seconds=30):
    """The first true value of `check()`. The limit only stops a hang; it measures nothing."""
    give_up = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < give_up, "it never came true"
        time.sleep(0.05)
    return value
