"""`kiltis verify`: check records with no network and no database."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice

import click
import msgspec

from kiltis_domain.proof.signed import Receipt
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.record import Record
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.cli.evidence_files import plain, read_keys, read_receipts, read_records, show

_SIGNER_UNCHECKED = "The signer is unchecked: anyone could have made this. Give --key, from /v1/keys."


@click.command()
@click.argument("file")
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
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as a line of JSON.")
def verify(file: str, key_options: tuple[str, ...], receipt_files: tuple[str, ...], as_json: bool) -> None:
    """Check a match's record offline.

    FILE is a record or a bulk export, or - for standard input. The hash chain, the seed, the seal and any
    receipts are checked, and the match is played again through the rules.

    Exits 0 if all is sound. Exits 1 if not, with the first bad event and why.
    """
    keys = [key for option in key_options for key in read_keys(option)]
    receipts = [receipt for path in receipt_files for receipt in read_receipts(path)]
    records = read_records(file)
    opening = list(islice(records, 2))
    if len(opening) == 1:
        sound = _verify_one(opening[0], keys, receipts, as_json)
    else:
        sound = _verify_many(chain(opening, records), keys, receipts, as_json)
    if not sound:
        raise SystemExit(1)


def fault_of(verdict: Verdict) -> str:
    return f"NOT SOUND: match {verdict.match[:80]}, event {verdict.bad_seq}. {verdict.reason}"


def _verify_one(record: Record, keys: list[bytes], receipts: list[Receipt], as_json: bool) -> bool:
    verdict = check_record(record, is_signed, keys=keys, receipts=receipts)
    _show_verdict(verdict, as_json)
    if verdict.sound and not as_json:
        checked = verdict.checked
        show(f"  The chain of {checked.events} events, the seed's commitment and the seal hold.")
        show(f"  The rules give the same events from its {_count(checked.commands, 'command')}.")
        show(f"  The seed gives the same dice and shuffles ({_count(checked.draws, 'draw')}).")
        if checked.receipts:
            show(f"  It agrees with {_count(checked.receipts, 'receipt')}.")
        if unsigned := checked.receipts - checked.receipt_signatures:
            show(f"  Signatures by another key than the seal's are unchecked: {_count(unsigned, 'receipt')}.")
        if verdict.practice:
            show("  It is a practice match: its dice and deals were never secret.", fg="yellow")
        if verdict.signer_checked:
            show(f"  It is sealed by your key {record.public_key}.")
        else:
            show(_SIGNER_UNCHECKED, fg="yellow")
    return verdict.sound


def _verify_many(
    records: Iterable[Record], keys: list[bytes], receipts: list[Receipt], as_json: bool
) -> bool:
    by_match = defaultdict(list)
    for receipt in receipts:
        by_match[receipt.match].append(receipt)
    unmet, total, sound = set(by_match), 0, 0
    for record in records:
        verdict = check_record(record, is_signed, keys=keys, receipts=by_match.get(record.match, ()))
        _show_verdict(verdict, as_json)
        unmet.discard(record.match)
        total += 1
        sound += verdict.sound
    if not as_json:
        show(f"{sound} of {total} records are sound.")
        if not keys:
            show(_SIGNER_UNCHECKED, fg="yellow")
    if unmet:
        raise click.ClickException(
            plain(f"A receipt is for match {min(unmet)[:80]}, which is not in the file.")
        )
    return sound == total


def _show_verdict(verdict: Verdict, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(verdict)))
    elif verdict.sound:
        show(f"Sound: match {verdict.match[:80]}", fg="green")
    else:
        show(fault_of(verdict), fg="red")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
