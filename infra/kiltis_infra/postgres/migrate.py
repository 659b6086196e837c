"""Bringing a database's schema up to date."""

from importlib.resources import files

import asyncpg

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import connect_at_startup
from kiltis_infra.postgres.failures import describe

_LOCK = int.from_bytes(b"kiltis")
_OLDEST_POSTGRES = 15

_TABLES_AND_WHETHER_APPEND_ONLY = """
    SELECT c.oid::regclass::text,
        EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgname = 'append_only')
    FROM pg_class c WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
      AND relname <> 'migrations' AND pg_has_role(relowner, 'USAGE')
"""


def migrations() -> list[tuple[int, str]]:
    scripts = (
        script for script in (files("kiltis_infra.postgres") / "migrations").iterdir() if script.is_file()
    )
    return sorted((int(script.name.split("_")[0]), script.read_text("utf-8")) for script in scripts)


async def migrate(url: str, owner_url: str | None = None) -> None:
    """With `owner_url`, that role owns the tables and the role of `url` gets only what it needs."""
    connection = await connect_at_startup(url)
    runtime_role = await connection.fetchval("SELECT quote_ident(current_user)")
    if owner_url:
        await connection.close()
        connection = await connect_at_startup(owner_url)
    try:
        await _check_server(connection)
        async with connection.transaction():
            # Nodes that start together take turns, and the later ones find nothing to do.
            await connection.execute("SELECT pg_advisory_xact_lock($1)", _LOCK)
            await _apply(connection)
            if runtime_role != await connection.fetchval("SELECT quote_ident(current_user)"):
                await _grant(connection, runtime_role)
    except asyncpg.PostgresError as error:
        raise StartupError(f"Cannot migrate the database: {describe(error)}.") from None
    finally:
        await connection.close()


async def _check_server(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    major = connection.get_server_version().major
    if major < _OLDEST_POSTGRES:
        raise StartupError(f"The database is PostgreSQL {major}; Kiltis needs {_OLDEST_POSTGRES} or newer.")
    if (encoding := await connection.fetchval("SHOW server_encoding")) != "UTF8":
        raise StartupError(f"The database's encoding is {encoding}; create it with ENCODING 'UTF8'.")


async def _apply(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    await connection.execute(
        "CREATE TABLE IF NOT EXISTS migrations"
        " (number integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"
    )
    applied = {row["number"] for row in await connection.fetch("SELECT number FROM migrations")}
    known = migrations()
    if unknown := applied - {number for number, _ in known}:
        raise StartupError(
            f"The database has migration {max(unknown)}, from a newer Kiltis. Upgrade this one."
        )
    for number, script in known:
        if number not in applied:
            await connection.execute(script)
            await connection.execute("INSERT INTO migrations (number) VALUES ($1)", number)


async def _grant(connection: "asyncpg.Connection[asyncpg.Record]", role: str) -> None:
    for table, append_only in await connection.fetch(_TABLES_AND_WHETHER_APPEND_ONLY):
        privileges = "SELECT, INSERT" if append_only else "SELECT, INSERT, UPDATE, DELETE"
        await connection.execute(f"GRANT {privileges} ON {table} TO {role}")
