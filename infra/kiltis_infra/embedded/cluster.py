"""PostgreSQL's files in the data directory: creating them, and starting a server on them."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kiltis_infra.embedded.account import account_for
from kiltis_infra.embedded.binaries import find_binaries
from kiltis_infra.embedded.directory import open_private, wait_for_lock
from kiltis_infra.embedded.socket_dir import PORT, prepare_socket_directory
from kiltis_infra.embedded.tether import TetheredProcess
from kiltis_infra.errors import StartupError
from kiltis_infra.files.durability import sync_to_disk

ROLE = DATABASE = "kiltis"
LEFTOVER_PATIENCE_SECONDS = 60
LARGEST_LOG_BYTES = 10_000_000
# The C locale sorts the same under every C library, so an upgrade of the system cannot corrupt an index.
INITDB_OPTIONS = (
    f"--username={ROLE}",
    "--encoding=UTF8",
    "--locale=C",
    "--auth-local=trust",
    "--auth-host=reject",
    "--data-checksums",
)
# Written to postgresql.conf, where an operator may change them. Terse errors keep row values out of the log.
DEFAULTS = """
max_connections = 200
timezone = 'UTC'
log_timezone = 'UTC'
log_checkpoints = off
log_error_verbosity = terse
"""
# Given on the command line, which overrides every file: privacy and durability depend on these.
FIXED_SETTINGS = (
    "--listen_addresses=",
    f"--port={PORT}",
    "--unix_socket_permissions=0700",
    "--fsync=on",
    "--synchronous_commit=on",
    "--full_page_writes=on",
)
# There, fsync stops at the drive's cache.
MACOS_SETTINGS = ("--wal_sync_method=fsync_writethrough",)


class Cluster:
    """The caller holds the data directory, so no other service is at work in it."""

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "postgres"
        self.log = data_dir / "postgres.log"
        self._process_lock = data_dir / "postgres.lock"
        self._log_offset = 0
        self.account = account_for(self.path)
        self._major = self._stored_major()
        self._binaries = find_binaries(self.account, self._major)

    def prepare(self) -> None:
        if self._major is None:
            self._create()
        elif self.path.stat().st_uid != self.account.uid:  # Root restored it from a copy.
            for path in (*self.path.rglob("*"), self.path.resolve()):
                self.account.take(path)
        self.path.chmod(0o700)

    def start(self, sockets: Path) -> TetheredProcess:
        """Start the server. `is_ready` tells when it has finished recovering."""
        with self._without_leftovers() as lock:
            prepare_socket_directory(sockets, self.account)
            platform_settings = MACOS_SETTINGS if sys.platform == "darwin" else ()
            options = (*FIXED_SETTINGS, *platform_settings, f"--unix_socket_directories={sockets}")
            server = self._spawn(lock, self.path, "postgres", *options)
            lock.write(f"{server.process.pid} {server.group}".encode())
            return server

    def is_ready(self, server: TetheredProcess) -> bool:
        if server.process.poll() is not None:
            raise self._failure("The embedded PostgreSQL did not start")
        notice = self._pid_file()
        return notice[:1] == [b"%d" % server.process.pid] and notice[-1] == b"ready"

    def _stored_major(self) -> int | None:
        if not self.path.exists() or not any(self.path.iterdir()):
            return None
        try:
            return int((self.path / "PG_VERSION").read_text())
        except (FileNotFoundError, ValueError):
            raise StartupError(
                f"{self.path} is not a PostgreSQL database, as it has no readable PG_VERSION: "
                "restore it from a backup, move it away, or choose another --data-dir."
            ) from None

    def _create(self) -> None:
        """Build the cluster under another name, so that one with the real name is always whole."""
        draft = self.path.with_name("postgres.new")
        with self._without_leftovers() as lock:
            if draft.exists():
                shutil.rmtree(draft)
            draft.mkdir(mode=0o700)
            self.account.take(draft)
            self._run(lock, draft, "initdb", *INITDB_OPTIONS, "--no-sync")
            with (draft / "postgresql.conf").open("a") as settings:
                settings.write(DEFAULTS)
            single_user = ("--single", "-F", "--exit_on_error=on", "postgres")
            self._run(lock, draft, "postgres", *single_user, script=f"CREATE DATABASE {DATABASE}\n")
            self._run(lock, draft, "initdb", "--sync-only")
            draft.rename(self.path)
            sync_to_disk(self.path.parent)

    def _run(self, lock: BinaryIO, cluster: Path, program: str, *options: str, script: str = "") -> None:
        with closing(self._spawn(lock, cluster, program, *options, stdin=subprocess.PIPE)) as step:
            step.process.communicate(script.encode())
            if step.process.returncode != 0:
                raise self._failure("The embedded PostgreSQL could not be set up")

    def _spawn(
        self, lock: BinaryIO, cluster: Path, program: str, *options: str, stdin: int = subprocess.DEVNULL
    ) -> TetheredProcess:
        if self.log.exists() and self.log.stat().st_size > LARGEST_LOG_BYTES:
            self.log.replace(self.log.with_suffix(".log.old"))
        with self.account.way_into(cluster) as (path, descriptors), open_private(self.log) as log:
            self._log_offset = log.seek(0, os.SEEK_END)
            process_options = self.account.process_options()
            process_options["env"]["PGDATA"] = str(path)
            return TetheredProcess(
                [self._binaries / program, *options],
                stdin=stdin,
                stdout=log,
                stderr=log,
                pass_fds=(lock.fileno(), *descriptors),
                **process_options,
            )

    @contextmanager
    def _without_leftovers(self) -> Iterator[BinaryIO]:
        """Wait until every PostgreSQL process that we ever started here has gone.

        They all inherit this lock, so it comes free exactly then. PostgreSQL's own check goes by a process
        id, and mistakes an unreaped or reused one for a live server.
        """
        with open_private(self._process_lock) as lock:
            last_server = lock.read().split()
            left_its_pid_file = len(last_server) == 2 and self._pid_file()[:1] == last_server[:1]
            if not wait_for_lock(lock, 0.5) and left_its_pid_file:
                _interrupt(*map(int, last_server))
            if not wait_for_lock(lock, LEFTOVER_PATIENCE_SECONDS):
                raise StartupError(
                    f"An earlier PostgreSQL is still at work in {self.path}: wait for it to end, or stop it."
                )
            if left_its_pid_file:
                (self.path / "postmaster.pid").unlink(missing_ok=True)
            lock.truncate(0)
            yield lock

    def _pid_file(self) -> list[bytes]:
        try:
            return (self.path / "postmaster.pid").read_bytes().split()
        except FileNotFoundError:
            return []

    def _failure(self, what: str) -> StartupError:
        with self.log.open("rb") as log:
            log.seek(self._log_offset)
            output = log.read().decode(errors="replace").strip()
        causes = re.findall(
            r"(?:LOG: +(?=.*(?:error|unrecognized|invalid))|FATAL:|PANIC:|error:) *(.+)", output
        )
        cause = causes[0] if causes else output.rpartition("\n")[2] or "it ended without a word"
        return StartupError(f"{what}: {cause.rstrip('.')}. See {self.log}.")


def _interrupt(pid: int, group: int) -> None:
    """Stop a server whose watcher was killed too. Matching the group as well rules out a reused id."""
    with suppress(ProcessLookupError, PermissionError):
        if os.getpgid(pid) == group:
            os.kill(pid, signal.SIGINT)
