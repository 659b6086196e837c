"""A real PostgreSQL for tests, and fresh databases in it."""

import asyncio
import os
import secrets
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg

from kiltis_infra.embedded import embedded_postgres

_SHARED_MEMORY = Path("/dev/shm")


@contextmanager
def postgres_server(*, in_memory=False):
    """KILTIS_TEST_DATABASE_URL if it is set, else a container where Docker answers, else the embedded one."""
    if url := os.environ.get("KILTIS_TEST_DATABASE_URL"):
        yield url
    elif _docker_answers():
        from testcontainers.community.postgres import PostgresContainer

        with PostgresContainer("postgres:17", driver=None) as container:
            yield container.get_connection_url()
    else:
        with (
            tempfile.TemporaryDirectory(
                prefix="kiltis-test-", dir=_memory() if in_memory else None
            ) as directory,
            embedded_postgres(Path(directory)) as url,
        ):
            yield url


def _memory():
    """A directory in memory, if there is a roomy one. Tests that kill PostgreSQL run their own, on disk."""
    roomy = _SHARED_MEMORY.is_dir() and shutil.disk_usage(_SHARED_MEMORY).free > 4 * 2**30
    return _SHARED_MEMORY if roomy else None


def _docker_answers():
    import docker

    try:
        return docker.from_env(timeout=3).ping()
    except (docker.errors.DockerException, OSError):
        return False


def sql(url, statement, *arguments):
    """The rows of one statement."""

    async def run():
        connection = await asyncpg.connect(url, statement_cache_size=0)
        try:
            return await connection.fetch(statement, *arguments)
        finally:
            await connection.close()

    return run_apart(run())


def run_apart(coroutine):
    """On a thread of its own, because Playwright keeps an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def with_database(url, name):
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/{name}" + (f"?{parts.query}" if parts.query else "")


@contextmanager
def fresh_database(server_url):
    name = f"kiltis_test_{secrets.token_hex(6)}"
    sql(server_url, f"CREATE DATABASE {name}")
    try:
        yield with_database(server_url, name)
    finally:
        sql(server_url, f"DROP DATABASE {name} WITH (FORCE)")
