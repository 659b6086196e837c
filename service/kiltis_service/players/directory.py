"""Who holds a token, and what people are called.

Both are cached on the heartbeat's lease. A change waits out the lease before it is acknowledged, so from then
on no node anywhere accepts the old token or shows the old name.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_infra.personal.people import People, lock_account, outdate_cached_identities
from kiltis_infra.personal.tokens import Holder, holder_of
from kiltis_infra.postgres.database import Connection, Database
from kiltis_infra.postgres.heartbeat import LEASE_SECONDS, Heartbeat
from kiltis_service.codes import ServiceCode
from kiltis_service.credential import Credential
from kiltis_service.players.minting import token_hash

_MOST_REMEMBERED = 50_000
_THE_OPERATOR = Holder(OPERATOR, "full", None)


class Directory:
    def __init__(self, database: Database, heartbeat: Heartbeat, operator_token: str) -> None:
        self.people = People(database)
        self._database = database
        self._heartbeat = heartbeat
        self._operator_hash = token_hash(operator_token)
        self._epoch = heartbeat.identity_epoch
        self._holders: dict[bytes, Holder] = {}
        self._names: dict[str, str] = {}

    async def authenticate(self, token: str) -> Holder:
        hashed = token_hash(token)
        if secrets.compare_digest(hashed, self._operator_hash):
            return _THE_OPERATOR
        holders, _ = self._caches()
        holders[hashed] = holder = _known(holders.get(hashed) or await holder_of(self._database, hashed))
        return holder

    async def names(self, ids: Iterable[str | None]) -> dict[str, str]:
        """The names of those players, entrants and tournaments that have one. An erased one has none."""
        _, names = self._caches()
        wanted = [each for each in ids if each]
        if missing := [each for each in wanted if each not in names]:
            names.update(await self.people.names(missing))
        return {each: names[each] for each in wanted if each in names}

    def names_version(self) -> object:
        """While it stays equal, no name has been changed or erased."""
        return self._heartbeat.identity_epoch if self._heartbeat.current else object()

    async def name(self, named: str) -> str | None:
        return (await self.names([named])).get(named)

    async def require_player(self, player: str) -> None:
        if not await self.people.exists(player):
            raise Refusal(ServiceCode.NOT_FOUND, "There is no player with that id.")

    @asynccontextmanager
    async def changing(self, account: str | None = None) -> AsyncIterator[Connection]:
        """A transaction that changes or removes tokens or names. On leaving, every node has heard."""
        async with self._database.transaction() as connection:
            if account:
                await lock_account(connection, account)
            yield connection
            await outdate_cached_identities(connection)
        await asyncio.sleep(LEASE_SECONDS)

    @asynccontextmanager
    async def adding(self, account: str) -> AsyncIterator[Connection]:
        """A transaction that only adds to an account, so no node has anything to forget."""
        async with self._database.transaction() as connection:
            await lock_account(connection, account)
            yield connection

    def _caches(self) -> tuple[dict[bytes, Holder], dict[str, str]]:
        if not self._heartbeat.current:
            return {}, {}
        # New dicts, not cleared ones: a lookup that began before the change then fills only the old.
        if (
            self._epoch != self._heartbeat.identity_epoch
            or len(self._holders) + len(self._names) > _MOST_REMEMBERED
        ):
            self._epoch, self._holders, self._names = self._heartbeat.identity_epoch, {}, {}
        return self._holders, self._names


async def require_standing(connection: Connection, credential: Credential) -> None:
    """A token that is being revoked is still cached for a moment, and must not use it to leave a way in."""
    if credential.holder.token_id:
        _known(await holder_of(connection, token_hash(credential.token)))


def _known(holder: Holder | None) -> Holder:
    if holder is None:
        raise Refusal(ServiceCode.INVALID_TOKEN, "This token is unknown or has been replaced.")
    return holder
