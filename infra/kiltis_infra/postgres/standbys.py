"""Taking nothing as stored that a failover to a synchronous standby would lose.

A commit whose wait for the standby is cut short, by a cancellation or a restart, shows on the primary all the
same. So whatever is acknowledged or passed on after only reading it must wait for the standby in turn.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import asyncpg

REPLICATED = """(
    SELECT CASE current_setting('synchronous_standby_names') WHEN '' THEN true
    ELSE setval('standby_wait'::text, 1, false) = 1 END
)"""
"""SQL that is always true. With a synchronous standby it writes to the log, so that its transaction commits,
and asyncpg returns its rows, only once the standby has all that it saw. Setting a sequence blocks nobody,
leaves no dead row, and needs no function that a hosted database may withhold."""


def replicated_if(condition: str) -> str:
    """SQL that is always true, and is `REPLICATED` only if some row meets the condition."""
    return f"CASE WHEN {condition} THEN {REPLICATED} ELSE true END"


@contextmanager
def confirming(connection: Any) -> Iterator[None]:
    """PostgreSQL reports a commit whose wait was cancelled as a success, with a warning. Here it fails."""
    connection.add_log_listener(_end_if_unconfirmed)
    try:
        yield
        require_confirmed(connection)
    finally:
        with suppress(asyncpg.InterfaceError):
            connection.remove_log_listener(_end_if_unconfirmed)


def require_confirmed(connection: Any) -> None:
    """For whoever acts on a commit before leaving `confirming`."""
    with suppress(asyncpg.InterfaceError):  # A pool takes an ended connection back at once.
        if not connection.is_closed():
            return
    raise ConnectionError("a commit was not confirmed")


def _end_if_unconfirmed(connection: Any, message: Any) -> None:
    # By its source, since its text may be in any language.
    if message.server_source_function == "SyncRepWaitForLSN":
        with suppress(asyncpg.InterfaceError):
            connection.terminate()
