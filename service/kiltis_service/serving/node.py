"""One process that serves."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
import uvloop

from kiltis_infra.errors import DatabaseAway, StartupError
from kiltis_service import background
from kiltis_service.app import create_app
from kiltis_service.logs import configure_logs
from kiltis_service.serving.garbage import GarbageCollector
from kiltis_service.serving.listener import BACKLOG
from kiltis_service.serving.protocol import Protocol
from kiltis_service.settings import Settings
from kiltis_service.wiring import open_services

_SECONDS_TO_DRAIN = 3
# libuv takes one connection from a socket in each turn of the loop, and a busy node's turns are long.
_ACCEPTS_AT_ONCE = 16


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are handled below: uvicorn would wait for open streams, and then die by the signal."""
        yield


def run_node(
    settings: Settings, listener: socket.socket, on_ready: Callable[[], object], parent: int | None = None
) -> None:
    """Serve until SIGTERM or SIGINT, or until the file descriptor `parent` closes."""
    configure_logs(settings.log_level)
    try:
        uvloop.run(_serve(settings, listener, on_ready, parent))
    except DatabaseAway as error:
        raise StartupError(f"The database went away during start-up: {error}.") from None


async def _serve(
    settings: Settings, listener: socket.socket, on_ready: Callable[[], object], parent: int | None
) -> None:
    async with open_services(settings) as services:
        await services.take_up_signing()
        await services.backfill.run()
        await services.rebuilder.finish_upgrade()
        server = _Server(
            uvicorn.Config(
                create_app(services),
                http=Protocol,
                ws="none",
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                forwarded_allow_ips=settings.trusted_proxies,
                backlog=BACKLOG,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=_SECONDS_TO_DRAIN,
            )
        )
        loop = asyncio.get_running_loop()

        def stop() -> None:
            if parent is not None:
                loop.remove_reader(parent)
            server.should_exit = True
            services.readers.stop()

        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN or number != signal.SIGHUP:  # respect nohup
                loop.add_signal_handler(number, stop)
        if parent is not None:
            loop.add_reader(parent, stop)
        collecting = background.Chore("collect garbage", GarbageCollector().collect_if_quiet, 2)
        # While a thread builds a view, the loop waits this long for each socket that it serves.
        sys.setswitchinterval(0.0005)
        await services.heartbeat.beat()
        async with background.running([*services.chores, collecting]):
            on_ready()
            await server.serve([listener, *(listener.dup() for _ in range(_ACCEPTS_AT_ONCE - 1))])
