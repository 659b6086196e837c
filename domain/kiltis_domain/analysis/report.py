"""The analysis of an ended match, as it was played. docs/analysis.md defines each figure."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from kiltis_domain.analysis import swings, telling
from kiltis_domain.analysis.luck import SeatLuck, gambles_in, luck_by_seat, seats_luck
from kiltis_domain.analysis.swings import Swing, SwingTotals, WeighedChoice, WeighedRound
from kiltis_domain.match.luck import Gamble
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.proof.chain import Link
from kiltis_domain.replay.rounds import rounds_of

COSTLIEST_PER_SEAT = 3


class AnalysedSeat(SeatLuck, frozen=True):
    """A seat's luck and, where there are `win_chances`, the totals of its `swings`."""

    swings: SwingTotals | None


class AnalysedRound(Struct, frozen=True):
    """`luck` and `win_chances` are in seat order. The set-up's luck counts with round 1.

    `win_chances` are as the round begins, under best play by both, a tie counting half. They are null, like
    `swing`, unless the game is solved for this many seats. A round that was called off has no `swing` either.
    """

    round: int
    first_seq: int
    luck: tuple[int | float, ...] | None
    win_chances: tuple[float, ...] | None
    swing: Swing | None
    choices: tuple[WeighedChoice, ...]


class Analysis(Struct, frozen=True):
    """A match as played, whatever was ruled since. Luck is in `luck_unit`, and `notes` give its limits.

    `final_chances` are the result as win chances. `costliest` has up to three choices of each seat.
    """

    match: str
    game: str
    language: Language
    luck_unit: str | None
    notes: tuple[str, ...]
    seats: tuple[AnalysedSeat, ...]
    rounds: tuple[AnalysedRound, ...]
    final_chances: tuple[float, ...] | None
    costliest: tuple[WeighedChoice, ...]


def analysis_of(match_id: str, links: Sequence[Link], deck: bytes | None, language: Language) -> Analysis:
    """`links` run from the first event to the last."""
    rounds, voice = rounds_of(match_id, links, deck), Voice(language)
    _, match = rounds[-1][-1]
    game, seats = match.game, len(match.seats)
    gambles = gambles_in(rounds, deck)
    by_round: dict[int, list[Gamble]] = defaultdict(list)
    for gamble in gambles:
        by_round[gamble.round].append(gamble)
    solved = game.best_play if seats == len(swings.SEATS) else None
    weighed = swings.weighed_rounds(rounds, solved, voice) if solved else []

    def analysed(number: int) -> AnalysedRound:
        link, _ = rounds[number][0]
        luck = luck_by_seat(by_round[number], seats) if game.luck else None
        if not weighed:
            return AnalysedRound(number, link.seq, luck, None, None, ())
        each = weighed[number - 1]
        return AnalysedRound(
            number, link.seq, luck, swings.both_chances(each.before), each.swing, each.choices
        )

    return Analysis(
        match=match_id,
        game=game.id,
        language=language,
        luck_unit=game.luck.unit if game.luck else None,
        notes=telling.notes(match, voice),
        seats=tuple(
            AnalysedSeat(**asdict(luck), swings=swings.totals(weighed, luck.seat) if weighed else None)
            for luck in seats_luck(gambles, seats, game.luck, voice)
        ),
        rounds=tuple(map(analysed, range(1, len(rounds)))),
        final_chances=swings.both_chances(weighed[-1].after) if weighed else None,
        costliest=_costliest(weighed),
    )


def luck_of(
    match_id: str, links: Sequence[Link], deck: bytes | None, language: Language
) -> tuple[SeatLuck, ...]:
    """No more of the analysis than each seat's luck."""
    rounds = rounds_of(match_id, links, deck)
    _, match = rounds[-1][-1]
    return seats_luck(gambles_in(rounds, deck), len(match.seats), match.game.luck, Voice(language))


def _costliest(rounds: Sequence[WeighedRound]) -> tuple[WeighedChoice, ...]:
    costly = [choice for each in rounds for choice in each.choices if choice.cost]
    # A seat's own mistakes must not be crowded out by the moves made in its absence.
    costly.sort(key=lambda choice: (choice.in_absence, -choice.cost))
    kept: list[WeighedChoice] = []
    for choice in costly:
        if sum(other.seat == choice.seat for other in kept) < COSTLIEST_PER_SEAT:
            kept.append(choice)
    return tuple(sorted(kept, key=lambda choice: -choice.cost))
