"""Matches as a kind of stream: how they are sealed and projected."""

import msgspec

from kiltis_domain.deciders import MATCH
from kiltis_domain.event import Event
from kiltis_domain.match.commands import Actor, AnyCommand
from kiltis_domain.match.events import MatchCreated, MatchEnded
from kiltis_domain.match.state import Match
from kiltis_infra.evidence.deck_mechanics import DeckMechanics
from kiltis_infra.read_models.match_lists import listing_of
from kiltis_infra.store.rows import Deadline, Message, Projection
from kiltis_service.live.kind import Kind
from kiltis_service.live.outbox_relay import RESULT_CHANGED
from kiltis_service.live.streams import Streams
from kiltis_service.matches.summary import summary_of

MatchStreams = Streams[Match, AnyCommand, Actor]


class MatchKind(Kind[Match, AnyCommand, Actor]):
    noun = "match"
    prefix = "m_"
    decider = MATCH

    def __init__(self, decks: DeckMechanics) -> None:
        self._decks = decks

    async def deck_of(self, first: Event) -> bytes | None:
        pinned = first.deck_hash if isinstance(first, MatchCreated) else None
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

    def is_sealed(self, event: Event) -> bool:
        return isinstance(event, MatchEnded)


def _deadline(match: Match) -> Deadline:
    if match.pause:
        return Deadline(match.pause.until)
    return Deadline(match.clock.deadline, match.clock.set_at) if match.clock else Deadline()
