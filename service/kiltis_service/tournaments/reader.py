"""Reading tournaments, with the names and reasons that go with them."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

import msgspec
from msgspec.structs import asdict, replace

from kiltis_domain.match.state import Match
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.personal.tournament_texts import TournamentTexts
from kiltis_infra.read_models.reviews import Reviews
from kiltis_infra.read_models.tournament_lists import TournamentFilter, TournamentLists
from kiltis_service.live.cache import Cache
from kiltis_service.live.latest import Latest
from kiltis_service.live.log import Log
from kiltis_service.pacing import MANY, in_thread_if
from kiltis_service.packed import Packed
from kiltis_service.paging import PageQuery, page_of_all, paged, read_time_cursor, time_cursor
from kiltis_service.players.directory import Directory
from kiltis_service.tournaments import views
from kiltis_service.tournaments.audit import TournamentAudit, audit_page
from kiltis_service.tournaments.collector import Collector
from kiltis_service.tournaments.finding import EntrantList, EntrantsQuery, found_entrants
from kiltis_service.tournaments.progress import DisputedTable, TournamentProgress, table_in_play
from kiltis_service.tournaments.shared import SharedViews, ending, packed_without
from kiltis_service.tournaments.standings import Standings


@dataclass
class TournamentReader:
    collector: Collector
    matches: Cache[Match]
    lists: TournamentLists
    reviews: Reviews
    texts: TournamentTexts
    notes: AuditNotes
    directory: Directory
    shared: SharedViews
    _looks: Latest[Packed] = field(default_factory=Latest)
    _progress: Latest[Packed] = field(default_factory=Latest)

    async def log(self, tournament_id: str) -> Log[Tournament]:
        return await self.collector.up_to_date(tournament_id)

    async def view(self, tournament: Tournament, caller: str | None, *, only_own: bool) -> views.Tournament:
        entrants = views.own_company(tournament, caller) if only_own else list(tournament.entrants.values())
        names = await self.directory.names([tournament.id, *tournament.officials, *(e.id for e in entrants)])
        texts = await self.texts.of(
            tournament.id, [tournament.preview.paired_at] if tournament.preview else []
        )
        explanation = next(iter(texts.values()), None)
        if only_own:
            return views.tournament_view(tournament, caller, entrants, names, explanation, only_own=True)
        long = len(entrants) * (len(tournament.rounds) + 1) > MANY
        return await in_thread_if(long, views.whole_view, tournament, caller, names, explanation)

    async def page(self, wanted: TournamentFilter, query: PageQuery) -> views.TournamentList:
        rows = await self.lists.page(wanted, read_time_cursor(query.after), query.limit + 1)
        page, cursor = paged(rows, query.limit, lambda row: time_cursor(row.created_at, row.id))
        names = await self.directory.names(row.id for row in page)
        summaries = (msgspec.json.decode(row.summary, type=views.Summary) for row in page)
        listed = [views.ListedTournament(**asdict(each), name=names.get(each.id)) for each in summaries]
        return views.TournamentList(listed, cursor)

    async def entrants(self, tournament_id: str, query: EntrantsQuery) -> EntrantList:
        log = await self.log(tournament_id)
        tournament, names = log.state, (await self.shared.words(log)).names
        page, cursor = page_of_all(found_entrants(tournament, names, query), query, lambda each: each.id)
        return EntrantList([views.entrant_view(tournament, each, names) for each in page], cursor)

    async def audit(self, tournament_id: str, query: PageQuery) -> TournamentAudit:
        return await audit_page(await self.log(tournament_id), self.notes, self.texts, query)

    async def standings(self, tournament_id: str, after: str | None, limit: int | None) -> Standings:
        whole, _ = await self.shared.standings(await self.log(tournament_id))
        query = PageQuery(after=after, limit=limit or len(whole.standings))
        page, cursor = page_of_all(whole.standings, query, lambda line: line.entrant)
        return replace(whole, standings=page, next=cursor)

    async def packed_standings(self, tournament_id: str) -> Packed:
        _, packed = await self.shared.standings(await self.log(tournament_id))
        return packed

    async def open_disputes(self, tournament: Tournament) -> dict[str, int]:
        """How many each match has, if any. Where nobody can rule, a report or a void ends the wait."""
        counts = await self.reviews.open_disputes(tournament.matches)
        reported = [str(table.match) for table in tournament.tables_of(counts) if table.report]
        given_up = await self.collector.beyond_ruling(reported)
        return {match: count for match, count in counts.items() if match not in given_up}

    async def packed_progress(self, tournament_id: str) -> tuple[Packed, bytes]:
        """What everyone gets, and the time that ends it."""
        log = await self.log(tournament_id)
        # Only a look at the matches tells whether it has changed, and all who ask at once share that look.
        return await self._looks.of(log, object, lambda: self._look_at_tables(log)), ending(datetime.now(UTC))

    async def _look_at_tables(self, log: Log[Tournament]) -> Packed:
        tournament = log.state
        playing = tournament.playing
        logs, damaged = await self.matches.all_current([table.match for table in playing if table.match])
        matches = {each.id: each.state for each in logs}
        disputes, words = await self.open_disputes(tournament), await self.shared.words(log)
        ended = [match_id for match_id, match in matches.items() if match.ended]
        damaged |= await self.collector.beyond_ruling([*ended, *disputes])
        set_aside = sorted(filter(self.matches.is_set_aside, tournament.matches))

        async def build() -> Packed:
            # A match plays on without its docket, which is needed only for its result.
            stuck = damaged - (matches.keys() - ended)
            tables = [
                table_in_play(each, matches.get(each.match or ""), words.names, damaged=each.match in stuck)
                for each in playing
            ]
            disputed = [
                DisputedTable(
                    table.round, table.number, table.match, disputes[table.match], table.match in damaged
                )
                for table in (tournament.tables if disputes else ())
                if table.match in disputes
            ]
            return packed_without(TournamentProgress(datetime.now(UTC), tables, disputed, set_aside), "now")

        version = (
            tournament.seq,
            words,
            disputes,
            damaged,
            set_aside,
            [match.seq for match in matches.values()],
        )
        return await self._progress.of(log, lambda: version, build)
