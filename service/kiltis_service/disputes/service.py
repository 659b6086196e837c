"""Opening a dispute, adding to it and ruling on it."""

import secrets
from dataclasses import dataclass

from msgspec.structs import replace

from kiltis_domain.deciders import DOCKET
from kiltis_domain.dispute.commands import DocketCommand, Submission
from kiltis_domain.dispute.docket import Docket, docket_for, docket_id
from kiltis_domain.dispute.events import Filing, text_hash
from kiltis_domain.event import Event, expect
from kiltis_domain.refusal import Refusal
from kiltis_domain.scopes import Scope
from kiltis_infra.personal.dispute_texts import SaltedText, keep_text
from kiltis_infra.postgres.database import Connection
from kiltis_service.disputes.kind import DocketStreams
from kiltis_service.disputes.reader import DisputeReader
from kiltis_service.disputes.requests import clean_text
from kiltis_service.disputes.views import Dispute
from kiltis_service.ids import new_seed
from kiltis_service.limits import Rate
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.live.refusal_log import RefusalLog
from kiltis_service.live.streams import Done
from kiltis_service.matches.hearing import Hearing, Hearings

_SALT_BYTES = 16


@dataclass(frozen=True)
class Disputes:
    streams: DocketStreams
    hearings: Hearings
    reader: DisputeReader
    refusals: RefusalLog
    creations: Rate

    async def file(
        self,
        match_id: str,
        caller: str,
        scope: Scope,
        command: DocketCommand,
        text: str,
        key: IdempotencyKey | None,
    ) -> Dispute:
        hearing = await self.hearings.of(match_id, caller)
        try:
            hearing.party.require_within(scope)
            if not (done := await self.streams.earlier(docket_id(match_id), key)):
                self.creations.spend(caller)
                done = await self._file(hearing, command, text, key)
        except Refusal as refusal:
            await self.refusals.add(refusal, hearing.log, caller, command)
            raise
        dispute = await self.reader.one(match_id, caller, expect(done.first_event, Filing).dispute)
        return replace(dispute, receipt=await self.streams.receipt(done))

    async def _file(
        self, hearing: Hearing, command: DocketCommand, text: str, key: IdempotencyKey | None
    ) -> Done[Docket]:
        stream = docket_id(hearing.match.id)
        words = SaltedText(secrets.token_bytes(_SALT_BYTES), clean_text(text, command))
        holders = await self.hearings.parties.holders(hearing.match)
        submission = Submission(hearing.party, hearing.match, text_hash(words.salt, words.text), holders)

        async def write_words(event: Event, after: Docket, connection: Connection) -> None:
            await keep_text(connection, after.match, after.seq, expect(event, Filing).author, words)

        if not hearing.docket.cases:
            seed = new_seed()
            # Decided once beforehand, so that a refused command begins no stream.
            DOCKET.decide(hearing.docket, command, submission, seed, hearing.docket.at)
            await self.streams.create(stream, seed, docket_for(hearing.match))
        return await self.streams.send(stream, command, submission, key, write_words)
