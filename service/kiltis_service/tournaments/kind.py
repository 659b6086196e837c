"""Tournaments as a kind of stream: how they are folded and projected."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

import msgspec

from kiltis_domain.proof.chain import Link
from kiltis_domain.tournament.creation import open_tournament
from kiltis_domain.tournament.events import TOURNAMENT_EVENTS, TournamentCreated
from kiltis_domain.tournament.evolve import evolve
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.postgres.database import Connection
from kiltis_infra.read_models import tournament_lists as lists
from kiltis_infra.read_models.officials import set_referees
from kiltis_infra.read_models.rated_tables import RatedTable, set_rated_tables
from kiltis_infra.store.rows import Message, Projection
from kiltis_service.live.kind import Kind
from kiltis_service.tournaments.views import summary_of

TABLES_CHANGED = "tables_changed"
"""A tournament's matches may be out of line with it. The subject is the tournament's id."""


class TournamentKind(Kind[Tournament]):
    noun = "tournament"
    prefix = "t_"
    vocabulary = TOURNAMENT_EVENTS

    async def open(self, stream: str, first: Link) -> Tournament:
        if not isinstance(first.event, TournamentCreated):
            raise TypeError(f"a tournament begins with {first.event.type_name}")
        return open_tournament(stream, first.event, first.at)

    def evolve(self, state: Tournament, link: Link) -> Tournament:
        return evolve(state, link.event, link.at)

    def project(self, before: Tournament | None, after: Tournament) -> Projection:
        live = any(table.live for table in after.tables)
        return Projection(
            messages=(Message(TABLES_CHANGED, after.id),) if live else (),
            writes=(partial(_write_read_models, before, after),),
        )


async def _write_read_models(before: Tournament | None, after: Tournament, connection: Connection) -> None:
    if before is None or summary_of(before) != summary_of(after):
        await lists.set_listing(connection, _listing(after))
    if before is None or before.officials != after.officials:
        await set_referees(connection, after.id, after.officials)
    if before is None or (before.entrants, before.officials) != (after.entrants, after.officials):
        await _write_people(connection, before, after)
    if before is None or _ratings_may_differ(before, after):
        listed = after.created.visibility == "public"
        await set_rated_tables(connection, after.id, _rated_tables(after), listed=listed)


def _listing(tournament: Tournament) -> lists.TournamentListing:
    created, summary = tournament.created, msgspec.json.encode(summary_of(tournament))
    listed = created.visibility == "public"
    return lists.TournamentListing(
        tournament.id, created.game, tournament.status, listed, tournament.created_at, summary
    )


async def _write_people(connection: Connection, before: Tournament | None, after: Tournament) -> None:
    old, new = _people(before) if before else {}, _people(after)
    if changed := [person for player, person in new.items() if old.get(player) != person]:
        await lists.set_people(connection, after.id, after.created_at, changed)
    if before is None or old.keys() - new.keys():
        await lists.drop_other_people(connection, after.id, new)


def _people(tournament: Tournament) -> dict[str, lists.Person]:
    """A place's name is that of its last holder, and of whoever signed up for it."""
    names = defaultdict[str, list[str]](list, {player: [] for player in tournament.officials})
    names[tournament.created.by].append(tournament.id)
    for entrant in tournament.entrants.values():
        for player in {*entrant.holders[-1:], *entrant.holders[: entrant.signed_up]}:
            names[player].append(entrant.id)
    return {
        player: lists.Person(
            player, player in tournament.places or player in tournament.officials, tuple(ids)
        )
        for player, ids in names.items()
    }


def _ratings_may_differ(before: Tournament, after: Tournament) -> bool:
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


def _rated_tables(tournament: Tournament) -> Iterator[RatedTable]:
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
        yield RatedTable(
            round=table.round,
            table=table.number,
            game=tournament.created.game,
            ended_at=table.result.ended_at,
            ranks={
                player: placing.rank
                for player, placing in zip(players, table.result.placings, strict=True)
                if player
            },
            match=None if on_paper else table.match,
        )
