"""Checking a database at start, and bringing its schema up to date."""

import logging
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files

import asyncpg

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import Session, connect_at_startup
from kiltis_infra.postgres.failures import CANNOT_CONNECT, describe
from kiltis_infra.postgres.grants import grant
from kiltis_infra.postgres.places import Place, require_same_database, schema_for_tables
from kiltis_infra.postgres.sessions import DURABLE_TRANSACTION, is_shared, require_durable

_LOCK = int.from_bytes(b"kiltis")
_OLDEST_POSTGRES = 15
_OWNER_SETTING = "--migration-database-url"
_PUT_FIRST = "SELECT set_config('search_path', $1 || ', ' || current_setting('search_path'), true)"

logger = logging.getLogger(__name__)


def migrations() -> list[tuple[int, str]]:
    scripts = (
        script for script in (files("kiltis_infra.postgres") / "migrations").iterdir() if script.is_file()
    )
    return sorted((int(script.name.split("_")[0]), script.read_text("utf-8")) for script in scripts)


def own_tables() -> list[str]:
    return [name for _, script in migrations() for name in re.findall(r"CREATE TABLE (\w+)", script)]


async def migrate(
    url: str, owner_url: str | None = None, direct_url: str | None = None, *, existing: bool = False
) -> None:
    """With `owner_url`, that role owns the tables and the role of `url` gets only what it needs.

    With `existing`, a database without Kiltis's tables is refused. A refusal leaves the database as it was.
    """
    async with AsyncExitStack() as sessions:
        session = await sessions.enter_async_context(_session(url, "--database-url"))
        await _check_server(session)
        runtime = owner = await Place.of(session, "--database-url")
        for setting, other_url in (("--direct-database-url", direct_url), (_OWNER_SETTING, owner_url)):
            if other_url:
                session = await sessions.enter_async_context(_session(other_url, setting))
                require_same_database(runtime, owner := await Place.of(session, setting))
        async with session.transaction(isolation="read_committed"):
            # Nodes that start together take turns, and the later ones find nothing to do.
            await session.execute(f"SELECT pg_advisory_xact_lock($1), {DURABLE_TRANSACTION}", _LOCK)
            owner = await Place.of(session, owner.setting)
            schema = schema_for_tables(runtime, owner, existing=existing)
            await session.execute(_PUT_FIRST, schema)
            try:
                await _apply(session, new=not owner.tables)
            except (asyncpg.InsufficientPrivilegeError, asyncpg.DuplicateTableError) as error:
                raise StartupError(f"{_failure(error)} {_remedy(error, owner, schema)}") from None
            if runtime.role != owner.role:
                await grant(session, runtime.role, own_tables())


def _failure(error: BaseException, what: str = "migrate the database") -> str:
    cause = describe(error)
    advice = " Set the pooler to session or transaction mode." if "statement pooling" in cause else ""
    return f"Cannot {what}: {cause}.{advice}"


def _remedy(error: asyncpg.PostgresError, owner: Place, schema: str) -> str:
    if isinstance(error, asyncpg.DuplicateTableError):
        return (
            f"The schema {schema} has tables of something else: give Kiltis a database or schema of its own."
        )
    if owner.tables and owner.tables_owner != owner.role:
        return f"Give {_OWNER_SETTING} with {owner.tables_owner}, the role that owns the tables."
    if not owner.tables and owner.any_tables:
        return f"Kiltis's tables are in the schema {owner.any_tables}. {owner.way_to(owner.any_tables)}"
    return (
        f"Give {_OWNER_SETTING} with a role that may create tables there. Or, as the owner of the database, "
        f"run: GRANT CREATE ON SCHEMA {schema} TO {owner.role}"
    )


@asynccontextmanager
async def _session(url: str, setting: str) -> AsyncIterator[Session]:
    session = await connect_at_startup(url, setting)
    try:
        yield session
    except CANNOT_CONNECT as error:
        raise StartupError(_failure(error)) from None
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
        raise StartupError(_failure(error, "use --database-url")) from None
    if await session.fetchval("SHOW fsync") == "off":
        logger.warning("The database has fsync=off, so a loss of power can lose or corrupt any match.")


async def _apply(session: Session, *, new: bool) -> None:
    """With nothing to apply it only reads, which the runtime role may."""
    if new:
        await session.execute(
            "CREATE TABLE migrations"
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
