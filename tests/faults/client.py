"""A careful client on a bad network: it retries with its key, resumes its streams, and keeps its receipts."""

import asyncio
import secrets
from collections import Counter, defaultdict
from contextlib import suppress
from types import SimpleNamespace

import msgspec

from tests.bench.wire import Connection
from tests.support.raw_http import send_request

GIVE_UP_SECONDS = 180
SECONDS_BETWEEN_TRIES = 0.1


class Ledger:
    """All that the clients of a run did and were told. Everything but the counts goes by stream."""

    def __init__(self):
        self.counts, self.commands = Counter(), defaultdict(Counter)
        self.receipts = defaultdict(list)
        self.heard = defaultdict(list)
        self.signed = defaultdict(dict)
        self.tournaments = set()
        self.stopping = False


class Refused(AssertionError):
    def __init__(self, request, problem):
        super().__init__(f"{request}: {problem}")
        self.code = problem["code"]


class Caller:
    """Each request goes to any node. The benchmarks' connections leave the CPU to the nodes."""

    def __init__(self, ports, ledger, chance, account):
        self.ports, self.ledger, self.chance = ports, ledger, chance
        self.account, self.id, self.headers = account, account.id, account.headers
        self.received = 0
        self._idle = {port: [] for port in ports}

    async def get(self, path):
        return await self._answered("GET", path, {})

    async def post(self, path, body, headers=None):
        """The reply, after any number of retries. Now and then the request is abandoned or doubled first."""
        key, luck = secrets.token_hex(8), self.chance.random()
        if luck < 0.02:
            node = SimpleNamespace(url=f"http://127.0.0.1:{self._any_port()}", headers=self.headers)
            with suppress(OSError), send_request(node, "POST", path, body, key=key):
                self.ledger.counts["replies never read"] += 1
                await asyncio.sleep(luck)
        request = "POST", path, {"Idempotency-Key": key} | (headers or {}), msgspec.json.encode(body)
        if luck < 0.95:
            return await self._answered(*request)
        self.ledger.counts["requests doubled"] += 1
        first, second = await asyncio.gather(self._answered(*request), self._answered(*request))
        assert (first.get("id"), first.get("receipt")) == (second.get("id"), second.get("receipt"))
        return first

    async def command(self, path, body, *, minimal):
        reply = await self.post(f"{path}/commands", body, {"Prefer": "return=minimal"} if minimal else None)
        assert (reply.keys() == {"receipt"}) == minimal, reply
        self.ledger.receipts[reply["receipt"]["match"]].append(reply["receipt"])
        self.ledger.commands[path.split("/")[2]][body["type"]] += 1
        self.ledger.counts["minimal replies"] += minimal
        return reply

    async def follow(self, path, after):
        """Whatever a stream sends. It is resumed by id, and never checked or repaired here."""
        while True:
            chunks, unfinished = asyncio.Queue(), b""
            headers = {"Last-Event-ID": after} if after else {}
            reading = asyncio.create_task(self._exchange("GET", path, headers, b"", chunks.put_nowait))
            reading.add_done_callback(lambda _, chunks=chunks: chunks.put_nowait(None))
            try:
                while (chunk := await chunks.get()) is not None:
                    *frames, unfinished = (unfinished + chunk).split(b"\n\n")
                    for frame in frames:
                        fields = dict(line.partition(b": ")[::2] for line in frame.split(b"\n"))
                        if b"data" in fields:
                            after = fields[b"id"].decode()
                            yield msgspec.json.decode(fields[b"data"])
            finally:
                reading.cancel()
            status, body = reading.result()
            assert status in (None, 200, 503), f"{path} after {after}: {status} {body}"
            self.ledger.counts["streams resumed"] += 1
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    def close(self):
        for connections in self._idle.values():
            for connection in connections:
                connection.transport.close()

    def _any_port(self):
        return self.chance.choice(self.ports)

    async def _answered(self, method, path, headers, body=b""):
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while True:
                status, content = await self._exchange(method, path, headers, body)
                if status not in (None, 429, 503):
                    reply = msgspec.json.decode(content)
                    if status < 300:
                        return reply
                    if reply["code"] != "match_paused":
                        raise Refused(f"{method} {path} {body}", reply)
                self.ledger.counts["retries"] += 1
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _exchange(self, method, path, headers, body, on_chunk=None):
        """A status and a body, or no status if the connection failed."""
        port, headers = self._any_port(), {"Host": "kiltis.test", "Content-Length": len(body)} | headers
        head = "".join(f"{name}: {value}\r\n" for name, value in (self.headers | headers).items())
        try:
            connection = await self._connection(port)
            try:
                request = f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body
                status, _, content = await connection.send(request, on_chunk)
            except BaseException:
                connection.transport.close()
                raise
        except OSError:
            return None, b""
        self._idle[port].append(connection)
        return status, content

    async def _connection(self, port):
        while self._idle[port]:
            if not (connection := self._idle[port].pop()).transport.is_closing():
                return connection
        loop = asyncio.get_running_loop()
        _, connection = await loop.create_connection(lambda: Connection(self), "127.0.0.1", port)
        if connection.transport.is_closing():
            raise ConnectionResetError
        return connection
