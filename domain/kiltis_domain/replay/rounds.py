"""A match's events, folded and split into rounds."""

from collections.abc import Sequence

from kiltis_domain.deciders import MATCH
from kiltis_domain.match.state import Match
from kiltis_domain.proof.chain import Link

Moment = tuple[Link, Match]
"""An event, and the match just after it."""


def rounds_of(match_id: str, links: Sequence[Link], deck: bytes | None) -> list[list[Moment]]:
    """Round 0 is the lobby and the set-up."""
    match = MATCH.initial(match_id, links[0].event, links[0].at, deck)
    rounds = [[(links[0], match)]]
    for link in links[1:]:
        match = MATCH.evolve(match, link.event, link.at)
        if isinstance(link.event, match.game.round_opener):
            rounds.append([])
        rounds[-1].append((link, match))
    return rounds
