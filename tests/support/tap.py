"""A relay in front of the test's own service, which notes what really crosses the wire."""

import re
import socket
import threading
from contextlib import suppress

_REQUEST_LINE = re.compile(rb"(GET|POST|PUT|PATCH|DELETE) (/\S*) HTTP/1\.1\r\n")


class Tap:
    """Visit it as a node. `received` counts the replies' bytes, headers and framing included."""

    def __init__(self, node):
        self._node, self._listener = node, socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.asked, self._replies = [], []
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def received(self):
        return sum(self._replies)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=[self._listener.accept()[0]], daemon=True).start()

    def _serve(self, client):
        def note_request(data):
            self.asked += [(method.decode(), path.decode()) for method, path in _REQUEST_LINE.findall(data)]

        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self._node.port)) as server:
            asking = threading.Thread(target=_relay, args=[client, server, note_request], daemon=True)
            asking.start()
            _relay(server, client, lambda data: self._replies.append(len(data)))
            asking.join()


def _relay(source, sink, note):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            note(data)
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
