"""What the bot saw of one match, to hold the match's record against."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.reading import keys_from, receipts_from, record_from
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.signatures import is_signed


@dataclass
class Witness:
    """`player_key` is set once the seat has been seen with the bot's own key."""

    match: str
    commitment: str | None = None
    player_key: str | None = None
    receipts: list[Any] = field(default_factory=list)

    def see(self, match: Any, own_key: str) -> None:
        if not (self.commitment or match["practice"] or match["ended_at"]):
            self.commitment = match["commitment"]
        if match["you"] is not None and match["seats"][match["you"]]["key"] == own_key:
            self.player_key = own_key

    def verdict(self, record: Any, keys: list[str]) -> Verdict:
        """Raises Unreadable for what is no record."""
        return check_record(
            record_from(record),
            is_signed,
            keys=keys_from(keys),
            receipts=receipts_from(self.receipts),
            commitment=bytes.fromhex(self.commitment) if self.commitment else None,
            player_keys=[bytes.fromhex(self.player_key)] if self.player_key else [],
        )

    def save(self, folder: Path, record: Any, keys: list[str]) -> list[str]:
        """Write the record and the receipts, and give the arguments for `kiltis verify`."""
        folder.mkdir(parents=True, exist_ok=True)
        # The id is the service's word, and must not lead out of the folder.
        stem = "".join(sign for sign in self.match if sign.isalnum() or sign == "_")
        record_file, receipt_file = folder / f"{stem}.json", folder / f"{stem}.receipts.json"
        record_file.write_text(json.dumps(record))
        if self.receipts:
            receipt_file.write_text(json.dumps(self.receipts))
        options = [
            ("--receipt", str(receipt_file) if self.receipts else None),
            ("--commitment", self.commitment),
            ("--player-key", self.player_key),
            *(("--key", key) for key in keys),
        ]
        return [str(record_file), *(word for flag, value in options if value for word in (flag, value))]
