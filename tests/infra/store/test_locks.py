import asyncio

from kiltis_infra.postgres import locks

_HOLDER = """
    SELECT query_start FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE locktype = 'advisory' AND datname = current_database()
"""


def test_a_holder_is_never_idle_for_long_and_then_lets_go(run, monkeypatch):
    monkeypatch.setattr(locks, "_SECONDS_BETWEEN_SIGNS_OF_LIFE", 0.01)

    async def scenario(database):
        statements = set()
        async with asyncio.timeout(30), locks.Locks(database).held("tables"):
            while len(statements) < 3:
                statements.add(await database.fetchval(_HOLDER))
        assert await database.fetch(_HOLDER) == []

    run(scenario)
