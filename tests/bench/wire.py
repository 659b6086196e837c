"""A browser's way with HTTP/1.1, in as little CPU as may be: the load shares its cores with the service."""

import asyncio
import gzip
import secrets
from collections import Counter

import httptools
import msgspec

CONNECTIONS = 6
PATIENCE_SECONDS = 15


class Connection(asyncio.Protocol):
    def __init__(self, browser):
        self.browser, self.parser = browser, httptools.HttpResponseParser(self)
        self.reply = None

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        if self.reply and not self.reply.done():
            self.reply.set_exception(ConnectionResetError())

    def data_received(self, data):
        self.browser.received += len(data)
        self.parser.feed_data(data)

    def send(self, request, on_chunk):
        self.headers, self.body, self.on_chunk = {}, [], on_chunk
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self.reply

    def on_header(self, name, value):
        self.headers[name.lower()] = value

    def on_body(self, chunk):
        if self.on_chunk and self.parser.get_status_code() == 200:
            self.on_chunk(chunk)
        else:
            self.body.append(chunk)

    def on_message_complete(self):
        if not self.reply.done():
            self.reply.set_result((self.parser.get_status_code(), self.headers, b"".join(self.body)))


class Browser:
    """Six connections to a port on loopback, a cache of ETags, and the pages' retries."""

    def __init__(self, port, token=None):
        self.port, self.token = port, token
        self.received = 0
        self.asked = []
        self.failures = Counter()
        self._fresh = set()
        self._idle, self._free, self._held = [], asyncio.Semaphore(CONNECTIONS), {}

    async def file(self, path, *, read=False):
        """The body is kept only if it is `read`."""
        tag, body = self._held.get(path, (None, b""))
        if path in self._fresh:
            return body
        status, headers, fresh = await self._answered("GET", path, {"If-None-Match": tag})
        if status == 200:
            body = _unpacked(headers, fresh) if read else b""
            self._held[path] = headers.get(b"etag", b"").decode(), body
            if b"max-age" in headers[b"cache-control"]:
                self._fresh.add(path)
        return body

    async def get(self, path):
        return msgspec.json.decode(_unpacked(*(await self._answered("GET", path))[1:]))

    async def post(self, path, body):
        headers = {"Idempotency-Key": secrets.token_hex(16), "Content-Type": "application/json"}
        return msgspec.json.decode(
            (await self._answered("POST", path, headers, msgspec.json.encode(body)))[2]
        )

    async def follow(self, path_now, on_events):
        """Until it is cancelled, or the stream has no more. `path_now()` says where to resume."""
        while True:
            unfinished, ended = b"", False

            def on_chunk(chunk):
                nonlocal unfinished, ended
                *lines, unfinished = (unfinished + chunk).split(b"\n")
                if events := [msgspec.json.decode(line[5:]) for line in lines if line.startswith(b"data:")]:
                    ended = events[-1].get("type") == "match_ended"
                    on_events(events)

            await self._answered("GET", path_now, on_chunk=on_chunk)
            if ended:
                return
            self.failures["a stream ended early"] += 1
            await asyncio.sleep(0.3)

    def close(self):
        for connection in self._idle:
            connection.transport.close()

    async def _answered(self, method, path, headers=None, body=b"", on_chunk=None):
        for failures in range(1000):
            target = path() if callable(path) else path
            self.asked.append((method, target))
            try:
                async with self._free, asyncio.timeout(None if on_chunk else PATIENCE_SECONDS):
                    reply = await self._exchange(self._request(method, target, headers, body), on_chunk)
                if reply[0] < 400:
                    return reply
                assert reply[0] == 429 or reply[0] >= 500, (method, target, reply)
                self.failures[reply[0]] += 1
            except OSError as error:
                self.failures[type(error).__name__] += 1
            await asyncio.sleep(min(5, 0.3 * 2**failures))
        raise TimeoutError(path)

    def _request(self, method, path, headers, body):
        token = self.token and path.startswith("/v1") and f"Bearer {self.token}"
        usual = {"Host": "kiltis.test", "Accept-Encoding": "gzip, deflate", "Content-Length": len(body)}
        given = (usual | {"Authorization": token} | (headers or {})).items()
        head = "".join(f"{name}: {value}\r\n" for name, value in given if value)
        return f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body

    async def _exchange(self, request, on_chunk):
        while self._idle:
            # The service may just have closed one that lay idle. Browsers then try another unseen.
            if not (connection := self._idle.pop()).transport.is_closing():
                try:
                    return await self._over(connection, request, on_chunk)
                except ConnectionResetError:
                    if connection.headers:
                        raise
        loop = asyncio.get_running_loop()
        _, connection = await loop.create_connection(lambda: Connection(self), "127.0.0.1", self.port)
        return await self._over(connection, request, on_chunk)

    async def _over(self, connection, request, on_chunk):
        try:
            reply = await connection.send(request, on_chunk)
        except BaseException:
            connection.transport.close()
            raise
        self._idle.append(connection)
        return reply


def _unpacked(headers, body):
    return gzip.decompress(body) if b"content-encoding" in headers else body
