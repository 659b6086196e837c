"""Finding matches, newest first."""

from datetime import datetime
from importlib.resources import files

from msgspec import Struct

from kiltis_domain.match.state import Match
from kiltis_infra.postgres.arguments import Arguments
from kiltis_infra.postgres.database import Database
from kiltis_infra.store.rows import InlineWrite

_ENDED = frozenset({"finished", "aborted"})
_LIST = (files("kiltis_infra.read_models") / "match_lists.sql").read_text("utf-8")


class MatchFilter(Struct, frozen=True):
    """`viewer` also finds the unlisted matches that they host or play in.

    `player` has a seat in the match, and `person` may instead host it or be expected at it.
    `tables` keeps to those matches, such as a tournament's. `unlisted_too` finds all of them for anyone.
    """

    viewer: str | None
    statuses: tuple[str, ...] = ()
    game: str | None = None
    player: str | None = None
    tables: tuple[str, ...] | None = None
    unlisted_too: bool = False
    person: str | None = None


class ListedMatch(Struct, frozen=True):
    id: str
    created_at: datetime
    summary: bytes


class MatchLists:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self, wanted: MatchFilter, before: tuple[datetime, str] | None, limit: int
    ) -> list[ListedMatch]:
        """The matches that come after the one with this `(created_at, id)`."""
        given = Arguments()
        # Each mix of filters is a statement of its own, so that its plan can use the index made for it.
        source, order = "matches m", ("m.created_at", "m.id")
        conditions = [
            "true" if wanted.unlisted_too else f"(m.listed OR {given(wanted.viewer)}::text = ANY (m.people))"
        ]
        named = [each for each in (wanted.player, wanted.person) if each is not None]
        if wanted.tables is not None:
            # As one text, since the driver is slow to encode a large tournament's as an array.
            ids = f"string_to_array({given(' '.join(wanted.tables))}, ' ')"
            # OFFSET 0 makes the planner go by id, and never walk the time index of all matches.
            source = f"(SELECT * FROM matches WHERE id = ANY ({ids}) OFFSET 0) m"
            # A table has no host, so its people are its players.
            conditions += [f"{given(each)}::text = ANY (m.people)" for each in named]
        elif named:
            source, order = "match_people p JOIN matches m ON m.id = p.match", ("p.created_at", "p.match")
            conditions.append(f"p.player = {given(named[0])}")
            if wanted.player is not None:
                conditions.append("p.plays")
            conditions += [f"{given(each)}::text = ANY (m.people)" for each in named[1:]]
            if wanted.statuses and _ENDED.isdisjoint(wanted.statuses):
                conditions.append("NOT p.ended")  # skips their whole history
        if len(wanted.statuses) == 1:
            conditions.append(f"m.status = {given(wanted.statuses[0])}")
        elif wanted.statuses:
            conditions.append(f"m.status = ANY ({given(wanted.statuses)}::text[])")
        if wanted.game is not None:
            conditions.append(f"m.game = {given(wanted.game)}")
        if before:
            conditions.append(f"({order[0]}, {order[1]}) < ({given(before[0])}, {given(before[1])})")
        rows = await self._database.fetch(
            f"SELECT m.id, m.created_at, m.summary FROM {source} WHERE {' AND '.join(conditions)}"
            f" ORDER BY {order[0]} DESC, {order[1]} DESC LIMIT {given(limit)}",
            *given,
        )
        return [ListedMatch(*row) for row in rows]

    async def unended_of(
        self, player: str, before: tuple[datetime, str] | None, limit: int
    ) -> list[tuple[datetime, str]]:
        """`(created_at, id)` of the matches that the player hosts, plays in or is expected at."""
        rows = await self._database.fetch(
            "SELECT created_at, match FROM match_people WHERE player = $1 AND NOT ended"
            " AND (created_at, match) < (coalesce($2::timestamptz, 'infinity'), coalesce($3, ''))"
            " ORDER BY created_at DESC, match DESC LIMIT $4",
            player,
            *(before or (None, None)),
            limit,
        )
        return [(row[0], row[1]) for row in rows]


def listing_of(match: Match, summary: bytes) -> InlineWrite:
    created = match.created
    row: dict[str, object] = {
        "game": created.game,
        "status": match.status,
        "ended": match.ended is not None,
        "listed": created.visibility == "public",
        "people": sorted(match.people),
        # An invitation is not in anybody's history until they accept it.
        "players": match.players if created.fixture else [seat.player for seat in match.seats if seat.player],
        "created_at": match.created_at,
        "summary": summary.decode(),
    }
    return InlineWrite(_LIST, row)
