"""The public Python surface: play a game offline, and check a record. All other modules are private."""

import io
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from kiltis_domain.refusal import Refusal
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.reading import Unreadable, keys_from, receipts_from, record_from
from kiltis_domain.verification.strict import from_hex
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.signatures import is_signed
from kiltis_infra.files.saved_json import as_text, json_values
from kiltis_service.bots.offline import OfflineMatch

__all__ = ["OfflineMatch", "Refusal", "Unreadable", "Verdict", "verify_record"]


def verify_record(
    record: bytes | str | Mapping[str, Any],
    *,
    keys: str | Mapping[str, Any] | list[str] | None = None,
    receipts: Iterable[Mapping[str, Any]] | Mapping[str, Any] = (),
    commitment: str | bytes | None = None,
    player_keys: str | bytes | Iterable[str | bytes] = (),
) -> Verdict:
    """Make the checks of `kiltis verify` on one record, given as JSON text or parsed.

    `keys` is a public key in hex, a list of them, or the parsed reply of /v1/keys. `receipts` is a receipt,
    a whole command reply or many of either. `commitment` and `player_keys` are in hex, or bytes.
    Raises Unreadable for an input that is not what it is given as.
    """
    players = [player_keys] if isinstance(player_keys, str | bytes) else player_keys
    return check_record(
        record_from(_only_value(record) if isinstance(record, bytes | str) else record),
        is_signed,
        keys=() if keys is None else keys_from(keys),
        receipts=receipts_from(receipts if isinstance(receipts, Mapping) else list(receipts)),
        commitment=None if commitment is None else _bytes_of(commitment, "A commitment"),
        player_keys=[_bytes_of(key, "A player's key") for key in players],
    )


def _bytes_of(given: object, what: str) -> bytes:
    value = from_hex(given.strip().lower(), 32) if isinstance(given, str) else given
    if not (isinstance(value, bytes) and len(value) == 32):
        raise Unreadable(f"{what} is 64 hex digits, or 32 bytes.")
    return value


def _only_value(saved: bytes | str) -> Any:
    text = io.StringIO(saved) if isinstance(saved, str) else as_text(io.BufferedReader(io.BytesIO(saved)))
    values = [value for _, value in islice(json_values(text), 2)]
    if len(values) != 1:
        raise Unreadable(
            f"The text holds {'several' if values else 'no'} JSON values. Give one record at a time."
        )
    return values[0]
