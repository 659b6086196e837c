"""Reading tournaments, with the names and reasons that go with them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import asdict

from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.situation import Caller
from kiltis_domain.tournament.standings import Standing, standings
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.personal.tournament_texts import TournamentTexts
from kiltis_infra.read_models.tournament_lists import TournamentListing
from kiltis_service.core import Core
from kiltis_service.live.cache import Cache
from kiltis_service.live.log import Log
from kiltis_service.players.directory import OPERATOR
from kiltis_service.tournaments import views
from kiltis_service.tournaments.progress import DisputedTable, TournamentProgress, table_in_play
from kiltis_service.tournaments.standings import Standings, shown_standings

_Computed = tuple[object, asyncio.Task[list[Standing]]]


def caller_of(caller: str) -> Caller:
    return Caller(caller, operator=caller == OPERATOR)


class TournamentReader:
    def __init__(self, core: Core, matches: Cache[Match], texts: TournamentTexts) -> None:
        self._core = core
        self._matches = matches
        self._texts = texts
        self._computed: WeakKeyDictionary[Log[Tournament], _Computed] = WeakKeyDictionary()

    async def view(self, tournament: Tournament, caller: str | None, *, only_own: bool) -> views.Tournament:
        entrants = views.own_company(tournament, caller) if only_own else list(tournament.entrants.values())
        names = await self._core.directory.names(
            [tournament.id, *tournament.officials, *(e.id for e in entrants)]
        )
        texts = await self._texts.of(
            tournament.id, [tournament.preview.paired_at] if tournament.preview else []
        )
        explanation, who = next(iter(texts.values()), None), caller_of(caller) if caller else None
        return views.tournament_view(tournament, who, entrants, names, explanation, only_own=only_own)

    async def listed(self, rows: Sequence[TournamentListing]) -> list[views.ListedTournament]:
        names = await self._core.directory.names(row.id for row in rows)
        summaries = (msgspec.json.decode(row.summary, type=views.Summary) for row in rows)
        return [views.ListedTournament(**asdict(each), name=names.get(each.id)) for each in summaries]

    async def standings(self, log: Log[Tournament]) -> Standings:
        tournament = log.state
        # Everybody asks at once after a result, so they share one computation, off the event loop.
        version = (tournament.standings_changed_at, tournament.last_number, len(tournament.entrants))
        if log not in self._computed or self._computed[log][0] != version:
            self._computed[log] = version, asyncio.create_task(asyncio.to_thread(standings, tournament))
        lines = await asyncio.shield(self._computed[log][1])
        names = await self._core.directory.names(tournament.entrants)
        shown = shown_standings(tournament, lines, names, await self._texts.of(log.id, tournament.penalties))
        return Standings(shown, None, tournament.seq, tournament.settings.tie_breaks)

    async def open_disputes(self, tournament: Tournament) -> dict[str, int]:
        """How many each match has, of those that have any."""
        matches = [table.match for table in tournament.tables if table.match]
        verdicts = await self._core.officials.verdicts(matches)
        return {match: verdict.open_disputes for match, verdict in verdicts.items() if verdict.open_disputes}

    async def progress(self, tournament: Tournament) -> TournamentProgress:
        playing = [table for table in tournament.tables if table.result is None]
        matches = await self._current([table.match for table in playing if table.match])
        names = await self._core.directory.names(each for table in playing for each in table.entrants)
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

    async def _current(self, match_ids: Sequence[str]) -> dict[str, Match]:
        """One query tells which of them have moved on. Those that are still being created are left out."""
        logs = {}
        for match_id in match_ids:
            with suppress(Refusal):
                logs[match_id] = await self._matches.any_version(match_id)
        heads = {log.id: log.seq for log in logs.values()}
        for moved in await self._core.store.moved_on(heads) if heads else ():
            logs[moved] = await self._matches.current(moved)
        return {match_id: log.state for match_id, log in logs.items()}
