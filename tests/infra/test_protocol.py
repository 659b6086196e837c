"""The HTTP protocol on a real socket, before an application that echoes."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress

import pytest
import uvicorn
import uvloop
from uvicorn.server import ServerState

from kiltis_service.limits import HEAD_BYTES, PIPELINED_REQUESTS
from kiltis_service.serving import protocol

OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
CHUNKED = b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n"
LAST = b"GET /last HTTP/1.1\r\nConnection: close\r\n\r\n"


def post(body, headers=b""):
    return b"POST / HTTP/1.1\r\n%bContent-Length: %d\r\n\r\n%b" % (headers, len(body), body)


async def echo(scope, receive, send):
    body, more = scope["path"].encode(), scope["path"] != "/unread"
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body")
    await asyncio.sleep(0.3 if scope["path"] == "/slow" else 0)
    headers = [(b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})


@asynccontextmanager
async def connected(idle_seconds, at_once):
    def opened():
        connection = protocol.Protocol(config, ServerState(), {})
        made = connection.connection_made
        connection.connection_made = lambda transport: [
            made(transport),
            *map(connection.data_received, at_once),
        ]
        return connection

    config = uvicorn.Config(echo, ws="none", log_config=None, timeout_keep_alive=idle_seconds)
    loop = asyncio.get_running_loop()
    serving = loop.create_server(opened, "127.0.0.1")
    async with await serving as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        yield reader, writer
        writer.close()


def replies(*pieces, then_for_ever=b"", idle_seconds=600, at_once=()):
    """The status and body of each reply that came before the server closed the connection.

    Pieces in `at_once` reach it as the connection opens, so no timer can come between them on a busy machine.
    """

    async def write(writer):
        for piece in pieces:
            writer.write(piece)
            await asyncio.sleep(0.001)
        while then_for_ever and not writer.is_closing():
            writer.write(then_for_ever)
            await asyncio.sleep(0.01)

    async def exchange():
        async with connected(idle_seconds, at_once) as (reader, writer), asyncio.timeout(20):
            writing, received = asyncio.create_task(write(writer)), b""
            with suppress(ConnectionError):
                while more := await reader.read(1 << 16):
                    received += more
            writing.cancel()
            return received

    each = re.split(rb"HTTP/1\.1 (?=\d{3} )", uvloop.run(exchange()))[1:]
    return [(int(reply[:3]), reply.partition(b"\r\n\r\n")[2]) for reply in each]


def problems(*pieces, **options):
    return [(status, json.loads(body)["code"]) for status, body in replies(*pieces, **options)]


@pytest.mark.parametrize("size", [1, 7, 10_000])
def test_an_offer_to_upgrade_is_declined_and_its_body_read(size):
    websocket = b"GET /ws HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n"
    sent = post(b"one", OFFER) + CHUNKED + OFFER + b"\r\n3\r\ntwo\r\n0\r\n\r\n" + websocket + LAST
    pieces = [sent[start : start + size] for start in range(0, len(sent), size)]
    assert replies(*pieces) == [(200, b"/one"), (200, b"/two"), (200, b"/ws"), (200, b"/last")]


def test_the_body_of_an_offer_is_never_taken_for_a_request():
    inner = b"GET /inner HTTP/1.1\r\n\r\n"
    assert replies(post(inner, OFFER) + LAST) == [(200, b"/" + inner), (200, b"/last")]


def test_a_head_within_the_limit_is_served_however_large_its_body():
    body = b"b" * 5 * HEAD_BYTES
    request = post(body, b"Cookie: %b\r\n" % (b"c" * (HEAD_BYTES - 100)))
    assert replies(request, request, LAST) == [(200, b"/" + body), (200, b"/" + body), (200, b"/last")]


@pytest.mark.parametrize(
    ("start", "filling"),
    [
        (b"GET /", b"a"),
        (b"GET / HTTP/1.1\r\nCookie: ", b"a"),
        (b"GET / HTTP/1.1\r\n", b"Many: headers\r\n"),
        (b"", b"\r\n"),
        (CHUNKED + b"\r\n1\r\nb\r\n0\r\nTrailer: ", b"a"),
    ],
    ids=["url", "value", "many", "blank lines", "trailer"],
)
def test_a_head_without_end_is_refused(start, filling):
    endless = filling * (HEAD_BYTES // 4 // len(filling))
    assert problems(start, then_for_ever=endless) == [(431, "headers_too_large")]


def test_a_head_that_is_too_large_is_refused_when_it_comes_whole_too():
    assert problems(post(b"", b"Cookie: %b\r\n" % (b"c" * HEAD_BYTES))) == [(431, "headers_too_large")]


def test_a_trickling_head_is_refused_but_a_slow_reply_is_waited_for(monkeypatch):
    monkeypatch.setattr(protocol, "HEAD_SECONDS", 0.1)
    assert problems(b"GET / HTTP/1.1\r\nSlow: ", then_for_ever=b"a") == [(408, "headers_too_slow")]
    assert replies(LAST.replace(b"last", b"slow")) == [(200, b"/slow")]


def test_a_head_that_came_in_pieces_leaves_no_timer_behind(monkeypatch):
    monkeypatch.setattr(protocol, "HEAD_SECONDS", 0.1)
    refused = []
    monkeypatch.setattr(protocol.Protocol, "_refuse", lambda _, refusal: refused.append(refusal))
    assert replies(at_once=[b"GET /slow HT", b"TP/1.1\r\nConnection: close\r\n\r\n"]) == [(200, b"/slow")]
    assert refused == []


def test_a_connection_that_asks_nothing_is_closed():
    assert replies(idle_seconds=0.1) == []
    assert replies(then_for_ever=b"\r\n", idle_seconds=0.1) == []


def test_a_body_that_nobody_reads_does_not_keep_its_connection():
    request = b"POST /unread HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n"
    assert replies(at_once=[request], then_for_ever=b"b", idle_seconds=0.1) == [(200, b"/unread")]


@pytest.mark.parametrize(
    "sent",
    [
        b"\x16\x03\x01\x02\x00",
        b"CONNECT / HTTP/1.1\r\n\r\n",
        CHUNKED + b"\r\nnonsense\r\n",
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    ],
)
def test_what_is_not_http_gets_a_problem_document(sent):
    assert problems(sent) == [(400, "malformed_request")]


def test_only_so_many_requests_may_wait_on_a_connection():
    request = b"GET / HTTP/1.1\r\n\r\n"
    assert replies(request * 3 * PIPELINED_REQUESTS + LAST) == [(200, b"/")] * (1 + PIPELINED_REQUESTS)


def test_a_request_is_answered_though_nonsense_follows_it():
    assert replies(post(b"short") + b"er than its body") == [(200, b"/short")]
