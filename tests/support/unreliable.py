"""A way to a service on which chosen things go wrong."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

_PASSED_ON = ("authorization", "idempotency-key", "last-event-id")


@contextmanager
def unreliable_way(url, mishaps, befalling=b'"move"'):
    """A URL that relays to `url`. Each move takes the next of `mishaps`, and the first stream is cut short.

    A mishap gets `send(without=header)`, and gives the reply to pass back, or None to hang up.
    """
    streams = []

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))

            def send(without=None):
                return client.post(self.path, content=body, headers=self.passed_on(without))

            if (reply := mishaps.pop(0)(send) if mishaps and befalling in body else send()) is not None:
                self.begin(reply)
                self.wfile.write(reply.content)

        def do_GET(self):
            with (
                suppress(OSError, httpx.TransportError),
                client.stream("GET", self.path, headers=self.passed_on()) as reply,
            ):
                self.begin(reply)
                for chunk in reply.iter_bytes():
                    if b"data: " in chunk and not streams:
                        streams.append(self.path)
                        self.wfile.write(chunk[:-20])
                        return
                    self.wfile.write(chunk)

        def passed_on(self, without=None):
            return {
                name: self.headers[name] for name in _PASSED_ON if name in self.headers and name != without
            }

        def begin(self, reply):
            self.send_response(reply.status_code)
            for name in {"content-type", "retry-after"} & set(reply.headers):
                self.send_header(name, reply.headers[name])
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with (
        httpx.Client(base_url=url, timeout=60, trust_env=False) as client,
        ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server,
    ):
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
