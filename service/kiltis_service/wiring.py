"""The one place where things are put together. Each use case is handed exactly what it depends on."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.evidence.deck_mechanics import DeckMechanics
from kiltis_infra.evidence.keys import KeyDirectory, PublicKeys
from kiltis_infra.evidence.upgrade_signatures import UpgradeSignatures
from kiltis_infra.feed.notices import Notices
from kiltis_infra.feed.posting import Posting
from kiltis_infra.personal.decks import DeckShelf
from kiltis_infra.personal.dispute_texts import DisputeTexts
from kiltis_infra.personal.tournament_texts import TournamentTexts
from kiltis_infra.personal.webhooks import WebhookStore
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.heartbeat import BEAT_SECONDS, Heartbeat
from kiltis_infra.postgres.locks import Locks
from kiltis_infra.postgres.wakeups import Wakeups
from kiltis_infra.read_models.dispute_lists import DisputeLists
from kiltis_infra.read_models.match_lists import MatchLists
from kiltis_infra.read_models.orphans import Orphans
from kiltis_infra.read_models.rated_tables import RATINGS_OUTDATED
from kiltis_infra.read_models.rating_store import RatingStore
from kiltis_infra.read_models.rebuild_backlog import RebuildBacklog
from kiltis_infra.read_models.reviews import Reviews
from kiltis_infra.read_models.tournament_lists import TournamentLists
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.outbox import Outbox
from kiltis_service.audit.reader import AuditReader
from kiltis_service.background import Chore
from kiltis_service.decks.service import Decks
from kiltis_service.disputes.kind import DocketKind
from kiltis_service.disputes.queue import DisputeQueues
from kiltis_service.disputes.reader import DisputeReader
from kiltis_service.disputes.service import Disputes
from kiltis_service.erasure.departure import Departures
from kiltis_service.erasure.service import Erasure
from kiltis_service.feed.backfill import Backfill
from kiltis_service.feed.prompts import Prompts
from kiltis_service.feed.reader import FeedReader
from kiltis_service.feed.relay import FeedRelay
from kiltis_service.feed.tail import Tail
from kiltis_service.ids import Ids
from kiltis_service.limits import Limits
from kiltis_service.live.cache import Cache
from kiltis_service.live.outbox_relay import RESULT_CHANGED, STEP_DUE, TABLES_CHANGED, Consumer, OutboxRelay
from kiltis_service.live.readers import HEARTBEAT_SECONDS, Readers
from kiltis_service.live.refusal_log import RefusalLog
from kiltis_service.live.sealer import Sealer
from kiltis_service.live.streams import Streams
from kiltis_service.loop_lag import measure_lag
from kiltis_service.matches.hearing import Hearings
from kiltis_service.matches.kind import MatchKind
from kiltis_service.matches.parties import Parties
from kiltis_service.matches.reader import MatchReader
from kiltis_service.matches.service import Matches
from kiltis_service.matches.timekeeper import Timekeeper
from kiltis_service.players.accounts import Accounts
from kiltis_service.players.directory import Directory
from kiltis_service.players.sign_in import SignIns
from kiltis_service.players.tokens import Tokens
from kiltis_service.ratings.reader import RatingReader
from kiltis_service.ratings.service import Ratings
from kiltis_service.readiness import Readiness
from kiltis_service.records.dockets import DocketRecords
from kiltis_service.records.export import Exports
from kiltis_service.records.service import Records
from kiltis_service.settings import Settings
from kiltis_service.tournaments.advancer import Advancer
from kiltis_service.tournaments.collector import Collector
from kiltis_service.tournaments.entrants import Entrants
from kiltis_service.tournaments.kind import TournamentKind
from kiltis_service.tournaments.own_parts import OwnParts
from kiltis_service.tournaments.promised import PromisedMatches
from kiltis_service.tournaments.reader import TournamentReader
from kiltis_service.tournaments.reconciler import Reconciler
from kiltis_service.tournaments.record import TournamentRecords
from kiltis_service.tournaments.rooms import Rooms
from kiltis_service.tournaments.seating_workers import SeatingWorkers
from kiltis_service.tournaments.service import Tournaments
from kiltis_service.tournaments.shared import SharedViews
from kiltis_service.upkeep.checking import Checker
from kiltis_service.upkeep.cross_checking import CrossChecks
from kiltis_service.upkeep.first_signing import take_up_signing
from kiltis_service.upkeep.rebuilding import Rebuilder
from kiltis_service.upkeep.repairs import Repairs
from kiltis_service.upkeep.report import Report
from kiltis_service.upkeep.signatures import StoredSignatures, Trust
from kiltis_service.uploads import Uploads
from kiltis_service.webhooks.destinations import Destinations
from kiltis_service.webhooks.dispatcher import Dispatcher
from kiltis_service.webhooks.hosts import Hosts
from kiltis_service.webhooks.sending import Sender
from kiltis_service.webhooks.service import Webhooks

_CONNECTIONS = 8
_RESERVED_CONNECTIONS = 3  # one each for group commit, the heartbeat and hints


@dataclass(frozen=True, kw_only=True)
class Services:
    """What the application and the command line start from. A handler asks for any of these by its name."""

    settings: Settings
    limits: Limits
    readers: Readers
    heartbeat: Heartbeat
    directory: Directory
    public_keys: PublicKeys
    readiness: Readiness
    accounts: Accounts
    tokens: Tokens
    sign_ins: SignIns
    decks: Decks
    matches: Matches
    match_reader: MatchReader
    records: Records
    docket_records: DocketRecords
    tournament_records: TournamentRecords
    exports: Exports
    audit_reader: AuditReader
    disputes: Disputes
    dispute_reader: DisputeReader
    dispute_queues: DisputeQueues
    tournaments: Tournaments
    tournament_reader: TournamentReader
    own_parts: OwnParts
    entrants: Entrants
    rating_reader: RatingReader
    feed: FeedReader
    tail: Tail
    prompts: Prompts
    backfill: Backfill
    webhooks: Webhooks
    erasure: Erasure
    checker: Callable[[Report, Trust], Checker]
    rebuilder: Rebuilder
    repairs: Repairs
    take_up_signing: Callable[[], Awaitable[None]]
    caches: Sequence[Cache[Any]]
    chores: Sequence[Chore]


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    """The use cases on a migrated database. Nothing runs in the background until its chores are started."""
    pool = partial(Database.open, settings.database_url, behind_pooler=bool(settings.direct_database_url))
    async with pool(size=_CONNECTIONS) as database, pool(size=_RESERVED_CONNECTIONS) as reserved:
        ids = Ids(await database.fetchval("SELECT secret FROM id_secret"))
        with ExitStack() as on_exit:
            yield _wired(settings, database, reserved, ids, on_exit)


def _wired(
    settings: Settings, database: Database, reserved: Database, ids: Ids, on_exit: ExitStack
) -> Services:
    keys = KeyDirectory(settings.data_dir)
    signer = keys.signer(settings.signing_key)
    public_keys = PublicKeys(database, signer)
    store, outbox, heartbeat = EventStore(database, reserved), Outbox(database), Heartbeat(reserved)
    wakeups = Wakeups(reserved, settings.direct_database_url or settings.database_url)
    notes, mechanics, reviews = AuditNotes(database), DeckMechanics(database), Reviews(database)
    match_lists, tournament_lists = MatchLists(database), TournamentLists(database)
    dispute_lists, notices, posting = DisputeLists(database), Notices(database), Posting(database)
    dispute_texts, orphans, rating_store = DisputeTexts(database), Orphans(database), RatingStore(database)

    sealer = Sealer(signer, public_keys, UpgradeSignatures(database))
    match_streams = Streams(MatchKind(mechanics), store, wakeups, sealer)
    docket_streams = Streams(DocketKind(), store, wakeups, sealer)
    tournament_streams = Streams(TournamentKind(), store, wakeups, sealer)
    match_cache, docket_cache = match_streams.cache, docket_streams.cache
    tournament_cache = tournament_streams.cache
    # Dockets first: a rebuilt match tells its tournament to read the official result again.
    caches: list[Cache[Any]] = [docket_cache, match_cache, tournament_cache]
    kinds = [cache.kind for cache in caches]

    limits, readers = Limits(), Readers()
    refusals, creations = RefusalLog(notes, limits.refusals), limits.creations
    directory = Directory(database, heartbeat, keys.operator_token(settings.operator_token))
    shelf = DeckShelf(database)
    uploads = on_exit.enter_context(closing(Uploads()))
    decks, ratings = Decks(shelf, mechanics, creations, uploads), Ratings(rating_store)

    parties = Parties(tournament_cache)
    match_reader = MatchReader(
        match_cache, match_lists, reviews, dispute_lists, tournament_cache, directory, notes
    )
    matches = Matches(
        match_streams,
        match_reader,
        parties,
        decks,
        refusals,
        ids,
        directory,
        creations,
        limits.invitations,
    )
    records = Records(match_reader, decks, sealer)
    docket_records = DocketRecords(docket_cache, records)
    hearings = Hearings(match_cache, docket_cache, parties)
    dispute_reader = DisputeReader(hearings, match_reader, records, dispute_texts, notes, directory)

    seating = on_exit.enter_context(closing(SeatingWorkers()))
    collector = Collector(tournament_streams, match_cache, docket_cache, outbox, ids)
    reconciler = Reconciler(tournament_cache, matches, Locks(database))
    match_cache.begin_if_promised = PromisedMatches(outbox, reconciler).begin
    tournament_texts = TournamentTexts(database)
    shared_views = SharedViews(directory, tournament_texts)
    tournament_reader = TournamentReader(
        collector, match_cache, tournament_lists, reviews, tournament_texts, notes, directory, shared_views
    )
    rooms = Rooms(shared_views)
    advancer = Advancer(tournament_streams, tournament_reader, seating, ids)
    consumers: dict[str, Consumer] = {
        RESULT_CHANGED: collector.on_result_changed,
        TABLES_CHANGED: reconciler.on_tables_changed,
        RATINGS_OUTDATED: ratings.advance,
    }

    relay, tail = FeedRelay(posting), Tail(notices)
    feed, webhook_store = FeedReader(notices, relay, tournament_cache), WebhookStore(database)
    destinations = on_exit.enter_context(closing(Destinations(Hosts.of(settings.webhook_hosts))))
    dispatcher = on_exit.enter_context(closing(Dispatcher(webhook_store, notices, Sender(destinations))))

    backlog = RebuildBacklog(database)
    cross_checks = CrossChecks(store, match_cache, docket_cache, tournament_cache, outbox, reviews, backlog)
    timekeeper = Timekeeper(match_streams, database, heartbeat)
    departures = Departures(
        match_streams, tournament_streams, match_lists, tournament_lists, directory.people, ids
    )
    repairs = Repairs(store, caches, once=[timekeeper, departures], on_every_node=[reconciler])

    return Services(
        settings=settings,
        limits=limits,
        readers=readers,
        heartbeat=heartbeat,
        directory=directory,
        public_keys=public_keys,
        readiness=Readiness(database, heartbeat, readers),
        accounts=Accounts(directory, limits, settings.sign_up_open),
        tokens=Tokens(database, directory, creations, limits.sign_ins),
        sign_ins=SignIns(database, directory, limits),
        decks=decks,
        matches=matches,
        match_reader=match_reader,
        records=records,
        docket_records=docket_records,
        tournament_records=TournamentRecords(tournament_reader, records, docket_records, readers),
        exports=Exports(records, match_cache, tournament_cache, match_lists, readers),
        audit_reader=AuditReader(hearings, match_reader, notes),
        disputes=Disputes(docket_streams, hearings, dispute_reader, refusals, creations),
        dispute_reader=dispute_reader,
        dispute_queues=DisputeQueues(
            dispute_lists, tournament_lists, tournament_cache, match_reader, directory
        ),
        tournaments=Tournaments(
            tournament_streams,
            tournament_reader,
            reconciler,
            seating,
            decks,
            directory,
            refusals,
            ids,
            creations,
        ),
        tournament_reader=tournament_reader,
        own_parts=OwnParts(shared_views, rooms, match_cache, reconciler, readers),
        entrants=Entrants(tournament_streams, directory, refusals, ids, creations, uploads),
        rating_reader=RatingReader(rating_store, directory),
        feed=feed,
        tail=tail,
        prompts=Prompts(match_cache, match_lists, notices, tail),
        backfill=Backfill(posting, caches),
        webhooks=Webhooks(webhook_store, feed, destinations, directory, ids, creations),
        erasure=Erasure(
            match_cache,
            docket_cache,
            tournament_cache,
            directory,
            dispute_texts,
            notes,
            shelf,
            departures,
            creations,
        ),
        checker=lambda report, trust: Checker(
            store,
            kinds,
            orphans,
            notes,
            dispute_texts,
            mechanics,
            cross_checks,
            StoredSignatures(public_keys, sealer.upgrade, trust),
            report,
        ),
        rebuilder=Rebuilder(store, kinds, orphans, ratings, backlog),
        repairs=repairs,
        take_up_signing=partial(take_up_signing, sealer, keys),
        caches=caches,
        chores=[
            Chore("heartbeat", heartbeat.beat, BEAT_SECONDS),
            Chore("measure lag", measure_lag, 0),
            Chore("clocks", timekeeper.look_at_clocks, 0.2),
            Chore("damaged streams", repairs.look, 1),
            Chore("outbox", OutboxRelay(outbox, consumers).deliver_due, 0.2),
            # A relay of its own, since a pairing may take seconds, and results must not wait for it.
            Chore("advance", OutboxRelay(outbox, {STEP_DUE: advancer.on_step_due}).deliver_due, 0.2),
            Chore("publish notices", relay.publish, 0.1),
            Chore("hand out notices", tail.hand_out, 0.05),
            Chore("tell entrants", rooms.tell, 0.05),
            *([Chore("webhooks", dispatcher.dispatch, 0.2)] if destinations.hosts.any else []),
            Chore("send hints", wakeups.send_batch, 0),
            Chore("listen", partial(wakeups.listen, [cache.hint for cache in caches]), 0),
            Chore("stream heartbeats", readers.nudge, HEARTBEAT_SECONDS),
            *(Chore(f"follow {cache.kind.noun} hints", cache.follow_hints, 0) for cache in caches),
            *(Chore(f"sweep {cache.kind.noun} cache", cache.sweep, 1) for cache in caches),
        ],
    )
