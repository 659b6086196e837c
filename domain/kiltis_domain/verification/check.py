"""Checking a record from end to end."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypedDict, Unpack

from kiltis_domain.match.state import Match
from kiltis_domain.proof import chance
from kiltis_domain.proof.signed import Notary, Receipt, key_id_of
from kiltis_domain.verification.chain_check import Entry, checked_chain, read_entry
from kiltis_domain.verification.player_key import KeyWatch
from kiltis_domain.verification.record import Record
from kiltis_domain.verification.rerun import Rerun
from kiltis_domain.verification.signature_check import SignatureCheck, check_receipt, check_seal, receipts_for
from kiltis_domain.verification.strict import from_hex
from kiltis_domain.verification.verdict import CheckedCounts, Unsound, Verdict

_OTHER_COMMITMENT = "Its commitment is not the one that you gave: this is another seed, or another match."
_NOT_COMMITTED = "It is a practice match, so no commitment binds its dice. If you knew that, give none."


class Known(TypedDict, total=False):
    """What the caller knows from elsewhere than the record.

    `keys` are the public keys that they trust. With none, the signer stays unchecked. `commitment` is the one
    that they noted. Each of `player_keys` must have a seat, and have signed all that its player did.
    """

    keys: Iterable[bytes]
    receipts: Iterable[Receipt]
    commitment: bytes | None
    player_keys: Iterable[bytes]


def check_record(record: Record, is_signed: SignatureCheck, **known: Unpack[Known]) -> Verdict:
    """Every check is made, so the verdict names the earliest bad event, and all before it can be trusted."""
    return checked_match(record, is_signed, **known)[0]


def checked_match(
    record: Record,
    is_signed: SignatureCheck,
    *,
    keys: Iterable[bytes] = (),
    receipts: Iterable[Receipt] = (),
    commitment: bytes | None = None,
    player_keys: Iterable[bytes] = (),
) -> tuple[Verdict, Match | None]:
    """`check_record`, and the ended match if the rules give all of its events, whatever else is unsound."""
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

    practice = bool(entries and entries[0].data.get("practice_key"))
    as_noted = commitment == chance.commitment(record.match, seed) and not practice
    if commitment is not None and not as_noted:
        faults.append(Unsound(1, "commitment", _NOT_COMMITTED if practice else _OTHER_COMMITMENT))

    notary = Notary(lambda seq: bytes.fromhex(record.events[seq - 1].hash), is_signed)
    watches = [KeyWatch(key) for key in dict.fromkeys(player_keys)]
    deck = None if record.deck is None else record.deck.encode()
    rerun, match = Rerun(record.match, seed, deck, entries, notary, watches), None
    with _noting(faults):
        if not (played := rerun.run()).ended:
            raise Unsound(len(entries) + 1, "chain", "It is missing: the record stops before match_ended.")
        match = played

    sealed = False
    with _noting(faults):
        check_seal(record, trusted, is_signed)
        sealed = True

    signed_receipts: list[bool] = []
    for receipt in receipts_for({record.match}, receipts):
        with _noting(faults):
            signed_receipts.append(check_receipt(record, receipt, trusted, is_signed))

    for watch in watches:
        with _noting(faults):
            watch.check_signed()
        with _noting(faults):
            if match:
                watch.check_seated(match)

    first = min(faults, key=lambda fault: fault.seq, default=None)
    verdict = Verdict(
        match=record.match,
        sound=first is None,
        bad_seq=first.seq if first else None,
        failed_check=first.check if first else None,
        reason=first.reason if first else None,
        signer_checked=sealed and bool(trusted),
        practice=practice,
        checked=CheckedCounts(
            rerun.events,
            rerun.commands,
            rerun.draws,
            len(signed_receipts),
            sum(signed_receipts),
            rerun.signed,
            rerun.unsigned,
        ),
        commitment_checked=as_noted,
        player_keys=tuple(watch.report(rerun.forgery) for watch in watches),
    )
    return verdict, match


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
