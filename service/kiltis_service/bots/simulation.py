"""Many seeded matches between bots, and who won them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, cast

from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.match.events import Strategy
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_service.bots.bot_file import THINK_SECONDS, BotFault, BotFile, BotSeat
from kiltis_service.bots.lineups import Lineup, in_every_seat, round_the_table
from kiltis_service.bots.offline import OfflineMatch
from kiltis_service.bots.rates import Gap, Trials, WinRate, win_rate

MOST_HANGS_IN_A_ROW = 10


class LostMoves(Struct, frozen=True):
    """Of a bot file's `moves`, how many went to the default."""

    of: str
    moves: int
    lost: int


class Findings(Struct, frozen=True):
    """`ranking` is `by_strategy`, best first. `plain_matches` on fresh deals would give as narrow gaps."""

    seats: int
    matches: int
    fair_share: float
    by_seat: list[WinRate]
    by_strategy: list[WinRate]
    by_restaurant: list[WinRate]
    deals: int
    ranking: list[str]
    gaps: list[Gap]
    plain_matches: int | None
    lost_moves: list[LostMoves]


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Each of `bots` is in `files`, or is a house bot's strategy. `on_fault` also gets the match's seed."""

    game: str
    bots: Sequence[str]
    seed: str
    files: Mapping[str, BotFile] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    deck: bytes | None = None
    duplicate: bool = False
    think_seconds: float = THINK_SECONDS
    on_fault: Callable[[BotFault, str], None] = lambda _fault, _seed: None


def _deals(terms: Terms, seats: int) -> Iterator[list[Lineup]]:
    """For each deal, the line-ups that play it."""
    sets = in_every_seat(terms.bots, seats, terms.seed)
    if terms.duplicate:
        return sets
    if terms.files or len(terms.bots) > seats:
        return ([lineup] for lineups in sets for lineup in lineups)
    return ([lineup] for lineup in round_the_table(terms.bots, seats))


class Simulation:
    def __init__(self, terms: Terms, seats: int) -> None:
        self._terms, self._seats = terms, seats
        self._deals = _deals(terms, seats)
        self._dealt = self.played = 0
        self._by_match, self._by_deal = (
            {kind: Trials() for kind in ("seat", "strategy", "restaurant")} for _ in range(2)
        )
        self._moves, self._lost, self._hangs_in_a_row = Counter[str](), Counter[str](), Counter[str]()

    @property
    def all_have_played(self) -> bool:
        return self._by_deal["strategy"].seats.keys() == set(self._terms.bots)

    def play_deal(self) -> None:
        seed = f"{self._terms.seed}/{self._seats}/{self._dealt}"
        matches = [self._play(lineup, seed) for lineup in next(self._deals)]
        for kind, by_deal in self._by_deal.items():
            by_deal.add(seat for match in matches for seat in match[kind])
            for match in matches:
                self._by_match[kind].add(match[kind])
        self._dealt += 1
        self.played += len(matches)

    def findings(self) -> Findings:
        strategies = self._by_deal["strategy"]
        return Findings(
            seats=self._seats,
            matches=self.played,
            fair_share=1 / self._seats,
            by_seat=self._rates("seat"),
            by_strategy=self._rates("strategy"),
            by_restaurant=self._rates("restaurant"),
            deals=self._dealt,
            ranking=strategies.ranked(),
            gaps=strategies.gaps(),
            plain_matches=self._plain_matches() if self._terms.duplicate else None,
            lost_moves=[LostMoves(bot, self._moves[bot], self._lost[bot]) for bot in self._terms.files],
        )

    def _play(self, lineup: Lineup, seed: str) -> dict[str, list[tuple[str, float]]]:
        terms = self._terms
        strategies = [None if bot in terms.files else cast(Strategy, bot) for bot in lineup]
        match = OfflineMatch(terms.game, strategies, seed=seed, options=terms.options, deck=terms.deck)
        with ExitStack() as stack:
            sitters = {
                seat: stack.enter_context(closing(BotSeat(terms.files[bot], f"{seed}/{seat}")))
                for seat, bot in enumerate(lineup)
                if bot in terms.files
            }
            deck = match.deck_json() if sitters else None
            while match.result is None:
                ask = match.match.unanswered[0]
                choices = self._answer(lineup[ask.seat], sitters[ask.seat], match, deck, ask, seed)
                match.move(ask.seat, match.match.rules.default_choices(ask) if choices is None else choices)
        firsts = [placing.rank == 1 for placing in match.result]
        wins = [first / sum(firsts) for first in firsts]
        owners = match.view(None).players if match.match.game is FUKSIMATRIKKELI else ()
        return {
            "seat": [(str(seat), won) for seat, won in enumerate(wins)],
            "strategy": list(zip(lineup, wins, strict=True)),
            "restaurant": [(owner.restaurant, wins[owner.seat]) for owner in owners],
        }

    def _answer(
        self, bot: str, sitter: BotSeat, match: OfflineMatch, deck: object, ask: Ask, seed: str
    ) -> Choices | None:
        self._moves[bot] += 1
        # Or one bot that never answers would keep a whole class waiting for hours.
        if self._hangs_in_a_row[bot] < MOST_HANGS_IN_A_ROW:
            hangs = self._hangs_in_a_row.pop(bot, 0)
            try:
                return sitter.choose(match.match_json(ask.seat), deck, ask, self._terms.think_seconds)
            except BotFault as fault:
                self._terms.on_fault(fault, seed)
                self._hangs_in_a_row[bot] = hangs + 1 if fault.hung else 0
                if self._hangs_in_a_row[bot] == MOST_HANGS_IN_A_ROW:
                    reason = f"It ran out of time {MOST_HANGS_IN_A_ROW} times in a row, and is asked no more."
                    self._terms.on_fault(BotFault(bot, None, reason), seed)
        self._lost[bot] += 1
        return None

    def _rates(self, kind: str) -> list[WinRate]:
        by_match, by_deal, rates = self._by_match[kind], self._by_deal[kind], []
        for key in sorted(by_match.seats, key=lambda key: (len(key), key)):
            matches = by_match.holding(key)
            if self._terms.duplicate:
                rates.append(by_deal.win_rate(key, matches))
            else:
                rates.append(win_rate(key, by_match.wins[key], matches, by_match.seats[key] / matches))
        return rates

    def _plain_matches(self) -> int | None:
        """The gaps' variance is worked out twice: by deal, and as if each match had had a deal of its own."""
        by_match, by_deal = self._by_match["strategy"], self._by_deal["strategy"]
        neighbours = list(pairwise(by_deal.ranked()))
        plain, duplicate = (
            sum(each.reach(*pair) ** 2 for pair in neighbours) for each in (by_match, by_deal)
        )
        return round(self.played * plain / duplicate) if neighbours and self._dealt > 1 else None
