"""What every event is, and the one rule for who sees how much of it."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar, final

import msgspec
from msgspec import Struct


class Viewer(Struct, frozen=True):
    seat: int | None = None
    sees_all: bool = False
    sees_signatures: bool = True
    """Whether players' signatures are among the secrets that this viewer knows."""

    def knows_secrets_of(self, seat: int) -> bool:
        return self.sees_all or self.seat == seat


SPECTATOR = Viewer()
ALL_SEEING = Viewer(sees_all=True)


# No event is part of a cycle, and a node holds too many for the garbage collector to walk through.
class Event(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """A fact. Its fields are secret, but for those in `public_fields` and but to its witnesses."""

    type_name: ClassVar[str]
    public_fields: ClassVar[tuple[str, ...]] = ()
    by_chance: ClassVar[bool] = False

    def witnesses(self) -> tuple[int, ...]:
        """The seats that see the whole event."""
        return ()

    def shown_to(self, viewer: Viewer) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.to_builtins(self)
        if viewer.sees_all or viewer.seat in self.witnesses():
            return data
        return {field: data[field] for field in self.public_fields if field in data}


class PublicEvent(Event, frozen=True):
    """A fact that everyone sees whole."""

    @final
    def shown_to(self, viewer: Viewer) -> dict[str, Any]:
        return super().shown_to(ALL_SEEING)


E = TypeVar("E", bound=Event)


def expect(event: Event, event_type: type[E]) -> E:
    """The event, where its place in the stream allows only one type."""
    if not isinstance(event, event_type):
        raise TypeError(f"{event.type_name} stands where a {event_type.__name__} must be")
    return event


class Vocabulary:
    """The event types that a stream may hold."""

    def __init__(self, event_types: Iterable[type[Event]]) -> None:
        self.types = tuple(dict.fromkeys(event_types))
        self._decoders = {kind.type_name: msgspec.json.Decoder(kind) for kind in self.types}
        for kind in self.types:
            if (other := self._decoders[kind.type_name].type) is not kind:
                raise ValueError(f"{kind} and {other} are both named {kind.type_name!r}")

    def decode(self, type_name: str, data: bytes | msgspec.Raw) -> Event:
        if type_name not in self._decoders:
            raise msgspec.ValidationError(f"unknown event type {type_name!r}")
        return self._decoders[type_name].decode(data)
