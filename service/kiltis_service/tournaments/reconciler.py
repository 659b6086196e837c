"""Bringing a tournament's matches in line with it: creating, rebinding, pausing and aborting them.

It runs before a command is acknowledged, and again from the outbox in case the node died in between.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from kiltis_domain.match.commands import SERVER
from kiltis_domain.match.state import Match
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_domain.tournament.table_matches import match_for, next_step, tables_touched
from kiltis_infra.evidence.deck_mechanics import MissingDeck
from kiltis_infra.postgres.locks import Locks
from kiltis_service.background import all_of, in_turn
from kiltis_service.live.cache import Cache
from kiltis_service.live.damage import Damaged
from kiltis_service.live.log import Log
from kiltis_service.matches.service import Matches

_TABLES_AT_ONCE = 4


@dataclass
class _Progress:
    """This node has carried out every event up to `seq`. Forgetting it only costs a second look."""

    seq: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class Reconciler:
    cache: Cache[Tournament]
    matches: Matches
    locks: Locks
    _progress: WeakKeyDictionary[Log[Tournament], _Progress] = field(default_factory=WeakKeyDictionary)

    async def on_tables_changed(self, tournament_id: str) -> None:
        await self._reconcile(await self.cache.current(tournament_id))

    async def reconcile(self, log: Log[Tournament]) -> None:
        """A damaged match is passed over. So is one that lacks its deck, which the outbox goes on trying."""
        with suppress(MissingDeck):
            await self._reconcile(log)

    async def after_repair(self, log: Log[Any]) -> None:
        if isinstance(log.state, Tournament):
            await self.reconcile(log)
        elif isinstance(log.state, Match) and (fixture := log.state.created.fixture):
            async with self.locks.held(f"tables of {fixture.tournament}"):
                if latest := await self.cache.find(fixture.tournament):
                    await self._bring_all_in_line(latest.state, latest.state.tables_of([log.id]))

    async def _reconcile(self, log: Log[Tournament]) -> None:
        progress = self._progress.setdefault(log, _Progress())
        async with progress.lock:
            if not _touched(log, progress.seq):
                progress.seq = log.seq
                return
            # In turns, each from the latest state, or a slow node could hand a seat back to a lost phone.
            async with self.locks.held(f"tables of {log.id}"):
                latest = await self.cache.current(log.id)
                tournament, tables = latest.state, _touched(latest, progress.seq)
                await self._bring_all_in_line(tournament, tables)
                progress.seq = tournament.seq

    async def _bring_all_in_line(self, tournament: Tournament, tables: list[Table]) -> None:
        batches = (tables[n : n + _TABLES_AT_ONCE] for n in range(0, len(tables), _TABLES_AT_ONCE))
        await in_turn(all_of([self._bring_in_line(tournament, each) for each in some]) for some in batches)

    async def _bring_in_line(self, tournament: Tournament, table: Table) -> None:
        match_id, streams = str(table.match), self.matches.streams
        with suppress(Damaged):
            log = await streams.cache.find(match_id)
            if log is None and table.undone:
                return
            log = log or await self.matches.create_table(match_id, *match_for(tournament, table))
            step = partial(next_step, tournament, table)
            async with streams.cache.blaming(log):
                while step(log.state):
                    # Chosen again on the newest fold: the players have not stopped moving meanwhile.
                    log = (await streams.send(match_id, step, SERVER)).log


def _touched(log: Log[Tournament], after: int) -> list[Table]:
    return tables_touched(log.state, [link.event for link in log.links[after:]])
