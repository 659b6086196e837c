"""A match's log as evidence: its record, the verdict on that record, and its account."""

import asyncio
from dataclasses import dataclass, field

from kiltis_domain.event import Viewer
from kiltis_domain.match.codes import EndingCode
from kiltis_domain.match.state import Match
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.proof.signed import Seal
from kiltis_domain.refusal import Refusal
from kiltis_domain.replay.account import Replay, ReplayRound, replay_of, round_holding
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.record import Record, build_record
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.keys import PublicKeys
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.codes import ServiceCode
from kiltis_service.decks.service import Decks
from kiltis_service.live.kind import Signature
from kiltis_service.live.log import Log
from kiltis_service.matches.reader import MatchReader


@dataclass
class Records:
    matches: MatchReader
    decks: Decks
    public_keys: PublicKeys
    _published: dict[str, bytes] = field(default_factory=dict)

    async def record_of(self, match_id: str) -> Record:
        return await self.record(await self.matches.cache.current(match_id))

    async def record(self, log: Log[Match]) -> Record:
        match = log.state
        if not match.ended:
            detail = f"The match is {match.status}. Its record holds the seed, so wait until it has ended."
            raise Refusal(EndingCode.MATCH_NOT_ENDED, detail)
        # A store that has lost a seal or a key still gives up its events, in a record that will not verify.
        signature = log.signatures.get(log.seq, Signature("", b""))
        seal = Seal(log.seq, log.links[-1].hash.hex(), signature.key_id, signature.value.hex())
        names = await self.matches.seat_names(match)
        return build_record(
            log.links,
            seal=seal,
            public_key=await self._public_key(seal.key_id),
            deck=await log.kind.deck_of(match.created),
            seat_names=[names.get(seat.seat) for seat in match.seats],
            card_names=await self.decks.card_names(match),
        )

    async def verdict(self, log: Log[Match]) -> Verdict:
        """What `kiltis verify` says of an ended match's record, given this service's published keys."""
        record = await self.record(log)
        return await asyncio.to_thread(check_record, record, is_signed, keys=list(self._published.values()))

    async def replay(
        self,
        match_id: str,
        caller: str | None,
        point_of_view: str | None,
        language: Language,
        only_round: int | None,
    ) -> Replay:
        log = await self.matches.cache.current(match_id)
        match = log.state  # The log may move on, and the viewer is chosen for this state.
        viewer = await self.matches.viewer(match, caller, point_of_view, "replay")
        deck, voice = await log.kind.deck_of(match.created), await self.voice(match, language)
        links = log.links[: match.seq]
        if only_round is None:
            return await asyncio.to_thread(replay_of, log.id, links, deck, viewer, voice)
        last = sum(isinstance(link.event, match.game.round_opener) for link in links)
        if only_round > last:
            raise Refusal(ServiceCode.NOT_FOUND, f"`round` is past the match's last round, which is {last}.")
        # Every phone asks after every turn, and one round costs less than handing it to a thread.
        return replay_of(log.id, links, deck, viewer, voice, only_round)

    async def round_holding(
        self, seq: int, log: Log[Match], match: Match, viewer: Viewer, voice: Voice
    ) -> ReplayRound | None:
        """The one round of `replay` that event `seq` is in."""
        deck = await log.kind.deck_of(match.created)
        return await asyncio.to_thread(
            round_holding, seq, log.id, log.links[: match.seq], deck, viewer, voice
        )

    async def voice(self, match: Match, language: Language) -> Voice:
        seats, cards = await self.matches.seat_names(match), await self.decks.card_names(match, language)
        return Voice(language, seats, cards).with_bots(match.bots)

    async def _public_key(self, key_id: str) -> bytes:
        if key_id not in self._published:
            keys = await self.public_keys.all()
            self._published = {key.key_id: bytes.fromhex(key.key) for key in keys}
        return self._published.get(key_id, b"")
