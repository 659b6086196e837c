import secrets
from urllib.parse import urlsplit

import asyncpg
import pytest

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.migrate import migrate, own_tables
from tests.support.both_games import play_both_games
from tests.support.node import Node
from tests.support.postgres import fresh_database, run_apart, sql


@pytest.fixture
def role(database_url):
    name = f"kiltis_{secrets.token_hex(4)}"
    sql(database_url, f"CREATE ROLE {name} LOGIN PASSWORD '{name}'")
    yield name
    sql(database_url, f"DROP OWNED BY {name}")
    sql(database_url, f"DROP ROLE {name}")


def as_role(url, role):
    parts = urlsplit(url)
    return url.replace(f"//{parts.netloc}", f"//{role}:{role}@{parts.netloc.rpartition('@')[2]}")


def in_schema(url, schema):
    return f"{url}{'&' if '?' in url else '?'}options=-csearch_path%3D{schema}"


def test_a_runtime_role_serves_from_a_schema_of_its_own_and_can_change_nothing_else(
    database_url, role, tmp_path
):
    sql(database_url, 'CREATE SCHEMA "Games" CREATE TABLE salaries ()')
    owner, runtime = (in_schema(url, "%22Games%22") for url in (database_url, as_role(database_url, role)))

    with Node(tmp_path, runtime, "--migration-database-url", owner) as node:
        play_both_games(node)

    for statement in ("UPDATE events SET seq = 0", "DELETE FROM events", "TRUNCATE events", "TABLE salaries"):
        with pytest.raises(asyncpg.InsufficientPrivilegeError, match="permission denied"):
            sql(runtime, statement)
    assert "REVOKE" not in node.log


def test_the_tables_that_are_granted_are_all_that_the_migrations_make(database_url):
    run_apart(migrate(database_url))
    made = sql(database_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    assert sorted(name for (name,) in made) == sorted([*own_tables(), "migrations"])


def test_what_an_earlier_version_granted_is_pointed_out_and_left(database_url, role, caplog):
    for table, privileges in [('"Old one"', "SELECT, INSERT, UPDATE, DELETE"), ("meant", "SELECT")]:
        sql(database_url, f"CREATE TABLE {table} ()")
        sql(database_url, f"GRANT {privileges} ON {table} TO {role}")

    run_apart(migrate(as_role(database_url, role), database_url))

    assert caplog.messages[-1].endswith(f'REVOKE ALL ON "Old one" FROM {role}')
    assert sql(as_role(database_url, role), 'TABLE "Old one"') == []


def test_a_role_that_would_not_find_the_tables_is_told_how_to(database_url, role):
    sql(database_url, "CREATE SCHEMA games")
    urls = as_role(database_url, role), in_schema(database_url, "games")

    with pytest.raises(StartupError, match="--migration-database-url") as refusal:
        run_apart(migrate(*urls))

    sql(database_url, str(refusal.value).partition("run: ")[2])
    run_apart(migrate(*urls))


def test_a_direct_url_to_another_database_is_refused(database_url, postgres_url):
    with fresh_database(postgres_url) as other, pytest.raises(StartupError, match="--direct-database-url"):
        run_apart(migrate(database_url, direct_url=other))
