"""The statements that write events and read models, and their arguments."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

import msgspec

from kiltis_infra.postgres.database import Connection
from kiltis_infra.store.rows import Append, Projection

_SQL = files("kiltis_infra.store")
_PROJECT = (_SQL / "project.sql").read_text("utf-8")
_APPEND = (_SQL / "append.sql").read_text("utf-8") + _PROJECT
_REPROJECT = (_SQL / "reproject.sql").read_text("utf-8") + _PROJECT


async def append_all(connection: Connection, appends: Sequence[Append]) -> set[str]:
    """Returns the streams that were won. Each stream may appear once."""
    events = [(append.stream, *msgspec.structs.astuple(row)) for append in appends for row in append.rows]
    heads = [(append.stream, append.rows[0].seq, append.previous_hash, append.seed) for append in appends]
    rows = await connection.fetch(
        _APPEND,
        *_projected({append.stream: append.projection for append in appends}),
        *zip(*events, strict=True),
        *zip(*heads, strict=True),
    )
    return {row[0] for row in rows}


async def reproject_all(
    connection: Connection, heads: Mapping[str, int], projections: Mapping[str, Projection]
) -> set[str]:
    rows = await connection.fetch(_REPROJECT, *_projected(projections), list(heads), list(heads.values()))
    return {row[0] for row in rows}


def _projected(projections: Mapping[str, Projection]) -> list[str]:
    deadlines: list[object] = []
    listings: list[object] = []
    people: list[object] = []
    messages: list[object] = []
    for stream, projection in projections.items():
        if deadline := projection.deadline:
            deadlines.append({"stream": stream, "due": deadline.due, "set_at": deadline.set_at})
        if listing := projection.listing:
            shared = {"stream": stream, "ended": listing.ended, "created_at": listing.created_at}
            people += (shared | {"player": who, "plays": plays} for who, plays in listing.people.items())
            listings.append(
                msgspec.structs.asdict(listing)
                | {"stream": stream, "people": sorted(listing.people), "summary": listing.summary.decode()}
            )
        messages += ({"stream": stream} | msgspec.structs.asdict(sent) for sent in projection.messages)
    return [msgspec.json.encode(rows).decode() for rows in (deadlines, listings, people, messages)]
