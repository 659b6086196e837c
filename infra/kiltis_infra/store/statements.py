"""The statements that write events and read models, and their arguments."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import asdict, astuple

from kiltis_infra.postgres.database import Connection
from kiltis_infra.postgres.sessions import DURABLE_TRANSACTION
from kiltis_infra.postgres.standbys import require_confirmed
from kiltis_infra.store.rows import Append, Projection

ROWS_AT_ONCE = 2000
"""In one statement. The driver encodes and decodes them without a pause."""

_APPEND, _REPROJECT, _DEADLINES, _OUTBOX = (
    (files("kiltis_infra.store") / f"{name}.sql").read_text("utf-8")
    for name in ("append", "reproject", "deadlines", "outbox")
)


async def append_all(connection: Connection, appends: Sequence[Append]) -> set[str]:
    """Returns the streams that were won. Each stream may appear once."""
    events = [(append.stream, *astuple(row)) for append in appends for row in append.rows]
    heads = [(append.stream, append.rows[0].seq, append.previous_hash, append.seed) for append in appends]
    columns = [*zip(*events, strict=True), *zip(*heads, strict=True)]
    return await _run(connection, _APPEND, columns, {append.stream: append.projection for append in appends})


async def reproject_all(
    connection: Connection, heads: Mapping[str, int], projections: Mapping[str, Projection]
) -> set[str]:
    return await _run(connection, _REPROJECT, [list(heads), list(heads.values())], projections)


async def _run(
    connection: Connection, opening: str, arguments: Sequence[object], projections: Mapping[str, Projection]
) -> set[str]:
    """One statement: `opening` picks the streams that are `won`, and each write that follows serves those."""
    # Deadlines even if there are none: `reproject` locks that table to hold appends back.
    writes: dict[str, list[dict[str, object]]] = {_DEADLINES: [], _OUTBOX: []}
    for stream, projection in projections.items():
        if projection.deadline:
            writes[_DEADLINES].append({"stream": stream, **asdict(projection.deadline)})
        for message in projection.messages:
            writes[_OUTBOX].append({"stream": stream, **asdict(message)})
        for write in projection.inline:
            writes.setdefault(write.sql, []).append({"stream": stream, **write.row})
    as_json = [msgspec.json.encode(rows).decode() for rows in writes.values()]
    won = await connection.fetch(_joined(opening, len(arguments), *writes), *arguments, *as_json)
    require_confirmed(connection)
    return {row[0] for row in won}


@cache
def _joined(opening: str, arguments: int, *writes: str) -> str:
    numbered = (sql.replace("$rows", f"${n}::text::json") for n, sql in enumerate(writes, arguments + 1))
    # Behind a pooler no session setting holds, and the server's may change after we have checked it.
    return ", ".join([opening, *numbered]) + f"SELECT stream, (SELECT {DURABLE_TRANSACTION}) FROM won"
