"""Checking the signatures that are stored with a stream's events."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kiltis_domain.proof.signed import key_id_of, receipt_message, seal_message, upgrade_message
from kiltis_domain.verification.chain_check import Entry
from kiltis_domain.verification.verdict import Unsound
from kiltis_infra.evidence.keys import KeyDirectory, PublicKeys
from kiltis_infra.evidence.signatures import is_signed
from kiltis_infra.evidence.upgrade_signatures import UpgradeSignatures
from kiltis_infra.store.rows import EventRow

_UNSIGNED = "The server signs every command, so this or an earlier event was changed in the database."
_RESTORED = "If this is a backup from an earlier version, just restored, delete keys/public.keys."


@dataclass(frozen=True)
class Trust:
    """Whose signatures count. With no `keys`, the database's own list has to do."""

    keys: Collection[bytes]
    given: bool
    has_served: bool
    """The keys directory shows that a node has started since the upgrade."""

    @classmethod
    def of(cls, given: Collection[bytes], directory: KeyDirectory, configured: str | None) -> "Trust":
        return cls(given or directory.known_keys(configured), bool(given), directory.has_served)


class StoredSignatures:
    def __init__(self, public_keys: PublicKeys, upgrade: UpgradeSignatures, trust: Trust) -> None:
        self._public_keys = public_keys
        self._upgrade = upgrade
        self._trust = trust
        self._keys = {key_id_of(key): key for key in trust.keys}
        self._before_first_start: bool | None = None
        self.waiting = 0
        """Streams from before the upgrade, which the first start has yet to sign."""

    async def check_match(
        self, stream: str, rows: Sequence[EventRow], entries: Sequence[Entry], *, ended: bool
    ) -> None:
        if ended and not rows[-1].signature:
            raise Unsound(rows[-1].seq, "seal", "Its seal is missing.")
        # A command's events share their time.
        ends = {each.seq for each, following in pairwise(entries) if each.at != following.at}
        await self._check(stream, rows, {*ends, len(rows)}, first_seal=len(rows) + (not ended))

    async def check_other(self, stream: str, rows: Sequence[EventRow]) -> None:
        await self._check(stream, rows, range(1, len(rows) + 1), first_seal=1)

    async def _check(
        self, stream: str, rows: Sequence[EventRow], due: Collection[int], first_seal: int
    ) -> None:
        older = await self._from_before_upgrade(stream, rows)
        for row in rows:
            what, message = (
                ("seal", seal_message) if row.seq >= first_seal else ("stored receipt", receipt_message)
            )
            if row.signature is not None:
                # The upgrade's signature covers these. Their key may be known only to the database.
                any_key = row.seq <= older and not self._trust.given
                await self._require(what, message, stream, row, row.key_id, row.signature, any_key=any_key)
            elif row.seq > older and row.seq in due:
                raise Unsound(row.seq, "seal", f"Its {what} is missing. {_UNSIGNED}")

    async def _from_before_upgrade(self, stream: str, rows: Sequence[EventRow]) -> int:
        if (made := await self._upgrade.of(stream)) is None:
            return 0
        if not 1 <= made.seq <= len(rows):
            raise Unsound(len(rows) + 1, "chain", f"It is missing: the upgrade found event {made.seq}.")
        if made.key_id is None and await self._is_before_first_start():
            self.waiting += 1
            return made.seq
        if made.key_id is None:
            raise Unsound(made.seq, "seal", f"Its seal from the upgrade is missing. {_RESTORED}")
        for message, signature in ((upgrade_message, made.signature), (seal_message, made.seal)):
            await self._require(
                "seal from the upgrade", message, stream, rows[made.seq - 1], made.key_id, signature
            )
        return made.seq

    async def _is_before_first_start(self) -> bool:
        if self._before_first_start is None:
            self._before_first_start = not (self._trust.has_served or await self._upgrade.has_later_events())
        return self._before_first_start

    async def _require(
        self,
        what: str,
        message: Callable[[str, int, bytes], bytes],
        stream: str,
        row: EventRow,
        key_id: str | None,
        signature: bytes | None,
        *,
        any_key: bool = False,
    ) -> None:
        if not (key_id and signature):
            raise Unsound(row.seq, "seal", f"Its {what} is missing.")
        key = self._keys.get(key_id)
        if key is None and (any_key or not self._keys):
            key, known = await self._public_keys.by_id(key_id), "published"
        else:
            known = "a key that you gave" if self._trust.given else "in the keys directory"
        if key is None:
            advice = "" if self._trust.given else " If it is yours, give every key of yours with --key."
            raise Unsound(
                row.seq, "seal", f"Its {what} is by the key {key_id!r}, which is not {known}.{advice}"
            )
        if not is_signed(key, message(stream, row.seq, row.hash), signature):
            raise Unsound(row.seq, "seal", f"The signature of its {what} does not hold.")
