"""Who holds a token, and what people are called.

Both are cached on the heartbeat's lease. A change waits out the lease before it is acknowledged, so from then
on no node anywhere accepts the old token or shows the old name.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.proof.hashing import digest
from kiltis_domain.refusal import Refusal
from kiltis_infra.personal.people import People, outdate_cached_identities, set_token_hash
from kiltis_infra.postgres.database import Connection, Database
from kiltis_infra.postgres.heartbeat import LEASE_SECONDS, Heartbeat
from kiltis_service.codes import ServiceCode
from kiltis_service.ids import random_id

_MOST_REMEMBERED = 50_000


class Directory:
    def __init__(self, database: Database, heartbeat: Heartbeat, operator_token: str) -> None:
        self.people = People(database)
        self._database = database
        self._heartbeat = heartbeat
        self._operator_hash = _hashed(operator_token)
        self._epoch = heartbeat.identity_epoch
        self._players: dict[bytes, str] = {}
        self._names: dict[str, str] = {}

    async def sign_up(self, name: str) -> tuple[str, str]:
        """A new player's id and token."""
        player, token = random_id("p_"), _new_token()
        await self.people.add_player(player, name, _hashed(token))
        return player, token

    async def authenticate(self, token: str) -> str:
        hashed = _hashed(token)
        if secrets.compare_digest(hashed, self._operator_hash):
            return OPERATOR
        players, _ = self._caches()
        player = players.get(hashed) or await self.people.player_with(hashed)
        if player is None:
            raise Refusal(ServiceCode.INVALID_TOKEN, "This token is unknown or has been replaced.")
        players[hashed] = player
        return player

    async def names(self, ids: Iterable[str | None]) -> dict[str, str]:
        """The names of those players, entrants and tournaments that have one. An erased one has none."""
        _, names = self._caches()
        wanted = [each for each in ids if each]
        if missing := [each for each in wanted if each not in names]:
            names.update(await self.people.names(missing))
        return {each: names[each] for each in wanted if each in names}

    async def name(self, named: str) -> str | None:
        return (await self.names([named])).get(named)

    async def require_player(self, player: str) -> None:
        if not await self.people.exists(player):
            raise Refusal(ServiceCode.NOT_FOUND, "There is no player with that id.")

    async def replace_token(self, player: str) -> str:
        token = _new_token()
        async with self.changing() as connection:
            await set_token_hash(connection, player, _hashed(token))
        return token

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Connection]:
        """A transaction that changes or removes tokens or names. On leaving, every node has heard."""
        async with self._database.transaction() as connection:
            yield connection
            await outdate_cached_identities(connection)
        await asyncio.sleep(LEASE_SECONDS)

    def _caches(self) -> tuple[dict[bytes, str], dict[str, str]]:
        if not self._heartbeat.current:
            return {}, {}
        # New dicts, not cleared ones: a lookup that began before the change then fills only the old.
        if (
            self._epoch != self._heartbeat.identity_epoch
            or len(self._players) + len(self._names) > _MOST_REMEMBERED
        ):
            self._epoch, self._players, self._names = self._heartbeat.identity_epoch, {}, {}
        return self._players, self._names


def _new_token() -> str:
    return f"kiltis_{secrets.token_urlsafe(32)}"


def _hashed(token: str) -> bytes:
    return digest("token", token)
