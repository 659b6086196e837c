"""Finding entrants by name or number, for a client that does not hold everyone."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.tournament.state import Entrant, Tournament
from kiltis_infra.files.sheets import fold
from kiltis_service.paging import PageQuery
from kiltis_service.text import LONGEST_NAME
from kiltis_service.tournaments import views

# Everybody at the door asks, and each is compared with the whole list.
_folded = lru_cache(maxsize=8192)(fold)


class EntrantsQuery(PageQuery, frozen=True, kw_only=True):
    name: (
        Annotated[
            str,
            Meta(
                max_length=LONGEST_NAME,
                description="This name, in any case, spacing, punctuation and accents.",
            ),
        ]
        | None
    ) = None
    number: Annotated[int, Meta(ge=1, description="Only the entrant with this `number`.")] | None = None


class EntrantList(Struct, frozen=True):
    entrants: list[views.Entrant]
    next: str | None


def found_entrants(tournament: Tournament, names: Mapping[str, str], query: EntrantsQuery) -> list[Entrant]:
    found = [each for each in tournament.entrants.values() if query.number in (None, each.number)]
    if query.name is None:
        return found
    wanted = fold(query.name)
    return [each for each in found if each.id in names and _folded(names[each.id]) == wanted]
