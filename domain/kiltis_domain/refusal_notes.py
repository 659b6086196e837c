"""What the audit log keeps of a refused command, and whose share of the log that uses."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from kiltis_domain.match.commands import OPERATOR, Move
from kiltis_domain.match.events import PromptOpened
from kiltis_domain.match.state import Match
from kiltis_domain.proof.chain import Link
from kiltis_domain.refusal import Code
from kiltis_domain.tournament.state import Tournament

_LARGEST_PROMPT_ID = 2**31
_ENTRANT_QUOTAS = 50


def quota_of(state: Match | Tournament, caller: str) -> str:
    """Accounts and places are free, so those who could be many share a quota, and crowd out nobody else."""
    if caller == OPERATOR:
        return caller
    if isinstance(state, Match):
        return caller if state.started and state.is_played_by(caller) else "others"
    if caller in state.officials:
        return caller
    entrant = state.places.get(caller)
    return f"entrants {state.entrants[entrant].number % _ENTRANT_QUOTAS}" if entrant else "others"


def note_of(
    state: Match | Tournament, links: Sequence[Link], caller: str, command: Struct, code: Code
) -> dict[str, Any]:
    """`deadline` was in force at the time; `prompt_deadline` was the last one of the prompt answered."""
    note: dict[str, Any] = {"command": command.__struct_config__.tag, "code": code.slug}
    if isinstance(state, Match):
        note |= {"seat": state.seat_of(caller), "deadline": state.deadline}
        if isinstance(command, Move) and abs(command.prompt) <= _LARGEST_PROMPT_ID:
            note |= _of_move(links, note["seat"], command)
    return note


def _of_move(links: Sequence[Link], seat: int | None, move: Move) -> dict[str, Any]:
    events = (link.event for link in links)
    opened = [event for event in events if isinstance(event, PromptOpened) and event.id == move.prompt]
    offered = {option for each in opened for ask in each.asks if ask.seat == seat for option in ask.options}
    return {
        "prompt": move.prompt,
        "prompt_deadline": opened[-1].deadline if opened else None,
        # Only what the prompt offered, so that nobody can store their own text here.
        "choices": [choice for choice in dict.fromkeys(move.choices) if choice in offered],
    }
