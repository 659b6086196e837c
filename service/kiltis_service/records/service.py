"""A match's log as evidence: its record, the verdict on that record, its account and its analysis."""

import asyncio
from dataclasses import dataclass

from kiltis_domain.analysis.luck import SeatLuck
from kiltis_domain.analysis.report import Analysis, analysis_of, luck_of
from kiltis_domain.event import Viewer
from kiltis_domain.match.codes import EndingCode
from kiltis_domain.match.state import Match
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.refusal import Refusal
from kiltis_domain.replay.account import Replay, ReplayRound, replay_of, round_holding
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.record import Record, build_record
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.codes import ServiceCode
from kiltis_service.decks.service import Decks
from kiltis_service.live.log import Log
from kiltis_service.live.sealer import Sealer
from kiltis_service.matches.reader import MatchReader
from kiltis_service.pacing import MANY, in_thread_if


@dataclass(frozen=True)
class Records:
    matches: MatchReader
    decks: Decks
    sealer: Sealer

    async def record_of(self, match_id: str) -> Record:
        return await self.record(await self.matches.cache.current(match_id))

    async def stored_record(self, match_id: str) -> Record | None:
        """Of a match that is known to have ended. None if it is damaged, or the store has lost its end."""
        try:
            log = await self.matches.cache.load(match_id)
            async with self.matches.cache.blaming(log):
                return await self.record(log)
        except Refusal:
            return None

    async def record(self, log: Log[Match]) -> Record:
        match = log.state
        if not match.ended:
            detail = f"The match is {match.status}. Its record holds the seed, so wait until it has ended."
            raise Refusal(EndingCode.MATCH_NOT_ENDED, detail)
        seal, public_key = await self.sealer.seal(log, log.seq)
        names = await self.matches.seat_names(match)
        return build_record(
            log.links,
            seal=seal,
            public_key=public_key,
            deck=await log.kind.deck_of(match.created),
            seat_names=[names.get(seat.seat) for seat in match.seats],
            card_names=await self.decks.card_names(match),
        )

    async def verdict(self, log: Log[Match]) -> Verdict:
        """What `kiltis verify` says of an ended match's record, given this service's published keys."""
        record = await self.record(log)
        published = bytes.fromhex(record.public_key)  # a record has its key from that list
        return await asyncio.to_thread(check_record, record, is_signed, keys=[published])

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
        # Every phone asks after every turn, and one round of a short match costs less than a thread.
        return await in_thread_if(
            len(links) > MANY, replay_of, log.id, links, deck, viewer, voice, only_round
        )

    async def round_holding(
        self, seq: int, log: Log[Match], match: Match, viewer: Viewer, voice: Voice
    ) -> ReplayRound | None:
        """The one round of `replay` that event `seq` is in."""
        deck = await log.kind.deck_of(match.created)
        return await asyncio.to_thread(
            round_holding, seq, log.id, log.links[: match.seq], deck, viewer, voice
        )

    async def analysis(self, match_id: str, language: Language) -> Analysis:
        log = await self.matches.cache.current(match_id)
        if not log.state.ended:
            detail = f"The match is {log.state.status}. Ask for its analysis once it has ended."
            raise Refusal(EndingCode.MATCH_NOT_ENDED, detail)
        deck = await log.kind.deck_of(log.state.created)
        return await asyncio.to_thread(analysis_of, log.id, log.links, deck, language)

    async def luck(self, log: Log[Match], language: Language) -> tuple[SeatLuck, ...]:
        """Of a match that has ended."""
        deck = await log.kind.deck_of(log.state.created)
        return await asyncio.to_thread(luck_of, log.id, log.links, deck, language)

    async def voice(self, match: Match, language: Language) -> Voice:
        seats, cards = await self.matches.seat_names(match), await self.decks.card_names(match, language)
        return Voice(language, seats, cards).with_bots(match.bots)
