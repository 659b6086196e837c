"""What every use case stands on."""

from dataclasses import dataclass

from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.evidence.deck_mechanics import DeckMechanics
from kiltis_infra.evidence.keys import PublicKeys, Signer
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.heartbeat import Heartbeat
from kiltis_infra.postgres.wakeups import Wakeups
from kiltis_infra.read_models.officials import Officials
from kiltis_infra.store.event_store import EventStore
from kiltis_service.ids import Ids
from kiltis_service.limits import Limits
from kiltis_service.live.readers import Readers
from kiltis_service.players.directory import Directory
from kiltis_service.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Core:
    settings: Settings
    database: Database
    store: EventStore
    wakeups: Wakeups
    heartbeat: Heartbeat
    signer: Signer
    public_keys: PublicKeys
    directory: Directory
    officials: Officials
    notes: AuditNotes
    deck_mechanics: DeckMechanics
    ids: Ids
    limits: Limits
    readers: Readers
