"""Where a webhook may go and when it is tried again. Nothing here connects to anything."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest

from kiltis_infra.personal.webhooks import Progress
from kiltis_service.webhooks.hosts import Hosts
from kiltis_service.webhooks.retries import after_answer
from kiltis_service.webhooks.sending import Answer

NOW = datetime(2026, 5, 1, 18, tzinfo=UTC)
FRESH = Progress(7, "active", 0, timedelta())

NOT_PUBLIC = """
    0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.8.9.1 169.254.1.1 172.16.0.1 192.0.0.8 192.0.0.192 192.168.1.1
    198.18.0.1 203.0.113.5 224.0.0.1 233.1.1.1 240.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:10.0.0.1
    ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2001:db8::1 2002:a00:1::1 fc00::1 fe80::1
    fec0::1 ff0e::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_public_leaves_out_every_address_that_could_be_the_servers_own(address):
    assert not Hosts.of(["public"]).allows(ip_address(address))


@pytest.mark.parametrize("address", ["130.233.1.1", "::ffff:130.233.1.1", "2001:708::1"])
def test_public_lets_in_the_internet_and_nothing_else_does(address):
    assert Hosts.of(["public"]).allows(ip_address(address))
    assert not Hosts.of(["10.0.0.0/8", "example.org"]).allows(ip_address(address))


def test_addresses_and_ranges_let_in_just_themselves():
    hosts = Hosts.of(["10.1.0.0/16", "192.168.1.7", "[::1]"])
    tried = ["10.1.2.3", "::ffff:10.1.2.3", "192.168.1.7", "::1", "10.2.0.1", "192.168.1.8", "127.0.0.1"]
    assert [hosts.allows(ip_address(each)) for each in tried] == [True] * 4 + [False] * 3


def test_a_name_lets_in_just_itself():
    hosts = Hosts.of(["Hooks.Example.org.", "äänet.example", "public"])
    assert all(map(hosts.lists, ["hooks.example.org", "HOOKS.example.org.", "xn--net-plaa.example"]))
    assert not any(map(hosts.lists, ["example.org", "a.hooks.example.org", "xhooks.example.org", "public"]))


@pytest.mark.parametrize(
    "entry", ["https://example.org", "example.org:80", "*.example.org", "10.0.0.1/8", "10.0.0"]
)
def test_a_mistyped_entry_is_refused(entry):
    with pytest.raises(ValueError, match="is not a host's name"):
        Hosts.of([entry])


def test_failures_are_tried_ever_more_slowly_for_days():
    progress, waits = FRESH, []
    while (progress := after_answer(progress, 8, Answer(500), NOW)).status == "active":
        waits.append(progress.wait)
    assert waits == sorted(waits)
    assert timedelta(days=4) < sum(waits, timedelta()) < timedelta(days=5)
    assert (progress.position, progress.status) == (7, "failed")
    assert after_answer(progress, 8, Answer(204), NOW) == Progress(8, "active", 0, timedelta())


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Fri, 01 May 2026 18:10:00 GMT", 600),
        ("Fri May  1 18:10:00 2026", 600),
        ("9" * 400, 7 * 24 * 3600),
        *((header, 0.02) for header in ("0", "-5", "soon", "", "nan", "²", "Fri, 01 May 2020 18:10:00 GMT")),
    ],
)
def test_retry_after_is_seconds_or_a_date(header, seconds):
    assert after_answer(FRESH, 8, Answer(503, retry_after=header), NOW).wait == timedelta(seconds=seconds)
