"""Each seat's luck: what chance gave it, less what chance gives on average."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from kiltis_domain.analysis import telling
from kiltis_domain.analysis.rarity import rarity
from kiltis_domain.match.luck import Gamble, Happening, LuckMeasure
from kiltis_domain.match.ranking import points
from kiltis_domain.match.voice import Voice
from kiltis_domain.replay.rounds import Moment


class LuckSource(Struct, frozen=True):
    """The `luck` of one kind of chance, over `count` rolls or cards. `name` is `source` in words."""

    source: str
    name: str
    count: int
    luck: int | float


class SeatLuck(Struct, frozen=True):
    """`luck` is what chance gave less what it gives on average, and `edge` that less the others' mean luck.

    `as_lucky` is the share of matches with the same chances that go this well or better, and `as_unlucky`
    this badly or worse. Unless `exact`, they are close estimates. With no measure of luck, all are null.
    """

    seat: int
    luck: int | float | None
    edge: int | float | None
    as_lucky: float | None
    as_unlucky: float | None
    exact: bool
    sources: tuple[LuckSource, ...]
    headline: str
    text: str


def gambles_in(rounds: Sequence[Sequence[Moment]], deck: bytes | None) -> list[Gamble]:
    _, match = rounds[-1][-1]
    return list(match.game.luck.gambles(_happenings(rounds), deck)) if match.game.luck else []


def seats_luck(
    gambles: Sequence[Gamble], seats: int, measure: LuckMeasure[Any] | None, voice: Voice
) -> tuple[SeatLuck, ...]:
    if measure is None:
        words = telling.unmeasured(voice)
        return tuple(SeatLuck(seat, None, None, None, None, False, (), *words) for seat in range(seats))
    totals = luck_by_seat(gambles, seats)
    return tuple(
        _seat_luck(seat, [each for each in gambles if each.seat == seat], totals, measure, voice)
        for seat in range(seats)
    )


def luck_by_seat(gambles: Iterable[Gamble], seats: int) -> tuple[int | float, ...]:
    totals = [0.0] * seats
    for gamble in gambles:
        totals[gamble.seat] += gamble.luck
    return tuple(map(_shown, totals))


def _happenings(rounds: Sequence[Sequence[Moment]]) -> Iterator[Happening[Any]]:
    before = None
    for number, moments in enumerate(rounds):
        for link, match in moments:
            if type(link.event) in match.game.events:
                # The set-up counts with the first round.
                yield Happening(max(1, number), before, link.event)
            before = match.state


def _seat_luck(
    seat: int, own: Sequence[Gamble], totals: Sequence[float], measure: LuckMeasure[Any], voice: Voice
) -> SeatLuck:
    luck, others = totals[seat], [*totals[:seat], *totals[seat + 1 :]]
    edge = _shown(luck - sum(others) / len(others)) if others else luck
    unusual = rarity(own)
    by_source: dict[str, list[float]] = {}
    for gamble in own:
        if len(gamble.odds) > 1:
            by_source.setdefault(gamble.source, []).append(gamble.luck)
    sources = tuple(
        LuckSource(source, measure.source_name(source, voice), len(each), _shown(sum(each)))
        for source, each in by_source.items()
    )
    headline, text = telling.luck(luck, unusual, measure, voice) if sources else telling.no_chance(voice)
    text = f"{text} {telling.edge(edge, len(others), voice)}" if any(others) else text
    as_lucky, as_unlucky = round(unusual.as_lucky, 9), round(unusual.as_unlucky, 9)
    return SeatLuck(seat, luck, edge, as_lucky, as_unlucky, unusual.exact, sources, headline, text)


def _shown(amount: float) -> int | float:
    return points(round(1000 * amount))
