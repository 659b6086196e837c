"""What a table agrees on before it plays."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from kiltis_domain.games.fuksimatrikkeli.scoring import Scoring
from kiltis_domain.match.game import DEFAULT_DECK


class FuksimatrikkeliOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """`deck` is a deck's id. `deck_end` says what happens when it has fewer cards left than players."""

    deck: Annotated[str, Meta(max_length=64)] = DEFAULT_DECK
    scoring: Scoring = "formula"
    deck_end: Literal["finish", "reshuffle", "vote"] = "finish"
    max_reshuffles: Annotated[int, Meta(ge=0, le=10)] = 1
