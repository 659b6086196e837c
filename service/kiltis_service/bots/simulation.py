"""Many seeded matches between bots, and who won them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any, cast

from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.match.events import Strategy
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_service.bots.bot_file import THINK_SECONDS, BotFault, BotFile, BotSeat
from kiltis_service.bots.lineups import Lineup, in_every_seat, round_the_table
from kiltis_service.bots.offline import OfflineMatch
from kiltis_service.bots.rates import Gap, Trial, Trials, WinRate, win_rate
from kiltis_service.bots.saving import plain_matches

_HANGS_FORGIVEN, _SHARE_FORGIVEN = 10, 0.02


class LostMoves(Struct, frozen=True):
    """Of a bot file's `moves`, how many went to the default, and in how many it ran out of time."""

    of: str
    moves: int
    lost: int
    hangs: int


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


def _sets(terms: Terms, seats: int) -> Iterator[list[Lineup]]:
    if terms.duplicate or terms.files or len(terms.bots) > seats:
        return in_every_seat(terms.bots, seats, terms.seed)
    return ([lineup] for lineup in round_the_table(terms.bots, seats))


class Simulation:
    def __init__(self, terms: Terms, seats: int) -> None:
        self._terms, self._seats = terms, seats
        self._sets = _sets(terms, seats)
        self._results: list[list[Trial]] = []
        self.played = 0
        self._by_match, self._by_set = (
            {kind: Trials() for kind in ("seat", "strategy", "restaurant")} for _ in range(2)
        )
        self._moves, self._lost, self._hangs = Counter[str](), Counter[str](), Counter[str]()
        self._dropped: set[str] = set()

    def play_set(self) -> None:
        """A set of line-ups is fair to all the bots. With `duplicate`, it has one deal."""
        matches = []
        for lineup in next(self._sets):
            matches.append(self._play(lineup, f"{self._terms.seed}/{self._seats}/{self._deals}"))
            self.played += 1
        for kind, by_set in self._by_set.items():
            by_set.add(seat for match in matches for seat in match[kind])
            for match in matches:
                self._by_match[kind].add(match[kind])
        if self._terms.duplicate:
            self._results.append([tuple(match["strategy"]) for match in matches])

    @property
    def _deals(self) -> int:
        return len(self._results) if self._terms.duplicate else self.played

    def findings(self) -> Findings:
        strategies = self._by_set["strategy"]
        return Findings(
            seats=self._seats,
            matches=self.played,
            fair_share=1 / self._seats,
            by_seat=self._rates("seat"),
            by_strategy=self._rates("strategy"),
            by_restaurant=self._rates("restaurant"),
            deals=self._deals,
            ranking=strategies.ranked(),
            gaps=strategies.gaps(),
            plain_matches=plain_matches(self._results),
            lost_moves=[
                LostMoves(bot, self._moves[bot], self._lost[bot], self._hangs[bot])
                for bot in self._terms.files
            ],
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
        if bot not in self._dropped:
            try:
                return sitter.choose(match.match_json(ask.seat), deck, ask, self._terms.think_seconds)
            except BotFault as fault:
                self._terms.on_fault(fault, seed)
                self._hangs[bot] += fault.hung
            # Or one bot that keeps hanging would keep a whole class waiting for hours.
            if (hangs := self._hangs[bot]) >= max(_HANGS_FORGIVEN, _SHARE_FORGIVEN * self._moves[bot]):
                self._dropped.add(bot)
                reason = f"It ran out of time in {hangs} of {self._moves[bot]} moves, and is asked no more."
                self._terms.on_fault(BotFault(bot, None, reason), seed)
        self._lost[bot] += 1
        return None

    def _rates(self, kind: str) -> list[WinRate]:
        by_match, by_set, rates = self._by_match[kind], self._by_set[kind], []
        for key in sorted(by_match.seats, key=lambda key: (len(key), key)):
            matches = by_match.holding(key)
            if self._terms.duplicate:
                rates.append(by_set.win_rate(key, matches))
            else:
                rates.append(win_rate(key, by_match.wins[key], matches, by_match.seats[key] / matches))
        return rates
