import os
import re
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import pytest

from kiltis_infra.embedded import running_database_url
from kiltis_infra.postgres import database
from kiltis_service.public import verify_record
from tests.support.client import eventually, play_out, start_match
from tests.support.database_proxy import DatabaseProxy, via_port
from tests.support.node import Node, kiltis
from tests.support.postgres import sql
from tests.support.raw_http import free_port, is_listening

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


def play_both_games(node, other=None):
    """Through one node, heard on the other."""
    players = node.players(2)
    for game in ("insinooriksi", "fuksimatrikkeli"):
        match = start_match(players, game)
        assert players[0].attempt(match, "leave").status_code == 409
        with players[0].at(other or node).stream(f"/v1/matches/{match}/stream") as events:
            play_out(match, [players[0], players[1].at(other or node)])
            assert list(events)[-1]["type"] == "match_ended"
        assert node.spectator.get("/v1/matches", game=game)["matches"][0]["id"] == match
        assert verify_record(node.spectator.request("GET", f"/v1/matches/{match}/record").content).sound


@contextmanager
def pgbouncer(url):
    """In transaction mode, with fewer server connections than one node would use."""
    port = free_port()
    parts = urlsplit(url)
    password = f"password={parts.password}" if parts.password else ""
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as settings:
        settings.write(
            f"[databases]\n* = host=127.0.0.1 port={parts.port} user={parts.username} {password}\n"
            f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\nauth_type=any\n"
            "pool_mode=transaction\ndefault_pool_size=3\nserver_round_robin=1\n"
        )
        settings.flush()
        Path(settings.name).chmod(0o644)
        unprivileged = ["-u", "nobody"] if os.geteuid() == 0 else []
        with subprocess.Popen([PGBOUNCER, "-q", *unprivileged, settings.name]) as process:
            try:
                eventually(lambda: is_listening(port))
                yield via_port(url, port)
            finally:
                process.kill()


@pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")
def test_two_nodes_behind_pgbouncer_in_transaction_mode(database_url, tmp_path):
    direct = ("--direct-database-url", database_url)
    # The proxy gives PgBouncer a port, even where the tests' PostgreSQL has only a private socket.
    with (
        DatabaseProxy(database_url) as proxy,
        pgbouncer(proxy.url) as pooled,
        Node(tmp_path, pooled, *direct) as one,
        Node(tmp_path, pooled, *direct) as other,
    ):
        play_both_games(one, other)
        assert '"level": "error"' not in one.log + other.log
        # PgBouncer takes its server connections in turn, so this asks each of them.
        changed = "SELECT name FROM pg_settings WHERE source = 'session' AND setting <> reset_val"
        left = {row[0] for _ in range(6) for row in sql(pooled, changed)}
        assert left <= {"client_encoding"}, "a setting was left on a connection that others share"


def test_every_array_type_in_use_is_learnt_on_connecting():
    files = [file for file in Path(database.__file__).parents[1].rglob("*") if file.suffix in (".py", ".sql")]
    used = {name for file in files for name in re.findall(r"(\w+)\[\]", file.read_text())}
    assert used == set(database.ARRAY_TYPES)


def test_a_runtime_role_serves_without_the_right_to_change_events(database_url, tmp_path):
    role = f"kiltis_{secrets.token_hex(4)}"
    sql(database_url, f"CREATE ROLE {role} LOGIN PASSWORD '{role}'")
    parts = urlsplit(database_url)
    runtime_url = database_url.replace(
        f"//{parts.netloc}", f"//{role}:{role}@{parts.netloc.rpartition('@')[2]}"
    )
    try:
        with Node(tmp_path, runtime_url, "--migration-database-url", database_url) as node:
            play_both_games(node)
        for statement in ("UPDATE events SET seq = 0", "DELETE FROM events", "TRUNCATE events"):
            with pytest.raises(asyncpg.InsufficientPrivilegeError, match="permission denied"):
                sql(runtime_url, statement)
    finally:
        sql(database_url, f"DROP OWNED BY {role}")
        sql(database_url, f"DROP ROLE {role}")


def test_a_backup_taken_while_serving_restores_elsewhere_and_play_goes_on(tmp_path):
    with Node(tmp_path / "old") as old:
        player = old.player()
        match = start_match([player], "fuksimatrikkeli", bots=["greedy"])
        receipt = player.move(match, player.match(match)["prompt"]["options"][0])["receipt"]
        key = old.spectator.get("/v1/keys")["keys"][0]["key"]
        backup = kiltis("backup", tmp_path / "kiltis.dump", "--data-dir", old.data_dir)
        assert backup.returncode == 0, backup.stderr

    restored = kiltis("restore", tmp_path / "kiltis.dump", "--data-dir", tmp_path / "new")
    assert restored.returncode == 0, restored.stderr
    shutil.copytree(tmp_path / "old/keys", tmp_path / "new/keys", dirs_exist_ok=True)

    with Node(tmp_path / "new") as new:
        play_out(match, [player.at(new)])
        record = new.spectator.request("GET", f"/v1/matches/{match}/record").content
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            sql(running_database_url(new.data_dir), "DELETE FROM events")
    assert verify_record(record, keys=[key], receipts=[receipt]).sound
    again = kiltis("restore", tmp_path / "kiltis.dump", "--data-dir", tmp_path / "new")
    assert (again.returncode, "not empty" in again.stderr) == (1, True)
