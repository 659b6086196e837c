"""PostgreSQL shows a commit whose wait for the standby was cut short. A failover would then lose it."""

import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from kiltis_service.public import verify_record
from tests.faults.breakage import EXPOSED_SECONDS
from tests.faults.replicated import replicated
from tests.support.client import Client, accepted, eventually
from tests.support.feed import notices, present, told
from tests.support.node import Node
from tests.support.receiver import Receiver


@pytest.fixture(scope="module")
def database():
    with replicated() as database:
        yield database


@pytest.fixture(scope="module")
def node(database, tmp_path_factory):
    with Node(tmp_path_factory.mktemp("node"), database.url, "--webhook-hosts", "127.0.0.1") as node:
        yield node


def until_answered(request, wanted=lambda reply: True):
    return eventually(lambda: (reply := request()).status_code != 503 and wanted(reply) and [reply], 120)[0]


def sign_up(node):
    """A node may still hold connections to the last test's primary."""
    made = until_answered(lambda: node.spectator.request("POST", "/v1/players", {"name": "Bot"})).json()
    return Client(node.url, made["token"], made["id"])


@pytest.mark.parametrize("ending", ["pg_cancel_backend", "pg_terminate_backend", "restart"])
def test_nothing_is_acknowledged_or_told_before_the_standby_has_it(database, node, ending):
    host, *others = [sign_up(node) for _ in range(5)]
    leaked = others[3].post("/v1/tokens", {"name": "Leaked", "scope": "read"})["id"]
    match, cursor = host.create(), present(host)
    built_in = host.get("/v1/decks/default")
    deck = {part: built_in[part] for part in ("restaurants", "groups", "fuksis", "effects")} | {
        "name": ending
    }
    with Receiver() as receiver, ThreadPoolExecutor(10) as threads:
        receiver.subscribe(host)
        requests = {
            "command": [lambda: host.attempt(match, "abort", key="a")],
            "token": [
                lambda: others[0].request("POST", "/v1/tokens", {"name": "A", "scope": "read"}, key="a")
            ],
            "webhook": [lambda: others[1].request("POST", "/v1/webhooks", {"url": receiver.url}, key="a")],
            "deck": [lambda: others[2].request("POST", "/v1/decks", deck)],
            "revocation": [lambda: others[3].request("DELETE", f"/v1/tokens/{leaked}")],
            "record": [lambda: host.request("GET", f"/v1/matches/{match}/record"), lambda it: it.is_success],
            "feed": [lambda: host.request("GET", "/v1/feed", after=cursor), lambda it: it.json()["notices"]],
        }

        database.cut_off_the_standby()
        try:
            replies = {name: threads.submit(until_answered, *request) for name, request in requests.items()}
            database.wait_for_a_commit("%INSERT INTO events%")
            if ending == "restart":
                database.primary.restart()
            exposed_until = time.monotonic() + 2 * EXPOSED_SECONDS
            while time.monotonic() < exposed_until:
                wait(replies.values(), 0.1)
                if ending != "restart":
                    database.end_the_waits(ending)
            early = [name for name, reply in replies.items() if reply.done()], receiver.accepted
        finally:
            database.primary.link.come_back()
        assert '"level": "error"' not in node.log, node.log
        assert replies.pop("revocation").result().status_code in (200, 404)
        answers = {name: accepted(reply.result()) for name, reply in replies.items()}

        assert early == ([], [])
        assert verify_record(answers["record"], receipts=answers["command"]).sound
        assert answers["feed"]["notices"] == notices(host, cursor) == receiver.wait_for(1)[:1]
        assert told(answers["feed"]["notices"], match=match) == ["match.ended"]
        host.request("DELETE", receiver.path)
