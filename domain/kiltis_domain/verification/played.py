"""A match whose own events have been checked, for the streams that refer to it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from kiltis_domain.deciders import MATCH
from kiltis_domain.event import Event
from kiltis_domain.match.events import CORE_EVENTS
from kiltis_domain.match.state import Match
from kiltis_domain.proof.chain import decode_body


class Played:
    def __init__(self, match: Match, bodies: Sequence[bytes] | Sequence[str], deck: bytes | None) -> None:
        self.match = match
        self._bodies = bodies
        self._deck = deck

    def at(self, seq: int) -> Match:
        """As it stood after that event."""
        return self.match if seq == self.match.seq else self._states[seq - 1]

    def events_of(self, *kinds: type[Event]) -> Iterator[tuple[int, Event]]:
        return events_among(self._bodies, *kinds)

    @cached_property
    def _states(self) -> list[Match]:
        match, vocabulary = self.match, MATCH.vocabulary(self.match)
        states = [MATCH.initial(match.id, match.created, match.created_at, self._deck)]
        for body in map(decode_body, self._bodies[1:]):
            states.append(MATCH.evolve(states[-1], vocabulary.decode(body.type, body.data), body.at))
        return states


def events_among(bodies: Sequence[bytes] | Sequence[str], *kinds: type[Event]) -> Iterator[tuple[int, Event]]:
    """Each with its `seq`. Only these are read whole, which is much quicker than a fold."""
    names = {kind.type_name for kind in kinds}
    for body in map(decode_body, bodies):
        if body.type in names:
            yield body.seq, CORE_EVENTS.decode(body.type, body.data)
