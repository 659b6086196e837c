"""Checking a record from end to end."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from kiltis_domain.proof import chance
from kiltis_domain.proof.signed import Receipt, key_id_of
from kiltis_domain.verification.chain_check import Entry, checked_chain, read_entry
from kiltis_domain.verification.record import Record
from kiltis_domain.verification.rerun import Rerun
from kiltis_domain.verification.signature_check import SignatureCheck, check_receipt, check_seal
from kiltis_domain.verification.strict import from_hex
from kiltis_domain.verification.verdict import CheckedCounts, Unsound, Verdict


def check_record(
    record: Record, is_signed: SignatureCheck, *, keys: Iterable[bytes] = (), receipts: Iterable[Receipt] = ()
) -> Verdict:
    """Every check is made, so that the verdict names the earliest bad event and all before it can be trusted.

    `keys` are the public keys that the caller trusts. With none, the signer stays unchecked.
    """
    trusted = {key_id_of(key): key for key in keys}
    faults: list[Unsound] = []
    seed = from_hex(record.seed, 32) or b""
    entries: list[Entry] = []
    with _noting(faults):
        bodies = [(event.body.encode(), event.hash) for event in record.events]
        if bodies:
            check_commitment(record.match, seed, bodies[0][0])
        # On a fault, the entries ahead of it stay in the list.
        entries.extend(checked_chain(record.match, seed, bodies))

    rerun = Rerun(record.match, seed, None if record.deck is None else record.deck.encode(), entries)
    with _noting(faults):
        if not rerun.run().ended:
            raise Unsound(len(entries) + 1, "chain", "It is missing: the record stops before match_ended.")

    sealed = False
    with _noting(faults):
        check_seal(record, trusted, is_signed)
        sealed = True

    signed_receipts: list[bool] = []
    for receipt in receipts:
        with _noting(faults):
            signed_receipts.append(check_receipt(record, seed, receipt, trusted, is_signed))

    first = min(faults, key=lambda fault: fault.seq, default=None)
    return Verdict(
        match=record.match,
        sound=first is None,
        bad_seq=first.seq if first else None,
        failed_check=first.check if first else None,
        reason=first.reason if first else None,
        signer_checked=sealed and bool(trusted),
        practice=bool(entries and entries[0].data.get("practice_key")),
        checked=CheckedCounts(
            rerun.events, rerun.commands, rerun.draws, len(signed_receipts), sum(signed_receipts)
        ),
    )


def check_commitment(match_id: str, seed: bytes, first_body: bytes) -> None:
    promised = read_entry(match_id, 1, first_body).data.get("commitment")
    if len(seed) != 32 or chance.commitment(match_id, seed).hex() != promised:
        raise Unsound(1, "seed", "The seed is not the one that the match committed to.")


@contextmanager
def _noting(faults: list[Unsound]) -> Iterator[None]:
    try:
        yield
    except Unsound as fault:
        faults.append(fault)
