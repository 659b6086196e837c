import asyncio
import secrets
from urllib.parse import urlsplit

import asyncpg
import pytest

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.migrate import migrate, own_tables
from tests.support.both_games import play_both_games
from tests.support.node import Node, kiltis
from tests.support.own_postgres import own_postgres
from tests.support.pgbouncer import pgbouncer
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


def refusal_of(*urls, **options):
    with pytest.raises(StartupError) as refusal:
        run_apart(migrate(*urls, **options))
    return str(refusal.value)


def follow(url, refusal):
    sql(url, refusal.partition("run: ")[2])


def tables_in(url):
    return sql(url, "SELECT schemaname, relname FROM pg_stat_user_tables ORDER BY 1, 2")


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
    kiltis("rebuild", "--data-dir", tmp_path, "--database-url", runtime, check=True)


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


@pytest.mark.parametrize("scope", ["", "IN DATABASE {}"])
def test_a_role_that_would_not_find_the_tables_is_told_how_to(database_url, role, scope):
    sql(database_url, "CREATE SCHEMA games")
    sql(
        database_url, f"ALTER ROLE {role} {scope.format(urlsplit(database_url).path[1:])} SET search_path = x"
    )
    urls = as_role(database_url, role), in_schema(database_url, "games")

    refusal = refusal_of(*urls)

    assert ("--migration-database-url" in refusal, "USAGE" in refusal) == (True, False)
    assert tables_in(database_url) == []
    follow(database_url, refusal)
    run_apart(migrate(*urls))


def test_a_search_path_from_the_url_is_blamed_on_that_url(database_url, role):
    runtime, astray = as_role(database_url, role), in_schema(database_url, "nope")
    assert "the URL or PGOPTIONS sets search_path to nope" in refusal_of(astray)
    assert "give --migration-database-url" in refusal_of(astray)
    run_apart(migrate(runtime, database_url))
    sql(database_url, "CREATE SCHEMA nope")
    before = tables_in(database_url)

    for setting, refusal in [
        ("--database-url", refusal_of(in_schema(runtime, "nope"))),
        ("--database-url", refusal_of(in_schema(runtime, "nope"), database_url)),
        ("--database-url", refusal_of(astray, existing=True)),
        ("--migration-database-url", refusal_of(runtime, astray)),
        ("--direct-database-url", refusal_of(database_url, direct_url=astray)),
    ]:
        assert refusal.startswith(setting)
        assert refusal.endswith("Its URL, or PGOPTIONS, sets search_path to nope: make that public.")
    assert tables_in(database_url) == before


def test_an_owner_that_may_not_share_its_schema_makes_nothing(database_url, role):
    sql(database_url, "CREATE SCHEMA games")
    sql(database_url, f"GRANT USAGE, CREATE ON SCHEMA games TO {role}")
    # The owner is `role`, and the runtime role one that every server has.
    runtime = f"{in_schema(database_url, 'games')}&role=pg_monitor"
    urls = runtime, in_schema(as_role(database_url, role), "games")

    refusal = refusal_of(*urls)

    assert tables_in(database_url) == []
    follow(database_url, refusal)
    run_apart(migrate(*urls))


def test_a_role_that_may_not_create_tables_is_told_what_to_run(database_url, role):
    refusal = refusal_of(as_role(database_url, role))

    assert "permission denied for schema public. Give --migration-database-url" in refusal
    follow(database_url, refusal)
    run_apart(migrate(as_role(database_url, role)))


def test_the_runtime_role_needs_the_owner_only_when_there_is_something_to_migrate(database_url, role):
    runtime = as_role(database_url, role)
    run_apart(migrate(database_url))
    assert "Give --migration-database-url with" in refusal_of(runtime)

    run_apart(migrate(runtime, database_url))
    run_apart(migrate(runtime))

    sql(database_url, "DELETE FROM migrations WHERE number = (SELECT max(number) FROM migrations)")
    assert "the role that owns the tables" in refusal_of(runtime)


def test_nodes_that_start_together_make_the_tables_once(database_url):
    async def start():
        await asyncio.gather(*(migrate(database_url) for _ in range(4)))

    run_apart(start())
    assert len(tables_in(database_url)) == len(own_tables()) + 1


@pytest.mark.parametrize("table", ["migrations", "events"])
def test_another_programs_database_is_left_as_it_is(database_url, table):
    sql(database_url, f"CREATE TABLE {table} ()")

    assert "a database or schema of its own" in refusal_of(database_url)
    assert "has no Kiltis tables" in refusal_of(database_url, existing=True)
    assert len(tables_in(database_url)) == 1


def test_check_and_rebuild_make_no_database(database_url, tmp_path):
    (tmp_path / "postgres").mkdir()
    for command, flags, message in [
        ("check", ["--data-dir", tmp_path / "none", "--database-url", database_url], "has no Kiltis tables"),
        ("rebuild", ["--data-dir", tmp_path / "none"], "There is no database"),
        ("check", ["--data-dir", tmp_path], "There is no database"),
        ("check", ["--data-dir", tmp_path, "--direct-database-url", database_url], "needs a --database-url"),
    ]:
        run = kiltis(command, *flags)
        assert (run.returncode, message in run.stderr) == (2, True), run.stderr
    assert (tables_in(database_url), list(tmp_path.rglob("*"))) == ([], [tmp_path / "postgres"])


def test_urls_to_different_databases_are_refused_and_nothing_is_made(database_url, postgres_url):
    with fresh_database(postgres_url) as other, pgbouncer(database_url) as pooled:
        for url in (database_url, pooled):
            assert refusal_of(url, None, other).startswith("--direct-database-url leads to the database")
            assert refusal_of(url, database_url, other).startswith("--direct-database-url leads to the")
            assert refusal_of(url, other, database_url).startswith("--migration-database-url leads to the")
        assert tables_in(database_url) == tables_in(other) == []


def test_a_database_of_the_same_name_on_another_server_is_refused(database_url):
    name = urlsplit(database_url).path[1:]
    with own_postgres("fsync=off") as (port, _, _):
        server = f"postgresql://admin@127.0.0.1:{port}"
        sql(f"{server}/postgres", f"CREATE DATABASE {name}")
        assert "leads to another server" in refusal_of(database_url, direct_url=f"{server}/{name}")
