"""A match's log as evidence: its record, the verdict on that record, and its account."""

import asyncio

from kiltis_domain.event import Viewer
from kiltis_domain.match.state import Match
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.proof.signed import Seal
from kiltis_domain.refusal import Refusal
from kiltis_domain.replay.account import Replay, ReplayRound, replay_of, round_holding
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.record import Record, build_record
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.core import Core
from kiltis_service.decks.service import Decks
from kiltis_service.live.log import Log
from kiltis_service.matches.service import Matches, seal_of
from kiltis_service.records.codes import RecordCode


class Records:
    def __init__(self, core: Core, matches: Matches, decks: Decks) -> None:
        self._core = core
        self._matches = matches
        self._decks = decks
        self._published: dict[str, bytes] = {}

    async def record(self, log: Log[Match]) -> Record:
        match = log.state
        if not match.ended:
            detail = f"The match is {match.status}. Its record holds the seed, so wait until it has ended."
            raise Refusal(RecordCode.MATCH_NOT_ENDED, detail)
        # A store that has lost a seal or a key still gives up its events, in a record that will not verify.
        seal = seal_of(log) if log.seq in log.signatures else Seal(log.seq, log.links[-1].hash.hex(), "", "")
        names = await self._matches.reader.seat_names(match)
        return build_record(
            log.links,
            seal=seal,
            public_key=await self._public_key(seal.key_id),
            deck=await self._deck(match),
            seat_names=[names.get(seat.seat) for seat in match.seats],
            card_names=await self._decks.card_names(match),
        )

    async def verdict(self, log: Log[Match]) -> Verdict:
        """What `kiltis verify` says of an ended match's record, given this service's published keys."""
        record = await self.record(log)
        return await asyncio.to_thread(check_record, record, is_signed, keys=list(self._published.values()))

    async def replay(self, log: Log[Match], match: Match, viewer: Viewer, language: Language) -> Replay:
        """The account as far as `match`, the state that the viewer was chosen for. The log may move on."""
        deck, voice = await self._deck(match), await self._voice(match, language)
        return await asyncio.to_thread(replay_of, log.id, log.links[: match.seq], deck, viewer, voice)

    async def round_holding(
        self, seq: int, log: Log[Match], match: Match, viewer: Viewer, language: Language
    ) -> ReplayRound | None:
        """The one round of `replay` that event `seq` is in."""
        deck, voice = await self._deck(match), await self._voice(match, language)
        return await asyncio.to_thread(
            round_holding, seq, log.id, log.links[: match.seq], deck, viewer, voice
        )

    async def _voice(self, match: Match, language: Language) -> Voice:
        return Voice(
            language, await self._matches.reader.seat_names(match), await self._decks.card_names(match)
        )

    async def _deck(self, match: Match) -> bytes | None:
        pinned = match.created.deck_hash
        return await self._core.deck_mechanics.by_hash(pinned) if pinned else None

    async def _public_key(self, key_id: str) -> bytes:
        if key_id not in self._published:
            keys = await self._core.public_keys.newest_first()
            self._published = {key.key_id: bytes.fromhex(key.key) for key in keys}
        return self._published.get(key_id, b"")
