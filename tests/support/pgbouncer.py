"""A real PgBouncer in front of the test's database."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.client import eventually
from tests.support.database_proxy import DatabaseProxy, via_port
from tests.support.raw_http import free_port, is_listening

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


@contextmanager
def pgbouncer(url, mode="transaction", *, round_robin=True):
    """In transaction mode, with fewer server connections than one node would use."""
    if not PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    port = free_port()
    # The proxy gives PgBouncer a port, even where the tests' PostgreSQL has only a private socket.
    with DatabaseProxy(url) as proxy, tempfile.NamedTemporaryFile("w", suffix=".ini") as settings:
        parts = urlsplit(proxy.url)
        password = f"password={parts.password}" if parts.password else ""
        settings.write(
            f"[databases]\n* = host=127.0.0.1 port={parts.port} user={parts.username} {password}\n"
            f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\nauth_type=any\n"
            f"pool_mode={mode}\ndefault_pool_size={20 if mode == 'session' else 3}\n"
            f"server_round_robin={round_robin:d}\n"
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
