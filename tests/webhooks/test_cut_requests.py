"""The crash tests kill senders, sometimes between a request's headers and its body."""

import socket

import pytest

from tests.support.receiver import Receiver


@pytest.mark.parametrize(("body", "kept"), [(b"", []), (b"{", []), (b"{}", [b"{}"])])
def test_the_receiver_counts_only_whole_requests(body, kept):
    with Receiver() as receiver, socket.create_connection(("127.0.0.1", receiver.port), 30) as sender:
        sender.sendall(b"POST /hook HTTP/1.1\r\nContent-Length: 2\r\n\r\n" + body)
        sender.shutdown(socket.SHUT_WR)
        sender.recv(1000)
        assert [each.body for each in receiver.requests] == kept
