"""The public Python surface: play a game offline, and check a record. All other modules are private."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

from kiltis_domain.offline import OfflineMatch
from kiltis_domain.refusal import Refusal
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.reading import Unreadable, keys_from, receipts_from, record_from
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.signatures import is_signed
from kiltis_infra.files.saved_json import as_text, json_values

__all__ = ["OfflineMatch", "Refusal", "Unreadable", "Verdict", "verify_record"]


def verify_record(
    record: bytes | str | Mapping[str, Any],
    *,
    keys: str | Mapping[str, Any] | list[str] | None = None,
    receipts: Iterable[Mapping[str, Any]] | Mapping[str, Any] = (),
) -> Verdict:
    """Make the checks of `kiltis verify` on one record, given as JSON text or parsed.

    `keys` is a public key in hex, a list of them, or the parsed reply of /v1/keys. `receipts` is a receipt,
    a whole command reply or many of either. Raises Unreadable for an input that is not what it is given as.
    """
    return check_record(
        record_from(_only_value(record) if isinstance(record, bytes | str) else record),
        is_signed,
        keys=() if keys is None else keys_from(keys),
        receipts=receipts_from(receipts if isinstance(receipts, Mapping) else list(receipts)),
    )


def _only_value(saved: bytes | str) -> Any:
    text = io.StringIO(saved) if isinstance(saved, str) else as_text(io.BufferedReader(io.BytesIO(saved)))
    values = [value for _, value in json_values(text)]
    if len(values) != 1:
        raise Unreadable(f"The text holds {len(values)} JSON values. Give one record at a time.")
    return values[0]
