"""Tournaments as a kind of stream: how they are projected."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import msgspec

from kiltis_domain.deciders import TOURNAMENT
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.tournament.advancing import step_due
from kiltis_domain.tournament.commands import CutToFinal, Decidable, ImportEntrants, RecordPairing
from kiltis_domain.tournament.match_results import corrections
from kiltis_domain.tournament.rated import rated_changes, rated_tables
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.standings import standings
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.postgres.database import Connection
from kiltis_infra.read_models import tournament_lists as lists
from kiltis_infra.read_models.rated_tables import change_rated_tables, set_rated_tables
from kiltis_infra.read_models.reviews import set_corrections
from kiltis_infra.store.rows import Message, Projection
from kiltis_service.live.kind import Kind
from kiltis_service.live.outbox_relay import STEP_DUE, TABLES_CHANGED
from kiltis_service.live.streams import Streams
from kiltis_service.pacing import MANY, paced
from kiltis_service.tournaments.views import summary_of

TournamentStreams = Streams[Tournament, Decidable, Situation]


class TournamentKind(Kind[Tournament, Decidable, Situation]):
    noun = "tournament"
    prefix = "t_"
    decider = TOURNAMENT

    def is_slow(self, state: Tournament, command: Decidable) -> bool:
        if isinstance(command, ImportEntrants):
            return command.count > MANY
        return (
            isinstance(command, CutToFinal | RecordPairing)
            and len(state.entrants) * state.settings.rounds > MANY
        )

    async def index(self, state: Tournament) -> None:
        async for played in paced((*state.rounds, *state.undone)):
            played.index()

    def parts_of(self, state: Tournament) -> Iterable[object]:
        return (*state.rounds, *state.undone)

    def try_out(self, state: Tournament) -> None:
        game_by_id(state.created.game)
        standings(state)
        list(rated_tables(state))

    def project(self, before: Tournament | None, after: Tournament) -> Projection:
        newly_undone = after.undone[len(before.undone) if before else 0 :]
        live = any(played.live for played in (*after.rounds, *newly_undone))
        topics = {TABLES_CHANGED: live, STEP_DUE: step_due(after) is not None}
        return Projection(
            messages=tuple(Message(topic, after.id) for topic, posted in topics.items() if posted),
            writes=(partial(_write_read_models, before, after),),
        )


async def _write_read_models(before: Tournament | None, after: Tournament, connection: Connection) -> None:
    if before is None or summary_of(before) != summary_of(after):
        await lists.set_listing(connection, _listing(after))
    await set_corrections(connection, after.id, dict(corrections(before, after)), whole=before is None)
    if before is None or before.officials != after.officials:
        await lists.set_officials(connection, after.id, after.officials)
    if before is None or (before.entrants, before.officials) != (after.entrants, after.officials):
        await _write_people(connection, before, after)
    listed = after.created.visibility == "public"
    if before is None:
        await set_rated_tables(connection, after.id, rated_tables(after), listed=listed)
    elif changes := rated_changes(before, after):
        await change_rated_tables(connection, after.id, changes, listed=listed)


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
