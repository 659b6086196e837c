"""What holds for every seating, in both formats."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from kiltis_domain.tournament.seating import CannotSeat, RoundSeating, seat_round
from tests.support.seating import Evening, pairs, repeated, request, seat_spread, small_turns, whole_plan

pytestmark = pytest.mark.parametrize("format_name", ["swiss", "mixer"])


@pytest.fixture
def short_searches(monkeypatch):
    """The rules hold however little work is done."""
    for module in "swiss", "mixer":
        monkeypatch.setattr(f"kiltis_domain.tournament.seating.{module}.allowance", lambda _: 60_000)
    monkeypatch.setattr("kiltis_domain.tournament.seating.mixer._SYMMETRY_WORK", 30_000)
    monkeypatch.setattr("kiltis_domain.tournament.seating.swiss._ROAMING_WORK", 30_000)


def fewest_byes(players, table_size, least):
    return min(
        players - seated
        for seated in range(players + 1)
        for tables in range(1, players + 1)
        if tables * least <= seated <= tables * table_size
    )


@pytest.mark.usefixtures("short_searches")
def test_every_round_is_legal_while_people_come_and_go(format_name):
    for seed in range(60):
        luck = Random(seed)
        table_size = luck.choice([2, 3, 4, 4, 5, 6, 9, 12])
        least = min(table_size, luck.choice([2, 2, 3, 4]))
        evening = Evening(format_name, luck.randint(least, 40), table_size, 5, seed, least)
        for number in range(5):
            luck.shuffle(evening.field)
            if luck.random() < 0.4:
                del evening.field[max(least, len(evening.field) - luck.randint(0, 4)) :]
                evening.field += [f"late{number}/{each}" for each in range(luck.randint(0, 2))]
            before = evening.history
            seating = evening.play()
            byes = Counter(entrant for played in before for entrant in played.byes)
            for played in whole_plan(seating):
                sizes = [len(table) for table in played.tables]
                assert sorted(sum(played.tables, played.byes)) == sorted(evening.field)
                assert least <= min(sizes) <= max(sizes) <= min(table_size, min(sizes) + 1)
                assert len(played.byes) == fewest_byes(len(evening.field), table_size, least)
                assert (len(sizes) - 1) * table_size < sum(sizes)
                for entrant in played.byes:
                    assert byes[entrant] <= min(byes[other] for table in played.tables for other in table)
                byes.update(played.byes)
            assert len(seating.repeats) == repeated(evening.history) - repeated(before)
            assert seating.repeats_ahead == repeated(before + whole_plan(seating)) - repeated(before)
            assert seating.proved_repeats <= seating.repeats_ahead


@pytest.mark.usefixtures("short_searches")
@pytest.mark.parametrize("case", [(5, 4, 5), (7, 4, 7), (10, 4, 5), (39, 4, 6), (50, 4, 6)])
def test_smaller_tables_rotate(format_name, case):
    evening = Evening(format_name, *case)
    evening.play_out()
    turns = small_turns(evening.history, evening.field)
    assert max(turns) - min(turns) <= 1


@pytest.mark.usefixtures("short_searches")
@pytest.mark.parametrize(
    ("players", "table_size"), [(2, 2), (7, 2), (8, 2), (9, 3), (4, 4), (8, 4), (13, 4), (11, 6), (24, 12)]
)
def test_seats_rotate_and_meetings_stay_even_over_thirty_rounds(format_name, players, table_size):
    evening = Evening(format_name, players, table_size, 30)
    for _ in range(30):
        evening.play()
        assert seat_spread(evening.history) <= 3
    meetings = pairs(evening.history).values()
    assert len(meetings) == players * (players - 1) // 2
    assert max(meetings) - min(meetings) <= (3 if table_size <= 4 else 5)


def test_seats_even_out_after_a_host_has_seated_everybody_alike(format_name):
    evening = Evening(format_name, 4, 4, 12)
    evening.history = (RoundSeating((tuple(evening.field),)),) * 3
    evening.play_out()
    assert seat_spread(evening.history) == 0


def test_another_process_gives_the_same_seating(format_name):
    evening = Evening(format_name, 23, 4, 4)
    evening.play()
    evening.play()
    evening.field.pop()
    program = (
        "import pickle, sys; from kiltis_domain.tournament.seating import seat_round;"
        "pickle.dump(seat_round(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"
    )
    answer = subprocess.check_output(
        [sys.executable, "-c", program],
        input=pickle.dumps(evening.request()),
        env=os.environ | {"PYTHONHASHSEED": "1"},
    )
    assert pickle.loads(answer) == seat_round(evening.request())


def test_another_seed_gives_other_tables(format_name):
    seatings = [
        seat_round(request(16, 4, 3, seed, format=format_name, points=(0,) * 16)) for seed in range(5)
    ]
    assert len({frozenset(map(frozenset, seating.tables)) for seating in seatings}) == 5


@pytest.mark.parametrize(
    ("sizes", "changes", "cause"),
    [
        ((0, 4, 3), {}, "Nobody is left"),
        ((1, 4, 3), {}, "Only one player is left"),
        ((2, 4, 3), {"least_seats": 3}, "Only 2 players are left to seat, and a table needs 3"),
        ((8, 1, 3), {}, "The table size is 1"),
        ((8, 4, 3), {"least_seats": 1}, "at least 2 seats"),
        ((8, 4, 0), {}, "No round is left"),
        ((8, 4, 3), {"field": ("a", "b", "a")}, "Entrant a is in the field more than once"),
        ((8, 4, 3), {"points": (1, 0)}, "points for 2 of 8"),
        ((8, 4, 3), {"format": "knockout"}, "not 'knockout'"),
    ],
)
def test_what_cannot_be_seated_is_explained(format_name, sizes, changes, cause):
    with pytest.raises(CannotSeat, match=cause) as caught:
        seat_round(request(*sizes, **{"format": format_name} | changes))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
