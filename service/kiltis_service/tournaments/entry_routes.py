"""The routes by which a host imports entrants and gets their invite codes."""

import asyncio
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import ImportEntrants
from kiltis_domain.tournament.entry import require_room
from kiltis_domain.tournament.events import EntrantsAdded
from kiltis_domain.tournament.invites import invite_of
from kiltis_domain.tournament.situation import require_host, require_unfinished
from kiltis_domain.tournament.state import Entrant, Tournament
from kiltis_infra.files.entrant_files import EntrantFile, read_entrants
from kiltis_infra.files.sheets import MAX_FILE_BYTES
from kiltis_service.codes import ServiceCode
from kiltis_service.http.call import Call
from kiltis_service.http.paging import Cursor, Limit, bad_cursor, paged
from kiltis_service.http.reading import Query
from kiltis_service.http.replies import XLSX
from kiltis_service.http.route import Access, route
from kiltis_service.live.log import Log
from kiltis_service.tournaments.reader import caller_of
from kiltis_service.tournaments.words import Words

_MOST_REMARKS = 200


class ImportCode(Code):
    INVALID_ENTRANT_FILE = Ground.AGAINST_THE_RULES, "The file of entrants has faults, listed by row."
    NAME_COLUMN_UNCLEAR = Ground.AGAINST_THE_RULES, "It is unclear which column holds the names."


class ImportQuery(Query, frozen=True, kw_only=True):
    dry_run: Annotated[bool, Meta(description="Read the file and enter nobody.")] = False
    name_column: (
        Annotated[str, Meta(max_length=1000, description="The names' heading, or two joined by `+`.")] | None
    ) = None
    skip_entered: Annotated[bool, Meta(description="Leave out names that the tournament has.")] = False


class InvitesQuery(Query, frozen=True, kw_only=True):
    after: Cursor | None = None
    limit: Limit | None = None


class InvitedEntrant(Struct, frozen=True):
    """`invite` is null once the place is claimed. A dry run has no `id`, `number` or `invite`."""

    id: str | None
    number: int | None
    name: str | None
    invite: str | None


class ImportedEntrants(Struct, frozen=True):
    entrants: list[InvitedEntrant]
    warnings: list[str]


class InviteList(Struct, frozen=True):
    invites: list[InvitedEntrant]
    next: str | None


@route(
    "POST",
    "/v1/tournaments/{tournament_id}/entrants/import",
    Access.TOKEN,
    idempotent=True,
    body_limit=MAX_FILE_BYTES,
    accepts={"text/csv": str, XLSX: bytes},
    codes=[
        *ImportCode,
        TournamentCode.NOT_TOURNAMENT_HOST,
        TournamentCode.TOURNAMENT_FINISHED,
        TournamentCode.TOURNAMENT_FULL,
        ServiceCode.RATE_LIMITED,
    ],
)
async def import_entrants(
    call: Call, tournament_id: str, query: ImportQuery, body: bytes
) -> ImportedEntrants:
    """Enter everybody in a CSV or xlsx file. For a host.

    Only the names are kept. Duplicates are entered, with a warning. If a row has a fault, nobody is.
    """
    tournaments, host = call.services.tournaments, call.signed_in
    log = await tournaments.cache.current(tournament_id)
    request = None if query.dry_run else call.request(["import", query, sha256(body).hexdigest()])
    async with tournaments.auditing(log, host, "import"):
        require_host(log.state, caller_of(host))
        call.services.limits.creations.spend(host)
        done = tournaments.earlier(log, request)
        # A repeat is read against the tournament as it then was, so that it gets the same warnings.
        before = log.state_at(done.first_seq - 1) if done else log.state
        require_unfinished(before)
        file = await _read(call, before, body, query.name_column)
        names = [row.name for row in file.entrants if not (query.skip_entered and row.already_entered)]
        require_room(before, len(names))
        warnings = _first_of(file.warnings)
        if not done and (query.dry_run or not names):
            return ImportedEntrants([InvitedEntrant(None, None, name, None) for name in names], warnings)
        done = done or await tournaments.commit(
            log.id, host, ImportEntrants(len(names)), Words(names), request
        )
    added, entrants = done.log.links[done.first_seq - 1].event, done.log.state.entrants
    ids = [each.id for each in added.entrants] if isinstance(added, EntrantsAdded) else []
    invited = await _invited(call, done.log, [entrants[each] for each in ids if each in entrants])
    return ImportedEntrants(invited, warnings)


@route(
    "GET", "/v1/tournaments/{tournament_id}/invites", Access.TOKEN, codes=[TournamentCode.NOT_TOURNAMENT_HOST]
)
async def list_invites(call: Call, tournament_id: str, query: InvitesQuery) -> InviteList:
    """Every unclaimed place with its invite code. With no `limit`, all are in one page. For a host."""
    log = await call.services.tournaments.cache.current(tournament_id)
    require_host(log.state, caller_of(call.signed_in))
    # By number, since the place that ended a page may be claimed before the next is read.
    if not (after := query.after or "0").isdecimal():
        raise bad_cursor()
    later = (each for each in log.state.entrants.values() if each.number > int(after))
    unclaimed = [each for each in later if not (each.player or each.bot)]
    page, cursor = paged(unclaimed, query.limit or len(unclaimed), lambda each: str(each.number))
    return InviteList(await _invited(call, log, page), cursor)


async def _read(call: Call, tournament: Tournament, data: bytes, name_column: str | None) -> EntrantFile:
    entered = await call.services.directory.names(tournament.entrants)
    file = await asyncio.to_thread(read_entrants, data, name_column=name_column, entered=entered.values())
    if not file.faults:
        return file
    faults = tuple(_first_of(file.faults))
    if file.columns:
        detail = f"Nobody was entered: {faults[0]}. Pass the heading as `name_column`."
        raise Refusal(ImportCode.NAME_COLUMN_UNCLEAR, detail, faults=faults)
    more = f" There are {len(file.faults)} faults in all." if len(faults) > 1 else ""
    raise Refusal(ImportCode.INVALID_ENTRANT_FILE, f"Nobody was entered: {faults[0]}.{more}", faults=faults)


async def _invited(call: Call, log: Log[Tournament], entrants: Sequence[Entrant]) -> list[InvitedEntrant]:
    names = await call.services.directory.names(each.id for each in entrants)
    return [InvitedEntrant(e.id, e.number, names.get(e.id), invite_of(log.seed, e)) for e in entrants]


def _first_of(remarks: Sequence[str]) -> list[str]:
    more = len(remarks) - _MOST_REMARKS
    return [*remarks[:_MOST_REMARKS], *([f"and {more} more"] if more > 0 else [])]
