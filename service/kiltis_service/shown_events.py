"""Events as the API shows them."""

from datetime import datetime
from typing import Any, ClassVar, Self

from msgspec import Struct

from kiltis_domain.dispute.events import DISPUTE_EVENTS
from kiltis_domain.event import Viewer, Vocabulary
from kiltis_domain.match.events import CORE_EVENTS
from kiltis_domain.proof.chain import Link
from kiltis_domain.tournament.events import TOURNAMENT_EVENTS


class ShownEvent(Struct, frozen=True, gc=False):
    """An event as one viewer may see it. A subclass per kind of stream names its union in the document."""

    vocabulary: ClassVar[Vocabulary]
    seq: int
    type: str
    at: datetime
    data: dict[str, Any]
    hash: str
    leaf: str

    @classmethod
    def of(cls, link: Link, viewer: Viewer) -> Self:
        event = link.event
        return cls(
            link.seq, event.type_name, link.at, event.shown_to(viewer), link.hash.hex(), link.leaf.hex()
        )


class MatchEvent(ShownEvent, frozen=True):
    vocabulary = CORE_EVENTS  # The document adds each game's own.


class DocketEvent(ShownEvent, frozen=True):
    vocabulary = DISPUTE_EVENTS


class TournamentEvent(ShownEvent, frozen=True):
    vocabulary = TOURNAMENT_EVENTS
