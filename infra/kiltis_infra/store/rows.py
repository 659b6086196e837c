"""What the event store takes and gives."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

from msgspec import Struct

from kiltis_infra.postgres.database import Connection

SideWrite = Callable[[Connection], Awaitable[object]]
"""A write to other tables, in the same transaction as the events. Their append then commits alone."""


class EventRow(Struct, frozen=True, gc=False):
    seq: int
    body: bytes
    hash: bytes
    request_key: bytes | None = None
    request_hash: bytes | None = None
    key_id: str | None = None
    signature: bytes | None = None


class Deadline(Struct, frozen=True):
    """With no `due`, the stream has no deadline. With no `set_at`, an outage does not move it."""

    due: datetime | None = None
    set_at: datetime | None = None


class InlineWrite(Struct, frozen=True):
    """A write to other tables in the very statement that appends the events, so it can share a group commit.

    `sql` is a list of common table expressions. In it, `$rows` is a JSON array of all the rows that came
    with that `sql`, each with its `stream`. Only those that join `won` may be written.
    """

    sql: str
    row: dict[str, object]


class Message(Struct, frozen=True):
    """Work for another stream, done after the commit and at least once."""

    topic: str
    payload: str


class Projection(Struct, frozen=True):
    """The changes to read models that go with some events. With no `deadline`, that stays as it is."""

    deadline: Deadline | None = None
    inline: tuple[InlineWrite, ...] = ()
    messages: tuple[Message, ...] = ()
    writes: tuple[SideWrite, ...] = ()


class Append(Struct, frozen=True):
    """Events to follow the one whose hash is `previous_hash`, or to begin a stream with `seed`."""

    stream: str
    rows: Sequence[EventRow]
    projection: Projection
    previous_hash: bytes | None = None
    seed: bytes | None = None
