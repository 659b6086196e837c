import asyncio
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres import racing
from kiltis_infra.postgres.connecting import Connector, connect_at_startup
from tests.support.client import eventually, start_match
from tests.support.database_proxy import DatabaseProxy
from tests.support.node import Node
from tests.support.postgres import run_apart, sql
from tests.support.raw_http import free_port


def through(url, *ports, query="target_session_attrs=read-write"):
    parts = urlsplit(url)
    hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
    return f"postgresql://{parts.netloc.rpartition('@')[0]}@{hosts}{parts.path}?{query}"


def port_of(proxy):
    return urlsplit(proxy.url).port


@pytest.fixture
def silent():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield listener


def test_a_node_starts_past_a_silent_host_and_moves_on_when_its_own_is_lost(database_url, silent, tmp_path):
    listeners = (
        "SELECT pid FROM pg_stat_activity WHERE application_name = $1 AND datname = current_database()"
    )
    with DatabaseProxy(database_url) as second, DatabaseProxy(database_url) as third:
        url = through(database_url, silent.getsockname()[1], port_of(second), port_of(third))
        third.go_away()
        with Node(tmp_path, url) as node:
            player = node.player()
            match = start_match([player], bots=["random"])
            before = eventually(lambda: sql(database_url, listeners, "kiltis-listener"))

            second.go_away()
            second.go_silent()
            third.come_back()

            eventually(lambda: sql(database_url, listeners, "kiltis-listener") not in ([], before))
            eventually(lambda: node.spectator.request("GET", "/readyz").status_code == 200)
            assert player.move(match, "work")["receipt"]


def test_a_silent_host_is_waited_for_only_once(database_url, silent, monkeypatch):
    async def connect(url):
        (await Connector(url).connect()).terminate()

    with DatabaseProxy(database_url) as proxy, ExitStack() as callers:
        url = through(database_url, silent.getsockname()[1], port_of(proxy))
        run_apart(connect(url))
        callers.enter_context(silent.accept()[0])

        monkeypatch.setattr(racing, "HEAD_START_SECONDS", 30)
        run_apart(connect(url))

        with pytest.raises(BlockingIOError):
            silent.accept()


def test_when_no_host_will_do_the_message_says_why_for_each(database_url, silent):
    with DatabaseProxy(database_url) as proxy:
        ports = silent.getsockname()[1], free_port(), port_of(proxy)
        url = through(database_url, *ports, query="connect_timeout=2&default_transaction_read_only=on")
        with pytest.raises(StartupError) as refusal:
            run_apart(asyncio.wait_for(connect_at_startup(url), 5))

    assert str(refusal.value) == (
        "Cannot reach the database at 127.0.0.1:{}: no answer in time; "
        "at 127.0.0.1:{}: Connection refused; at 127.0.0.1:{}: it is read-only.".format(*ports)
    )
