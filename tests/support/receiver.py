"""A webhook receiver on loopback, which verifies each request with the specification's own library."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.client import eventually


class Request(NamedTuple):
    at: float
    headers: dict
    body: bytes
    status: int


class Receiver:
    """`answer` gives a status, or a status and headers, for each request in turn."""

    def __init__(self, answer=lambda: 200, tls=None):
        self.answer = answer
        self.requests = []
        self.hook = None
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                length = int(self.headers["content-length"])
                at, body = time.monotonic(), self.rfile.read(length)
                if len(body) < length:  # its sender was killed, and must send it again
                    return
                answer = receiver.answer()
                status, headers = answer if isinstance(answer, tuple) else (answer, {})
                receiver.requests.append(Request(at, dict(self.headers), body, status))
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.socket.listen(1000)
        self._server.handle_error = lambda *_: None  # a sender that was killed
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/hook?for=kiltis"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def subscribe(self, client, **fields):
        self.hook = client.post("/v1/webhooks", {"url": self.url, **fields})
        self.path = f"/v1/webhooks/{self.hook['id']}"
        return self

    @property
    def accepted(self):
        verify = Webhook(self.hook["secret"]).verify
        return [verify(each.body, each.headers) for each in list(self.requests) if each.status < 300]

    def wait_for(self, count):
        eventually(lambda: len(self.accepted) >= count)
        return self.accepted
