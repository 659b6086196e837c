"""The account of a match, round by round, as one viewer may know it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kiltis_domain.event import Viewer
from kiltis_domain.match.events import PromptOpened, is_signed_event
from kiltis_domain.match.ranking import points
from kiltis_domain.match.state import Match, Status
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.proof.chain import Link
from kiltis_domain.replay.rounds import Moment, rounds_of
from kiltis_domain.replay.telling import tell


class ReplayLine(Struct, frozen=True):
    """One event. `data` leaves out what the viewer may not know; `text` is null if it needs no words.

    `signed` is true of a move or resignation that its player signed.
    """

    seq: int
    type: str
    at: datetime
    data: dict[str, Any]
    text: str | None
    signed: bool


class ReplayRound(Struct, frozen=True):
    """Round 0 is the lobby and the set-up.

    `state` and `scores` stand as they did after `last_seq`, and are null before the start.
    `scores` are in seat order: what each seat would score, were the game to end there.
    """

    round: int
    first_seq: int
    last_seq: int
    lines: tuple[ReplayLine, ...]
    state: dict[str, Any] | None
    scores: tuple[int | float, ...] | None


class ReplaySeat(Struct, frozen=True):
    """`name` is what the text calls the seat."""

    seat: int
    name: str


class Replay(Struct, frozen=True):
    """The match up to event `seq`, as known to seat `you`, to a spectator, or to one who `sees_all`."""

    match: str
    game: str
    status: Status
    seq: int
    language: Language
    you: int | None
    sees_all: bool
    seats: tuple[ReplaySeat, ...]
    rounds: tuple[ReplayRound, ...]


def replay_of(
    match_id: str,
    links: Sequence[Link],
    deck: bytes | None,
    viewer: Viewer,
    voice: Voice,
    only_round: int | None = None,
) -> Replay:
    """`links` run from the first event, to the end or not. `voice` names the seats' last holders."""
    rounds = rounds_of(match_id, links, deck)
    _, last = rounds[-1][-1]
    voice = voice.with_bots(last.bots)
    return Replay(
        match=match_id,
        game=last.game.id,
        status=last.status,
        seq=last.seq,
        language=voice.language,
        you=viewer.seat,
        sees_all=viewer.sees_all,
        seats=tuple(ReplaySeat(seat.seat, voice.seat(seat.seat)) for seat in last.seats),
        rounds=tuple(
            _told(number, moments, last, viewer, voice)
            for number, moments in enumerate(rounds)
            if only_round in (None, number)
        ),
    )


def round_holding(
    seq: int, match_id: str, links: Sequence[Link], deck: bytes | None, viewer: Viewer, voice: Voice
) -> ReplayRound | None:
    """The one round that event `seq` is in, or None if there is no such event."""
    rounds = rounds_of(match_id, links, deck)
    _, last = rounds[-1][-1]
    for number, moments in enumerate(rounds):
        if any(link.seq == seq for link, _ in moments):
            return _told(number, moments, last, viewer, voice)
    return None


def _told(number: int, moments: list[Moment], last: Match, viewer: Viewer, voice: Voice) -> ReplayRound:
    lines = []
    asked: dict[int | None, str] = {}
    for link, match in moments:
        if isinstance(link.event, PromptOpened):
            asked = {ask.seat: ask.kind for ask in link.event.asks}
        data, then = link.event.shown_to(viewer), _voice_then(voice, match, last)
        text = tell(match.game.id, link.event.type_name, data, then, asked.get(data.get("seat")))
        lines.append(
            ReplayLine(link.seq, link.event.type_name, link.at, data, text, is_signed_event(link.event))
        )
    _, match = moments[-1]
    state = scores = None
    if match.started:
        state = msgspec.to_builtins(match.rules.view(match.state, viewer))
        scores = tuple(map(points, match.rules.running_scores(match.state)))
    return ReplayRound(number, lines[0].seq, lines[-1].seq, tuple(lines), state, scores)


def _voice_then(voice: Voice, then: Match, last: Match) -> Voice:
    """What an earlier holder of a seat did is never put down to the one who holds it now."""
    same = [old.seat for old, new in zip(then.seats, last.seats, strict=True) if old.player == new.player]
    if len(same) == len(last.seats):
        return voice
    return replace(voice, seat_names={seat: name for seat, name in voice.seat_names.items() if seat in same})
