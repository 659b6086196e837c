"""`kiltis verify`: check records with no network and no database."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Unpack

import click

from kiltis_domain.proof.signed import Receipt
from kiltis_domain.verification.check import Known, check_record
from kiltis_domain.verification.histories import Histories
from kiltis_domain.verification.record import Record
from kiltis_domain.verification.stream_check import check_stream_record, streams_spoken_of
from kiltis_domain.verification.stream_records import AnyRecord, matches_in
from kiltis_domain.verification.stream_verdict import StreamVerdict
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.cli.evidence_files import plain, read_any_records, read_hex, read_keys, read_receipts
from kiltis_service.cli.verdicts import Teller, fault_of, named
from kiltis_service.text import counted


@click.command()
@click.argument("file")
@click.argument("more_files", nargs=-1, metavar="[FILE]...")
@click.option(
    "--key",
    "key_options",
    metavar="KEY",
    multiple=True,
    help="A public key that you trust: 64 hex digits, or a saved reply of /v1/keys. May be repeated.",
)
@click.option(
    "--receipt",
    "receipt_files",
    metavar="FILE",
    multiple=True,
    help="A saved receipt, command reply or list of receipts. May be repeated.",
)
@click.option(
    "--earlier",
    "earlier_files",
    metavar="FILE",
    multiple=True,
    help="A record that you saved earlier, all of which FILE must still hold. May be repeated.",
)
@click.option("--commitment", metavar="HEX", help="The commitment that you noted before the match.")
@click.option(
    "--player-key",
    "player_key_options",
    metavar="KEY",
    multiple=True,
    help="A player's public key, which must have signed all of their moves. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as a line of JSON.")
def verify(
    file: str,
    more_files: tuple[str, ...],
    key_options: tuple[str, ...],
    receipt_files: tuple[str, ...],
    earlier_files: tuple[str, ...],
    commitment: str | None,
    player_key_options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Check the record of a match, a tournament or a docket offline.

    FILE is a record or a bulk export, or - for standard input. The hash chains, seeds, seals and any receipts
    are checked, and every command is decided again by the rules. Records are also held against each other.

    Exits 0 if all is sound. Exits 1 if not, with the first bad event and why.
    """
    run = _Run(
        keys=[key for option in key_options for key in read_keys(option)],
        receipts=[receipt for path in receipt_files for receipt in read_receipts(path)],
        commitment=None if commitment is None else read_hex("--commitment", commitment),
        player_keys=[read_hex("--player-key", option) for option in player_key_options],
        teller=Teller(as_json=as_json),
    )
    for path in earlier_files:
        run.take_earlier(path)
    records = chain.from_iterable(map(read_any_records, (file, *more_files)))
    opening = list(islice(records, 2))
    if not run.verify(chain(opening, records), alone=len(opening) == 1):
        raise SystemExit(1)


@dataclass
class _Run:
    keys: list[bytes]
    receipts: list[Receipt]
    commitment: bytes | None
    player_keys: list[bytes]
    teller: Teller
    histories: Histories = field(default_factory=Histories)

    def take_earlier(self, path: str) -> None:
        for record in read_any_records(path):
            verdict = _checked(record, keys=self.keys)
            if faults := (self.histories.keep(record) if verdict.sound else [verdict]):
                raise click.ClickException(plain(f"{path} cannot be relied on. {fault_of(faults[0])}"))

    def verify(self, records: Iterable[AnyRecord], *, alone: bool) -> bool:
        by_stream = defaultdict[str, list[Receipt]](list)
        for receipt in self.receipts:
            by_stream[receipt.match].append(receipt)
        unmet, committed = set(by_stream), self.commitment is None
        total = sound = conflicts = 0
        for record in records:
            # Among many records, a receipt or the commitment need fit only one.
            streams = sorted(streams_spoken_of(record) & by_stream.keys())
            receipts = self.receipts if alone else [each for stream in streams for each in by_stream[stream]]
            commitment = self.commitment if alone or self._has_commitment(record) else None
            verdict = _checked(
                record, keys=self.keys, receipts=receipts, commitment=commitment, player_keys=self.player_keys
            )
            faults = self.histories.add(record) if verdict.sound else []
            self.teller.tell(record, verdict, faults, in_full=alone)
            unmet.difference_update(streams)
            committed |= commitment is not None
            total += 1
            sound += verdict.sound and not faults
            conflicts += len(faults)
        if not alone:
            self.teller.sum_up(sound, total, conflicts, signer_checked=bool(self.keys))
        self.teller.tell_earlier_states(self.histories.earlier_states)
        if sound == total:
            self._account_for(
                [each for stream in sorted(unmet) for each in by_stream[stream]], committed=committed
            )
        return sound == total

    def _has_commitment(self, record: AnyRecord) -> bool:
        return self.commitment is not None and self.commitment in (m.commitment for m in matches_in(record))

    def _account_for(self, skipped: list[Receipt], *, committed: bool) -> None:
        """Evidence that was given and never used must not pass for evidence that agreed."""
        if not committed:
            raise click.ClickException("No match in the file has the commitment that you gave.")
        if self.histories.kept_in_vain:
            raise click.ClickException("The earlier record is of another match or tournament.")
        if skipped and len(skipped) == len(self.receipts):
            first = f"The first is for {named(skipped[0].match)}, which is not in the file."
            raise click.ClickException(plain(f"No receipt is for these records. {first}"))
        if skipped:
            self.teller.note(f"Skipped {counted(len(skipped), 'receipt')} for other matches or tournaments.")


def _checked(record: AnyRecord, **known: Unpack[Known]) -> Verdict | StreamVerdict:
    if isinstance(record, Record):
        return check_record(record, is_signed, **known)
    return check_stream_record(record, is_signed, **known)
