"""The use cases of tournaments."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match import creation as match_creation
from kiltis_domain.match.commands import SERVER
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import commands
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.creation import NewTournament, create, open_tournament
from kiltis_domain.tournament.decide import decide
from kiltis_domain.tournament.evolve import evolve
from kiltis_domain.tournament.rounds import seating_request
from kiltis_domain.tournament.situation import Caller, Situation, require_host
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.personal.people import erase_names
from kiltis_infra.personal.tournament_texts import TournamentTexts, erase_texts
from kiltis_infra.postgres.database import Connection
from kiltis_infra.postgres.heartbeat import LEASE_SECONDS
from kiltis_infra.postgres.locks import TournamentWork
from kiltis_infra.read_models.tournament_lists import TournamentLists, names_held_by
from kiltis_service.codes import ServiceCode
from kiltis_service.core import Core
from kiltis_service.disputes.kind import DocketKind
from kiltis_service.ids import new_seed, random_id
from kiltis_service.live.cache import Cache
from kiltis_service.live.draft import require_same
from kiltis_service.live.kind import Change, Request
from kiltis_service.live.log import Log
from kiltis_service.live.outbox_relay import RESULT_CHANGED, Consumer
from kiltis_service.live.streams import Done, Streams
from kiltis_service.matches.service import Matches
from kiltis_service.players.directory import OPERATOR
from kiltis_service.ratings.service import Ratings
from kiltis_service.text import clean_name
from kiltis_service.tournaments.audit import note_refusal
from kiltis_service.tournaments.collector import Collector
from kiltis_service.tournaments.kind import TABLES_CHANGED, TournamentKind
from kiltis_service.tournaments.reader import TournamentReader, caller_of
from kiltis_service.tournaments.reconciler import Reconciler
from kiltis_service.tournaments.seating_workers import SeatingWorkers
from kiltis_service.tournaments.words import NO_WORDS, Words, replaces_name, words_of, write_words

_CREATIVE = (commands.Enter, commands.AddEntrant, commands.AddHouseBots, commands.PairRound)


class Tournaments:
    def __init__(self, core: Core, matches: Matches, ratings: Ratings) -> None:
        self._core = core
        self._matches = matches
        self._streams = Streams(TournamentKind(), core.store, core.wakeups)
        self._seating = SeatingWorkers()
        self.cache = self._streams.cache
        self.lists = TournamentLists(core.database)
        self.texts = TournamentTexts(core.database)
        self.reader = TournamentReader(core, matches.cache, self.texts)
        work = TournamentWork(core.database)
        self._reconciler = Reconciler(self.cache, matches, work)
        dockets = Cache(DocketKind(), core.store)
        collector = Collector(self.cache, matches.cache, dockets, core.officials, work, self._take_result)
        self.up_to_date = collector.up_to_date
        self.caches: list[Cache[Any]] = [self.cache]
        self.consumers: dict[str, Consumer] = {
            RESULT_CHANGED: collector.on_result_changed,
            TABLES_CHANGED: self._on_tables_changed,
        }

    def close(self) -> None:
        """Stop any worker processes."""
        self._seating.close()

    async def create(self, host: str, wanted: NewTournament, request: Request | None) -> Log[Tournament]:
        words, game = Words([clean_name(wanted.name)]), game_by_id(wanted.game)
        await self._check_playable(wanted)
        prefix = self.cache.kind.prefix
        tournament_id = self._core.ids.derived(prefix, request.key) if request else random_id(prefix)
        created, now = create(game, wanted, host), datetime.now(UTC)
        tournament = open_tournament(tournament_id, created, now)
        first = Change([created], now, tournament, partial(write_words, words, host, created, tournament))
        return await self._streams.create(tournament_id, new_seed(), first, request)

    async def send(
        self, tournament_id: str, caller: str, command: commands.Command, request: Request | None
    ) -> Log[Tournament]:
        """A person's command. By the time it returns, the tournament's matches have followed it."""
        log = await self.up_to_date(tournament_id)
        async with self.auditing(log, caller, str(command.__struct_config__.tag)):
            done = self.earlier(log, request) or await self._carry_out(log, caller, command, request)
        await self._reconciler.reconcile(done.log)
        if replaces_name(done.log.links[done.first_seq - 1].event):
            await asyncio.sleep(LEASE_SECONDS)
        return done.log

    def earlier(self, log: Log[Tournament], request: Request | None) -> Done[Tournament] | None:
        """What came of this request, if it was sent before."""
        if request is None or request.key not in log.requests:
            return None
        require_same(request, log.requests[request.key])
        return Done(log, log.requests[request.key].seq, repeat=True)

    @asynccontextmanager
    async def auditing(self, log: Log[Tournament], caller: str, command: str) -> AsyncIterator[None]:
        """A refusal inside goes into the audit log."""
        try:
            yield
        except Refusal as refusal:
            self._core.limits.refusals.spend(caller, refusal)
            await note_refusal(self._core.notes, log, caller, command, refusal)
            raise

    async def commit(
        self,
        tournament_id: str,
        caller: str,
        command: commands.Decidable,
        words: Words = NO_WORDS,
        request: Request | None = None,
        disputed: Collection[str] = (),
    ) -> Done[Tournament]:
        def decided(tournament: Tournament, seed: bytes) -> Change[Tournament]:
            situation = Situation(caller_of(caller), seed, self._core.ids.derived, disputed)
            if (event := decide(tournament, command, situation)) is None:
                return Change((), tournament.at, tournament)
            now = max(datetime.now(UTC), tournament.at)
            after = evolve(tournament, event, now)
            return Change([event], now, after, partial(write_words, words, caller, event, after))

        return await self._streams.change(tournament_id, decided, request)

    async def erase_player(self, connection: Connection, player: str) -> None:
        """Forget the names of their places and tournaments, and reasons that they wrote or were given."""
        named = await names_held_by(connection, player)
        await erase_names(connection, named)
        await erase_texts(connection, by=player, about=named)

    async def _carry_out(
        self, log: Log[Tournament], caller: str, command: commands.Command, request: Request | None
    ) -> Done[Tournament]:
        tournament, words, disputed = log.state, words_of(command), set[str]()
        if isinstance(command, _CREATIVE):
            self._core.limits.creations.spend(caller)
        match command:
            case commands.PairRound():
                pairing = await self._pairing(tournament, log.seed, caller_of(caller))
                return await self.commit(
                    log.id, caller, pairing, Words(text=pairing.seating.explanation), request
                )
            case commands.Enter() | commands.ClaimPlace() if caller == OPERATOR:
                raise Refusal(ServiceCode.NOT_PLAYER, "The operator can see secrets. Use a player's token.")
            case commands.Enter(name=None):
                words = Words([(await self._core.directory.names([caller])).get(caller, caller)])
            case commands.AppointOfficial(player=player):
                require_host(tournament, caller_of(caller))
                if not await self._core.directory.people.exists(player):
                    raise Refusal(TournamentCode.UNKNOWN_OFFICIAL, f"There is no player {player!r}.")
            case commands.CutToFinal() | commands.FinishTournament():
                disputed = set(await self.reader.open_disputes(tournament))
        return await self.commit(log.id, caller, command, words, request, disputed)

    async def _pairing(self, tournament: Tournament, seed: bytes, caller: Caller) -> commands.RecordPairing:
        wanted = await asyncio.to_thread(seating_request, tournament, caller, seed)
        seating = await self._seating.seat(wanted)
        return commands.RecordPairing(len(tournament.rounds) + 1, tournament.seq, wanted.seed, seating)

    async def _check_playable(self, wanted: NewTournament) -> None:
        """Set up the largest table now, so that no round can fail to start."""
        table = match_creation.NewMatch(wanted.game, wanted.table_size, wanted.options)
        game, deck = game_by_id(wanted.game), await self._matches.checked_deck(table)
        created = match_creation.create(game, table, match_id="", seed=b"", host=None, deck=deck)
        match_creation.open_match(game, "", created, datetime.now(UTC), deck)

    async def _take_result(self, tournament_id: str, result: commands.TakeMatchResult) -> None:
        await self.commit(tournament_id, SERVER.id, result)

    async def _on_tables_changed(self, tournament_id: str) -> None:
        await self._reconciler.reconcile(await self.cache.current(tournament_id))
