"""Creating a tournament, and sending it commands."""

import asyncio
from dataclasses import dataclass
from functools import partial

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.proof.signed import Receipt
from kiltis_domain.refusal import Refusal
from kiltis_domain.scopes import Scope
from kiltis_domain.tournament import commands
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.creation import NewTournament, create
from kiltis_domain.tournament.decide import require_in_scope
from kiltis_domain.tournament.situation import Situation, require_host
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.postgres.heartbeat import LEASE_SECONDS
from kiltis_service.decks.service import Decks
from kiltis_service.ids import Ids, new_seed
from kiltis_service.limits import Rate
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.live.log import Log
from kiltis_service.live.refusal_log import RefusalLog
from kiltis_service.live.streams import Done, earlier_in
from kiltis_service.players.directory import Directory
from kiltis_service.text import clean_name
from kiltis_service.tournaments import views
from kiltis_service.tournaments.kind import TournamentStreams
from kiltis_service.tournaments.reader import TournamentReader
from kiltis_service.tournaments.reconciler import Reconciler
from kiltis_service.tournaments.seating_workers import SeatingWorkers
from kiltis_service.tournaments.words import Words, replaces_name, words_of, write_words

_CREATIVE = (commands.Enter, commands.AddEntrant, commands.AddHouseBots, commands.PairRound)


@dataclass(frozen=True)
class Tournaments:
    streams: TournamentStreams
    reader: TournamentReader
    reconciler: Reconciler
    seating: SeatingWorkers
    decks: Decks
    directory: Directory
    refusals: RefusalLog
    ids: Ids
    creations: Rate

    async def create(self, host: str, wanted: NewTournament, key: IdempotencyKey | None) -> views.Tournament:
        tournament_id = self.ids.new(self.streams.kind.prefix, key.hash if key else None)
        if done := await self.streams.earlier(tournament_id, key):
            return await self.reader.view(done.log.state, host, only_own=False)
        self.creations.spend(host)
        write, game = partial(write_words, Words([clean_name(wanted.name)]), host), game_by_id(wanted.game)
        created = create(game, wanted, host, await self.decks.mechanics(game, wanted.options))
        log = await self.streams.create(tournament_id, new_seed(), created, key, write)
        return await self.reader.view(log.state, host, only_own=False)

    async def send(
        self,
        tournament_id: str,
        caller: str,
        scope: Scope,
        command: commands.Command,
        key: IdempotencyKey | None,
        *,
        only_own: bool,
    ) -> views.TournamentReply:
        done = await self._see_through(tournament_id, caller, scope, command, key)
        shown = await self.reader.view(done.log.state, caller, only_own=only_own)
        return views.TournamentReply(shown, await self.streams.receipt(done))

    async def send_for_receipt(
        self,
        tournament_id: str,
        caller: str,
        scope: Scope,
        command: commands.Command,
        key: IdempotencyKey | None,
    ) -> Receipt:
        return await self.streams.receipt(await self._see_through(tournament_id, caller, scope, command, key))

    async def _see_through(
        self,
        tournament_id: str,
        caller: str,
        scope: Scope,
        command: commands.Command,
        key: IdempotencyKey | None,
    ) -> Done[Tournament]:
        """By the time it returns, the tournament's matches have followed the command."""
        log = await self.reader.log(tournament_id)
        try:
            done = earlier_in(log, key) or await self._carry_out(log, caller, scope, command, key)
        except Refusal as refusal:
            await self.refusals.add(refusal, log, caller, command)
            raise
        await self.reconciler.reconcile(done.log)
        if replaces_name(done.first_event):
            await asyncio.sleep(LEASE_SECONDS)
        return done

    async def _carry_out(
        self,
        log: Log[Tournament],
        caller: str,
        scope: Scope,
        command: commands.Command,
        key: IdempotencyKey | None,
    ) -> Done[Tournament]:
        """Fetch or compute what the decision needs from outside the tournament, and have it decided."""
        tournament, words, disputed = log.state, words_of(command), set[str]()
        require_in_scope(tournament, command, caller, scope)
        if isinstance(command, _CREATIVE):
            self.creations.spend(caller)
        match command:
            case commands.Enter(name=None):
                words = Words([await self.directory.name(caller) or caller])
            case commands.AppointOfficial(player=player):
                require_host(tournament, caller)
                if not await self.directory.people.exists(player):
                    raise Refusal(TournamentCode.UNKNOWN_OFFICIAL, f"There is no player {player!r}.")
            case commands.CutToFinal() | commands.FinishTournament():
                disputed = set(await self.reader.open_disputes(tournament))
        decidable = (
            await self.seating.pairing(log.state, caller, log.seed, command)
            if isinstance(command, commands.PairRound)
            else command
        )
        if isinstance(decidable, commands.RecordPairing):
            words = Words(text=decidable.seating.explanation)
        situation = Situation(caller, self.ids.derived, disputed, scope)
        return await self.streams.send(log.id, decidable, situation, key, partial(write_words, words, caller))
