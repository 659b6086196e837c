"""Creating a match, and sending it commands."""

from dataclasses import dataclass

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match import commands
from kiltis_domain.match.commands import SERVER, Actor, Command
from kiltis_domain.match.creation import NewMatch, create
from kiltis_domain.match.events import Fixture
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_service.decks.service import Decks
from kiltis_service.ids import Ids, new_seed
from kiltis_service.limits import Rate
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.live.log import Log
from kiltis_service.live.refusal_log import RefusalLog
from kiltis_service.matches import views
from kiltis_service.matches.kind import MatchKind, MatchStreams
from kiltis_service.matches.parties import Parties
from kiltis_service.matches.reader import MatchReader


@dataclass(frozen=True)
class Matches:
    streams: MatchStreams
    kind: MatchKind
    reader: MatchReader
    parties: Parties
    decks: Decks
    refusals: RefusalLog
    ids: Ids
    creations: Rate

    async def send(
        self, match_id: str, caller: str, command: Command, key: IdempotencyKey | None
    ) -> views.CommandReply:
        log = await self.streams.cache.any_version(match_id)
        try:
            # Finding out the caller's office takes a query, which a move can do without.
            officiates = isinstance(command, commands.Pause | commands.Resume | commands.Abort)
            actor = Actor(caller, referee=officiates and (await self.parties.at(log.state, caller)).may_rule)
            done = await self.streams.send(match_id, command, actor, key)
        except Refusal as refusal:
            await self.refusals.add(refusal, log, caller, command)
            raise
        shown = await self.reader.shown_to(done.log.state, caller, just_played=not done.repeat)
        return views.CommandReply(shown, self.kind.receipt(done.log, done.first_seq))

    async def create(self, host: str, wanted: NewMatch, key: IdempotencyKey | None) -> views.Match:
        match_id = self.ids.new(self.kind.prefix, key.hash if key else None)
        if done := await self.streams.earlier(match_id, key):
            return await self.reader.shown_to(done.log.state, host)
        self.creations.spend(host)
        log = await self._create(match_id, wanted, host, None, key)
        return await self.reader.shown_to(log.state, host)

    async def create_table(self, match_id: str, wanted: NewMatch, fixture: Fixture) -> Log[Match]:
        """A tournament's match, with no host. Doing this again changes nothing."""
        await self._create(match_id, wanted, None, fixture, None)
        # A table of house bots alone has nobody whose join would start it.
        return (await self.streams.send(match_id, commands.Tick(), SERVER)).log

    async def _create(
        self,
        match_id: str,
        wanted: NewMatch,
        host: str | None,
        fixture: Fixture | None,
        key: IdempotencyKey | None,
    ) -> Log[Match]:
        game, seed = game_by_id(wanted.game), new_seed()
        deck = await self.decks.mechanics(game, wanted.options)
        created = create(game, wanted, match_id=match_id, seed=seed, host=host, deck=deck, fixture=fixture)
        return await self.streams.create(match_id, seed, created, key)
