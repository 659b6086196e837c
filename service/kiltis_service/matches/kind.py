"""Matches as a kind of stream: how they are folded, signed and projected."""

import msgspec

from kiltis_domain.games.registry import MATCH_EVENTS, game_by_id
from kiltis_domain.match.creation import open_match
from kiltis_domain.match.events import MatchCreated, MatchEnded
from kiltis_domain.match.evolve import evolve
from kiltis_domain.match.state import Match
from kiltis_domain.proof.chain import Link
from kiltis_domain.proof.signed import receipt_message, seal_message
from kiltis_infra.evidence.deck_mechanics import DeckMechanics
from kiltis_infra.evidence.keys import Signer
from kiltis_infra.store.rows import Deadline, Listing, Message, Projection
from kiltis_service.live.kind import Kind, Signature
from kiltis_service.live.outbox_relay import RESULT_CHANGED
from kiltis_service.matches.summary import summary_of


class MatchKind(Kind[Match]):
    noun = "match"
    prefix = "m_"
    vocabulary = MATCH_EVENTS

    def __init__(self, decks: DeckMechanics, signer: Signer) -> None:
        self._decks = decks
        self._signer = signer

    async def open(self, stream: str, first: Link) -> Match:
        created = first.event
        if not isinstance(created, MatchCreated):
            raise TypeError(f"a match begins with {created.type_name}")
        deck = await self._decks.by_hash(created.deck_hash) if created.deck_hash else None
        return open_match(game_by_id(created.game), stream, created, first.at, deck)

    def evolve(self, state: Match, link: Link) -> Match:
        return evolve(state, link.event, link.at)

    def is_final(self, state: Match) -> bool:
        return state.ended is not None

    def project(self, before: Match | None, after: Match) -> Projection:
        # Most moves change neither the deadline nor the listing, and then write their event alone.
        deadline = _deadline(after)
        listed_alike = before and (before.seats, before.status) == (after.seats, after.status)
        return Projection(
            deadline=None if before and _deadline(before) == deadline else deadline,
            listing=None if listed_alike else _listing(after),
            messages=(Message(RESULT_CHANGED, after.id),) if after.ended and after.created.fixture else (),
        )

    def signature(self, stream: str, link: Link, *, keyed: bool) -> Signature | None:
        if isinstance(link.event, MatchEnded):
            return Signature(
                self._signer.key_id, self._signer.sign(seal_message(stream, link.seq, link.hash))
            )
        # Stored, so that a retry gets the same receipt even from a node with another key.
        return self.receipt_signature(stream, link) if keyed else None

    def receipt_signature(self, stream: str, link: Link) -> Signature:
        return Signature(self._signer.key_id, self._signer.sign(receipt_message(stream, link.seq, link.hash)))


def _deadline(match: Match) -> Deadline:
    if match.pause:
        return Deadline(match.pause.until)
    return Deadline(match.clock.deadline, match.clock.set_at) if match.clock else Deadline()


def _listing(match: Match) -> Listing:
    hosts = {match.created.host: False} if match.created.host else {}
    players = {player: True for seat in match.seats for player in (seat.player, seat.reserved_for) if player}
    return Listing(
        game=match.created.game,
        status=match.status,
        ended=match.ended is not None,
        listed=match.created.visibility == "public",
        people=hosts | players,
        created_at=match.created_at,
        summary=msgspec.json.encode(summary_of(match)),
    )
