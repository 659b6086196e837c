import asyncio
import re
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import asyncpg

from kiltis_domain.match.decide import INTERRUPTIONS_PER_MATCH
from kiltis_service import limits
from tests.support.client import eventually, play_out, refused, start_match
from tests.support.disputes import try_dispute
from tests.support.raw_http import send_request, status_of
from tests.support.tournaments import Desk


def first_refusal(attempt, accepted, most):
    for count in range(most):
        if (reply := attempt()).status_code != accepted:
            return count, reply
    raise AssertionError("it was never refused")


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length(service):
    body = b'{"name": "' + b"x" * limits.BODY_BYTES + b'"}'

    for content in (body, iter([body[:100], body[100:]])):
        assert "65,536" in refused(
            service.spectator.request("POST", "/v1/players", content=content), 413, "body_too_large"
        )


def test_300_phones_behind_one_address_sign_up_at_once_but_a_flood_is_stopped(service):
    def sign_up(address="192.0.2.1"):  # only a header: the service trusts it from a local proxy
        return service.spectator.request(
            "POST", "/v1/players", {"name": "Phone"}, headers={"X-Forwarded-For": address}
        )

    with ThreadPoolExecutor(30) as phones:
        assert {reply.status_code for reply in phones.map(lambda _: sign_up(), range(300))} == {201}
        replies = list(phones.map(lambda _: sign_up(), range(1900)))
    _, reply = first_refusal(sign_up, 201, 5000)

    assert sum(each.status_code == 201 for each in replies) >= 1700
    assert "sign-ups" in refused(reply, 429, "rate_limited")
    assert int(reply.headers["retry-after"]) >= 1
    assert sign_up("192.0.2.2").status_code == 201


def test_a_flood_of_creations_is_stopped_but_a_retry_never_is(service):
    host = service.player()
    match, desk = start_match([host], bots=["random"]), Desk(host)
    importing = partial(desk.upload, "name\nWappu\nWappu", key="import")
    imported = importing().json()
    assert importing().json() == imported
    keyed = [
        partial(host.request, "POST", "/v1/matches", {"game": "insinooriksi", "seats": 2}, key="k"),
        partial(host.request, "POST", "/v1/tournaments", {"name": "Cup", "game": "insinooriksi"}, key="k"),
        partial(try_dispute, host, match, key="k"),
        importing,
        partial(desk.attempt, "add_entrant", name="Aino", key="k"),
    ]
    assert all(send().is_success for send in keyed)

    count, reply = first_refusal(
        lambda: host.request("POST", "/v1/matches", {"game": "chess", "seats": 2}), 422, 5000
    )

    assert count + 4 + len(keyed) >= 1000
    refused(reply, 429, "rate_limited")
    # Many more than the limit can have refilled meanwhile.
    assert [send().status_code for send in keyed for _ in range(20)] == [201] * 60 + [200] * 40
    # Its file is read again, for the warnings, only while the limit allows.
    repeats = [importing().json() for _ in range(20)]
    assert imported["warnings"]
    assert imported | {"warnings": [], "warning_details": []} in repeats


def test_a_flood_of_refusals_is_stopped_but_legal_play_never_is(service):
    player = service.player()
    match = start_match([player], bots=["random"])

    count, reply = first_refusal(
        lambda: player.attempt(match, "move", prompt=1, choices=["sauna"]), 422, 2000
    )

    assert count >= 200
    assert "'sauna' is not an option" in refused(reply, 429, "rate_limited")
    assert len(play_out(match, [player])) == 10


def test_leaving_and_joining_cannot_grow_a_match_for_ever(service):
    player = service.player()
    match, replies = player.create(), []

    def come_and_go():
        player.command(match, "join")
        replies.append(player.attempt(match, "leave", key=str(len(replies))))
        return replies[-1]

    count, reply = first_refusal(come_and_go, 200, 1000)

    assert count == INTERRUPTIONS_PER_MATCH
    refused(reply, 409, "too_many_interruptions")
    assert player.command(match, "leave", key=str(count - 1))["receipt"] == replies[-2].json()["receipt"]


def test_a_caller_has_only_so_many_streams_and_gets_closed_ones_back(service):
    player = service.player()
    path = f"/v1/matches/{player.create()}/stream"

    def opened(stack):
        return status_of(stack.enter_context(send_request(player, "GET", path)))

    with ExitStack() as stack:
        # All are sent before any is read, so that many arrive together.
        asked = [
            stack.enter_context(send_request(player, "GET", path))
            for _ in range(limits.STREAMS_PER_TOKEN + 50)
        ]
        assert Counter(map(status_of, asked)) == {200: limits.STREAMS_PER_TOKEN, 429: 50}
    with ExitStack() as stack:
        eventually(lambda: opened(stack) == 200)


def test_a_reader_that_never_reads_holds_up_nobody(service):
    players = service.players(2)
    match = start_match(players)

    with send_request(service.spectator, "GET", f"/v1/matches/{match}/stream") as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        assert len(play_out(match, players)) == 20


def test_a_reader_that_has_stopped_is_dropped_and_can_resume(own_service):
    desk, spectator = Desk(own_service.player()), own_service.spectator
    desk.import_names(4000)

    with send_request(spectator, "GET", f"{desk.path}/stream", narrow=True) as stopped:
        assert status_of(stopped) == 200
        desk.command("configure", rounds=4)
        eventually(lambda: "kiltis_dropped_readers_total 1.0" in spectator.request("GET", "/metrics").text)
        heard = re.findall(rb"\nid: (\d+)\n", stopped.makefile("rb").read())

    assert heard == [b"1", b"2"]
    with spectator.stream(f"{desk.path}/stream", {"Last-Event-ID": "2"}) as events:
        assert next(events)["data"]["settings"]["rounds"] == 4
    assert "its reader is too slow" in own_service.log
    assert '"level": "error"' not in own_service.log


def test_overload_is_shed_with_503_instead_of_queued(own_service):
    player = own_service.player()
    path = f"/v1/matches/{start_match([player], bots=['random'])}/commands"
    move = {"type": "move", "prompt": 1, "choices": ["home"]}

    async def flood_while_appends_are_blocked(stack):
        blocker = await asyncpg.connect(own_service.database_url)
        await blocker.execute("BEGIN; LOCK TABLE events IN EXCLUSIVE MODE")
        for _ in range(limits.REQUESTS_IN_PROGRESS + 50):
            stack.enter_context(send_request(player, "POST", path, move, key="k"))
        shed = eventually(lambda: (reply := player.request("GET", "/v1/games")).status_code != 200 and reply)
        await blocker.close()
        return shed

    with ExitStack() as stack, ThreadPoolExecutor(1) as thread:
        shed = thread.submit(asyncio.run, flood_while_appends_are_blocked(stack)).result()

    refused(shed, 503, "overloaded")
    assert shed.headers["retry-after"] == "1"
    eventually(lambda: player.request("POST", path, move, key="k").status_code == 200)
