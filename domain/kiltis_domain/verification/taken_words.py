"""What in a tournament's standings rests on somebody's word, since no match shows it."""

from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.dispute.review import deciding_ruling
from kiltis_domain.event import expect
from kiltis_domain.match.commands import SERVER
from kiltis_domain.match.events import MatchAborted
from kiltis_domain.tournament import events
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_domain.verification.played import Played
from kiltis_domain.verification.stream_verdict import TakenWord, WordKind
from kiltis_domain.verification.tournament_rerun import Step


class TakenWords:
    """Is shown each step, and then tells which words are still in force."""

    def __init__(self) -> None:
        self._reports: dict[tuple[int, int], TakenWord] = {}
        self._older_forms: dict[str | None, tuple[int, int]] = {}
        self._disqualifications: dict[str, TakenWord] = {}
        self._undone: list[TakenWord] = []

    def note(self, step: Step) -> None:
        stream, seq = step.after.id, step.after.seq
        match event := step.event:
            case events.ResultReported() | events.ResultConfirmed():
                place = event.round, event.table
                if (table := step.after.table(*place)).report is not step.before.table(*place).report:
                    by_official: WordKind = "override" if table.match else "paper_score"
                    kind = by_official if isinstance(event, events.ResultReported) else "players_score"
                    self._reports[place] = TakenWord(kind=kind, stream=stream, seq=seq, by=event.by)
            case events.EntrantDisqualified(entrant=entrant):
                word = TakenWord(
                    kind="disqualification", stream=stream, seq=seq, by=event.by, entrant=entrant
                )
                self._disqualifications[entrant] = word
            case events.RoundUndone():
                word = TakenWord(kind="undone_round", stream=stream, seq=seq, by=event.by, round=event.round)
                self._undone.append(word)

    def note_older_form(self, seq: int, table: Table) -> None:
        self._older_forms[table.match] = table.results_taken + 1, seq

    def in_force(
        self, tournament: Tournament, matches: Mapping[str, Played], docket_of: Callable[[str], Docket | None]
    ) -> Iterator[TakenWord]:
        for table in tournament.tables:
            match_id = table.match or ""
            said = self._said(tournament.id, table, matches.get(match_id), docket_of(match_id))
            if said and table.result:
                yield replace(said, round=table.round, table=table.number, placings=table.result.placings)
        for each in tournament.penalties.values():
            yield TakenWord(
                kind="penalty",
                stream=tournament.id,
                seq=each.id,
                by=each.by,
                entrant=each.entrant,
                points_milli=each.points_milli,
            )
        for entrant in tournament.entrants.values():
            if entrant.disqualified:
                yield self._disqualifications[entrant.id]
        yield from self._undone

    def _said(
        self, stream: str, table: Table, played: Played | None, docket: Docket | None
    ) -> TakenWord | None:
        source = table.result.source if table.result else None
        if source == "report":
            return self._reports[table.round, table.number] if table.report else None
        if source == "ruling" and docket and (word := ruling_in(docket)):
            return word
        if played and played.match.ended and played.match.ended.reason == "aborted":
            seq, aborted = next(played.events_of(MatchAborted))
            by = expect(aborted, MatchAborted).actor
            return TakenWord(kind="abort", stream=played.match.id, seq=seq, by=by)
        taken, seq = self._older_forms.get(table.match, (None, 0))
        if taken == table.results_taken:
            return TakenWord(kind="leavers_unmarked", stream=stream, seq=seq, by=SERVER.id)
        return None


def ruling_in(docket: Docket) -> TakenWord | None:
    if (ruling := deciding_ruling(docket)) is None:
        return None
    return TakenWord(kind="ruling", stream=docket_id(docket.match), seq=ruling.seq, by=ruling.event.author)
