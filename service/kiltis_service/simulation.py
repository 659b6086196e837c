"""Many seeded matches between house bots, and who won them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.match.events import Strategy
from kiltis_domain.match.ranking import rounded
from kiltis_domain.offline import OfflineMatch

_Z_95 = 1.959964


class WinRate(Struct, frozen=True):
    """How often one seat wins, with a 95% interval. A first place that is shared is split."""

    of: str
    matches: int
    rate: float
    low: float
    high: float


class Findings(Struct, frozen=True):
    seats: int
    matches: int
    fair_share: float
    by_seat: list[WinRate]
    by_strategy: list[WinRate]
    by_restaurant: list[WinRate]


@dataclass
class _Record:
    matches: int = 0
    wins: float = 0


class Simulation:
    """`bots` repeat round the table, and move on by a seat each match so that none keeps a good seat."""

    def __init__(
        self,
        game: str,
        seats: int,
        bots: Sequence[Strategy],
        seed: str,
        options: dict[str, Any],
        deck: bytes | None,
    ) -> None:
        self._game, self._seed, self._options, self._deck = game, seed, options, deck
        self._lineup = [bots[seat % len(bots)] for seat in range(seats)]
        self._played = 0
        self._records: dict[str, dict[str, _Record]] = {"seat": {}, "strategy": {}, "restaurant": {}}

    def play_one(self) -> None:
        seats = len(self._lineup)
        bots = [self._lineup[(seat + self._played) % seats] for seat in range(seats)]
        seed = f"{self._seed}/{seats}/{self._played}"
        match = OfflineMatch(self._game, bots, seed=seed, options=self._options, deck=self._deck)
        self._played += 1
        firsts = [placing.rank == 1 for placing in match.result or ()]
        wins = [first / sum(firsts) for first in firsts]
        self._count("seat", [str(seat) for seat in range(seats)], wins)
        self._count("strategy", bots, wins)
        if match.match.game is FUKSIMATRIKKELI:
            self._count("restaurant", [player.restaurant for player in match.view(None).players], wins)

    def findings(self) -> Findings:
        seats = len(self._lineup)
        held = Counter[str](self._lineup)
        by = {
            kind: [
                win_rate(key, record.wins, record.matches, held[key] if kind == "strategy" else 1)
                for key, record in sorted(records.items(), key=lambda item: (len(item[0]), item[0]))
            ]
            for kind, records in self._records.items()
        }
        return Findings(seats, self._played, 1 / seats, by["seat"], by["strategy"], by["restaurant"])

    def _count(self, kind: str, keys: Sequence[str], wins: Sequence[float]) -> None:
        records = self._records[kind]
        for key in set(keys):
            records.setdefault(key, _Record()).matches += 1
        for key, won in zip(keys, wins, strict=True):
            records[key].wins += won


def win_rate(of: str, wins: float, matches: int, seats: int = 1) -> WinRate:
    """Wilson's interval. Seats at one table are not independent, so a match is one trial for all `seats`."""
    share, spread = min(1, wins / matches), _Z_95**2 / matches
    middle = (share + spread / 2) / (1 + spread)
    reach = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    rate, low, high = (
        float(rounded(value / seats, 5)) for value in (share, max(0, middle - reach), min(1, middle + reach))
    )
    return WinRate(of, matches, rate, low, high)
