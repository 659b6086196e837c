"""From a command to its event, or a refusal."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import assert_never

from kiltis_domain.dispute.codes import DisputeCode
from kiltis_domain.dispute.commands import AddStatement, DocketCommand, OpenDispute, Party, Rule, Submission
from kiltis_domain.dispute.docket import Case, Docket, Filed
from kiltis_domain.dispute.events import DisputeOpened, Filing, RulingMade, StatementAdded
from kiltis_domain.event import Event
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.events import Placing
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal

DISPUTES_PER_PERSON = 5
STATEMENTS_PER_PERSON = 10
RULINGS_PER_PERSON = 20
FILINGS_PER_MATCH = 1000


def decide(
    docket: Docket, command: DocketCommand, submission: Submission, seed: bytes, now: datetime
) -> list[Event]:
    party, match = submission.party, submission.match
    if isinstance(command, Rule) and (not party.may_rule or match.is_played_by(party.id or "")):
        raise Refusal(MatchCode.NOT_REFEREE, "Only a referee who does not play at this table may rule.")
    if party.id is None or party.role is None:
        detail = "Only this match's players, its host and its referees take part in its disputes."
        raise Refusal(DisputeCode.NOT_PARTICIPANT, detail)
    filing = (command.dispute, party.id, party.role, match.seat_of(party.id), match.seq, submission.text_hash)
    match command:
        case OpenDispute():
            _require_disputable(match, command.disputed_seq)
            openings = [case.opening for case in docket.cases.values()]
            _require_room(docket, party, openings, DISPUTES_PER_PERSON, "disputes in a match")
            return [DisputeOpened(*filing, command.disputed_seq, command.show_referees)]
        case AddStatement():
            statements = case_of(docket, command.dispute).statements
            _require_room(docket, party, statements, STATEMENTS_PER_PERSON, "statements in a dispute")
            return [StatementAdded(*filing, command.show_referees)]
        case Rule():
            rulings = case_of(docket, command.dispute).rulings
            _require_room(docket, party, rulings, RULINGS_PER_PERSON, "rulings on a dispute")
            return [RulingMade(*filing, command.remedy, _ruled_result(match, command))]
        case _:
            assert_never(command)


def case_of(docket: Docket, dispute: str) -> Case:
    if dispute not in docket.cases:
        raise Refusal(DisputeCode.UNKNOWN_DISPUTE, "This match has no dispute with that id.")
    return docket.cases[dispute]


def _require_disputable(match: Match, seq: int) -> None:
    # Anyone can come and go in an open lobby, so its passers-by could fill the docket.
    if not (match.started or match.ended or match.created.fixture):
        raise Refusal(MatchCode.NOT_STARTED, "The match has not started, so there is nothing to dispute yet.")
    if not 1 <= seq <= match.seq:
        raise Refusal(
            DisputeCode.UNKNOWN_EVENT, f"`seq` must be one of the match's events, 1 to {match.seq}."
        )


def _require_room(docket: Docket, party: Party, alike: Iterable[Filed[Filing]], most: int, what: str) -> None:
    """The operator is exempt, so that nobody can take the last word by filling the docket."""
    if party.role == "operator":
        return
    if sum(filed.event.author == party.id for filed in alike) >= most:
        raise Refusal(DisputeCode.DISPUTE_LIMIT_REACHED, f"One person may make {most} {what}, and you have.")
    if docket.seq > FILINGS_PER_MATCH:
        detail = f"This match has its {FILINGS_PER_MATCH} disputes, statements and rulings. Ask the operator."
        raise Refusal(DisputeCode.DISPUTE_LIMIT_REACHED, detail)


def _ruled_result(match: Match, rule: Rule) -> tuple[Placing, ...] | None:
    if rule.remedy != "dismiss" and not match.ended:
        detail = "The match has not ended. Rule once it has, or send abort to end it now."
        raise Refusal(DisputeCode.NO_RESULT_YET, detail)
    if rule.remedy != "adjust":
        return None
    if not match.started:
        raise Refusal(MatchCode.NOT_STARTED, "The match never started, so it cannot be given a result.")
    result = tuple(sorted(rule.result or (), key=lambda placing: placing.seat))
    _require_whole(result, len(match.seats))
    return result


def _require_whole(result: Sequence[Placing], seats: int) -> None:
    """Ranks need not follow scores: a seat may be put last, whatever it scored."""
    if [placing.seat for placing in result] != list(range(seats)):
        raise Refusal(DisputeCode.INVALID_RESULT, f"`result` must have each seat from 0 to {seats - 1} once.")
    for placing in result:
        ahead = sum(other.rank < placing.rank for other in result)
        if placing.rank != ahead + 1:
            raise Refusal(
                DisputeCode.INVALID_RESULT,
                f"Seat {placing.seat} has {ahead} ahead of it, so its rank is {ahead + 1}, "
                f"not {placing.rank}. Equals share a rank, as in 1, 1, 3.",
            )
