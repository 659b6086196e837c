"""A PostgreSQL on a loopback port, with settings and files of the test's choosing."""

import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from kiltis_infra.embedded.account import account_for
from kiltis_infra.embedded.binaries import find_binaries
from tests.support.client import eventually
from tests.support.raw_http import free_port


@contextmanager
def own_postgres(*settings, files=None):
    """Yields the port, the directory of the socket, and that of the programs. The superuser is `admin`."""
    with tempfile.TemporaryDirectory(prefix="kiltis-pg-", dir="/tmp") as name:
        home, port = Path(name), free_port()
        account = account_for(home)
        account.take(home)
        programs, as_owner = find_binaries(account, None), account.process_options()
        initdb = [programs / "initdb", "-D", home, "-U", "admin", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, check=True, capture_output=True, **as_owner)
        for file, text in (files or {}).items():
            (home / file).write_text(text)
            (home / file).chmod(0o600)
            account.take(home / file)
        settings = [
            f"port={port}",
            "listen_addresses=127.0.0.1",
            f"unix_socket_directories={home}",
            *settings,
        ]
        command = [programs / "postgres", "-D", home, *(f"--{each}" for each in settings)]
        with subprocess.Popen(command, **as_owner) as server:
            try:
                asking = [programs / "pg_isready", "-q", "-h", home, "-p", str(port), "-U", "admin"]
                eventually(lambda: server.poll() is not None or subprocess.call(asking) == 0)
                assert server.poll() is None, "PostgreSQL did not start"
                yield port, home, programs
            finally:
                server.send_signal(signal.SIGQUIT)
