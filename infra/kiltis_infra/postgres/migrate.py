"""Checking a database at start, and bringing its schema up to date."""

import logging
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import Session, connect_at_startup
from kiltis_infra.postgres.failures import CANNOT_CONNECT, describe
from kiltis_infra.postgres.grants import grant
from kiltis_infra.postgres.sessions import DURABLE_TRANSACTION, is_shared, require_durable

_LOCK = int.from_bytes(b"kiltis")
_OLDEST_POSTGRES = 15
_ROLE = "SELECT quote_ident(current_user)"
# Tells one schema of one database from any other, and is null where the role does not find the tables.
_PLACE = """
    SELECT relnamespace::regnamespace::text, oid, current_database() FROM pg_class
    WHERE oid = to_regclass('id_secret')
"""

logger = logging.getLogger(__name__)


def migrations() -> list[tuple[int, str]]:
    scripts = (
        script for script in (files("kiltis_infra.postgres") / "migrations").iterdir() if script.is_file()
    )
    return sorted((int(script.name.split("_")[0]), script.read_text("utf-8")) for script in scripts)


def own_tables() -> list[str]:
    return [name for _, script in migrations() for name in re.findall(r"CREATE TABLE (\w+)", script)]


async def migrate(url: str, owner_url: str | None = None, direct_url: str | None = None) -> None:
    """With `owner_url`, that role owns the tables and the role of `url` gets only what it needs."""
    owner_setting = "--migration-database-url" if owner_url else "--direct-database-url"
    async with AsyncExitStack() as sessions:
        runtime = owner = await sessions.enter_async_context(_session(url, "--database-url"))
        await _check_server(runtime)
        if direct_url:
            owner = await sessions.enter_async_context(_session(direct_url, "--direct-database-url"))
        if owner_url:
            owner = await sessions.enter_async_context(_session(owner_url, owner_setting))
        role = await runtime.fetchval(_ROLE)
        async with owner.transaction():
            # Nodes that start together take turns, and the later ones find nothing to do.
            await owner.execute(f"SELECT pg_advisory_xact_lock($1), {DURABLE_TRANSACTION}", _LOCK)
            await _apply(owner)
            if role != await owner.fetchval(_ROLE):
                await grant(owner, role, own_tables())
        ((schema, *place),) = await owner.fetch(_PLACE)
        if [tuple(row) for row in await runtime.fetch(_PLACE)] != [(schema, *place)]:
            raise StartupError(
                f"--database-url does not lead to the tables that {owner_setting} does. Name the same "
                f"database in both, give {role} USAGE on the schema {schema}, and run: "
                f"ALTER ROLE {role} SET search_path = {schema}"
            )


@asynccontextmanager
async def _session(url: str, setting: str) -> AsyncIterator[Session]:
    session = await connect_at_startup(url, setting)
    try:
        yield session
    except CANNOT_CONNECT as error:
        raise StartupError(f"Cannot migrate the database: {describe(error)}.") from None
    finally:
        session.terminate()


async def _check_server(session: Session) -> None:
    major = session.get_server_version().major
    if major < _OLDEST_POSTGRES:
        raise StartupError(f"The database is PostgreSQL {major}; Kiltis needs {_OLDEST_POSTGRES} or newer.")
    if (encoding := await session.fetchval("SHOW server_encoding")) != "UTF8":
        raise StartupError(f"The database's encoding is {encoding}; create it with ENCODING 'UTF8'.")
    try:
        if await is_shared(session):
            async with session.transaction():  # which a pooler in statement mode refuses
                await require_durable(session)
    except CANNOT_CONNECT as error:
        raise StartupError(f"Cannot use --database-url: {describe(error)}.") from None
    if await session.fetchval("SHOW fsync") == "off":
        logger.warning("The database has fsync=off, so a loss of power can lose or corrupt any match.")


async def _apply(session: Session) -> None:
    await session.execute(
        "CREATE TABLE IF NOT EXISTS migrations"
        " (number integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"
    )
    applied = {row["number"] for row in await session.fetch("SELECT number FROM migrations")}
    known = migrations()
    if unknown := applied - {number for number, _ in known}:
        raise StartupError(
            f"The database has migration {max(unknown)}, from a newer Kiltis. Upgrade this one."
        )
    for number, script in known:
        if number not in applied:
            await session.execute(script)
            await session.execute("INSERT INTO migrations (number) VALUES ($1)", number)
