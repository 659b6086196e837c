import os

import pytest

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import Connector
from kiltis_infra.postgres.target import Host, Target


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PGSYSCONFDIR", str(tmp_path))


@pytest.mark.parametrize(
    ("text", "hosts"),
    [
        ("postgresql://a:1,b,[::1]:3/d", ["a:1", "b:5432", "[::1]:3"]),
        ("postgres://a,b/d?port=7", ["a:7", "b:7"]),
        ("postgresql:///d?host=a,::1&port=1,2", ["a:1", "[::1]:2"]),
        ("postgresql:///d?host=a:1,b:2", ["a:1", "b:2"]),
        ("postgresql://u@localhost/d?host=/run/pg", ["/run/pg:5432"]),
        ("postgresql://%2Frun%2Fpg:9/d", ["/run/pg:9"]),
        (" postgresql://a?user=me@there\n", ["a:5432"]),
        ("postgresql://a:1?search_path=s&user=me@there", ["a:1"]),
        ("host = a,b port='1,2' dbname=d", ["a:1", "b:2"]),
        ("hostaddr=127.0.0.1,::1", ["127.0.0.1:5432", "[::1]:5432"]),
    ],
)
def test_hosts(text, hosts):
    assert [str(host) for host in Target.read(text).hosts] == hosts


@pytest.mark.parametrize(
    ("text", "password"),
    [
        ("postgresql://u:p%40%2F%C3%A4+:#?[x@h/d", "p@/ä+:#?[x"),
        ("postgresql://u:12?ss=word@h/d", "12?ss=word"),
        ("postgresql://u@h/d?password=a%26b%2B", "a&b+"),
        (r"host=h password='it\'s a \\'", "it's a \\"),
    ],
)
def test_passwords(text, password):
    target = Target.read(text)
    assert target.password_for(target.hosts[0]) == password
    assert password not in repr(target)


def test_the_text_comes_before_its_service_and_that_before_the_environment(monkeypatch, tmp_path):
    (tmp_path / ".pg_service.conf").write_text("# Ours\n[games]\nuser=second\ndbname=100%\n")
    for name, value in {
        "SERVICE": "games",
        "USER": "third",
        "DATABASE": "third",
        "SSLMODE": "require",
    }.items():
        monkeypatch.setenv(f"PG{name}", value)

    target = Target.read("postgresql://first@h")

    assert (target.user, target.database, target.sslmode) == ("first", "100%", "require")


def test_each_host_gets_its_own_line_of_a_private_password_file(tmp_path):
    file = tmp_path / ".pgpass"
    file.write_text("a:5432:d:other:no\r\na:*:d:u:one\r\nlocalhost:*:*:*:t\\:wo\r\n")
    target = Target.read("host=a,/run/pg,c user=u dbname=d")

    file.chmod(0o600)
    assert [target.password_for(host) for host in target.hosts] == ["one", "t:wo", ""]
    file.chmod(0o644)
    assert target.password_for(Host("a", "", 5432)) == ""


def test_only_what_libpq_does_not_know_goes_to_the_server():
    query = "keepalives=1&connect_timeout=5&client_encoding=latin1&search_path=s&options=-c+jit%3Doff"
    assert Target.read(f"postgresql://h/d?{query}&fallback_application_name=k").settings == {
        "search_path": "s",
        "options": "-c jit=off",
        "application_name": "k",
    }


@pytest.mark.parametrize(
    "query",
    [
        *("sslmode=verify", "sslmod=require", "ssl=false", "sslcertmode=require", "sslnegotiation=direct"),
        *("sslrootcert=system&sslmode=require", "sslsni=0&sslmode=verify-full", "gssencmode=require"),
        *("channel_binding=yes", "channelBinding=require", "require_auth=md5,!none", "require_auth=scram"),
        *("oauth_issuer=x", "scram_client_key=x", "min_protocol_version=3.2", "replication=database"),
        *("target_session_attrs=standby", "connect_timeout=soon", "port=70000", "port=1,2", "hostaddr=name"),
        *("ssl_min_protocol_version=SSLv3", "service=unknown"),
    ],
)
def test_a_parameter_that_cannot_be_honoured_is_refused_by_name(query):
    with pytest.raises(StartupError, match=f"^Cannot use --database-url: .*{query.partition('=')[0]}"):
        Connector(f"postgresql://u@h/d?{query}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("host=h password=p dbnam=d", "unknown keyword dbnam, perhaps for dbname"),
        ("HOST=h", "unknown keyword HOST, perhaps for host"),
        ("host=h search_path=s", "unknown keyword search_path.*options="),
        ("sslmode=requir", "only as disable, allow, prefer, require, verify-ca or verify-full"),
        ("gssdelegation=1", "only as 0"),
    ],
)
def test_a_slip_is_named(text, message):
    with pytest.raises(StartupError, match=message):
        Connector(text)


def test_pairs_carry_settings_as_they_do_in_psql():
    settings = Target.read("host=h application_name=k options='-c jit=off'").settings
    assert settings == {"application_name": "k", "options": "-c jit=off"}


@pytest.mark.parametrize(
    "text",
    [
        "postgresql://u:hunter/2@h/d",
        "postgresql://u:hunter?user=hunter@h/d",
        "postgresql://u:p@hunter:x@h/d",
        "postgresql://u@h/d?password=a&hunter",
        "postgresql://u:hunter%00@h/d",
        "postgresql://u:hunter@[::1/d",
        "postgresql+asyncpg://u:hunter@h/d",
        "host=h password='hunter",
        "host=h password=a hunter",
        "host=h password=a hunter=2",
    ],
)
def test_a_text_that_cannot_be_read_is_not_quoted(text):
    with pytest.raises(StartupError) as refusal:
        Connector(text)
    assert "hunter" not in str(refusal.value)
