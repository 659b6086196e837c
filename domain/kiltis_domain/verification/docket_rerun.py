"""Deciding a docket's filings again, against the match as it stood at each."""

from collections.abc import Sequence

from kiltis_domain.deciders import DOCKET
from kiltis_domain.dispute.commands import AddStatement, DocketCommand, OpenDispute, Party, Rule, Submission
from kiltis_domain.dispute.docket import Docket, docket_for, docket_id
from kiltis_domain.dispute.events import DISPUTE_EVENTS, DisputeOpened, Filing, RulingMade, StatementAdded
from kiltis_domain.event import expect
from kiltis_domain.match.state import Match
from kiltis_domain.roles import party_at
from kiltis_domain.verification.chain_check import Entry
from kiltis_domain.verification.differences import require_same
from kiltis_domain.verification.played import Played
from kiltis_domain.verification.stream_verdict import by_the_rules
from kiltis_domain.verification.verdict import Unsound


def docket_states(stream: str, entries: Sequence[Entry], played: Played | None) -> list[Docket]:
    """The docket after each event. Without its match, an author's role is taken on trust."""
    if not entries:
        raise Unsound(1, "chain", "It is missing: there are no events.")
    with by_the_rules(1):
        states = [DOCKET.initial(stream, entries[0].event_in(DISPUTE_EVENTS), entries[0].at, None)]
    if stream != docket_id(states[0].match):
        raise Unsound(1, "agreement", f"It opens the docket of another match, {states[0].match!r}.")
    if played:
        require_same(entries[0], docket_for(played.match), "agreement", "its match gives")
    for entry in entries[1:]:
        with by_the_rules(entry.seq):
            filing = expect(entry.event_in(DISPUTE_EVENTS), Filing)
            _check_filing(states[-1], entry, filing, played)
            states.append(DOCKET.evolve(states[-1], filing, entry.at))
    return states


def _check_filing(docket: Docket, entry: Entry, filing: Filing, played: Played | None) -> None:
    party = Party(filing.author, filing.role)
    if entry.at < docket.at:
        raise Unsound(entry.seq, "rules", "Its time is before that of the event ahead of it.")
    if isinstance(filing, DisputeOpened) and filing.dispute in docket.cases:
        raise Unsound(entry.seq, "rules", "It gives out an id that is in use.")
    if isinstance(filing, RulingMade) and not party.may_rule:
        raise Unsound(entry.seq, "actor", f"It is a ruling by a {filing.role}, who may not rule.")
    if played is None:
        return
    if not 1 <= filing.match_seq <= played.match.seq:
        reason = f"It speaks of event {filing.match_seq} of its match, which is missing."
        raise Unsound(entry.seq, "agreement", reason)
    match = played.at(filing.match_seq)
    if not _may_have_role(party, match):
        raise Unsound(
            entry.seq, "actor", f"Its author, {filing.author!r}, was no {filing.role} at this table."
        )
    submission = Submission(party, match, filing.text_hash)
    (due,) = DOCKET.decide(docket, _command_behind(filing), submission, b"", entry.at)
    require_same(entry, due, "rules", "the rules give")


def _may_have_role(party: Party, match: Match) -> bool:
    """Only a table's tournament knows its referees, and who has taken over a place."""
    role = party_at(match, None, party.id).role
    return role == party.role or bool(
        match.created.fixture and not role and party.role in ("referee", "player")
    )


def _command_behind(filing: Filing) -> DocketCommand:
    match filing:
        case DisputeOpened():
            return OpenDispute(filing.dispute, filing.disputed_seq, filing.show_referees)
        case RulingMade():
            return Rule(filing.dispute, filing.remedy, filing.result)
    return AddStatement(filing.dispute, expect(filing, StatementAdded).show_referees)
