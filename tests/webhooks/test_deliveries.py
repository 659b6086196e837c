import socket
import threading
from itertools import chain, repeat

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.client import accepted, eventually, refused
from tests.support.feed import aborted_lobby, ended_match, notices
from tests.support.node import Node, kiltis
from tests.support.postgres import fresh_database, sql
from tests.support.receiver import Receiver


@pytest.fixture(scope="module")
def node(postgres_url, tmp_path_factory):
    with (
        fresh_database(postgres_url) as url,
        Node(tmp_path_factory.mktemp("hooks"), url, "--webhook-hosts", "127.0.0.1") as node,
    ):
        yield node
    assert '"level": "error"' not in node.log, node.log
    assert "for=kiltis" not in node.log


def answering(*first, then=200):
    return chain(first, repeat(then)).__next__


def deliveries(client, receiver, count):
    """Oldest first, once there are so many."""
    eventually(lambda: len(client.get(f"{receiver.path}/deliveries")["deliveries"]) >= count)
    return client.get(f"{receiver.path}/deliveries")["deliveries"][::-1]


def shown(client):
    (hook,) = client.get("/v1/webhooks")["webhooks"]
    return hook


def test_notices_come_signed_and_in_order_from_the_present_on(node):
    one, other = node.players(2)
    aborted_lobby(one)
    with Receiver() as mine, Receiver() as endings:
        mine.subscribe(one)
        endings.subscribe(node.player(), scope="public", types=["match.ended"])
        ended_match(one, other, visibility="unlisted")
        aborted_lobby(one)
        assert mine.wait_for(3) == notices(one)[1:]
        assert endings.wait_for(1) == notices(one)[-1:]
    request = mine.requests[0]
    assert request.headers["webhook-id"] == mine.accepted[0]["id"]
    with pytest.raises(WebhookVerificationError):
        Webhook(endings.hook["secret"]).verify(request.body, request.headers)
    assert "secret" not in shown(one)


def test_a_failure_holds_back_later_notices_and_is_logged(node):
    player = node.player()
    with Receiver() as elsewhere, Receiver(answering(500, (307, {"Location": elsewhere.url}))) as receiver:
        receiver.subscribe(player)
        aborted_lobby(player)
        aborted_lobby(player)
        first, second = receiver.wait_for(2)
    assert ([first, second], elsewhere.requests) == (notices(player), [])
    logged = deliveries(player, receiver, 4)
    assert [(each["notice"], each["attempt"], each["status"], each["delivered"]) for each in logged] == [
        (first["id"], 1, 500, False),
        (first["id"], 2, 307, False),
        (first["id"], 3, 200, True),
        (second["id"], 1, 200, True),
    ]
    page = player.get(f"{receiver.path}/deliveries", limit=3)
    assert player.get(f"{receiver.path}/deliveries", after=page["next"]) == {
        "deliveries": logged[:1],
        "next": None,
    }


def test_retry_after_is_waited_out(node):
    player = node.player()
    with Receiver(answering((429, {"Retry-After": "1"}))) as receiver:
        receiver.subscribe(player)
        aborted_lobby(player)
        receiver.wait_for(1)
    assert receiver.requests[1].at - receiver.requests[0].at >= 1


def test_410_stops_a_webhook_and_notices_can_be_sent_again(node):
    player = node.player()
    with Receiver(answering(410)) as receiver:
        receiver.subscribe(player)
        for _ in range(2):
            aborted_lobby(player)
        eventually(lambda: player.get(receiver.path)["status"] == "gone")
        assert len(receiver.requests) == 1
        first, second = notices(player)
        assert player.post(f"{receiver.path}/resend", {})["status"] == "active"
        deliveries(player, receiver, 3)
        player.post(f"{receiver.path}/resend", {"first": first["id"]})
        deliveries(player, receiver, 5)
        player.post(f"{receiver.path}/resend", {"after": first["id"]})
        assert receiver.wait_for(5) == [first, second, first, second, second]
    reply = player.request("POST", f"{receiver.path}/resend", {"first": "7"})
    assert "`first`" in refused(reply, 400, "malformed_request")


def test_a_receiver_that_stays_dead_is_given_up_on_and_keeps_its_place(node):
    player = node.player()
    with Receiver(answering((503, {"Retry-After": "3600"}), 503)) as receiver:
        receiver.subscribe(player)
        aborted_lobby(player)
        assert eventually(lambda: shown(player)["next_attempt_at"])
        days_later = "UPDATE webhooks SET failures = 21, due = now() WHERE id = $1"
        sql(node.database_url, days_later, receiver.hook["id"])
        eventually(lambda: shown(player)["status"] == "failed")
        player.post(f"{receiver.path}/resend", {})
        assert receiver.wait_for(1) == notices(player)


def test_dead_and_slow_receivers_delay_nobody_else(node):
    player, released = node.player(), threading.Event()
    crowd = node.players(15)  # with more webhooks than a node has places
    with (
        socket.socket() as closed,
        Receiver(lambda: released.wait() and 200) as slow,
        Receiver() as quick,
    ):
        closed.bind(("127.0.0.1", 0))
        dead = player.post("/v1/webhooks", {"url": f"http://127.0.0.1:{closed.getsockname()[1]}/"})
        for other in crowd * 18:
            slow.subscribe(other, scope="public")
        for receiver in (slow, quick):
            receiver.subscribe(player)
        for _ in range(3):
            aborted_lobby(player)
        assert quick.wait_for(3) == notices(player)
        assert player.get(f"{slow.path}/deliveries")["deliveries"] == []
        logged = eventually(lambda: player.get(f"/v1/webhooks/{dead['id']}/deliveries")["deliveries"])
        assert (logged[0]["status"], logged[0]["error"][:14]) == (None, "Cannot connect")
        accepted(player.request("DELETE", f"/v1/players/{player.id}/personal-data"))
        sql(node.database_url, "DELETE FROM webhooks WHERE owner = ANY ($1)", [each.id for each in crowd])
        released.set()
    assert player.get("/v1/webhooks")["webhooks"] == []


def test_a_webhook_is_its_owners_alone_and_ends_when_deleted(node):
    owner, stranger = node.players(2)
    with Receiver() as deleted, Receiver() as kept:
        deleted.subscribe(owner)
        for method, part in (("GET", ""), ("GET", "/deliveries"), ("POST", "/resend"), ("DELETE", "")):
            refused(stranger.request(method, deleted.path + part, {}), 404, "not_found")
        accepted(owner.request("DELETE", deleted.path))
        wanted = {"url": kept.url, "types": "match.ended"}
        kept.hook = owner.post("/v1/webhooks", wanted, key="k")
        assert owner.post("/v1/webhooks", wanted, key="k") == kept.hook
        refused(
            owner.request("POST", "/v1/webhooks", {"url": deleted.url}, key="k"),
            422,
            "idempotency_key_reused",
        )
        aborted_lobby(owner)
        assert (kept.wait_for(1), deleted.requests) == (notices(owner), [])


@pytest.mark.parametrize(
    ("fields", "status", "code", "cause"),
    [
        ({"url": "127.0.0.1/hook"}, 400, "malformed_request", "http://"),
        ({"url": "http://[/"}, 400, "malformed_request", "a host"),
        ({"url": "ftp://127.0.0.1/"}, 400, "malformed_request", "http://"),
        ({"url": "http://me:pw@127.0.0.1/"}, 400, "malformed_request", "password"),
        ({"url": "http://127.0.0.1:99999/"}, 400, "malformed_request", "port"),
        ({"url": "http://127.0.0.1/\r\nX: y"}, 400, "malformed_request", "`url`"),
        ({"url": "http://127.0.0.2/"}, 422, "host_not_allowed", "127.0.0.2"),
        ({"types": ["match.eneded"]}, 400, "malformed_request", "match.eneded"),
        ({"types": []}, 400, "malformed_request", "`types`"),
        ({"scope": "all"}, 403, "not_operator", "`all`"),
        ({"tournament": "t_none"}, 404, "not_found", "tournament"),
    ],
)
def test_a_bad_webhook_is_told_why(node, fields, status, code, cause):
    with Receiver() as receiver:
        reply = node.player().request("POST", "/v1/webhooks", {"url": receiver.url} | fields)
    assert cause in refused(reply, status, code)


def test_webhooks_are_off_until_the_operator_says_where_they_may_go(service):
    with Receiver() as receiver:
        reply = service.player().request("POST", "/v1/webhooks", {"url": receiver.url})
    assert "--webhook-hosts" in refused(reply, 403, "webhooks_off")


def test_a_mistyped_list_of_hosts_stops_the_start(tmp_path):
    run = kiltis("serve", "--data-dir", tmp_path, "--webhook-hosts", "public,https://example.org")
    assert (run.returncode, "'https://example.org' is not a host's name" in run.stderr) == (2, True)
