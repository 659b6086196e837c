"""What `kiltis verify` says."""

import json
from collections.abc import Collection, Mapping, Sequence

import click
import msgspec
from msgspec.structs import replace

from kiltis_domain.dispute.docket import DOCKET_PREFIX
from kiltis_domain.match.ranking import points
from kiltis_domain.verification.stream_records import AnyRecord, DocketRecord, TournamentRecord
from kiltis_domain.verification.stream_verdict import (
    StreamCounts,
    StreamVerdict,
    TakenWord,
    UnsoundPart,
    WordKind,
)
from kiltis_domain.verification.verdict import CheckedCounts, KeyReport, Verdict
from kiltis_service.cli.evidence_files import plain, show
from kiltis_service.text import counted

_SIGNER_UNCHECKED = "The signer is unchecked: anyone could have made this. Give --key, from /v1/keys."
_NOUNS = {"t_": "tournament", DOCKET_PREFIX: "docket"}
_LEADERS_SHOWN = 10
_WORDS: dict[WordKind, str] = {
    "paper_score": "a paper score, entered by",
    "players_score": "a paper score from its players, confirmed by",
    "override": "a report that overrides its match, or a void, by",
    "abort": "its match was aborted by",
    "ruling": "a ruling by",
    "leavers_unmarked": "as in the first release, those who left were not marked by",
    "penalty": "a penalty, by",
    "disqualification": "disqualified by",
    "undone_round": "undone by",
}


def fault_of(found: Verdict | StreamVerdict | UnsoundPart) -> str:
    match found:
        case Verdict():
            return f"NOT SOUND: match {found.match[:80]}, event {found.bad_seq}. {found.reason}"
        case StreamVerdict():
            stream = found.bad_stream or found.stream
            whole = "" if stream == found.stream else f"{named(found.stream)}, in "
            return f"NOT SOUND: {whole}{named(stream)}, event {found.bad_seq}. {found.reason}"
    return f"NOT SOUND: {named(found.stream)}, event {found.seq}. {found.reason}"


class Teller:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json

    def tell(
        self,
        record: AnyRecord,
        verdict: Verdict | StreamVerdict,
        conflicts: Sequence[UnsoundPart],
        *,
        in_full: bool,
    ) -> None:
        """`conflicts` are with other records, where this one is sound by itself."""
        if conflicts:
            verdict = _faulted(verdict, conflicts[0])
        if self._as_json:
            click.echo(json.dumps(msgspec.to_builtins(verdict)))
            return
        if verdict.sound:
            show(f"Sound: {record.noun} {record.stream[:80]}", fg="green")
        else:
            show(fault_of(verdict), fg="red")
        if in_full and verdict.sound:
            _tell_in_full(record, verdict)
        if isinstance(record, TournamentRecord) and isinstance(verdict, StreamVerdict):
            _tell_what_is_missing(record, verdict)
        for match in verdict.matches if isinstance(verdict, StreamVerdict) else [verdict]:
            for report in match.player_keys:
                _tell_of_key(report, "" if match is verdict else f"In match {match.match}: ")

    def sum_up(self, sound: int, total: int, conflicts: int, *, signer_checked: bool) -> None:
        if self._as_json:
            return
        if conflicts:
            show("The records contradict each other. Keep them all: they are proof against their signer.")
        else:
            show(f"{sound} of {total} records are sound.")
        if not signer_checked:
            show(_SIGNER_UNCHECKED, fg="yellow")

    def tell_earlier_states(self, streams: Collection[str]) -> None:
        for stream in sorted(streams):
            self.note(
                f"One record of {named(stream)} stops before another. If you saved the longer one first,"
                " the other is cut off: give the longer with --earlier."
            )

    def note(self, line: str) -> None:
        click.echo(plain(line), err=self._as_json)


def named(stream: str) -> str:
    return f"{_NOUNS.get(stream[:2], 'match')} {stream[:80]}"


def _faulted(verdict: Verdict | StreamVerdict, fault: UnsoundPart) -> Verdict | StreamVerdict:
    if isinstance(verdict, StreamVerdict):
        verdict = replace(verdict, bad_stream=fault.stream, on_trust=(), missing=())
    return replace(verdict, sound=False, bad_seq=fault.seq, failed_check=fault.check, reason=fault.reason)


def _tell_in_full(record: AnyRecord, verdict: Verdict | StreamVerdict) -> None:
    if isinstance(verdict, Verdict):
        _tell_of_match(verdict)
    elif isinstance(record, TournamentRecord):
        _tell_of_tournament(record, verdict)
    elif isinstance(record, DocketRecord):
        _tell_of_docket(record, verdict)
    _tell_of_receipts(verdict.checked)
    if verdict.signer_checked:
        show(f"  It is sealed by your key {record.public_key}.")
    else:
        show(_SIGNER_UNCHECKED, fg="yellow")


def _tell_of_match(verdict: Verdict) -> None:
    checked = verdict.checked
    show(f"  The chain of {checked.events} events, the seed's commitment and the seal hold.")
    show(f"  The rules give the same events from its {counted(checked.commands, 'command')}.")
    show(f"  The seed gives the same dice and shuffles ({counted(checked.draws, 'draw')}).")
    _tell_of_signed_moves([checked])
    if verdict.commitment_checked:
        show("  Its commitment is the one that you gave.")
    if verdict.practice:
        show("  It is a practice match: its dice and deals were never secret.", fg="yellow")


def _tell_of_signed_moves(counts: Sequence[CheckedCounts]) -> None:
    signed = sum(each.signed_moves for each in counts)
    if moves := signed + sum(each.unsigned_moves for each in counts):
        show(f"  Players signed {signed:,} of their {counted(moves, 'move')}.")


def _tell_of_receipts(checked: CheckedCounts | StreamCounts) -> None:
    if checked.receipts:
        show(f"  It agrees with {counted(checked.receipts, 'receipt')}.")
    if unsigned := checked.receipts - checked.receipt_signatures:
        show(f"  Signatures by another key than the seal's are unchecked: {counted(unsigned, 'receipt')}.")


def _tell_of_key(report: KeyReport, lead: str) -> None:
    if report.seat is None:
        return
    signed = counted(len(report.signed), "move")
    show(f"  {lead}The key {report.key[:16]}… has seat {report.seat} as {report.player}.")
    show(f"    It signed {signed}.")
    listed = {
        "Forged, with a signature that fails": [report.forged] if report.forged else [],
        "Unproven, with no signature by this key": report.unproven,
        "Timeouts, which no signature can vouch for": report.timeouts,
        "A stand-in's moves, which no signature can vouch for": report.stand_ins,
        "Forfeited by the server, which no signature can vouch for": [report.withdrawn]
        if report.withdrawn
        else [],
    }
    for what, seqs in listed.items():
        if seqs:
            show(f"    {what}: event{'s' * (len(seqs) > 1)} {', '.join(map(str, seqs))}.", fg="yellow")


def _tell_of_docket(record: DocketRecord, verdict: StreamVerdict) -> None:
    show(f"  It stands as of {verdict.as_of:%F %T} UTC.")
    show(f"  The chain of {counted(verdict.checked.events, 'event')} and the seal hold.")
    if record.match_record:
        show("  Its match is sound, and the rules allow each filing in the match as it then stood.")
    else:
        show("  Its match is not in the record, so the filings are not held against it.", fg="yellow")
    if record.match_record is None or '"fixture":null' not in record.match_record.events[0].body:
        show("  At a tournament's table, only the tournament's record shows who was a referee.", fg="yellow")
    _tell_words(verdict.on_trust, {})


def _tell_of_tournament(record: TournamentRecord, verdict: StreamVerdict) -> None:
    checked, names = verdict.checked, record.unsigned.entrant_names | record.unsigned.official_names
    stage = "finished after" if verdict.finished else "NOT finished, with"
    rounds = counted(checked.rounds, "round") + ("" if verdict.finished else " begun")
    show(f"  It stands as of {verdict.as_of:%F %T} UTC: {stage} {rounds}.")
    show(f"  The chain of {counted(checked.events, 'event')} and the seal hold.")
    show("  The rules allow each event to its actor.")
    if matches := len(verdict.matches):
        played = f"{matches:,} match{'es' * (matches > 1)}"
        show(f"  It agrees with its {played} and {counted(checked.dockets, 'docket')}, which are sound.")
    _tell_of_signed_moves([each.checked for each in verdict.matches])
    if checked.tables_in_play:
        show(f"  It was saved with {counted(checked.tables_in_play, 'table')} still in play.")
    show(f"  The standings of {counted(len(record.standings), 'entrant')} follow. Names are unsigned.")
    for line in record.standings[:_LEADERS_SHOWN]:
        show(f"    {line.rank}. {_person(line.entrant, names)}, points {line.points:.6g}")
    _tell_words(verdict.on_trust, names)
    if not verdict.on_trust:
        show("  No result rests on an official's word.")


def _tell_what_is_missing(record: TournamentRecord, verdict: StreamVerdict) -> None:
    for each in verdict.missing:
        place = f"round {each.round} table {each.table}"
        show(f"  It lacks {named(each.match)} of {place}, so nothing shows how that went.", fg="yellow")
    for stream in record.damaged or ():
        show(f"  The service says, unsigned, that {named(stream)} was damaged and is left out.", fg="yellow")


def _tell_words(words: Sequence[TakenWord], names: Mapping[str, str]) -> None:
    if words:
        show(f"  What rests on an official's or a player's word ({len(words):,}):", fg="yellow")
    for word in words:
        place = " ".join(f"{what} {n}" for what, n in (("round", word.round), ("table", word.table)) if n)
        subject = _person(word.entrant, names) if word.entrant else place.capitalize() or "The result"
        where = (
            f"event {word.seq}" if word.stream.startswith("t_") else f"{named(word.stream)}, event {word.seq}"
        )
        said = f"{_WORDS[word.kind]} {_person(word.by, names)}"
        show(f"    {subject}: {said}, in {where}. {_outcome(word, names)}".rstrip())


def _outcome(word: TakenWord, names: Mapping[str, str]) -> str:
    if word.points_milli is not None:
        return f"Points taken: {points(word.points_milli)}."
    ranked = sorted(word.placings or (), key=lambda each: each.rank)
    scores = (
        f"{each.rank}. {names.get(each.entrant, each.entrant)} ({points(each.score_milli)})"
        for each in ranked
    )
    return ", ".join(scores) or ("Void." if word.table else "")


def _person(person: str, names: Mapping[str, str]) -> str:
    return f"{names[person][:100]} ({person})" if person in names else person
