"""The one place where things are put together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.evidence.deck_mechanics import DeckMechanics
from kiltis_infra.evidence.keys import KeyDirectory, PublicKeys
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.heartbeat import BEAT_SECONDS, Heartbeat
from kiltis_infra.postgres.wakeups import Wakeups
from kiltis_infra.read_models.officials import Officials
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.outbox import Outbox
from kiltis_service.background import Chore
from kiltis_service.core import Core
from kiltis_service.decks.service import Decks
from kiltis_service.disputes.service import Disputes
from kiltis_service.http.openapi import document
from kiltis_service.ids import Ids
from kiltis_service.limits import Limits
from kiltis_service.live.cache import Cache
from kiltis_service.live.outbox_relay import OutboxRelay
from kiltis_service.live.readers import HEARTBEAT_SECONDS, Readers
from kiltis_service.matches.service import Matches
from kiltis_service.matches.timekeeper import Timekeeper
from kiltis_service.players.directory import Directory
from kiltis_service.ratings.service import Ratings
from kiltis_service.routes import SECTIONS
from kiltis_service.settings import Settings
from kiltis_service.tournaments.service import Tournaments

_CONNECTIONS = 8
_RESERVED_CONNECTIONS = 3  # one each for group commit, the heartbeat and hints


@dataclass(frozen=True, kw_only=True)
class Services(Core):
    decks: Decks
    matches: Matches
    disputes: Disputes
    tournaments: Tournaments
    ratings: Ratings

    @property
    def caches(self) -> list[Cache[Any]]:
        """One for each kind of stream."""
        return [self.matches.cache, *self.disputes.caches, *self.tournaments.caches]

    @cached_property
    def api_document(self) -> bytes:
        return document(SECTIONS)


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    """The use cases on a migrated database. Nothing runs in the background until its chores are started."""
    async with AsyncExitStack() as stack:
        pool = partial(Database.open, settings.database_url, behind_pooler=bool(settings.direct_database_url))
        database = await stack.enter_async_context(pool(size=_CONNECTIONS))
        reserved = await stack.enter_async_context(pool(size=_RESERVED_CONNECTIONS))
        core = await _core(settings, database, reserved)
        decks = Decks(core)
        matches = Matches(core, decks)
        ratings = Ratings(core)
        tournaments = Tournaments(core, matches, ratings)
        stack.callback(tournaments.close)
        yield Services(
            **vars(core),
            decks=decks,
            matches=matches,
            disputes=Disputes(core, matches, decks),
            tournaments=tournaments,
            ratings=ratings,
        )


async def _core(settings: Settings, database: Database, reserved: Database) -> Core:
    keys = KeyDirectory(settings.data_dir)
    heartbeat = Heartbeat(reserved)
    return Core(
        settings=settings,
        database=database,
        store=EventStore(database, reserved),
        wakeups=Wakeups(reserved, settings.direct_database_url or settings.database_url),
        heartbeat=heartbeat,
        signer=keys.signer(settings.signing_key),
        public_keys=PublicKeys(database),
        directory=Directory(database, heartbeat, keys.operator_token(settings.operator_token)),
        officials=Officials(database),
        notes=AuditNotes(database),
        deck_mechanics=DeckMechanics(database),
        ids=Ids(await database.fetchval("SELECT secret FROM id_secret")),
        limits=Limits(),
        readers=Readers(),
    )


def chores(services: Services) -> list[Chore]:
    caches = services.caches
    relay = OutboxRelay(
        Outbox(services.database), {**services.tournaments.consumers, **services.ratings.consumers}
    )

    def hint(stream: str) -> None:
        for cache in caches:
            cache.hint(stream)

    return [
        Chore("heartbeat", services.heartbeat.beat, BEAT_SECONDS),
        Chore("clocks", Timekeeper(services, services.matches.streams).look_at_clocks, 0.2),
        Chore("outbox", relay.deliver_due, 0.2),
        Chore("send hints", services.wakeups.send_batch, 0),
        Chore("listen", partial(services.wakeups.listen, hint), 0),
        Chore("stream heartbeats", services.readers.nudge, HEARTBEAT_SECONDS),
        *(Chore(f"follow {cache.kind.noun} hints", cache.follow_hints, 0) for cache in caches),
        *(Chore(f"sweep {cache.kind.noun} cache", cache.sweep, 1) for cache in caches),
    ]
