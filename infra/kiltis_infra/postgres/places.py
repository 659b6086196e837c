"""Where a connection string leads, and what to change when that is not where Kiltis's tables are."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import Session

# Every version has had the table id_secret.
_PLACE = """
    SELECT pg_postmaster_start_time() AS server, quote_ident(current_database()) AS database,
        quote_ident(current_user) AS role, quote_ident(current_schema()) AS first_schema,
        relnamespace::regnamespace::text AS tables, relowner::regrole::text AS tables_owner,
        path.setting AS path, path.source AS path_source, pg_backend_pid() <> $1 AS pooled,
        (
            SELECT min(relnamespace::regnamespace::text) FROM pg_class WHERE relname = 'id_secret'
        ) AS any_tables
    FROM pg_settings path LEFT JOIN pg_class ON oid = to_regclass('id_secret')
    WHERE path.name = 'search_path'
"""
_NAME = re.compile(r'"((?:""|[^"])*)"|([^\s,]+)')


@dataclass(frozen=True)
class Place:
    """Names are quoted as SQL needs them."""

    setting: str
    server: datetime
    """When it started, which tells it even from its own copies, and is the same through a pooler."""
    database: str
    role: str
    first_schema: str | None
    tables: str | None
    """The schema in which the role finds Kiltis's tables."""
    tables_owner: str | None
    any_tables: str | None
    """A schema that has them, whether the role finds it or not."""
    path: str
    path_source: str
    pooled: bool

    @classmethod
    async def of(cls, session: Session, setting: str) -> Self:
        (row,) = await session.fetch(_PLACE, session.get_server_pid())
        return cls(setting, **dict(row))

    def searches(self, schema: str) -> bool:
        """Whether the search_path names it. PostgreSQL itself leaves out what the role may not use yet."""
        (name,), (role,) = _names(schema), _names(self.role)
        return name in (role if each == "$user" else each for each in _names(self.path))

    def way_to(self, schema: str) -> str:
        """What would make the role find the tables of that schema."""
        if self.searches(schema) and not self.tables:
            return f"As the owner of that schema, run: GRANT USAGE ON SCHEMA {schema} TO {self.role}"
        if self.path_source == "client":
            return f"Its URL, or PGOPTIONS, sets search_path to {self.path}: make that {schema}."
        where = f" IN DATABASE {self.database}" if self.path_source == "database user" else ""
        run = "Have the pooler reconnect after you run" if self.pooled else "To point it there, run"
        return f"{run}: ALTER ROLE {self.role}{where} SET search_path = {schema}"


def require_same_database(runtime: Place, other: Place) -> None:
    if other.server != runtime.server:
        difference = "another server than --database-url does"
    elif other.database != runtime.database:
        difference = f"the database {other.database}, and --database-url to {runtime.database}"
    else:
        return
    raise StartupError(f"{other.setting} leads to {difference}. Name the same database in both.")


def schema_for_tables(runtime: Place, owner: Place, *, existing: bool) -> str:
    """Where the tables are or, without `existing`, may be made. Both roles must look for them there."""
    if runtime.tables and not owner.tables:
        raise _astray(owner, runtime.tables)
    schema = owner.tables or (None if existing else owner.first_schema)
    if not schema and owner.any_tables:
        raise _astray(owner, owner.any_tables)
    if not schema:
        raise StartupError(
            f"The database {owner.database} has no Kiltis tables. Give the service's --database-url or "
            "--data-dir."
            if existing
            else _no_schema(owner)
        )
    if runtime.tables not in (None, schema) or not runtime.searches(schema):
        raise StartupError(
            f"--database-url does not lead to the schema {schema}, as {owner.setting} does. "
            + runtime.way_to(schema)
        )
    return schema


def _astray(place: Place, schema: str) -> StartupError:
    return StartupError(
        f"{place.setting} does not lead to Kiltis's tables in the schema {schema}. {place.way_to(schema)}"
    )


def _no_schema(owner: Place) -> str:
    origin = "the URL or PGOPTIONS" if owner.path_source == "client" else "the role or the database"
    alone = owner.setting != "--migration-database-url"
    return (
        f"{owner.setting} leads to no schema that {owner.role} may use: {origin} sets search_path to "
        f"{owner.path}. Correct that, or create the schema with AUTHORIZATION {owner.role}."
        + (" If another role is to own the tables, give --migration-database-url instead." if alone else "")
    )


def _names(listed: str) -> list[str]:
    return [quoted.replace('""', '"') or bare.lower() for quoted, bare in _NAME.findall(listed)]
