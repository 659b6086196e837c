"""Which tables are rated, and for whom. They have an official result, two players and no house bot."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import zip_longest

from msgspec import Struct

from kiltis_domain.tournament.state import Entrant, Table, Tournament

TableNumber = tuple[int, int]
"""A round, and a table in it."""


class RatedTable(Struct, frozen=True, kw_only=True):
    """A table's official result.

    `ranks` is by player id: lower is better, equal is a tie, and gaps do not matter. It leaves out entrants
    who have no player (an unclaimed place on paper) and who never came; the rest are rated among themselves.
    `predecessors` are those who held a player's place before them, the latest first.
    `ended_at` is when the match ended or the table was first reported, so a correction does not move it.
    """

    round: int
    table: int
    game: str
    ended_at: datetime
    ranks: Mapping[str, int]
    predecessors: Mapping[str, tuple[str, ...]] = {}
    match: str | None = None


def rated_tables(tournament: Tournament) -> list[RatedTable]:
    return [rated for table in tournament.tables if (rated := _rated(tournament, table))]


def rated_changes(before: Tournament, after: Tournament) -> dict[TableNumber, RatedTable | None]:
    """The tables that are rated otherwise than they were, with None for those that are rated no more."""
    changes = {}
    for old, new in (*_changed_tables(before, after), *_tables_that_changed_hands(before, after)):
        was, now = _rated(before, old) if old else None, _rated(after, new) if new else None
        if was != now and (either := was or now):
            changes[either.round, either.table] = now
    return changes


def accounts_rated(
    players: Iterable[str], predecessors: Mapping[str, Iterable[str]], has_rating: Mapping[str, object]
) -> list[str]:
    """Whose rating each player's result goes to.

    An unrated account that has taken over a place is taken for its holder with a new phone, and so adds to
    the rating that the holder has. No account gets what was won before it came, so a host can give none away.
    """
    accounts = list(players)
    for seat, player in enumerate(accounts):
        if player not in has_rating:
            earlier = (each for each in predecessors.get(player, ()) if each not in accounts)
            accounts[seat] = next((each for each in earlier if each in has_rating), player)
    return accounts


def _changed_tables(before: Tournament, after: Tournament) -> Iterator[tuple[Table | None, Table | None]]:
    """A fold shares whatever an event left alone, so only the rounds that it touched are looked through."""
    for old, new in zip_longest(before.rounds, after.rounds):
        if old is not new:
            pairs = zip_longest(old.tables if old else (), new.tables if new else ())
            yield from (pair for pair in pairs if pair[0] is not pair[1])


def _tables_that_changed_hands(before: Tournament, after: Tournament) -> Iterator[tuple[Table, Table]]:
    """Those of a place that was claimed or removed, and of any other place that its holders have had."""
    if before.entrants is after.entrants:
        return
    players = {
        player
        for one, other in ((before, after), (after, before))
        for entrant in one.entrants.values()
        if entrant.id not in other.entrants or entrant.holders != other.entrants[entrant.id].holders
        for player in entrant.holders
    }
    places = {each.id for each in after.entrants.values() if not players.isdisjoint(each.holders)}
    for old, new in zip(before.rounds, after.rounds, strict=False) if places else ():
        pairs = zip(old.tables, new.tables, strict=False)
        yield from (pair for pair in pairs if not places.isdisjoint(pair[1].entrants))


def _rated(tournament: Tournament, table: Table) -> RatedTable | None:
    result = table.result
    if not (result and result.placings) or any(tournament.entrants[each].bot for each in table.entrants):
        return None
    # Scores reported for a match that nobody reached were played with real cards.
    on_paper = not table.match_players or (result.source == "report" and not any(table.match_players))
    ranks, predecessors = {}, {}
    for seat, placing in enumerate(result.placings):
        holders = _holders_by(tournament, tournament.entrants[placing.entrant], result.ended_at)
        player = next(iter(holders), None) if on_paper else table.match_players[seat]
        # Whoever left a match that they had joined is rated last, or leaving would undo a loss.
        if player and not (on_paper and placing.entrant in result.absent):
            ranks[player] = placing.rank
            if player in holders[:-1]:
                predecessors[player] = holders[holders.index(player) + 1 :]
    if len(ranks) < 2:
        return None
    return RatedTable(
        round=table.round,
        table=table.number,
        game=tournament.created.game,
        ended_at=result.ended_at,
        ranks=ranks,
        predecessors=predecessors,
        match=None if on_paper else table.match,
    )


def _holders_by(tournament: Tournament, entrant: Entrant, when: datetime) -> tuple[str, ...]:
    """Who had held the place by then, the latest first, or else the first who claimed it afterwards.

    Not those who have since taken another place: they had been handed the wrong code.
    """
    claims = zip(entrant.holders, entrant.claimed_at, strict=True)
    own = [(player, at) for player, at in claims if _last_place(tournament, player) == entrant.id]
    held = [claim for claim in own if claim[1] <= when] or own[:1]
    return tuple(dict.fromkeys(player for player, _ in reversed(held)))


def _last_place(tournament: Tournament, player: str) -> str:
    return tournament.places.get(player) or tournament.last_claims[player]
