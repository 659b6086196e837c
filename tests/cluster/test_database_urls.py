"""Connection strings against a PostgreSQL with TLS and passwords, beside what its own psql makes of them."""

import asyncio
import os
import shutil
import socket
import ssl
import struct
import subprocess
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
import uvloop

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import connect_at_startup
from tests.support.client import eventually, start_match
from tests.support.node import Node, kiltis
from tests.support.own_postgres import own_postgres
from tests.support.postgres import run_apart, sql
from tests.support.raw_http import free_port

ACCESS = """
    local all admin trust
    hostssl all certified 127.0.0.1/32 cert
    hostssl all plain 127.0.0.1/32 password
    hostssl all admin 127.0.0.1/32 trust
    hostssl all tls_only 127.0.0.1/32 scram-sha-256
    hostnossl all clear_only 127.0.0.1/32 scram-sha-256
    host all scram 127.0.0.1/32 scram-sha-256
"""
USES_TLS = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
TLS_REQUEST_BYTES = 8


def make_certificates(directory):
    def openssl(*arguments):
        subprocess.run(["openssl", *arguments], cwd=directory, check=True, capture_output=True)

    def make(name, *options, common_name=None):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key"]
        subject = ["-subj", f"/CN={common_name or name}", "-out", f"{name}.crt"]
        openssl("req", "-x509", *key, *subject, *options)

    signed = ("-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE")
    make("ca")
    make("stranger")
    make("server", *signed, "-sha384", "-addext", "subjectAltName=DNS:localhost", common_name="localhost")
    make("certified", *signed)
    (directory / "index").touch()
    (directory / "ca.cnf").write_text("[ca]\ndefault_ca=it\n[it]\ndatabase=index\ndefault_md=sha256\n")
    authority = "ca -config ca.cnf -cert ca.crt -keyfile ca.key -crldays 1"
    for command in (
        f"{authority} -gencrl -out empty.crl",
        f"{authority} -revoke server.crt",
        f"{authority} -gencrl -out revoked.crl",
        "pkey -in certified.key -aes128 -passout pass:hunter2 -out locked.key",
    ):
        openssl(*command.split())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    files = tmp_path_factory.mktemp("certificates")
    make_certificates(files)
    given = {name: (files / name).read_text() for name in ("ca.crt", "server.crt", "server.key")}
    with own_postgres("ssl_ca_file=ca.crt", files=given | {"pg_hba.conf": ACCESS}) as (
        port,
        sockets,
        programs,
    ):
        admin = f"postgresql://admin@/postgres?host={sockets}&port={port}"
        if not sql(admin, "SELECT FROM pg_settings WHERE name = 'ssl_library' AND setting <> ''"):
            pytest.skip("this PostgreSQL was built without TLS")
        for role in ("certified", "plain", "tls_only", "clear_only", "scram"):
            sql(admin, f"CREATE ROLE {role} LOGIN SUPERUSER PASSWORD 'hünter2'")
        sql(admin, "ALTER SYSTEM SET ssl = on")
        sql(admin, "SELECT pg_reload_conf()")
        eventually(lambda: sql(admin, "SHOW ssl")[0][0] == "on")
        yield SimpleNamespace(port=port, files=files, sockets=sockets, psql=programs / "psql")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))


def url_of(server, user, query, port=None):
    query = query.format(files=server.files, sockets=server.sockets)
    return f"postgresql://{user}:h%C3%BCnter2@127.0.0.1:{port or server.port}/postgres?{query}"


async def outcome_of(url):
    """Whether TLS is used, or else the refusal."""
    try:
        session = await connect_at_startup(url)
    except StartupError as error:
        return str(error)
    try:
        return await session.fetchval(USES_TLS)
    finally:
        session.terminate()


def assert_outcome(url, expected):
    async def on_both_loops():
        return [await outcome_of(url), await asyncio.to_thread(uvloop.run, outcome_of(url))]

    for outcome in run_apart(on_both_loops()):
        assert outcome is expected if isinstance(expected, bool) else expected in str(outcome), outcome
        assert "nter2" not in str(outcome)


LOCALHOST = "host=localhost&hostaddr=127.0.0.1"


@pytest.mark.parametrize(
    ("user", "query", "expected"),
    [
        ("scram", "", True),
        ("scram", "sslmode=disable", False),
        ("scram", "sslmode=allow", False),
        ("tls_only", "sslmode=allow", True),
        ("clear_only", "sslmode=prefer", False),
        ("clear_only", "sslmode=require", "pg_hba.conf"),
        ("clear_only", "ssl=true", "pg_hba.conf"),
        ("scram", "sslmode=require&sslsni=0&ssl_max_protocol_version=TLSv1.2&gssencmode=disable", True),
        ("scram", "sslmode=require&sslrootcert={files}/stranger.crt", "certificate is not trusted"),
        ("scram", "sslmode=verify-ca&sslrootcert={files}/ca.crt", True),
        ("scram", "sslmode=verify-ca&sslrootcert={files}/ca.key", "cannot use sslrootcert"),
        ("scram", "sslmode=verify-full&sslrootcert={files}/ca.crt", "not valid for '127.0.0.1'"),
        ("scram", "sslmode=verify-full&sslrootcert={files}/ca.crt&" + LOCALHOST, True),
        ("scram", "sslmode=verify-full", "sslrootcert=system"),
        ("certified", "sslmode=require&sslcert={files}/certified.crt&sslkey={files}/certified.key", True),
        ("certified", "sslmode=require&sslcert={files}/certified.crt&sslkey={files}/ca.key", "sslkey"),
        ("certified", "sslcert={files}/certified.crt&sslkey={files}/locked.key&sslpassword=hunter2", True),
        ("scram", "sslmode=verify-ca&sslrootcert={files}/ca.crt&sslcrl={files}/empty.crl", True),
        ("scram", "sslmode=verify-ca&sslrootcert={files}/ca.crt&sslcrl={files}/revoked.crl", "revoked"),
        ("certified", "sslmode=require", "requires a valid client certificate"),
        ("scram", "sslmode=require&channel_binding=require", True),
        ("scram", "sslmode=require&channel_binding=require&password=no", "password authentication failed"),
        ("scram", "sslmode=disable&channel_binding=prefer", False),
        ("scram", "sslmode=disable&channel_binding=require", "channel_binding=require does not allow"),
        ("clear_only", "channel_binding=require", "channel_binding=require does not allow"),
        ("plain", "channel_binding=require", "channel_binding=require does not allow"),
        ("admin", "channel_binding=require", "channel_binding=require does not allow"),
        ("plain", "channel_binding=prefer", True),
        ("scram", "connect_timeout=10&keepalives=1&keepalives_idle=30&tcp_user_timeout=9000", True),
        ("scram", "application_name=a%20b&options=-c%20jit%3Doff&target_session_attrs=primary", True),
        ("scram", "colour=red", '"colour"'),
        ("admin", "host={sockets}&sslmode=require", False),
        ("admin", "host={sockets}&requirepeer=somebody", "requirepeer"),
    ],
)
def test_a_url_does_what_it_does_in_psql(server, user, query, expected):
    url = url_of(server, user, query)
    assert_outcome(url, expected)
    psql = subprocess.run([server.psql, "-XwAtc", USES_TLS, url], capture_output=True, text=True)
    assert psql.stdout.strip() == {True: "t", False: "f"}.get(expected, ""), psql.stderr


@pytest.mark.parametrize(
    ("query", "ending"),
    [
        ("conect_timeout=5", '"conect_timeout". The URL has conect_timeout, perhaps for connect_timeout.'),
        ("dbname=none&usr=me", '"none" does not exist. The URL has usr, perhaps for user.'),
        ("pgbouncer=true", "Correct pgbouncer in the URL, or take it out."),
        ("schema=kiltis", "Correct schema in the URL, or take it out."),
        ("lock_timeout=soon", "Correct lock_timeout in the URL, or take it out."),
        ("password=no&tcp_keepalives_idle=9&search_path=s", 'authentication failed for user "scram".'),
    ],
)
def test_a_server_that_refuses_is_not_called_out_of_reach(server, query, ending):
    outcome = run_apart(outcome_of(url_of(server, "scram", query)))
    assert outcome.startswith("Cannot use the database at 127.0.0.1"), outcome
    assert outcome.endswith(ending)


@pytest.mark.parametrize(
    ("user", "methods", "expected"),
    [
        ("scram", "scram-sha-256", True),
        ("plain", "!md5,!none", True),
        ("plain", "scram-sha-256", "asks for password authentication, which require_auth does not allow"),
        ("admin", "!none", "asks for no password, which require_auth does not allow"),
    ],
)
def test_require_auth(server, user, methods, expected):
    assert_outcome(url_of(server, user, f"require_auth={methods}"), expected)


@pytest.mark.parametrize(
    ("roots", "query", "expected"),
    [("ca", LOCALHOST, True), ("ca", "", "not valid for"), ("stranger", LOCALHOST, "not trusted")],
)
def test_the_systems_roots_are_used_with_a_check_of_the_name(server, monkeypatch, roots, query, expected):
    monkeypatch.setenv("SSL_CERT_FILE", f"{server.files}/{roots}.crt")
    assert_outcome(url_of(server, "scram", f"sslrootcert=system&{query}"), expected)


def test_tcp_options_reach_the_socket(server):
    async def options():
        session = await connect_at_startup(
            url_of(server, "scram", "keepalives_interval=7&keepalives_count=4")
        )
        option = session._transport.get_extra_info("socket").getsockopt
        found = [option(socket.IPPROTO_TCP, each) for each in (socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)]
        found.append(bool(option(socket.SOL_SOCKET, socket.SO_KEEPALIVE)))
        session.terminate()
        return found

    assert run_apart(options()) == [7, 4, True]


@asynccontextmanager
async def stand_in(server, serve, *, direct=False):
    """Takes TLS with a certificate that is not the server's. Yields its port."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(server.files / "stranger.crt", server.files / "stranger.key")

    async def accept(reader, writer):
        if not direct:
            await reader.readexactly(TLS_REQUEST_BYTES)
            writer.write(b"S")
            await writer.start_tls(context)
        try:
            await serve(reader, writer)
        finally:
            writer.close()

    async with await asyncio.start_server(
        accept, "127.0.0.1", 0, ssl=context if direct else None
    ) as listener:
        yield listener.sockets[0].getsockname()[1]


@pytest.mark.parametrize("negotiation", ["postgres", "direct"])
def test_channel_binding_notices_a_proxy_that_opens_the_tls(server, negotiation):
    async def copy(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        context = ssl.create_default_context(cafile=server.files / "ca.crt")
        replies, requests = await asyncio.open_connection("127.0.0.1", server.port)
        requests.write(struct.pack("!ii", TLS_REQUEST_BYTES, 80877103))
        await replies.readexactly(1)
        await requests.start_tls(context, server_hostname="localhost")
        await asyncio.gather(copy(reader, requests), copy(replies, writer), return_exceptions=True)

    async def outcomes():
        async with stand_in(server, relay, direct=negotiation == "direct") as port:
            url = url_of(server, "scram", f"sslmode=require&sslnegotiation={negotiation}", port)
            return await outcome_of(url), await outcome_of(f"{url}&channel_binding=require")

    unbound, bound = run_apart(outcomes())
    assert (unbound, "channel binding check failed" in bound) == (True, True)


@pytest.mark.parametrize("query", ["channel_binding=require", "require_auth=scram-sha-256"])
def test_a_server_that_skips_its_half_of_scram_is_refused(server, query):
    async def skip(reader, writer):
        for step, body in [(10, b"SCRAM-SHA-256-PLUS\0SCRAM-SHA-256\0\0"), (0, b"")]:
            await reader.read(65536)
            writer.write(struct.pack("!cii", b"R", 8 + len(body), step) + body)
        writer.write(b"Z\0\0\0\5I")
        await reader.read(65536)

    async def outcome():
        async with stand_in(server, skip) as port:
            return await outcome_of(url_of(server, "scram", f"sslmode=require&{query}", port))

    assert "without proving that it knows the password" in run_apart(outcome())


def test_a_password_with_a_bare_slash_is_not_shown_as_a_host_or_a_name():
    port = free_port()
    outcome = run_apart(outcome_of(f"postgresql://127.0.0.1:{port}/hunter@127.0.0.1/d"))
    assert ("%2F" in outcome, str(port) in outcome, "hunter" in outcome) == (True, False, False)


def test_every_command_takes_a_hosted_databases_url_in_each_setting(server, tmp_path):
    url = url_of(server, "scram", "sslmode=require&channel_binding=require&connect_timeout=10")
    flags = [f"--{kind}database-url={url}" for kind in ("", "direct-", "migration-")]
    with Node(tmp_path, None, *flags) as node:
        player = node.player()
        player.move(start_match([player], bots=["random"]), "work")
        assert '"level": "warning"' not in node.log
    for command in ("check", "rebuild"):
        kiltis(command, "--data-dir", tmp_path, *flags, check=True)
    for flag in flags:
        refusal = kiltis("check", *flags, f"{flag}&gssencmode=require").stderr
        assert f"Cannot use {flag.partition('=')[0]}: Kiltis supports gssencmode only as" in refusal


def test_variables_meant_for_another_database_do_not_reach_the_embedded_one(tmp_path):
    env = {"PGHOSTADDR": "127.0.0.1", "PGCHANNELBINDING": "require", "PGSERVICE": "elsewhere"}
    with Node(tmp_path / "data", env=env):
        kiltis("backup", tmp_path / "dump", "--data-dir", tmp_path / "data", env=env, check=True)
