"""From parsed JSON to records, receipts and keys, with a plain word on whatever is none of them."""

from typing import Any, TypeVar

import msgspec

from kiltis_domain.proof.signed import Receipt
from kiltis_domain.verification.record import RECORD_FORMAT, Record
from kiltis_domain.verification.stream_records import (
    DOCKET_FORMAT,
    TOURNAMENT_FORMAT,
    AnyRecord,
    DocketRecord,
    TournamentRecord,
)
from kiltis_domain.verification.strict import from_hex

T = TypeVar("T")
_KINDS: dict[Any, type[AnyRecord]] = {
    RECORD_FORMAT: Record,
    TOURNAMENT_FORMAT: TournamentRecord,
    DOCKET_FORMAT: DocketRecord,
}


class Unreadable(ValueError):
    """The input is not the record, receipt or key that it was given as."""


def any_record_from(value: Any) -> AnyRecord:
    _refuse_error_reply(value, "record")
    found = value.get("format") if isinstance(value, dict) else None
    if not _is_record(value):
        raise Unreadable(
            f'This is not a Kiltis record: it has no "format": "{RECORD_FORMAT}". '
            "Save one from /v1/matches/{id}/record or /v1/tournaments/{id}/record."
        )
    if found not in _KINDS:
        raise Unreadable(f"The record's format is {str(found)[:40]!r}. Upgrade Kiltis to read it.")
    return _converted(value, _KINDS[found], "The record is malformed")


def record_from(value: Any) -> Record:
    if not isinstance(record := any_record_from(value), Record):
        raise Unreadable(f"This is the record of a {record.noun}, not of a match. `kiltis verify` checks it.")
    return record


def _is_record(value: Any) -> bool:
    """Whether it says that it is one, of any kind and version."""
    found = value.get("format") if isinstance(value, dict) else None
    return isinstance(found, str) and any(found.startswith(known.rstrip("1")) for known in _KINDS)


def receipts_from(value: Any) -> list[Receipt]:
    """A receipt, a whole command reply, or a list of either."""
    receipts = []
    for item in value if isinstance(value, list) else [value]:
        _refuse_error_reply(item, "receipt")
        if _is_record(item):
            raise Unreadable("This is not a receipt but a record. `kiltis verify` takes one with --earlier.")
        receipt = item.get("receipt", item) if isinstance(item, dict) else item
        receipts.append(_converted(receipt, Receipt, "This is not a receipt"))
    return receipts


def keys_from(value: Any) -> list[bytes]:
    """A key in hex, or the reply of /v1/keys, or a part of that reply. Never empty."""
    _refuse_error_reply(value, "key")
    listed = value.get("keys", value) if isinstance(value, dict) else value
    keys = [_key_from(item) for item in (listed if isinstance(listed, list) else [listed])]
    if not keys:
        raise Unreadable("The list of keys is empty.")
    return keys


def _key_from(item: Any) -> bytes:
    text = item.get("key") if isinstance(item, dict) else item
    key = from_hex(text.strip().lower(), 32) if isinstance(text, str) else None
    if key is None:
        raise Unreadable("A key is 64 hex digits, as /v1/keys lists them.")
    return key


def _converted(value: Any, kind: type[T], complaint: str) -> T:
    try:
        converted = msgspec.convert(value, kind)
        msgspec.json.encode(converted)  # Half a surrogate pair parses as JSON, but has no bytes to hash.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Unreadable(f"{complaint}: {error}.") from None
    return converted


def _refuse_error_reply(value: Any, wanted: str) -> None:
    if isinstance(value, dict) and value.keys() >= {"status", "code", "detail"} and "format" not in value:
        raise Unreadable(f"This is no {wanted} but the server's error reply: {str(value['detail'])[:300]}")
