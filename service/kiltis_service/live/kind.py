"""What a kind of stream (a match, a docket, a tournament) needs besides its decider, to be stored."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic

from msgspec import Struct

from kiltis_domain.decider import Command, Context, Decider, State
from kiltis_domain.event import Event
from kiltis_infra.store.rows import Projection


class Signature(Struct, frozen=True, gc=False):
    key_id: str
    value: bytes


class Kind(ABC, Generic[State, Command, Context]):
    noun: str
    prefix: str
    decider: Decider[State, Command, Context]

    @abstractmethod
    def project(self, before: State | None, after: State) -> Projection:
        """What read models need to get from `before` to `after`; with no `before`, all of `after`."""

    async def deck_of(self, first: Event) -> bytes | None:
        """The deck that a stream's first event pins, which a pure decider cannot fetch."""
        return None

    def try_out(self, state: State) -> None:
        """Work out what the stream is useless without. An altered event may fold, and yet make this raise."""
        return

    def is_final(self, state: State) -> bool:
        """Whether no event can ever follow."""
        return False

    def is_slow(self, state: State, command: Command) -> bool:
        """Whether deciding a single event of it may take long."""
        return False

    async def index(self, state: State) -> None:
        """Fill the caches of a state that has just been loaded, if filling them all at once takes long."""
        return

    def parts_of(self, state: State) -> Iterable[object]:
        """Of a state that can be too large to free at once."""
        return ()

    def also_told(self, context: Context) -> frozenset[str]:
        """Who hears a command's notices, besides those whom the stream itself knows of."""
        return frozenset()

    def is_sealed(self, event: Event) -> bool:
        """Whether a record may end with this event. Any may, in a stream that never ends for good."""
        return True
