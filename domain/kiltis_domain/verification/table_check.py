"""Holding one online table against its match and its docket."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import replace

from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.dispute.events import Role
from kiltis_domain.dispute.review import review_of
from kiltis_domain.match import events as match_events
from kiltis_domain.match.commands import OPERATOR, SERVER
from kiltis_domain.match.creation import checked_options, create
from kiltis_domain.match.events import Fixture
from kiltis_domain.match.state import Match
from kiltis_domain.roles import party_at
from kiltis_domain.tournament.events import MatchResultTaken
from kiltis_domain.tournament.match_results import result_to_take
from kiltis_domain.tournament.results import taken
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_domain.tournament.table_matches import match_for
from kiltis_domain.tournament.values import EntrantPlacing
from kiltis_domain.verification.differences import difference
from kiltis_domain.verification.played import Played
from kiltis_domain.verification.stream_verdict import UnsoundPart
from kiltis_domain.verification.verdict import Check


class Claim(Struct, frozen=True):
    """What an event of a match or docket takes for granted of the tournament, and the fault if it is not so.

    Streams share no order, and their times are only the server's word. So it must hold at some moment from
    the round's start on.
    """

    holds: Callable[[Tournament], bool]
    stream: str
    seq: int
    check: Check
    reason: str


def check_set_up(tournament: Tournament, table: Table, match: Match) -> None:
    """`tournament` stands just after the round's start."""
    wanted, fixture = match_for(tournament, table)
    created, game = match.created, match.game
    if game.id != wanted.game:
        raise UnsoundPart(match.id, 1, "agreement", f"It is of another game than {table.label}.")
    # Who holds a place is a claim, since it may change before the match is made. Defaults may be newer.
    due = replace(
        create(game, wanted, match_id=match.id, seed=b"", host=None, fixture=fixture),
        rules_version=created.rules_version,
        deck_hash=created.deck_hash,
        commitment=created.commitment,
        fixture=_unheld(fixture),
    )
    options = msgspec.to_builtins(checked_options(game, created.options))
    found = replace(created, options=options, fixture=created.fixture and _unheld(created.fixture))
    if found != due:
        has, wants = difference(msgspec.to_builtins(found), msgspec.to_builtins(due))
        reason = f"It is not the match of {table.label}: it has {has} where the tournament gives {wants}."
        raise UnsoundPart(match.id, 1, "agreement", reason)


def _unheld(fixture: Fixture) -> Fixture:
    return replace(fixture, reservations=tuple(replace(each, player=None) for each in fixture.reservations))


def claims_of(table: Table, played: Played, docket: Docket | None) -> Iterator[Claim]:
    match_id = played.match.id

    def claim(holds: Callable[[Tournament], bool], seq: int, check: Check, reason: str) -> Claim:
        return Claim(holds, match_id, seq, check, f"At {table.label}, {reason}")

    kinds = (
        match_events.PlayerJoined,
        match_events.SeatForfeited,
        match_events.MatchPaused,
        match_events.MatchResumed,
        match_events.MatchAborted,
    )
    for seq, event in played.events_of(*kinds):
        match event:
            case match_events.PlayerJoined(seat=seat, player=player):
                reason = f"{player!r} takes seat {seat}, but never held the place of {table.entrants[seat]}."
                yield claim(partial(_has_held, player, table.entrants[seat]), seq, "agreement", reason)
            case match_events.SeatForfeited(seat=seat, reason="withdrawn"):
                reason = f"seat {seat} is forfeited, but {table.entrants[seat]} never left the tournament."
                yield claim(partial(_has_left, table.entrants[seat]), seq, "agreement", reason)
            case match_events.MatchAborted(actor=SERVER.id):
                reason = "the server aborts the match, but nobody reported the table or undid its round."
                yield claim(partial(_is_decided, match_id), seq, "agreement", reason)
            case match_events.MatchPaused() | match_events.MatchResumed() | match_events.MatchAborted():
                if event.actor and event.actor not in (SERVER.id, OPERATOR):
                    holds = partial(_has_role, event.actor, "referee", played.at(seq - 1))
                    yield claim(holds, seq, "actor", f"{event.actor!r} acts as a referee, but was none.")
    for filed in docket.filings if docket else ():
        author, role = filed.event.author, filed.event.role
        holds = partial(_has_role, author, role, played.at(filed.event.match_seq))
        reason = f"Its author, {author!r}, was no {role} at {table.label}."
        yield Claim(holds, docket_id(match_id), filed.seq, "actor", reason)


def _has_held(player: str, entrant: str, tournament: Tournament) -> bool:
    return entrant in tournament.entrants and player in tournament.entrants[entrant].holders


def _has_left(entrant: str, tournament: Tournament) -> bool:
    return entrant in tournament.entrants and tournament.entrants[entrant].withdrawn


def _is_decided(match_id: str, tournament: Tournament) -> bool:
    return any(table.report or table.undone for table in tournament.tables_of([match_id]))


def _has_role(person: str, role: Role, match: Match, tournament: Tournament) -> bool:
    return party_at(match, tournament, person).role == role


def results_due(
    table: Table, match: Match, states: Sequence[Docket], event: MatchResultTaken
) -> list[MatchResultTaken]:
    """What the table could take from its match, or from a ruling made when the event says."""
    ruled = [each for each in states if event.ruled_at and review_of(each).ruled_at == event.ruled_at]
    dockets: Sequence[Docket | None] = ruled if event.ruled_at else [None]
    return [taken(table, event.by, result_to_take(table, match, docket)) for docket in dockets]


def as_first_released(event: MatchResultTaken) -> MatchResultTaken:
    """The first release took ranks and scores alone."""
    placings = event.placings and tuple(
        EntrantPlacing(p.entrant, p.rank, p.score_milli) for p in event.placings
    )
    return replace(event, placings=placings, walkover=UNSET, absent=UNSET, resigned=UNSET)
