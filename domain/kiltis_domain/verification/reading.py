"""From parsed JSON to records, receipts and keys, with a plain word on whatever is none of them."""

from typing import Any, TypeVar

import msgspec

from kiltis_domain.proof.signed import Receipt
from kiltis_domain.verification.record import RECORD_FORMAT, Record
from kiltis_domain.verification.strict import from_hex

T = TypeVar("T")


class Unreadable(ValueError):
    """The input is not the record, receipt or key that it was given as."""


def record_from(value: Any) -> Record:
    _refuse_error_reply(value, "record")
    found = value.get("format") if isinstance(value, dict) else None
    if found != RECORD_FORMAT:
        if isinstance(found, str) and found.startswith("kiltis-record/"):
            raise Unreadable(f"The record's format is {found[:40]!r}. Upgrade Kiltis to read it.")
        raise Unreadable(
            f'This is not a Kiltis record: it has no "format": "{RECORD_FORMAT}". '
            "Save one from /v1/matches/{id}/record."
        )
    return _converted(value, Record, "The record is malformed")


def receipts_from(value: Any) -> list[Receipt]:
    """A receipt, a whole command reply, or a list of either."""
    receipts = []
    for item in value if isinstance(value, list) else [value]:
        _refuse_error_reply(item, "receipt")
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
