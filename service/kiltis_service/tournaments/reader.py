"""Reading tournaments, with the names and reasons that go with them."""

import asyncio
from dataclasses import dataclass, field
from datetime import UTC, datetime
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import asdict

from kiltis_domain.match.state import Match
from kiltis_domain.tournament.standings import Standing, standings
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.personal.tournament_texts import TournamentTexts
from kiltis_infra.read_models.reviews import Reviews
from kiltis_infra.read_models.tournament_lists import TournamentFilter, TournamentLists
from kiltis_service.live.cache import Cache
from kiltis_service.live.log import Log
from kiltis_service.paging import PageQuery, page_of_all, paged, read_time_cursor, time_cursor
from kiltis_service.players.directory import Directory
from kiltis_service.tournaments import views
from kiltis_service.tournaments.audit import TournamentAudit, audit_page
from kiltis_service.tournaments.collector import Collector
from kiltis_service.tournaments.finding import EntrantList, EntrantsQuery, found_entrants
from kiltis_service.tournaments.progress import DisputedTable, TournamentProgress, table_in_play
from kiltis_service.tournaments.standings import Standings, shown_standings

_Computed = tuple[object, asyncio.Task[list[Standing]]]


@dataclass
class TournamentReader:
    collector: Collector
    matches: Cache[Match]
    lists: TournamentLists
    reviews: Reviews
    texts: TournamentTexts
    notes: AuditNotes
    directory: Directory
    _computed: WeakKeyDictionary[Log[Tournament], _Computed] = field(default_factory=WeakKeyDictionary)

    async def log(self, tournament_id: str) -> Log[Tournament]:
        return await self.collector.up_to_date(tournament_id)

    async def view(self, tournament: Tournament, caller: str | None, *, only_own: bool) -> views.Tournament:
        entrants = views.own_company(tournament, caller) if only_own else list(tournament.entrants.values())
        names = await self.directory.names([tournament.id, *tournament.officials, *(e.id for e in entrants)])
        texts = await self.texts.of(
            tournament.id, [tournament.preview.paired_at] if tournament.preview else []
        )
        explanation = next(iter(texts.values()), None)
        return views.tournament_view(tournament, caller, entrants, names, explanation, only_own=only_own)

    async def page(self, wanted: TournamentFilter, query: PageQuery) -> views.TournamentList:
        rows = await self.lists.page(wanted, read_time_cursor(query.after), query.limit + 1)
        page, cursor = paged(rows, query.limit, lambda row: time_cursor(row.created_at, row.id))
        names = await self.directory.names(row.id for row in page)
        summaries = (msgspec.json.decode(row.summary, type=views.Summary) for row in page)
        listed = [views.ListedTournament(**asdict(each), name=names.get(each.id)) for each in summaries]
        return views.TournamentList(listed, cursor)

    async def entrants(self, tournament_id: str, query: EntrantsQuery) -> EntrantList:
        tournament = (await self.log(tournament_id)).state
        names = await self.directory.names(tournament.entrants)
        page, cursor = page_of_all(found_entrants(tournament, names, query), query, lambda each: each.id)
        shown = views.tournament_view(tournament, None, page, names, None, only_own=True)
        return EntrantList(shown.entrants, cursor)

    async def audit(self, tournament_id: str, query: PageQuery) -> TournamentAudit:
        return await audit_page(await self.log(tournament_id), self.notes, self.texts, query)

    async def standings(self, tournament_id: str, after: str | None, limit: int | None) -> Standings:
        log = await self.log(tournament_id)
        tournament = log.state
        # Everybody asks at once after a result, so they share one computation, off the event loop.
        version = (tournament.standings_changed_at, tournament.last_number, len(tournament.entrants))
        if log not in self._computed or self._computed[log][0] != version:
            self._computed[log] = version, asyncio.create_task(asyncio.to_thread(standings, tournament))
        lines = await asyncio.shield(self._computed[log][1])
        names = await self.directory.names(tournament.entrants)
        shown = shown_standings(tournament, lines, names, await self.texts.of(log.id, tournament.penalties))
        page, cursor = page_of_all(
            shown, PageQuery(after=after, limit=limit or len(shown)), lambda line: line.entrant
        )
        return Standings(page, cursor, tournament.seq, tournament.settings.tie_breaks)

    async def open_disputes(self, tournament: Tournament) -> dict[str, int]:
        """How many each match has, of those that have any."""
        reviews = await self.reviews.of(tournament.matches)
        return {match: review.open_disputes for match, review in reviews.items() if review.open_disputes}

    async def progress(self, tournament_id: str) -> TournamentProgress:
        tournament = (await self.log(tournament_id)).state
        playing = [table for table in tournament.tables if table.result is None]
        logs = await self.matches.all_current([table.match for table in playing if table.match])
        matches = {log.id: log.state for log in logs}
        names = await self.directory.names(each for table in playing for each in table.entrants)
        disputes = await self.open_disputes(tournament)
        return TournamentProgress(
            now=datetime.now(UTC),
            tables=[table_in_play(table, matches.get(table.match or ""), names) for table in playing],
            disputed=[
                DisputedTable(table.round, table.number, table.match, disputes[table.match])
                for table in tournament.tables
                if table.match in disputes
            ],
        )
