"""Holding stored streams against each other, and the official results against them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from kiltis_domain.decider import State
from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.dispute.review import UNDISPUTED, Review, corrected, review_of
from kiltis_domain.match.state import Match
from kiltis_domain.tournament.match_results import correction_of
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.verification.agreement import Agreement
from kiltis_domain.verification.chain_check import Entry, read_entry
from kiltis_domain.verification.docket_rerun import docket_states
from kiltis_domain.verification.played import Played
from kiltis_domain.verification.stream_verdict import UnsoundPart, within
from kiltis_domain.verification.verdict import Unsound
from kiltis_infra.read_models.rebuild_backlog import RebuildBacklog
from kiltis_infra.read_models.reviews import Reviews
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.outbox import Outbox
from kiltis_service.live.cache import Cache
from kiltis_service.live.damage import DamageFound
from kiltis_service.live.log import Log, stored_log
from kiltis_service.live.outbox_relay import RESULT_CHANGED, TABLES_CHANGED

_MOST_LOOKS = 10


@dataclass(frozen=True)
class CrossChecks:
    store: EventStore
    matches: Cache[Match]
    dockets: Cache[Docket]
    tournaments: Cache[Tournament]
    outbox: Outbox
    reviews: Reviews
    backlog: RebuildBacklog
    _tables: dict[str, frozenset[str]] = field(default_factory=dict)

    async def of_match(self, match: Match) -> None:
        if (fixture := match.created.fixture) is None:
            if await self.reviews.correction(match.id):
                raise Unsound(match.seq, "agreement", _outdated(match.id))
            return
        if match.id not in self._tables.get(fixture.tournament, ()):
            log = await self._loaded(self.tournaments, fixture.tournament)
            self._tables[fixture.tournament] = frozenset(log.state.matches if log else ())
        if match.id not in self._tables[fixture.tournament]:
            reason = f"It is a table of {fixture.tournament}, which is missing or has no such table."
            raise Unsound(1, "agreement", reason)

    async def of_docket(self, log: Log[Docket]) -> None:
        await self._despite_commits(self.dockets, log, self._docket)

    async def of_tournament(self, log: Log[Tournament]) -> None:
        await self._despite_commits(self.tournaments, log, partial(self._tournament, {}))

    async def _despite_commits(
        self, cache: Cache[State], log: Log[State], look: Callable[[Log[State]], Awaitable[None]]
    ) -> None:
        """Streams are read in turn, so a commit in between can look like a fault, but only once."""
        last = None
        for looks_left in reversed(range(_MOST_LOOKS)):
            try:
                return await look(log)
            except Unsound as fault:
                if last == (last := (fault.seq, fault.reason)) or not looks_left:
                    raise
            log = await self._loaded(cache, log.id) or log
        return None

    async def _docket(self, log: Log[Docket]) -> None:
        if (played := await self._played(log.state.match)) is None:
            raise Unsound(1, "agreement", "Its match is missing, or cannot be read.")
        docket = docket_states(log.id, _entries(log), played)[-1]
        if docket.tournament is None:
            stored = await self.reviews.of([docket.match])
            await self._require_same(stored, {docket.match: review_of(docket)}, docket.seq)

    async def _tournament(self, matches: dict[str, Played], log: Log[Tournament]) -> None:
        """`matches` are kept from look to look, so that a later one is over soon."""
        tournament, promised = log.state, log.id in await self.outbox.undelivered(TABLES_CHANGED)
        stored = await self.reviews.of(tournament.matches)
        disputed = await self.store.moved_on({docket_id(each): 0 for each in tournament.matches})
        logs = [each for each in [await self._loaded(self.dockets, docket) for docket in disputed] if each]
        for match_id in tournament.matches:
            known = match_id in matches and matches[match_id].match.ended
            if not known and (played := await self._played(match_id)):
                matches[match_id] = played
        dockets = {}
        for each in logs:
            with within(each.id):
                dockets[each.state.match] = docket_states(
                    each.id, _entries(each), matches.get(each.state.match)
                )
        agreement = Agreement(matches, dockets)
        agreement.run(log.id, _entries(log))
        # In this order: a message leaves the outbox only once its result is in the tournament.
        on_the_way = await self.outbox.undelivered(RESULT_CHANGED)
        for match_id, fault in agreement.untaken(tournament):
            if match_id not in on_the_way and not await self.store.moved_on({log.id: log.seq}):
                raise fault
        for table in () if promised else tournament.live:
            if table.match not in matches:
                reason = f"It is missing, or cannot be read, though {table.label} of {log.id} has begun."
                raise UnsoundPart(str(table.match), 1, "agreement", reason)
        ruled = {match: review_of(states[-1]) for match, states in dockets.items()}
        due = {
            str(table.match): corrected(ruled.get(str(table.match), UNDISPUTED), correction_of(table))
            for table in tournament.tables_of(tournament.matches)
        }
        await self._require_same(stored, due, tournament.seq)

    async def _played(self, match_id: str) -> Played | None:
        if (log := await self._loaded(self.matches, match_id)) is None:
            return None
        return Played(log.state, [link.body for link in log.links], await log.kind.deck_of(log.state.created))

    async def _loaded(self, cache: Cache[State], stream: str) -> Log[State] | None:
        """None if it is missing or cannot be folded. Its own check says why."""
        try:
            return await stored_log(cache.kind, self.store, stream)
        except DamageFound:
            return None

    async def _require_same(self, stored: Mapping[str, Review], due: Mapping[str, Review], seq: int) -> None:
        """An upgrade may have yet to rebuild what is stored."""
        if (
            wrong := [match for match in due if stored[match] != due[match]]
        ) and not await self.backlog.size():
            raise Unsound(seq, "agreement", _outdated(wrong[0]))


def _outdated(match_id: str) -> str:
    return f"The stored official result of {match_id} is not what the events give. Run `kiltis rebuild`."


def _entries(log: Log[Any]) -> Sequence[Entry]:
    return [read_entry(log.id, seq, link.body) for seq, link in enumerate(log.links, start=1)]
