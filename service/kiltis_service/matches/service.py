"""Creating a match, and sending it commands."""

from dataclasses import dataclass
from functools import partial

from msgspec import UNSET

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match import commands
from kiltis_domain.match.codes import EndingCode, InvitationCode
from kiltis_domain.match.commands import SERVER, Actor, Command
from kiltis_domain.match.creation import NewMatch, create
from kiltis_domain.match.events import Fixture, MatchCreated
from kiltis_domain.match.rematch import MOST_OFFERS, came_to_nothing, rematch, require_rematch
from kiltis_domain.match.state import Match
from kiltis_domain.proof.signed import Notary, Receipt
from kiltis_domain.refusal import Refusal
from kiltis_domain.scopes import Scope
from kiltis_infra.evidence.player_keys import is_key
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.decks.service import Decks
from kiltis_service.ids import Ids, new_seed
from kiltis_service.limits import Rate
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.live.log import Log
from kiltis_service.live.refusal_log import RefusalLog
from kiltis_service.live.streams import Done, earlier_in
from kiltis_service.matches import views
from kiltis_service.matches.kind import MatchStreams
from kiltis_service.matches.parties import Parties
from kiltis_service.matches.reader import MatchReader
from kiltis_service.players.directory import Directory


@dataclass(frozen=True)
class Matches:
    streams: MatchStreams
    reader: MatchReader
    parties: Parties
    decks: Decks
    refusals: RefusalLog
    ids: Ids
    directory: Directory
    creations: Rate
    invitations: Rate

    async def send(
        self, match_id: str, caller: str, scope: Scope, command: Command, key: IdempotencyKey | None
    ) -> views.CommandReply:
        done = await self._carry_out(match_id, caller, scope, command, key)
        shown = await self.reader.shown_to(done.log, caller, just_played=not done.repeat)
        return views.CommandReply(shown, await self.streams.receipt(done))

    async def send_for_receipt(
        self, match_id: str, caller: str, scope: Scope, command: Command, key: IdempotencyKey | None
    ) -> Receipt:
        return await self.streams.receipt(await self._carry_out(match_id, caller, scope, command, key))

    async def _carry_out(
        self, match_id: str, caller: str, scope: Scope, command: Command, key: IdempotencyKey | None
    ) -> Done[Match]:
        log = await self.streams.cache.any_version(match_id)
        try:
            # Finding out the caller's office takes a query, which a move can do without.
            actor = Actor(caller, notary=Notary(partial(self._hash_of, log), is_signed, is_key))
            if isinstance(command, commands.Pause | commands.Resume | commands.Abort):
                party = await self.parties.at(log.state, caller)
                party.require_within(scope)
                actor = Actor(caller, referee=party.may_rule)
            return await self.streams.send(match_id, command, actor, key)
        except Refusal as refusal:
            await self.refusals.add(refusal, log, caller, command)
            raise

    def _hash_of(self, log: Log[Match], seq: int) -> bytes | None:
        """From the log that the command is decided on, which after a restore is not the one first read."""
        links = (self.streams.cache.held(log.id) or log).links
        return links[seq - 1].hash if seq <= len(links) else None

    async def create(self, host: str, wanted: NewMatch, key: IdempotencyKey | None) -> views.Match:
        match_id = self.ids.new(self.streams.kind.prefix, key.hash if key else None)
        if done := await self.streams.earlier(match_id, key):
            return await self.reader.shown_to(done.log, host)
        self.creations.spend(host)
        seed, created = await self._created(match_id, wanted, host, None)
        invited = set() if wanted.invite is UNSET else set(wanted.invite or ())
        for player in sorted(invited):
            if not await self.directory.people.exists(player):
                detail = f"`invite` holds {player!r}, and no player has that id. Theirs is in GET /v1/me."
                raise Refusal(InvitationCode.UNKNOWN_PLAYER, detail)
        self.invitations.spend(host, count=len(invited - {host}))
        log = await self.streams.create(match_id, seed, created, key)
        return await self.reader.shown_to(log, host)

    async def rematch(self, match_id: str, caller: str, key: IdempotencyKey | None) -> views.Match:
        """Each offer's id derives from the table's, so all who ask, on any node, meet at the same one."""
        played = (await self.streams.cache.current(match_id)).state
        require_rematch(played, caller)
        if came_to_nothing(played) and played.created.rematch_of:
            # Some ask from the failed offer, and some from the table that it was made for.
            original = (await self.streams.cache.current(played.created.rematch_of)).state
            played = original if caller in original.people else played
        for offer in range(MOST_OFFERS):
            offer_id = self.ids.derived(self.streams.kind.prefix, "rematch", played.id, offer)
            log = await self.streams.cache.find(offer_id)
            if log is None:
                log = await self._offer(
                    played, offer_id, caller, key, unasked=offer > 0 or not played.started
                )
            elif came_to_nothing(log.state) and not earlier_in(log, key):
                continue
            return await self.reader.shown_to(await self._started_if_full(log), caller)
        detail = f"This rematch has come to nothing {MOST_OFFERS} times. Open a new table, and invite them."
        raise Refusal(EndingCode.NO_REMATCH, detail)

    async def _offer(
        self, played: Match, offer_id: str, host: str, key: IdempotencyKey | None, *, unasked: bool
    ) -> Log[Match]:
        """One offer after a match that was played can pester nobody, so it counts as no invitation."""
        self.creations.spend(host)
        if unasked:
            self.invitations.spend(host, count=len(played.players - {host}))
        seed, gone = new_seed(), await self.directory.people.closed(played.players)
        return await self.streams.create(offer_id, seed, rematch(played, host, offer_id, seed, gone), key)

    async def create_table(self, match_id: str, wanted: NewMatch, fixture: Fixture) -> Log[Match]:
        """A tournament's match, with no host. Doing this again changes nothing."""
        seed, created = await self._created(match_id, wanted, None, fixture)
        return await self._started_if_full(await self.streams.create(match_id, seed, created))

    async def _started_if_full(self, log: Log[Match]) -> Log[Match]:
        """A table of house bots alone has nobody whose join would start it."""
        if log.state.started or any(seat.free for seat in log.state.seats):
            return log
        return (await self.streams.send(log.id, commands.Tick(), SERVER)).log

    async def _created(
        self, match_id: str, wanted: NewMatch, host: str | None, fixture: Fixture | None
    ) -> tuple[bytes, MatchCreated]:
        game, seed = game_by_id(wanted.game), new_seed()
        deck = await self.decks.mechanics(game, wanted.options)
        return seed, create(game, wanted, match_id=match_id, seed=seed, host=host, deck=deck, fixture=fixture)
