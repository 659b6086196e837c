"""A match played in memory, which also speaks the API's JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from kiltis_domain import offline
from kiltis_domain.dispute.review import UNDISPUTED
from kiltis_domain.event import Viewer
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.events import Strategy
from kiltis_domain.proof.hashing import digest
from kiltis_domain.refusal import Refusal
from kiltis_infra.files.saved_json import whole_text
from kiltis_service.decks.offline import id_of, mechanics_of, shown_deck
from kiltis_service.matches.views import match_view


class OfflineMatch(offline.OfflineMatch):
    """Each of `seats` is a house bot's strategy, or None for a seat that you play.

    The same `seed`, options and moves give the same dice and deals as that `practice_seed` on a server.
    `deck` is a deck as the API gives it, parsed or not, or as a record holds it.
    """

    def __init__(
        self,
        game: str,
        seats: Sequence[Strategy | None],
        *,
        seed: str,
        options: dict[str, Any] | None = None,
        deck: bytes | str | Mapping[str, Any] | None = None,
    ) -> None:
        if isinstance(deck, Mapping):
            deck = msgspec.json.encode(dict(deck))
        self._deck = deck.encode() if isinstance(deck, str) else deck
        saved = whole_text(self._deck or b"").encode()
        if game_by_id(game).default_deck and (deck_id := id_of(saved)):
            self._deck, options = saved, (options or {}) | {"deck": deck_id}
        super().__init__(
            game, seats, seed=seed, options=options, deck=self._deck and mechanics_of(self._deck)
        )

    def match_json(self, seat: int | None) -> dict[str, Any]:
        """The reply of /v1/matches/{id} to that seat, or to a spectator."""
        match = self.match
        if seat not in (None, *range(len(match.seats))):
            raise Refusal(
                MatchCode.ILLEGAL_SEAT, f"`seat` must be from 0 to {len(match.seats) - 1}, or None."
            )
        names = {each.player: f"Player {each.seat}" for each in match.seats if each.player}
        # Nothing is chained or signed here, so the hash only tells one moment from another.
        view = match_view(match, Viewer(seat), names, UNDISPUTED, digest("offline-event", match.seq))
        return msgspec.json.decode(msgspec.json.encode(view), type=dict[str, Any])

    def deck_json(self) -> dict[str, Any] | None:
        """The reply of /v1/decks/{id} for this match's deck, or None in a game without one."""
        shown = shown_deck(self.match.game, self._deck)
        return None if shown is None else msgspec.json.decode(shown, type=dict[str, Any])
