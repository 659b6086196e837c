"""A primary PostgreSQL and its synchronous standby, each behind a network that can fail."""

import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from kiltis_infra.embedded import embedded_postgres
from kiltis_infra.embedded.account import account_for
from kiltis_infra.embedded.binaries import find_binaries
from kiltis_infra.embedded.cluster import DATABASE, ROLE
from kiltis_infra.embedded.socket_dir import PORT
from tests.support.client import eventually
from tests.support.database_proxy import DatabaseProxy
from tests.support.embedded import answers, has_ended, postmaster
from tests.support.postgres import _memory, sql

PATIENCE_SECONDS = 120
WAITING_FOR_THE_STANDBY = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
SET_UP = (
    # Each failover copies all that there is.
    "UPDATE pg_database SET datistemplate = false",
    *(f"DROP DATABASE {name}" for name in ("template0", "template1", "postgres")),
    "ALTER SYSTEM SET wal_keep_size = '128MB'",
    "ALTER SYSTEM SET max_wal_size = '256MB'",
    "ALTER SYSTEM SET wal_retrieve_retry_interval = '100ms'",
)


class Server:
    """One host. Nodes reach it through `proxy`, and its standby through `link`."""

    def __init__(self, directory, stack):
        self.directory, self._running = directory, ExitStack()
        self.url = f"postgresql://{ROLE}@/{DATABASE}?host={directory / 'socket'}&port={PORT}"
        self.proxy, self.link = (stack.enter_context(DatabaseProxy(self.url)) for _ in range(2))
        stack.callback(self.stop)

    def start(self):
        assert self._running.enter_context(embedded_postgres(self.directory)) == self.url

    def stop(self):
        self._running.close()

    def restart(self):
        """kill -9, after which it starts again by itself."""
        server = postmaster(self.directory)
        server.suspend()  # or it could start another child meanwhile
        processes = [*server.children(), server]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        eventually(lambda: all(map(has_ended, processes)))
        eventually(lambda: answers(self.url), PATIENCE_SECONDS)

    def copy(self, primary):
        """Start as the standby of `primary`."""
        files, original = self.directory / "postgres", primary.directory / "postgres"
        self.directory.mkdir(exist_ok=True)
        programs = find_binaries(account_for(original), int((original / "PG_VERSION").read_text()))
        quickly = ("--checkpoint=fast", "--no-sync", "--no-manifest")
        subprocess.run([programs / "pg_basebackup", "-d", primary.url, "-D", files, *quickly], check=True)
        link = urlsplit(primary.link.url)
        follows = f"host={link.hostname} port={link.port} user={link.username} application_name=standby"
        with (files / "postgresql.auto.conf").open("a") as settings:
            settings.write(f"primary_conninfo = '{follows} sslmode=disable'\n")
        (files / "standby.signal").touch()
        self.start()


class Replicated:
    """`url` names three hosts, which take turns as the primary, its standby and an empty spare.

    A commit always needs a standby, so after a promotion it waits for the new one.
    """

    def __init__(self, *servers):
        self.primary, self.standby, self._spare = servers
        places = [urlsplit(server.proxy.url) for server in servers]
        hosts = ",".join(f"{place.hostname}:{place.port}" for place in places)
        self.url = f"postgresql://{ROLE}@{hosts}/{DATABASE}?sslmode=disable&target_session_attrs=read-write"

    def wait_for_the_standby(self):
        streaming = (
            "SELECT FROM pg_stat_replication WHERE application_name = 'standby' AND state = 'streaming'"
        )
        eventually(lambda: sql(self.primary.url, streaming), PATIENCE_SECONDS)

    def cut_off_the_standby(self):
        self.primary.link.go_away()

    def wait_for_a_commit(self, like):
        eventually(lambda: sql(self.primary.url, f"SELECT {WAITING_FOR_THE_STANDBY} AND query LIKE $1", like))

    def end_the_waits(self, function):
        """As an operator might, with `pg_cancel_backend` or `pg_terminate_backend`. The commits then show."""
        sql(self.primary.url, f"SELECT {function}(pid) {WAITING_FOR_THE_STANDBY}")

    def fail_over(self):
        self.primary.proxy.go_away()
        self.primary.link.go_away()
        self._retire(self._promote())

    @contextmanager
    def failed_over_in_silence(self):
        """Within this the old primary lives on, behind connections that neither answer nor close."""
        self.primary.proxy.go_silent()
        self.primary.link.go_silent()
        old = self._promote()
        yield
        self._retire(old)

    def _promote(self):
        old, self.primary, self.standby = self.primary, self.standby, self._spare
        assert sql(self.primary.url, "SELECT pg_promote(true, $1)", PATIENCE_SECONDS)[0][0]
        self.standby.copy(self.primary)
        self.wait_for_the_standby()
        return old

    def _retire(self, old):
        old.proxy.go_away()
        old.link.go_away()
        old.stop()  # Out of everybody's reach it is as good as killed, and it frees its shared memory.
        shutil.rmtree(old.directory / "postgres")
        old.proxy.come_back()
        old.link.come_back()
        self._spare = old


@contextmanager
def replicated(*, synchronous=True, on_disk=False):
    """A killed process loses nothing that it has written, so its files may as well be in memory."""
    parent = (not on_disk and _memory()) or "/tmp"  # short enough for a socket's path
    with ExitStack() as stack:
        made = stack.enter_context(tempfile.TemporaryDirectory(prefix="kiltis-faults-", dir=parent))
        directory = Path(made).resolve()
        directory.chmod(0o755)  # For root, PostgreSQL runs as another user, and keeps its socket here.
        database = Replicated(*(Server(directory / name, stack) for name in "abc"))
        database.primary.start()
        waits = ["ALTER SYSTEM SET synchronous_standby_names = 'standby'"] if synchronous else []
        for statement in (*SET_UP, *waits, "SELECT pg_reload_conf()"):
            sql(database.primary.url, statement)
        database.standby.copy(database.primary)
        database.wait_for_the_standby()
        yield database
