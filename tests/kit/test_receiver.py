import json
import socket
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from tests.support.client import Client, accepted, eventually
from tests.support.feed import aborted_lobby, notices

RECEIVER = Path(__file__).parents[2] / "openapi" / "receiver.py"
SECRET = "whsec_c2VjcmV0"


@pytest.fixture
def start_receiver(start, tmp_path):
    def start_receiver(port, secret):
        receiver = start(
            sys.executable, RECEIVER, str(port), tmp_path / "heard.db", KILTIS_WEBHOOK_SECRET=secret
        )
        first_line = receiver.stderr.readline()
        assert first_line.startswith("Listening at "), first_line + receiver.stderr.read()
        return receiver, first_line.split()[-1]

    return start_receiver


@pytest.fixture
def port():
    """Bound but not listening: the receiver can share it, and no other program is given it."""
    with socket.socket() as kept:
        kept.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        kept.bind(("127.0.0.1", 0))
        yield kept.getsockname()[1]


def handled_by(receiver):
    receiver.kill()
    return [json.loads(line) for line in receiver.stdout]


def test_each_notice_is_handled_once_through_a_restart_and_a_resend(
    hooked_service, contract, start_receiver, port, tmp_path
):
    host = hooked_service.player()
    hook = host.post("/v1/webhooks", {"url": f"http://127.0.0.1:{port}/"})
    path = f"/v1/webhooks/{hook['id']}"

    def outcomes():
        return [each["status"] for each in host.get(f"{path}/deliveries")["deliveries"]]

    receiver, _ = start_receiver(port, hook["secret"])
    aborted_lobby(host)
    eventually(lambda: outcomes() == [204])
    (first,) = handled_by(receiver)

    aborted_lobby(host)
    eventually(lambda: None in outcomes())
    assert host.get("/v1/webhooks")["webhooks"][0]["failures"]
    assert host.get(path)["next_attempt_at"]
    receiver, _ = start_receiver(port, hook["secret"])
    eventually(lambda: outcomes().count(204) == 2)
    host.post(f"{path}/resend", {"first": first["id"]})
    eventually(lambda: outcomes().count(204) == 4)
    accepted(host.request("DELETE", path))

    assert [first, *handled_by(receiver)] == notices(host)
    with closing(sqlite3.connect(tmp_path / "heard.db")) as db:
        kept = [json.loads(notice) for (notice,) in db.execute("SELECT notice FROM notices ORDER BY id")]
    assert kept == notices(host)
    contract.check(first, "Notice")
    routes = contract.document["paths"]
    promised = {
        each["operationId"] for at in routes if at.startswith("/v1/webhooks") for each in routes[at].values()
    }
    assert promised < contract.answered


def test_only_what_is_rightly_signed_is_taken(start_receiver):
    receiver, url = start_receiver(0, SECRET)
    body = '{"type": "match.ended"}'

    def send(sent=body, secret=SECRET, age=0, **replaced):
        at = datetime.now(UTC) - timedelta(minutes=age)
        signed = {
            "id": "n1",
            "timestamp": str(int(at.timestamp())),
            "signature": Webhook(secret).sign("n1", at, body),
        }
        headers = {f"webhook-{name}": value for name, value in (signed | replaced).items()}
        return Client(url).request("POST", "", content=sent, headers=headers).status_code

    assert send(secret="whsec_b3RoZXI=") == 401
    assert send(sent='{"type": "match.started"}') == send(sent=b"\xff") == 401
    assert send(id="n2") == send(age=10) == 401
    assert send(signature="") == send(signature="nonsense") == 401
    # The refusals have not used the id up.
    assert (send(), send()) == (204, 204)
    assert handled_by(receiver) == [json.loads(body)]
