"""Reading the feed."""

import re
from datetime import datetime
from typing import Annotated

import asyncpg
import msgspec
from msgspec import Meta, Struct

from kiltis_domain.notice import NoticeData, NoticeType
from kiltis_infra.postgres.arguments import Arguments
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.group_read import GroupRead
from kiltis_infra.postgres.standbys import REPLICATED, replicated_if

ALL, PUBLIC = "all", "public"
"""Channels, as are each tournament's id and each person's."""

START = "n000000000000-00000000"
"""The cursor before the first notice."""

_PAST_ANY_POSITION = 2**63 - 1
_COLUMNS = "position, tag, type, at, data"
# Until a standby has a notice, a failover could give its position to another.
_NOTICES = f"notices WHERE {replicated_if('position > 0')}"
_LATEST = "SELECT position, tag FROM notices WHERE position <= asked.position ORDER BY position DESC LIMIT 1"
_HEAD = f"SELECT * FROM ({_LATEST}) AS latest WHERE {REPLICATED}"
_WHOLE_CHANNEL = f"""
    SELECT {_COLUMNS} FROM {_NOTICES} AND position = ANY (ARRAY(
        SELECT position FROM notice_channels WHERE channel = asked.channel AND position > asked.after
        ORDER BY position LIMIT asked.most
    ))
"""

_CURSOR = re.compile(r"n[0-9]{12}-[0-9a-f]{8}")
_decode_data = msgspec.json.Decoder(NoticeData).decode


class Notice(Struct, frozen=True):
    """Something that has happened."""

    id: Annotated[str, Meta(description="Also a cursor: pass it as `after` to get what follows.")]
    type: NoticeType
    timestamp: datetime
    data: NoticeData


class Selection(Struct, frozen=True):
    """A part of the feed: a channel's notices, perhaps only those of one tournament or of some types."""

    channel: str
    tournament: str | None = None
    types: tuple[NoticeType, ...] | None = None

    def admits(self, notice: Notice) -> bool:
        """For a notice of its channel."""
        of_its_types = self.types is None or notice.type in self.types
        return of_its_types and self.tournament in (None, notice.data.tournament)


def is_cursor(text: str) -> bool:
    return _CURSOR.fullmatch(text) is not None


def position_of(cursor: str) -> int:
    return int(cursor[1:13])


def cursor_of(position: int, tag: str | None) -> str:
    """Cursors sort as their positions do."""
    return f"n{position:012}-{tag}" if position else START


def _cursor_in(rows: list[asyncpg.Record]) -> str:
    return cursor_of(rows[0][0], rows[0][1]) if rows else START


def _notice(row: asyncpg.Record) -> Notice:
    return Notice(cursor_of(row[0], row[1]), row[2], row[3], _decode_data(row[4]))


class Notices:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._latest = GroupRead[tuple[int]](database, _LATEST, position="bigint[]")
        self._heads = GroupRead[tuple[int]](database, _HEAD, position="bigint[]")
        self._pages = GroupRead[tuple[str, int, int]](
            database, _WHOLE_CHANNEL, channel="text[]", after="bigint[]", most="integer[]"
        )

    async def head(self) -> str:
        """The feed's end, as a cursor that a client may keep."""
        return _cursor_in(await self._heads.rows((_PAST_ANY_POSITION,)))

    async def peek(self) -> str:
        """The same for polling, which does not wait for a standby."""
        return await self.cursor_at_or_before(_PAST_ANY_POSITION)

    async def cursor_at_or_before(self, position: int) -> str:
        return _cursor_in(await self._latest.rows((position,)))

    async def holds(self, cursor: str) -> bool:
        """False if a restore has lost its notice, even if another now has that position."""
        return cursor == START or cursor == await self.cursor_at_or_before(position_of(cursor))

    async def page(self, wanted: Selection, after: int, limit: int) -> list[Notice]:
        if wanted == Selection(wanted.channel):  # Every page that a phone opens asks for this.
            found = await self._pages.rows((wanted.channel, after, limit))
            return sorted(map(_notice, found), key=lambda notice: notice.id)
        given = Arguments()
        where = f"channel = {given(wanted.channel)} AND position > {given(after)}"
        if wanted.tournament not in (None, wanted.channel):
            where += f" AND tournament = {given(wanted.tournament)}"
        first = f"ORDER BY position LIMIT {given(limit)}"
        if wanted.types is None:
            positions = f"SELECT position FROM notice_channels WHERE {where} {first}"
        else:  # One walk of the index for each type, so that a rare one is not sought among all the rest.
            types = f"unnest({given(wanted.types)}::text[]) AS wanted"
            of_one = f"SELECT position FROM notice_channels WHERE {where} AND type = wanted {first}"
            positions = f"SELECT position FROM {types}, LATERAL ({of_one}) AS each {first}"
        rows = await self._database.fetch(
            f"SELECT {_COLUMNS} FROM {_NOTICES} AND position = ANY (ARRAY({positions})) ORDER BY position",
            *given,
        )
        return [_notice(row) for row in rows]

    async def with_channels(self, after: int, limit: int) -> list[tuple[Notice, list[str]]]:
        rows = await self._database.fetch(
            f"SELECT {_COLUMNS}, channels FROM {_NOTICES} AND position > $1 ORDER BY position LIMIT $2",
            after,
            limit,
        )
        return [(_notice(row), row["channels"]) for row in rows]
