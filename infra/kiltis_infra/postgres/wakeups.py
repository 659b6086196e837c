"""Hints between nodes that a stream has new events. A hint can be lost, so nothing depends on one alone."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from itertools import product

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.connecting import CONNECT_SECONDS, Connector
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.failures import CANNOT_CONNECT, describe
from kiltis_infra.postgres.sessions import is_shared

_CHANNEL = "kiltis"
_IDS_PER_HINT = 150  # a payload holds under 8,000 bytes
# NOTIFY takes a cluster-wide lock through its commit, so it is batched and kept out of the append.
_SECONDS_BETWEEN_HINTS = 0.015
_SECONDS_BETWEEN_PINGS = 5

logger = logging.getLogger(__name__)


class Wakeups:
    def __init__(self, database: Database, listen_url: str) -> None:
        self._database = database
        self._listen_url = listen_url
        self._node = secrets.token_hex(4)
        self._unsent: set[str] = set()
        self._has_unsent = asyncio.Event()

    def announce(self, stream: str) -> None:
        self._unsent.add(stream)
        self._has_unsent.set()

    async def send_batch(self) -> None:
        await self._has_unsent.wait()
        streams = [self._unsent.pop() for _ in range(min(len(self._unsent), _IDS_PER_HINT))]
        if not self._unsent:
            self._has_unsent.clear()
        await self._database.execute("SELECT pg_notify($1, $2)", _CHANNEL, " ".join([self._node, *streams]))
        await asyncio.sleep(_SECONDS_BETWEEN_HINTS)

    async def listen(self, listeners: Sequence[Callable[[str], None]]) -> None:
        """Pass on other nodes' hints until the connection is lost, and then raise DatabaseAway."""

        def heard(_connection: object, _pid: int, _channel: str, payload: object) -> None:
            node, *streams = str(payload).split(" ")
            if node != self._node:
                for on_hint, stream in product(listeners, streams):
                    on_hint(stream)

        try:
            connection = await Connector(self._listen_url).connect(
                command_timeout=CONNECT_SECONDS, statement_cache_size=0
            )
            try:
                if await is_shared(connection):
                    connection.terminate()
                    await _go_without_hints()
                await connection.execute("SET application_name = 'kiltis-listener'")
                lost = asyncio.get_running_loop().create_future()
                connection.add_termination_listener(lambda _: lost.set_result(None))
                await connection.add_listener(_CHANNEL, heard)
                while True:
                    await asyncio.wait([lost], timeout=_SECONDS_BETWEEN_PINGS)
                    await connection.execute("SELECT")
            finally:
                connection.terminate()
        except CANNOT_CONNECT as error:
            raise DatabaseAway(describe(error)) from error


async def _go_without_hints() -> None:
    logger.warning(
        "A pooler in transaction mode passes on no wake-ups, so events from other nodes and workers come up "
        "to a second late. Point --direct-database-url at PostgreSQL itself."
    )
    await asyncio.Event().wait()
