"""Matches as a kind of stream: how they are signed and projected."""

from collections.abc import Callable

import msgspec

from kiltis_domain.deciders import MATCH
from kiltis_domain.event import Event, expect
from kiltis_domain.match.commands import Actor, AnyCommand
from kiltis_domain.match.events import MatchCreated, MatchEnded
from kiltis_domain.match.state import Match
from kiltis_domain.proof.chain import Link, salt_of
from kiltis_domain.proof.signed import Receipt, receipt_message, seal_message
from kiltis_infra.evidence.deck_mechanics import DeckMechanics
from kiltis_infra.evidence.keys import Signer
from kiltis_infra.read_models.match_lists import listing_of
from kiltis_infra.store.rows import Deadline, Message, Projection
from kiltis_service.live.kind import Kind, Signature
from kiltis_service.live.log import Log
from kiltis_service.live.outbox_relay import RESULT_CHANGED
from kiltis_service.live.streams import Streams
from kiltis_service.matches.summary import summary_of

MatchStreams = Streams[Match, AnyCommand, Actor]


class MatchKind(Kind[Match, AnyCommand, Actor]):
    noun = "match"
    prefix = "m_"
    decider = MATCH

    def __init__(self, decks: DeckMechanics, signer: Signer) -> None:
        self._decks = decks
        self._signer = signer

    async def deck_of(self, first: Event) -> bytes | None:
        pinned = expect(first, MatchCreated).deck_hash
        return await self._decks.by_hash(pinned) if pinned else None

    def is_final(self, state: Match) -> bool:
        return state.ended is not None

    def project(self, before: Match | None, after: Match) -> Projection:
        # Most moves change neither the deadline nor the listing, and then write their event alone.
        deadline = _deadline(after)
        listed_alike = before and (before.seats, before.status) == (after.seats, after.status)
        return Projection(
            deadline=None if before and _deadline(before) == deadline else deadline,
            inline=() if listed_alike else (listing_of(after, msgspec.json.encode(summary_of(after))),),
            messages=(Message(RESULT_CHANGED, after.id),) if after.ended and after.created.fixture else (),
        )

    def signature(self, stream: str, link: Link, *, keyed: bool) -> Signature | None:
        if isinstance(link.event, MatchEnded):
            return self._signed(seal_message, stream, link)
        # Stored, so that a retry gets the same receipt even from a node with another key.
        return self._signed(receipt_message, stream, link) if keyed else None

    def receipt(self, log: Log[Match], seq: int) -> Receipt:
        link = log.links[seq - 1]
        signature = log.signatures.get(seq) or self._signed(receipt_message, log.id, link)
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

    def _signed(self, message: Callable[[str, int, bytes], bytes], stream: str, link: Link) -> Signature:
        return Signature(self._signer.key_id, self._signer.sign(message(stream, link.seq, link.hash)))


def _deadline(match: Match) -> Deadline:
    if match.pause:
        return Deadline(match.pause.until)
    return Deadline(match.clock.deadline, match.clock.set_at) if match.clock else Deadline()
