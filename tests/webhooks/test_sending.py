"""Names are looked up by a stand-in, and lead only to receivers on loopback."""

import asyncio
import socket
import ssl
import subprocess
from contextlib import closing
from datetime import UTC, datetime

import pytest

from kiltis_domain.notice import NoticeData
from kiltis_infra.feed.notices import START, Notice
from kiltis_service.webhooks import sending
from kiltis_service.webhooks.destinations import Destinations
from kiltis_service.webhooks.hosts import Hosts
from tests.support.receiver import Receiver

NOTICE = Notice(START, "match.ended", datetime(2026, 5, 1, tzinfo=UTC), NoticeData("m_1", None))


@pytest.fixture
def lookups(monkeypatch):
    """Each lookup of a name takes the next list of addresses from here."""
    answers, real = [], socket.getaddrinfo

    def look_up(host, *arguments, **options):
        if not str(host).endswith(".test"):
            return real(host, *arguments, **options | {"flags": socket.AI_NUMERICHOST})
        if not answers:
            raise socket.gaierror("unknown")
        return [(0, 0, 0, "", (address, 0)) for address in answers.pop(0)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return answers


def send(url, *hosts):
    with closing(Destinations(Hosts.of(hosts))) as destinations:
        return asyncio.run(sending.Sender(destinations).send(url, b"secret", NOTICE))


def test_a_name_is_looked_up_once_and_the_checked_address_is_used(lookups, monkeypatch):
    lookups += [["127.0.0.1"], ["127.0.0.2"]]
    with Receiver() as receiver, Receiver() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        url = f"http://hooks.test:{receiver.port}/"
        assert send(url, "127.0.0.1").status == 200
        assert "--webhook-hosts" in send(url, "127.0.0.1").error
        assert "not found" in send(url, "127.0.0.1").error
    assert [each.headers["host"] for each in receiver.requests] == [f"hooks.test:{receiver.port}"]


def test_every_address_of_a_name_must_be_allowed_unless_the_name_is(lookups):
    lookups += [["127.0.0.1", "127.0.0.2"]] * 2
    with Receiver() as receiver:
        url = f"http://hooks.test:{receiver.port}/"
        assert "--webhook-hosts" in send(url, "127.0.0.1").error
        assert "--webhook-hosts" in send(url, "other.test").error
        assert "--webhook-hosts" in send(receiver.url, "public").error
        assert receiver.requests == []
        assert send(url, "hooks.test").status == 200


def test_a_receiver_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setattr(sending, "ANSWER_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "in time" in send(f"http://127.0.0.1:{silent.getsockname()[1]}/", "127.0.0.1").error


def test_a_certificate_is_checked_against_the_name(lookups, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=hooks.test -addext subjectAltName=DNS:hooks.test"
    )
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    lookups += [["127.0.0.1"]] * 3
    with Receiver(tls=tls) as receiver:
        assert "certificate" in send(f"https://hooks.test:{receiver.port}/", "127.0.0.1").error
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "mismatch" in send(f"https://other.test:{receiver.port}/", "127.0.0.1").error
        assert send(f"https://hooks.test:{receiver.port}/", "127.0.0.1").status == 200
