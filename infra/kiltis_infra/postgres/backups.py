"""Dumping and restoring the embedded database, with the programs of its own PostgreSQL version."""

import asyncio
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import connect_at_startup


def dump(url: str, file: Path) -> None:
    """An earlier backup at `file` is replaced only by a whole new one."""
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, file.name)
            draft.touch(mode=0o600)  # it holds the seeds of running matches
            _run(url, "pg_dump", "--format=custom", f"--file={draft}")
            draft.replace(file)
    except OSError as error:
        raise StartupError(f"Cannot write {file}: {error.strerror}.") from None


def load(url: str, file: Path) -> None:
    if _value(url, "SELECT to_regclass('events')"):
        raise StartupError("That data directory's database is not empty. Restore into a new --data-dir.")
    _run(url, "pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(file.absolute()))


def _run(url: str, program: str, *arguments: str) -> None:
    programs = Path(_value(url, "SELECT setting FROM pg_config WHERE name = 'BINDIR'"))
    ran = subprocess.run([programs / program, f"--dbname={url}", *arguments], capture_output=True, text=True)
    if ran.returncode:
        raise StartupError(" ".join(ran.stderr.split()))


def _value(url: str, sql: str) -> Any:
    async def ask() -> Any:
        connection = await connect_at_startup(url)
        try:
            return await connection.fetchval(sql)
        finally:
            await connection.close()

    return asyncio.run(ask())
