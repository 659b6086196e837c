"""Whether a connection has a server session to itself, and what is set on it."""

import asyncio

from kiltis_infra.postgres.connecting import Session

_ROUNDS_OF_ASKING = 5
_SECONDS_FOR_A_ROUND = 6

# A commit that no standby confirmed is known only by its warning, so warnings must reach us.
_DURABLE = """set_config('client_min_messages', 'warning', {local}) || set_config(
    'synchronous_commit',
    CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END,
    {local}
)"""
DURABLE_TRANSACTION = _DURABLE.format(local="true")
# Set even where it is on already, so that a reload of the server's settings cannot turn it off.
_SET_UP = f"""
    SELECT {_DURABLE.format(local="false")}, (
        SELECT set_config(name, $1::integer::text, false) FROM pg_settings
        WHERE name = 'statement_timeout' AND setting::integer NOT BETWEEN 1 AND $1
    )
"""
_COMMITS = "SELECT current_setting('synchronous_commit'), current_setting('synchronous_standby_names') <> ''"


async def is_shared(session: Session) -> bool:
    """Whether a pooler hands each transaction to any server connection. Nothing may have been prepared.

    A pooler makes up the process id that it tells at login. In session mode, two clients then keep a server
    process each. In transaction mode, one client's process changes, or the other client gets the same.
    """
    async with asyncio.timeout(_SECONDS_FOR_A_ROUND):
        own = await _process(session)
        if own == session.get_server_pid():
            return False
        other = await session.twin()
    try:
        for _ in range(_ROUNDS_OF_ASKING):
            async with asyncio.timeout(_SECONDS_FOR_A_ROUND):
                if await _process(session) != own or await _process(other) == own:
                    return True
        return False
    finally:
        other.terminate()


async def _process(session: Session) -> int:
    return int(await session.fetchval("SELECT pg_backend_pid()"))


async def set_up(session: Session, *, statement_seconds: float) -> None:
    """The server's own timeout ends a statement whose cancellation cannot get through."""
    await session.execute(_SET_UP, round(1000 * statement_seconds))


async def require_durable(session: Session) -> None:
    """For a shared session, where a setting would reach other clients and miss our next transaction."""
    ((level, has_standby),) = await session.fetch(_COMMITS)
    if level == "off" or (has_standby and level in ("local", "remote_write")):
        raise ConnectionError(
            f"synchronous_commit is {level}, which can lose acknowledged moves, and Kiltis cannot change it "
            "through a pooler in transaction mode. Run ALTER ROLE CURRENT_USER SET synchronous_commit = on, "
            "and have the pooler reconnect"
        )
