"""Which tables are rated: those with an official result, no house bot, and two players or more."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import zip_longest

from msgspec import Struct

from kiltis_domain.tournament.state import Tournament


class RatedTable(Struct, frozen=True, kw_only=True):
    """A table's official result.

    `ranks` is by player id: lower is better, equal is a tie, and gaps do not matter. It leaves out entrants
    who have no player (an unclaimed place on paper) and no-shows; the rest are rated among themselves.
    `ended_at` is when the match ended or the table was first reported, so a correction does not move it.
    """

    round: int
    table: int
    game: str
    ended_at: datetime
    ranks: Mapping[str, int]
    match: str | None = None


def ratings_may_differ(before: Tournament, after: Tournament) -> bool:
    """Writing the rated tables takes time in step with the whole tournament, so it is spared if it can be."""
    if before.entrants is not after.entrants and _last_holders(before) != _last_holders(after):
        return any(table.result for table in after.tables)
    changed = [new for old, new in zip_longest(before.tables, after.tables) if old is not new]
    return any(
        table.result and any(after.entrants[entrant].holders for entrant in table.entrants)
        for table in changed
    )


def _last_holders(tournament: Tournament) -> dict[str, str]:
    """Not those who have since taken another place: they had been handed the wrong code."""
    return {
        entrant.id: entrant.holders[-1]
        for entrant in tournament.entrants.values()
        if entrant.holders and tournament.places.get(entrant.holders[-1], entrant.id) == entrant.id
    }


def rated_tables(tournament: Tournament) -> Iterator[RatedTable]:
    """Online, a result is rated for whoever held the seat; on paper, for the place's last holder."""
    holders, bots = _last_holders(tournament), {each.id for each in tournament.entrants.values() if each.bot}
    for table in tournament.tables:
        if not (table.result and table.result.placings and bots.isdisjoint(table.entrants)):
            continue
        # Scores reported for a match that nobody reached were played with real cards.
        on_paper = not table.match_players or (
            table.result.source == "report" and not any(table.match_players)
        )
        players = [holders.get(entrant) for entrant in table.entrants] if on_paper else table.match_players
        ranks = {
            who: placing.rank for who, placing in zip(players, table.result.placings, strict=True) if who
        }
        if len(ranks) > 1:
            yield RatedTable(
                round=table.round,
                table=table.number,
                game=tournament.created.game,
                ended_at=table.result.ended_at,
                ranks=ranks,
                match=None if on_paper else table.match,
            )
