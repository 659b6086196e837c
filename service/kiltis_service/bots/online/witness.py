"""What the bot saw of one match, to hold the match's record against."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from kiltis_domain.verification.check import Known, check_record, checked_match
from kiltis_domain.verification.reading import Unreadable, keys_from, receipts_from, record_from
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.matches.views import results


@dataclass
class Witness:
    """`player_key` is set once the bot has joined with it, or has found it on its seat."""

    match: str
    commitment: str | None = None
    player_key: str | None = None
    receipts: list[Any] = field(default_factory=list)

    def see(self, match: Any, own_key: str) -> None:
        if not (self.commitment or match["practice"] or match["ended_at"]):
            self.commitment = match["commitment"]
        if match["you"] is not None and match["seats"][match["you"]]["key"] == own_key:
            self.player_key = own_key

    def verdict(self, record: Any, keys: list[str], shown: Any, player: str) -> Verdict | str:
        """`shown` is the ended match as the API gave it. A string says why the record is not that match's."""
        try:
            parsed = record_from(record)
            known = Known(
                keys=keys_from(keys),
                receipts=receipts_from(self.receipts),
                commitment=bytes.fromhex(self.commitment) if self.commitment else None,
            )
        except Unreadable as error:
            return str(error)
        if parsed.match != self.match:
            return "The service gave another match's record."
        own_keys = [bytes.fromhex(self.player_key)] if self.player_key else []
        verdict, played = checked_match(parsed, is_signed, **known | {"player_keys": own_keys})
        if (
            played
            and played.seat_of(player) is None
            and not any(each.unproven for each in verdict.player_keys)
        ):
            # A host may pass a seat on, and its key then goes with no foul.
            verdict = check_record(parsed, is_signed, **known)
        if verdict.sound and played and played.ended:
            result = msgspec.to_builtins(results(played.ended.result))
            if (result, played.seat_of(player)) != (shown["result"], shown["you"]):
                return "The result that the service showed is not the one in the record."
        return verdict

    def save(self, folder: Path, record: Any, keys: list[str]) -> list[str]:
        """Write the receipts and any record, and give the arguments for `kiltis verify`."""
        folder.mkdir(parents=True, exist_ok=True)
        # The id is the service's word, and must not lead out of the folder.
        stem = "".join(sign for sign in self.match if sign.isalnum() or sign == "_")
        record_file, receipt_file = folder / f"{stem}.json", folder / f"{stem}.receipts.json"
        for file, content in ((record_file, record), (receipt_file, self.receipts)):
            if content:
                file.write_text(json.dumps(content))
        options = [
            ("--receipt", str(receipt_file) if self.receipts else None),
            ("--commitment", self.commitment),
            ("--player-key", self.player_key),
            *(("--key", key) for key in keys),
        ]
        words = (word for flag, value in options if value for word in (flag, value))
        return [str(record_file) if record else "RECORD", *words]
