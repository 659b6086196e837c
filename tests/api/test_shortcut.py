import asyncio

import httpx

from kiltis_service.app import create_app
from kiltis_service.limits import BODY_BYTES
from kiltis_service.settings import Settings
from kiltis_service.wiring import open_services
from tests.support.client import start_match


def test_the_shortcut_answers_as_litestar_would(service):
    players = service.players(2)
    path, mine = f"/v1/matches/{start_match(players)}/commands", players[0].headers
    move, keyed = b'{"type": "move", "prompt": 1, "choices": ["work"]}', mine | {"Idempotency-Key": "once"}
    minimal = keyed | {"Prefer": "return=minimal"}
    ended = start_match(players)
    service.operator.command(ended, "abort")
    stream = f"/v1/matches/{ended}/stream"
    requests = [
        (200, stream + "?after=2", mine | {"Origin": "https://example.org"}, None),
        (204, stream, {"Last-Event-ID": "1000"}, None),
        (400, stream + "?after=soon", {}, None),
        (404, "/v1/matches/m_none/stream", {}, None),
        (422, "/v1/matches", mine, b'{"game": "insinooriksi", "seats": 13}'),
        (200, path, minimal, move),
        (200, path + "/", minimal, move),
        (200, path, minimal | {"Origin": "https://example.org"}, move),
        (400, path, mine, b"{"),
        (400, path, mine | {"Idempotency-Key": "k" * 256}, move),
        (400, path + "?wait=true", mine, move),
        (401, path, {"Origin": "https://example.org"}, b"{"),
        (401, path, {"Authorization": "Bearer wrong"}, move),
        (403, path, players[0].with_scope("read").headers, move),
        (404, "/v1/matches/m_none/commands", mine, move),
        (404, "/v1/matches/m_%00/commands", mine, move),
        (409, path, mine, move),
        (409, path, mine | {"Content-Length": f"{len(move):05000}"}, move),
        (413, path, mine, b" " * (BODY_BYTES + 1)),
        (422, path, keyed, b'{"type": "resign"}'),
    ]

    async def answers(app):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=service.url) as client:
            replies = [
                await client.request("POST" if body else "GET", url, headers=sent, content=body)
                for _, url, sent, body in requests
            ]
        assert all(reply.headers.pop("x-request-id") for reply in replies)
        return [(reply.status_code, dict(reply.headers), reply.text) for reply in replies]

    async def both_ways():
        settings = Settings(database_url=service.database_url, data_dir=service.data_dir)
        async with open_services(settings) as services:
            shortcut = create_app(services)
            the_long_way = await answers(shortcut.litestar)
            shortcut.litestar.asgi_handler = None  # so that nothing can come that way
            return await answers(shortcut), the_long_way

    short, long = asyncio.run(both_ways())
    assert [status for status, *_ in short] == [status for status, *_ in requests]
    assert short == long
