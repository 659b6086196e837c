"""The use cases of a match."""

from datetime import UTC, datetime

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match import commands
from kiltis_domain.match.bots import let_bots_move
from kiltis_domain.match.commands import SERVER, Actor, AnyCommand, Command
from kiltis_domain.match.creation import NewMatch, checked_options, create, open_match
from kiltis_domain.match.decide import decide
from kiltis_domain.match.events import Fixture, MatchPaused, PlayerLeft
from kiltis_domain.match.state import Match
from kiltis_domain.proof.chain import salt_of
from kiltis_domain.proof.signed import Receipt, Seal
from kiltis_domain.refusal import Refusal
from kiltis_infra.read_models.match_lists import MatchLists
from kiltis_service.codes import ServiceCode
from kiltis_service.core import Core
from kiltis_service.decks.service import Decks
from kiltis_service.ids import new_seed, random_id
from kiltis_service.limits import INTERRUPTIONS_PER_MATCH
from kiltis_service.live.kind import Change, Request
from kiltis_service.live.log import Log
from kiltis_service.live.streams import Done, Streams
from kiltis_service.matches.kind import MatchKind
from kiltis_service.matches.reader import MatchReader
from kiltis_service.matches.refusals import quota_of, refused_command
from kiltis_service.players.directory import OPERATOR


class Matches:
    def __init__(self, core: Core, decks: Decks) -> None:
        self._core = core
        self._decks = decks
        self._kind = MatchKind(core.deck_mechanics, core.signer)
        self.streams = Streams(self._kind, core.store, core.wakeups)
        self.cache = self.streams.cache
        self.lists = MatchLists(core.database)
        self.reader = MatchReader(self.cache, core.directory, core.officials, core.notes)

    async def create(self, host: str, wanted: NewMatch, request: Request | None) -> Match:
        prefix = self._kind.prefix
        match_id = self._core.ids.derived(prefix, request.key) if request else random_id(prefix)
        return await self._create(match_id, wanted, host, None, request)

    async def create_table(self, match_id: str, wanted: NewMatch, fixture: Fixture) -> Match:
        """A tournament's match, with no host. Doing this again changes nothing."""
        await self._create(match_id, wanted, None, fixture, None)
        # A table of house bots alone has nobody whose join would start it.
        return (await self.direct(match_id, commands.Tick())).log.state

    async def checked_deck(self, wanted: NewMatch) -> bytes | None:
        """The mechanics of the deck that the options name, if the game has one."""
        game = game_by_id(wanted.game)
        options = checked_options(game, wanted.options)
        return await self._decks.mechanics(options.deck) if game.default_deck else None

    async def send(
        self, match_id: str, caller: str, command: Command, request: Request | None
    ) -> Done[Match]:
        """A person's command. A refusal goes into the audit log."""
        log = await self.cache.any_version(match_id)
        try:
            _check_allowed_here(log, caller, command)
            officiates = isinstance(command, commands.Pause | commands.Resume | commands.Abort)
            actor = Actor(caller, referee=officiates and await self.is_referee(log.state, caller))
            return await self.direct(match_id, command, actor, request)
        except Refusal as refusal:
            self._core.limits.refusals.spend(caller, refusal)
            await self._note_refusal(log, caller, command, refusal)
            raise

    async def direct(
        self, match_id: str, command: AnyCommand, actor: Actor = SERVER, request: Request | None = None
    ) -> Done[Match]:
        """Decide, let the house bots move, and commit."""
        return await self.streams.change(
            match_id, lambda match, seed: played(match, seed, command, actor), request
        )

    async def is_referee(self, match: Match, caller: str | None) -> bool:
        """The operator, or one of a tournament's officials who does not play at this table."""
        if caller == OPERATOR:
            return True
        fixture = match.created.fixture
        if caller is None or fixture is None or match.is_played_by(caller):
            return False
        return await self._core.officials.referees(caller, fixture.tournament)

    def receipt(self, log: Log[Match], seq: int) -> Receipt:
        link = log.links[seq - 1]
        signature = log.signatures.get(seq) or self._kind.receipt_signature(log.id, link)
        return Receipt(
            match=log.id,
            seq=seq,
            hash=link.hash.hex(),
            previous_hash=log.links[seq - 2].hash.hex(),
            body=link.body.decode(),
            salt=salt_of(log.seed, seq).hex(),
            key_id=signature.key_id,
            signature=signature.value.hex(),
        )

    async def _create(
        self,
        match_id: str,
        wanted: NewMatch,
        host: str | None,
        fixture: Fixture | None,
        request: Request | None,
    ) -> Match:
        game, deck = game_by_id(wanted.game), await self.checked_deck(wanted)
        seed, now = new_seed(), datetime.now(UTC)
        created = create(game, wanted, match_id=match_id, seed=seed, host=host, deck=deck, fixture=fixture)
        match = open_match(game, match_id, created, now, deck)
        if deck is not None:
            await self._core.deck_mechanics.keep(deck)
        return (await self.streams.create(match_id, seed, Change([created], now, match), request)).state

    async def _note_refusal(self, log: Log[Match], caller: str, command: Command, refusal: Refusal) -> None:
        refused = refused_command(log, caller, command, refusal)
        await self._core.notes.add(
            log.id, log.seq, "refused", caller, refused, quota=quota_of(log.state, caller)
        )


def _check_allowed_here(log: Log[Match], caller: str, command: Command) -> None:
    """What the rules would allow, but this service does not."""
    if caller == OPERATOR:
        if isinstance(command, commands.Join):
            raise Refusal(ServiceCode.NOT_PLAYER, "The operator can see secrets. Join with a player's token.")
    elif isinstance(command, commands.Leave | commands.Pause):
        # These two alone could make a match's log grow for ever.
        interruptions = sum(isinstance(link.event, PlayerLeft | MatchPaused) for link in log.links)
        if interruptions >= INTERRUPTIONS_PER_MATCH:
            detail = f"A match may be paused or left {INTERRUPTIONS_PER_MATCH} times, and this one has been."
            raise Refusal(ServiceCode.TOO_MANY_INTERRUPTIONS, detail)


def played(match: Match, seed: bytes, command: AnyCommand, actor: Actor) -> Change[Match]:
    decision = decide(match, command, actor, seed, datetime.now(UTC))
    let_bots_move(decision)
    return Change(decision.events, decision.now, decision.match)


def seal_of(log: Log[Match]) -> Seal:
    """The seal of an ended match."""
    last, signature = log.links[-1], log.signatures[log.seq]
    return Seal(last.seq, last.hash.hex(), signature.key_id, signature.value.hex())
