"""Mending a preview after people come and go."""

from itertools import product
from random import Random

import pytest

from kiltis_domain.tournament.seating import RoundSeating, SeatingRequest, seat_round
from kiltis_domain.tournament.seating.split import split_field


def full_tables(count, size):
    return RoundSeating(tuple(tuple(f"{table}.{seat}" for seat in range(size)) for table in range(count)))


def mend(old, gone=(), come=(), size=4, **fields):
    field = (*(each for each in places(old) if each not in gone), *come)
    return seat_round(
        SeatingRequest(
            format="swiss", field=field, table_size=size, rounds_left=1, seed=b"", keep=old, **fields
        )
    )


def places(seating):
    seated = {each: number for number, table in enumerate(seating.tables) for each in table}
    return seated | dict.fromkeys(seating.byes)


def moves(old, new):
    was = places(old)
    return sum(was.get(each, place) != place for each, place in places(new).items())


@pytest.mark.parametrize(
    ("gone", "come", "moved"),
    [
        ([], [], 0),
        (["3.1"], [], 0),
        (["3.1"], ["late"], 0),
        (["1.1", "3.1", "5.1", "7.1"], [], 0),
        (["3.1", "3.2"], [], 1),
        ([], ["late"], 2),
        (["3.0", "3.1", "3.2", "3.3"], [], 3),
    ],
)
def test_of_forty_few_move(gone, come, moved):
    old = full_tables(10, 4)
    assert moves(old, mend(old, gone, come)) == moved


def test_the_one_who_moves_meets_nobody_again():
    old = full_tables(2, 4)
    met = (RoundSeating((("0.0", "1.0"), ("0.1", "1.1"), ("0.0", "1.3"))),)

    mended = mend(old, gone=["0.2", "0.3"], history=met)

    assert (mended.tables[0], mended.repeats) == (("0.0", "0.1", "1.2"), ())


def test_a_bye_fills_the_seat_that_is_left():
    old = RoundSeating((("a", "b"), ("c", "d")), ("e",))
    mended = mend(old, gone=["a"], size=2)
    assert (mended.tables, mended.byes) == ((("b", "e"), ("c", "d")), ())


def test_no_even_seating_at_as_many_tables_moves_fewer():
    random = Random(13)
    for _ in range(150):
        size = random.choice([2, 3, 4])
        old = full_tables(random.randint(1, 6 // size + 1), size)
        gone = [each for each in places(old) if random.random() < 0.3]
        come = ["x", "y"][: random.choice([0, 0, 1, 2])]
        field = [*(each for each in places(old) if each not in gone), *come]
        if not 2 <= len(field) <= 6:
            continue

        new = mend(old, gone, come, size)

        sizes = sorted(map(len, new.tables))
        assert sorted(places(new)) == sorted(field)
        assert max(2, sizes[-1] - 1) <= sizes[0] <= sizes[-1] <= size
        assert len(new.byes) == split_field(len(field), size, 2).byes
        numbers, was = range(len(sizes)), places(old)
        assert moves(old, new) == min(
            sum(was.get(each, place) != place for each, place in zip(field, seats, strict=True))
            for seats in product([*numbers, *[None] * len(new.byes)], repeat=len(field))
            if sorted(map(seats.count, numbers)) == sizes
        )
