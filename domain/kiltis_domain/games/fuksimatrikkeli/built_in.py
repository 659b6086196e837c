"""The built-in deck. It is this project's own invention, not the deck published in 2019 (ruling F1).

The fuksis are every arrangement of eight spreads of points, so no attribute is better than another.
Matches pin these mechanics by their hash: a different deck needs a different name.
"""

from functools import cache
from itertools import combinations

from kiltis_domain.games.fuksimatrikkeli.built_in_finnish import FINNISH_NAMES
from kiltis_domain.games.fuksimatrikkeli.deck import (
    ATTRIBUTES,
    CardEffect,
    Deck,
    EffectCard,
    Fuksi,
    FuksiGroup,
    Restaurant,
)
from kiltis_domain.match.voice import Language

_RESTAURANTS = (
    "The Conga Line",
    "Confetti Canteen",
    "The Pub Quiz",
    "Tugboat Grill",
    "The Slide Rule",
    "Café Pitch Deck",
)

# Each group's name and effect, and its fuksis with their points in printed order.
_GROUPS: tuple[tuple[str, CardEffect | None, dict[str, tuple[int, int, int, int]]], ...] = (
    (
        "Early Birds",
        CardEffect("draw", amount=1),
        {
            "Front Row": (2, 3, 1, 3),
            "Alarm Clock": (3, 1, 1, 4),
            "Porridge Queue": (2, 2, 4, 1),
            "Sunrise Jogger": (0, 1, 4, 4),
            "Door Opener": (4, 2, 2, 1),
            "First Tram": (4, 1, 2, 2),
            "Spare Pencil": (1, 5, 1, 2),
            "Week Ahead": (1, 4, 1, 3),
            "Thermos": (4, 1, 3, 1),
            "Morning Lecture": (1, 3, 3, 2),
        },
    ),
    (
        "Overall Tailors",
        CardEffect("bonus", amount=2),
        {
            "Patch Hunter": (3, 3, 2, 1),
            "Thimble": (1, 1, 3, 4),
            "Crooked Seam": (5, 2, 2, 0),
            "Swapped Sleeve": (4, 1, 4, 0),
            "Glue Gun": (0, 4, 1, 4),
            "Safety Pin": (1, 1, 1, 6),
            "Belt Mug": (2, 5, 2, 0),
            "Muddy Knee": (2, 2, 3, 2),
            "Tassel": (3, 2, 3, 1),
            "Loose Thread": (2, 1, 1, 5),
        },
    ),
    (
        "Song Leaders",
        CardEffect("discard", amount=1),
        {
            "Extra Verse": (2, 1, 4, 2),
            "Off Key": (2, 2, 2, 3),
            "Table Thumper": (1, 2, 3, 3),
            "Songbook": (2, 2, 1, 4),
            "Toastmaster": (1, 4, 0, 4),
            "Second Bass": (3, 1, 4, 1),
            "Lost Voice": (6, 1, 1, 1),
            "Encore": (2, 5, 1, 1),
            "Kazoo": (2, 0, 5, 2),
            "Last Chorus": (2, 4, 1, 2),
        },
    ),
    (
        "Pranksters",
        CardEffect("steal"),
        {
            "False Moustache": (0, 5, 2, 2),
            "Borrowed Sign": (5, 1, 2, 1),
            "Rubber Duck": (3, 2, 2, 2),
            "Hard Hat": (3, 3, 1, 2),
            "Alibi": (1, 3, 4, 1),
            "Lookout": (2, 1, 3, 3),
            "Ladder Carrier": (2, 3, 2, 2),
            "Chalk Arrow": (1, 3, 1, 4),
            "Forged Permit": (1, 2, 5, 1),
            "Getaway Bike": (4, 0, 1, 4),
        },
    ),
    (
        "Sofa Dwellers",
        CardEffect("peek"),
        {
            "Coffee Watch": (3, 4, 1, 1),
            "Corner Cushion": (2, 2, 5, 0),
            "Rumour Mill": (4, 1, 1, 3),
            "Woolly Socks": (1, 4, 3, 1),
            "Crossword": (3, 2, 1, 3),
            "Power Nap": (1, 1, 5, 2),
            "Card Shark": (2, 0, 2, 5),
            "Biscuit Tin": (1, 5, 2, 1),
            "Long Lunch": (1, 1, 2, 5),
            "Lights Out": (4, 3, 1, 1),
        },
    ),
    (
        "Lab Partners",
        CardEffect("recover"),
        {
            "Error Bar": (4, 2, 1, 2),
            "Burnt Fuse": (2, 2, 0, 5),
            "Safety Goggles": (4, 4, 0, 1),
            "Outlier": (1, 1, 6, 1),
            "Late Report": (1, 4, 2, 2),
            "Soldering Iron": (1, 2, 4, 2),
            "Third Decimal": (2, 1, 2, 4),
            "Loose Wire": (5, 2, 1, 1),
            "Curve Fitter": (2, 1, 5, 1),
            "Second Attempt": (1, 3, 2, 3),
        },
    ),
    (
        "Theorists",
        CardEffect("lowest_wins"),
        {
            "Spherical Cow": (3, 1, 3, 2),
            "Sign Error": (2, 4, 2, 1),
            "Epsilon": (1, 2, 1, 5),
            "Counterexample": (5, 1, 1, 2),
            "Hand Waver": (4, 1, 0, 4),
            "Chalk Dust": (4, 0, 4, 1),
            "Trivial Case": (2, 3, 3, 1),
            "Margin Note": (1, 2, 2, 4),
            "Lemma": (1, 6, 1, 1),
            "Left as Exercise": (0, 2, 5, 2),
        },
    ),
    (
        "Sauna Crew",
        None,
        {
            "Top Bench": (5, 2, 0, 2),
            "Ladle": (1, 4, 4, 0),
            "Birch Whisk": (0, 2, 2, 5),
            "Ice Hole": (5, 0, 2, 2),
            "Wood Chopper": (2, 5, 0, 2),
            "Felt Hat": (1, 0, 4, 4),
            "Snow Angel": (3, 1, 2, 3),
            "Sausage Guard": (1, 1, 4, 3),
            "Lost Towel": (4, 4, 1, 0),
            "Last Steam": (0, 4, 4, 1),
        },
    ),
)

_EFFECTS = {
    "Free Coffee": CardEffect("bonus", amount=3, when="now"),
    "Fresh Buns": CardEffect("bonus", amount=3, when="now"),
    "Pancake Thursday": CardEffect("bonus", amount=5, when="now"),
    "Poster Campaign": CardEffect("bonus", amount=4, when="next_round"),
    "Health Inspection": CardEffect("bonus", amount=-3, when="next_round"),
    "Theme Party": CardEffect("emphasise", attribute="tapahtumateho", when="now"),
    "Tug of War": CardEffect("emphasise", attribute="hinausmomentti", when="now"),
    "Launch Night": CardEffect("emphasise", attribute="pohina", when="now"),
    "Exercise Session": CardEffect("emphasise", attribute="aritmemetiikka", when="now"),
    "Quiet Corner": CardEffect("lowest_wins", when="now"),
    "Exam Week": CardEffect("lowest_wins", when="next_round"),
    "Orientation Week": CardEffect("draw", amount=2),
    "Campus Tour": CardEffect("draw", amount=2),
    "Fire Drill": CardEffect("discard", amount=1),
    "Better Party Next Door": CardEffect("steal"),
    "Wrong Lecture Hall": CardEffect("steal"),
    "Leaked Guest List": CardEffect("peek"),
    "Resit": CardEffect("recover"),
    "Loyalty Card": CardEffect("poach"),
    "Shorter Queue": CardEffect("poach"),
}


@cache
def built_in_deck(language: Language = "en") -> Deck:
    """Only the names depend on the language."""

    def said(name: str) -> str:
        return FINNISH_NAMES[name] if language == "fi" else name

    members = [
        (f"g{number}", name, points)
        for number, (_, _, fuksis) in enumerate(_GROUPS, 1)
        for name, points in fuksis.items()
    ]
    return Deck(
        name=said("Kiltis house deck (invented; not the 2019 deck)"),
        restaurants=tuple(
            Restaurant(id=f"r{number}", name=said(name), emphasis=pair)
            for number, (name, pair) in enumerate(
                zip(_RESTAURANTS, combinations(ATTRIBUTES, 2), strict=True), 1
            )
        ),
        groups=tuple(
            FuksiGroup(id=f"g{number}", name=said(name), effect=effect)
            for number, (name, effect, _) in enumerate(_GROUPS, 1)
        ),
        fuksis=tuple(
            Fuksi(id=f"f{number}", name=said(name), group=group, **dict(zip(ATTRIBUTES, points, strict=True)))
            for number, (group, name, points) in enumerate(members, 1)
        ),
        effects=tuple(
            EffectCard(id=f"e{number}", name=said(name), effect=effect)
            for number, (name, effect) in enumerate(_EFFECTS.items(), 1)
        ),
    )


@cache
def built_in_mechanics() -> bytes:
    return built_in_deck().mechanics()
