"""Importing entrants from a file, and their invite codes."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, structs

from kiltis_domain.event import expect
from kiltis_domain.proof.signed import Receipt
from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_domain.remark import FileRemark, texts_of
from kiltis_domain.tournament.commands import ImportEntrants
from kiltis_domain.tournament.entry import require_room
from kiltis_domain.tournament.events import EntrantsAdded
from kiltis_domain.tournament.invites import invite_of
from kiltis_domain.tournament.situation import Situation, require_host, require_unfinished, role_of
from kiltis_domain.tournament.state import Entrant, Tournament
from kiltis_infra.files.entrant_files import EntrantFile, NamedRow, read_entrants
from kiltis_infra.files.entrant_remarks import EntrantRemark
from kiltis_infra.files.sheets import SheetError
from kiltis_service.ids import Ids
from kiltis_service.limits import Rate
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.live.log import Log
from kiltis_service.live.refusal_log import RefusalLog
from kiltis_service.live.streams import Done, earlier_in
from kiltis_service.paging import Cursor, Limit, Query, bad_cursor, paged
from kiltis_service.players.directory import Directory
from kiltis_service.tournaments.kind import TournamentStreams
from kiltis_service.tournaments.words import Words, write_words
from kiltis_service.uploads import Uploads

_MOST_REMARKS = 200
_SPAN = r"[0-9]{1,7}(-[0-9]{1,7})?"

Rows = Annotated[str, Meta(max_length=8000, pattern=f"^{_SPAN}(,{_SPAN})*$", examples=["3,7-9"])]


class ImportCode(Code):
    INVALID_ENTRANT_FILE = Ground.AGAINST_THE_RULES, "The file of entrants has faults, listed by row."
    NAME_COLUMN_UNCLEAR = Ground.AGAINST_THE_RULES, "It is unclear which column holds the names."


class ImportQuery(Query, frozen=True, kw_only=True):
    dry_run: Annotated[bool, Meta(description="Read the file and enter nobody.")] = False
    name_column: (
        Annotated[str, Meta(max_length=1000, description="The names' heading, or two joined by `+`.")] | None
    ) = None
    skip_entered: Annotated[bool, Meta(description="Leave out names that the tournament has.")] = False
    take: Annotated[Rows, Meta(description="Rows to enter though they would be left out.")] | None = None
    drop: Annotated[Rows, Meta(description="Rows to leave out, even if they are in `take`.")] | None = None

    @property
    def identity(self) -> dict[str, object]:
        """For an Idempotency-Key. Stored keys that know no `take` or `drop` must still match."""
        given = structs.asdict(self)
        return {name: value for name, value in given.items() if value or name not in ("take", "drop")}


class InvitesQuery(Query, frozen=True, kw_only=True):
    after: Cursor | None = None
    limit: Limit | None = None


class InvitedEntrant(Struct, frozen=True):
    """`invite` is null once the place is claimed. A dry run has no `id`, `number` or `invite`."""

    id: str | None
    number: int | None
    name: str | None
    invite: str | None


class ImportedRow(Struct, frozen=True):
    """A row of the file that has a name. It is entered if `taken`, which `take` and `drop` change."""

    row: int
    name: str
    taken: bool
    warning_details: tuple[FileRemark, ...]


class ImportedEntrants(Struct, frozen=True):
    """`warning_details` has the `warnings` as codes with parameters. Only a dry run lists the `rows`."""

    entrants: list[InvitedEntrant]
    warnings: list[str]
    warning_details: list[FileRemark]
    rows: list[ImportedRow]
    receipt: Annotated[Receipt | None, Meta(description="Null if nobody was entered.")] = None

    @classmethod
    def of(
        cls, entrants: list[InvitedEntrant], warnings: Sequence[FileRemark], rows: Sequence[NamedRow] = ()
    ) -> "ImportedEntrants":
        listed = _first_of(warnings)
        shown = [ImportedRow(each.row, each.name, each.taken, each.warnings) for each in rows]
        return cls(entrants, list(texts_of(listed)), listed, shown)


class InviteList(Struct, frozen=True):
    invites: list[InvitedEntrant]
    next: str | None


@dataclass(frozen=True)
class Entrants:
    streams: TournamentStreams
    directory: Directory
    refusals: RefusalLog
    ids: Ids
    creations: Rate
    uploads: Uploads

    async def import_file(
        self, tournament_id: str, host: str, data: bytes, query: ImportQuery, key: IdempotencyKey | None
    ) -> ImportedEntrants:
        log = await self.streams.cache.current(tournament_id)
        if done := earlier_in(log, key):
            return await self._imported(done, host, await self._warnings_again(done, host, data, query))
        try:
            require_host(log.state, host)
            self.creations.spend(host)
            require_unfinished(log.state)
            file = await self._read(log.state, host, data, query)
            names = [row.name for row in file.entrants]
            require_room(log.state, len(names))
            if query.dry_run or not names:
                entrants = [InvitedEntrant(None, None, name, None) for name in names]
                return ImportedEntrants.of(entrants, file.warnings, file.rows if query.dry_run else ())
            situation, write = Situation(host, self.ids.derived), partial(write_words, Words(names), host)
            done = await self.streams.send(log.id, ImportEntrants(len(names)), situation, key, write)
        except Refusal as refusal:
            await self.refusals.add(refusal, log, host, ImportEntrants(0))
            raise
        return await self._imported(done, host, file.warnings)

    async def _warnings_again(
        self, done: Done[Tournament], host: str, data: bytes, query: ImportQuery
    ) -> Sequence[FileRemark]:
        """Reading is costly. Past the rate, a repeat still gets its entrants, but no warnings."""
        try:
            self.creations.spend(host)
            before = await asyncio.to_thread(done.log.state_at, done.first_seq - 1)
            return (await self._read(before, host, data, query)).warnings
        except Refusal:
            return []

    async def _imported(
        self, done: Done[Tournament], host: str, warnings: Sequence[FileRemark]
    ) -> ImportedEntrants:
        added, entrants = expect(done.first_event, EntrantsAdded).entrants, done.log.state.entrants
        remaining = [entrants[each.id] for each in added if each.id in entrants]
        imported = ImportedEntrants.of(await self._invited(done.log, host, remaining), warnings)
        return structs.replace(imported, receipt=await self.streams.receipt(done))

    async def invites(self, tournament_id: str, host: str, query: InvitesQuery) -> InviteList:
        log = await self.streams.cache.current(tournament_id)
        require_host(log.state, host)
        # By number, since the place that ended a page may be claimed before the next is read.
        if not (after := query.after or "0").isdecimal():
            raise bad_cursor()
        later = (each for each in log.state.entrants.values() if each.number > int(after))
        unclaimed = [each for each in later if not (each.player or each.bot)]
        page, cursor = paged(unclaimed, query.limit or len(unclaimed), lambda each: str(each.number))
        return InviteList(await self._invited(log, host, page), cursor)

    async def _read(self, tournament: Tournament, host: str, data: bytes, query: ImportQuery) -> EntrantFile:
        entered = await self.directory.names(tournament.entrants)
        reader = partial(
            read_entrants,
            data,
            name_column=query.name_column,
            entered=list(entered.values()),
            skip_entered=query.skip_entered,
            take=_spans(query.take),
            drop=_spans(query.drop),
        )
        try:
            file = await self.uploads.read(host, reader)
        except SheetError as error:
            file = EntrantFile(faults=(error.fault,))
        if not file.faults:
            return file
        faults = tuple(_first_of(file.faults))
        if file.columns:
            detail = f"Nobody was entered: {faults[0]}. Pass the heading as `name_column`."
            raise Refusal(ImportCode.NAME_COLUMN_UNCLEAR, detail, faults=faults)
        more = f" There are {len(file.faults)} faults in all." if len(faults) > 1 else ""
        raise Refusal(
            ImportCode.INVALID_ENTRANT_FILE, f"Nobody was entered: {faults[0]}.{more}", faults=faults
        )

    async def _invited(
        self, log: Log[Tournament], caller: str, entrants: Sequence[Entrant]
    ) -> list[InvitedEntrant]:
        """A host who has been dismissed may still repeat their import, but gets no codes from it."""
        names = await self.directory.names(each.id for each in entrants)
        hosts = role_of(log.state, caller) == "host"
        return [
            InvitedEntrant(e.id, e.number, names.get(e.id), invite_of(log.seed, e) if hosts else None)
            for e in entrants
        ]


def _spans(rows: str | None) -> list[range]:
    ends = [sorted(map(int, span.split("-"))) for span in rows.split(",")] if rows else []
    return [range(each[0], each[-1] + 1) for each in ends]


def _first_of(remarks: Sequence[FileRemark]) -> list[FileRemark]:
    more = len(remarks) - _MOST_REMARKS
    return [*remarks[:_MOST_REMARKS], *([EntrantRemark.MORE_REMARKS(count=more)] if more > 0 else [])]
