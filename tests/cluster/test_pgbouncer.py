import pytest

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.connecting import connect_at_startup
from kiltis_infra.postgres.migrate import migrate
from kiltis_infra.postgres.sessions import is_shared
from tests.support.both_games import play_both_games
from tests.support.node import Node
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import run_apart, sql


@pytest.mark.parametrize(
    ("mode", "direct"), [("transaction", True), ("transaction", False), ("session", False)]
)
def test_two_nodes_behind_pgbouncer(database_url, tmp_path, mode, direct):
    flags = ["--direct-database-url", database_url] if direct else []
    with (
        pgbouncer(database_url, mode) as pooled,
        Node(tmp_path, pooled, *flags) as one,
        Node(tmp_path, pooled, *flags) as other,
    ):
        play_both_games(one, other)
        assert '"level": "error"' not in one.log + other.log
        assert ("--direct-database-url" in one.log) == (mode == "transaction" and not direct)
        if mode == "transaction":
            # PgBouncer takes its server connections in turn, so this asks each of them.
            changed = "SELECT name FROM pg_settings WHERE source = 'session' AND setting <> reset_val"
            left = {row[0] for _ in range(6) for row in sql(pooled, changed)}
            assert left <= {"client_encoding"}, "a setting was left on a connection that others share"


@pytest.mark.parametrize("round_robin", [True, False])
@pytest.mark.parametrize("mode", ["transaction", "session"])
def test_the_mode_is_told_however_many_server_connections_are_open(database_url, mode, round_robin):
    async def told_with(url, server_connections):
        sessions = [await connect_at_startup(url) for _ in range(server_connections)]
        for statement in ("BEGIN", "COMMIT"):
            for session in sessions:
                await session.execute(statement)
        try:
            return await is_shared(sessions[0])
        finally:
            for session in sessions:
                session.terminate()

    with pgbouncer(database_url, mode, round_robin=round_robin) as pooled:
        assert {run_apart(told_with(pooled, count)) for count in (1, 2, 3)} == {mode == "transaction"}


def test_statement_mode_is_refused_at_start(database_url):
    with pgbouncer(database_url, "statement") as pooled:
        for urls in [(pooled, None, database_url), (database_url, pooled)]:
            with pytest.raises(StartupError, match=r"statement pooling.*session or transaction mode"):
                run_apart(migrate(*urls))


def test_a_setting_that_the_pooler_refuses_is_named(database_url):
    with (
        pgbouncer(database_url) as pooled,
        pytest.raises(StartupError, match=r"^Cannot use .* does not pass search_path on"),
    ):
        run_apart(migrate(f"{pooled}{'&' if '?' in pooled else '?'}search_path=public"))
