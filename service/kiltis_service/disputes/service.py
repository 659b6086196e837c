"""The use cases of disputes."""

import secrets
from datetime import UTC, datetime
from functools import partial
from typing import Any

from kiltis_domain.dispute.commands import DocketCommand
from kiltis_domain.dispute.decide import decide
from kiltis_domain.dispute.docket import Docket, evolve
from kiltis_domain.dispute.events import DocketOpened, Filing, text_hash
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_infra.personal.dispute_texts import DisputeTexts, SaltedText, keep_text
from kiltis_infra.read_models.dispute_lists import DisputeLists
from kiltis_service.core import Core
from kiltis_service.decks.service import Decks
from kiltis_service.disputes.hearing import Hearing
from kiltis_service.disputes.kind import DocketKind, docket_id
from kiltis_service.ids import new_seed
from kiltis_service.live.cache import Cache
from kiltis_service.live.kind import Change, Request
from kiltis_service.live.log import Log
from kiltis_service.live.streams import Streams
from kiltis_service.matches.refusals import RefusedCommand, quota_of
from kiltis_service.matches.service import Matches
from kiltis_service.records.service import Records

_SALT_BYTES = 16


class Disputes:
    def __init__(self, core: Core, matches: Matches, decks: Decks) -> None:
        self._core = core
        self._streams = Streams(DocketKind(), core.store, core.wakeups)
        self.cache = self._streams.cache
        self.caches: list[Cache[Any]] = [self.cache]
        self.texts = DisputeTexts(core.database)
        self.lists = DisputeLists(core.database)
        self.records = Records(core, matches, decks)

    async def docket_log(self, match_id: str) -> Log[Docket] | None:
        """None until the match's first dispute."""
        try:
            return await self.cache.current(docket_id(match_id))
        except Refusal:
            return None

    async def file(
        self, hearing: Hearing, caller: str, command: DocketCommand, text: str, request: Request | None
    ) -> str:
        """The dispute's id. A refusal goes into the audit log."""
        try:
            filing = await self._file(hearing, command, text, request)
        except Refusal as refusal:
            self._core.limits.refusals.spend(caller, refusal)
            await self._note_refusal(hearing.match, caller, command, refusal)
            raise
        return filing.dispute

    async def _file(
        self, hearing: Hearing, command: DocketCommand, text: str, request: Request | None
    ) -> Filing:
        stream, words = docket_id(hearing.match.id), SaltedText(secrets.token_bytes(_SALT_BYTES), text)

        def filed(docket: Docket, seed: bytes) -> Change[Docket]:
            filing = decide(docket, hearing.match, command, hearing.party, text_hash(words.salt, text))
            after = evolve(docket, filing, max(datetime.now(UTC), docket.at))
            write = partial(keep_text, match=after.match, seq=after.seq, author=filing.author, words=words)
            return Change([filing], after.at, after, write)

        if not (docket := hearing.docket).cases:
            seed = new_seed()
            filed(docket, seed)  # so that a refused command begins no stream
            first = Change([DocketOpened(docket.match, docket.tournament)], docket.at, docket)
            await self._streams.create(stream, seed, first)
        done = await self._streams.change(stream, filed, request)
        filing = done.log.links[done.first_seq - 1].event
        if not isinstance(filing, Filing):
            raise TypeError(f"a command's event is {filing.type_name}")
        return filing

    async def _note_refusal(
        self, match: Match, caller: str, command: DocketCommand, refusal: Refusal
    ) -> None:
        tag = str(command.__struct_config__.tag)
        refused = RefusedCommand(tag, refusal.code.slug, match.seat_of(caller), match.deadline)
        await self._core.notes.add(
            match.id, match.seq, "refused", caller, refused, quota=quota_of(match, caller)
        )
