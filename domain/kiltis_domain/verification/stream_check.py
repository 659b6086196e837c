"""Checking the record of a tournament or a docket from end to end."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Unpack

import msgspec

from kiltis_domain.dispute.docket import DOCKET_PREFIX, Docket, docket_id
from kiltis_domain.event import expect
from kiltis_domain.match.events import PlayerJoined
from kiltis_domain.proof.signed import Receipt, key_id_of
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.verification.agreement import Agreement
from kiltis_domain.verification.chain_check import Entry, checked_salted_chain
from kiltis_domain.verification.check import Known, checked_match
from kiltis_domain.verification.differences import difference
from kiltis_domain.verification.docket_rerun import docket_states
from kiltis_domain.verification.played import Played, events_among
from kiltis_domain.verification.record import Record
from kiltis_domain.verification.signature_check import SignatureCheck, check_receipt, check_seal, receipts_for
from kiltis_domain.verification.stream_records import (
    AnyRecord,
    DocketRecord,
    TournamentRecord,
    matches_in,
    parts_of,
    recorded_standings,
)
from kiltis_domain.verification.stream_verdict import (
    MissingMatch,
    StreamCounts,
    StreamVerdict,
    TakenWord,
    UnsoundPart,
    within,
)
from kiltis_domain.verification.strict import from_hex
from kiltis_domain.verification.taken_words import ruling_in
from kiltis_domain.verification.verdict import Verdict


def check_stream_record(
    record: TournamentRecord | DocketRecord,
    is_signed: SignatureCheck,
    **known: Unpack[Known],
) -> StreamVerdict:
    """As `check_record`.

    One of its matches must have the `commitment`. A player's key is held against every match of that player.
    """
    check, fault = _Check(record, is_signed, list(known.get("keys", ())), known.get("receipts", ())), None
    try:
        check.run(known.get("commitment"), list(known.get("player_keys", ())))
    except UnsoundPart as found:
        fault = found
    return StreamVerdict(
        stream=record.stream,
        sound=fault is None,
        bad_stream=fault.stream if fault else None,
        bad_seq=fault.seq if fault else None,
        failed_check=fault.check if fault else None,
        reason=fault.reason if fault else None,
        signer_checked=fault is None and bool(check.trusted),
        as_of=check.as_of,
        finished=bool(check.tournament and check.tournament.finished_at),
        checked=check.counts(),
        on_trust=() if fault else check.words,
        matches=tuple(check.verdicts),
        missing=() if fault else check.missing(),
    )


def streams_spoken_of(record: AnyRecord) -> set[str]:
    """A tournament's record also says which of its matches have no docket."""
    streams = {part.stream for part in parts_of(record)}
    matches = record.matches if isinstance(record, TournamentRecord) else ()
    return streams | {docket_id(each.match) for each in matches}


class _Check:
    def __init__(
        self,
        record: TournamentRecord | DocketRecord,
        is_signed: SignatureCheck,
        keys: list[bytes],
        receipts: Iterable[Receipt],
    ) -> None:
        self._record = record
        self._is_signed = is_signed
        self._receipts = defaultdict[str, list[Receipt]](list)
        spoken_of = streams_spoken_of(record)
        for receipt in receipts_for(spoken_of, receipts):
            self._receipts[receipt.match if receipt.match in spoken_of else record.stream].append(receipt)
        self._signed_receipts: list[bool] = []
        self._matches: dict[str, Played] = {}
        self._dockets: dict[str, list[Docket]] = {}
        self.tournament: Tournament | None = None
        self.as_of: datetime | None = None
        self.trusted = {key_id_of(key): key for key in keys}
        self.verdicts: list[Verdict] = []
        self.words: tuple[TakenWord, ...] = ()

    def run(self, commitment: bytes | None, player_keys: list[bytes]) -> None:
        record = self._record
        entries = self._sealed(record)
        matches = matches_in(record)
        keys_by_match = _keys_by_match(matches, player_keys)
        for each in matches:
            self._check_match(each, keys_by_match.get(each.match, []))
        if isinstance(record, DocketRecord):
            self._check_lone_docket(record, entries)
        else:
            self._check_tournament(record, entries)
        self.as_of = entries[-1].at
        self._check_receipts(record)
        if commitment and all(each.commitment != commitment for each in matches):
            raise UnsoundPart(
                record.stream, 1, "commitment", "None of its matches has the commitment that you gave."
            )
        for key in player_keys:
            if not any(key in keys for keys in keys_by_match.values()):
                reason = f"Unproven: the key {key.hex()} has a seat in none of its matches."
                raise UnsoundPart(record.stream, len(record.events), "unproven", reason)

    def counts(self) -> StreamCounts:
        return StreamCounts(
            events=len(self._record.events),
            dockets=len(self._dockets),
            receipts=len(self._signed_receipts) + sum(each.checked.receipts for each in self.verdicts),
            receipt_signatures=sum(self._signed_receipts)
            + sum(each.checked.receipt_signatures for each in self.verdicts),
            rounds=len(self.tournament.rounds) if self.tournament else 0,
            tables_in_play=len(self.tournament.playing) if self.tournament else 0,
        )

    def missing(self) -> tuple[MissingMatch, ...]:
        tables = self.tournament.tables_of(self.tournament.matches) if self.tournament else ()
        return tuple(
            MissingMatch(str(table.match), table.round, table.number)
            for table in tables
            if (table.result or table.undone) and table.match not in self._matches
        )

    def _sealed(self, record: TournamentRecord | DocketRecord) -> list[Entry]:
        with within(record.stream):
            links = ((event.body.encode(), from_hex(event.salt, 32), event.hash) for event in record.events)
            entries = list(checked_salted_chain(record.stream, links))
            check_seal(record, self.trusted, self._is_signed)
        return entries

    def _check_receipts(self, record: TournamentRecord | DocketRecord) -> None:
        with within(record.stream):
            for receipt in sorted(self._receipts[record.stream], key=lambda each: each.seq):
                self._signed_receipts.append(check_receipt(record, receipt, self.trusted, self._is_signed))

    def _check_match(self, record: Record, player_keys: list[bytes]) -> None:
        if record.match in self._matches:
            raise UnsoundPart(record.match, 1, "history", "The record holds this match twice.")
        verdict, match = checked_match(
            record,
            self._is_signed,
            keys=self.trusted.values(),
            receipts=self._receipts[record.match],
            player_keys=player_keys,
        )
        self.verdicts.append(verdict)
        if not (verdict.sound and match):
            raise UnsoundPart(
                record.match, verdict.bad_seq or 1, verdict.failed_check or "rules", verdict.reason or ""
            )
        deck = None if record.deck is None else record.deck.encode()
        self._matches[match.id] = Played(match, [event.body for event in record.events], deck)

    def _check_docket(self, record: DocketRecord, entries: list[Entry], *, needs_match: bool) -> Docket:
        match_id = record.docket.removeprefix(DOCKET_PREFIX)
        if match_id in self._dockets:
            raise UnsoundPart(record.docket, 1, "history", "The record holds this docket twice.")
        if needs_match and match_id not in self._matches:
            raise UnsoundPart(record.docket, 1, "agreement", f"Its match, {match_id}, is missing.")
        with within(record.docket):
            self._dockets[match_id] = docket_states(record.docket, entries, self._matches.get(match_id))
        return self._dockets[match_id][-1]

    def _check_lone_docket(self, record: DocketRecord, entries: list[Entry]) -> None:
        docket = self._check_docket(record, entries, needs_match=record.match_record is not None)
        if word := ruling_in(docket):
            self.words = (word,)

    def _check_tournament(self, record: TournamentRecord, entries: list[Entry]) -> None:
        for docket in record.dockets:
            self._check_docket(docket, self._sealed(docket), needs_match=True)
            self._check_receipts(docket)
        agreement = Agreement(self._matches, self._dockets)
        tournament = agreement.run(record.tournament, entries)
        for _, fault in agreement.untaken(tournament):
            raise fault
        _check_standings(record, tournament)
        for match_id in self._matches.keys() - self._dockets.keys():
            for receipt in self._receipts[docket_id(match_id)][:1]:
                reason = "There is a receipt for it, but the record has no docket for its match."
                raise UnsoundPart(receipt.match, receipt.seq, "receipt", reason)
        self.words = tuple(agreement.words.in_force(tournament, self._matches, agreement.docket_of))
        self.tournament = tournament


def _check_standings(record: TournamentRecord, tournament: Tournament) -> None:
    due = recorded_standings(tournament)
    for line, (given, derived) in enumerate(zip(record.standings, due, strict=False), start=1):
        if given != derived:
            has, wants = difference(msgspec.to_builtins(given), msgspec.to_builtins(derived))
            reason = f"Line {line} of the standings has {has} where the events up to this one give {wants}."
            raise UnsoundPart(record.tournament, tournament.seq, "standings", reason)
    if len(record.standings) != len(due):
        reason = f"The standings have {len(record.standings)} lines, and the events give {len(due)}."
        raise UnsoundPart(record.tournament, tournament.seq, "standings", reason)


def _keys_by_match(matches: list[Record], player_keys: list[bytes]) -> dict[str, list[bytes]]:
    """By player and not by key, or a match could be forged whole by leaving the key out of it."""
    if not player_keys:
        return {}
    joined = {each.match: list(_joins(each)) for each in matches}
    given = {key.hex(): key for key in player_keys}
    key_of = {
        each.player: given[each.key] for joins in joined.values() for each in joins if each.key in given
    }
    # Somebody may have played on two devices, and given the key of each.
    return {
        match_id: [given.get(each.key or "", key_of[each.player]) for each in joins if each.player in key_of]
        for match_id, joins in joined.items()
    }


def _joins(record: Record) -> Iterator[PlayerJoined]:
    """Ahead of the check, which names whatever is malformed."""
    with suppress(msgspec.DecodeError, RecursionError):
        for _, event in events_among([each.body for each in record.events], PlayerJoined):
            yield expect(event, PlayerJoined)
