from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta, Struct

from kiltis_domain.type_errors import explained


class Sit(Struct, tag="sit", forbid_unknown_fields=True):
    side: Annotated[Literal["left", "right"], Meta(description="Which.")] | None = None


class Sing(Struct, tag="sing", forbid_unknown_fields=True):
    keys: tuple[Literal["major", "minor"], ...] = ()


@pytest.mark.parametrize(
    ("value", "expected", "ending"),
    [
        ({"type": "dance"}, Sit | Sing, "`$.type`. Choose from: sit, sing."),
        ({"type": "sit", "side": "up"}, Sit | Sing, "`$.side`. Choose from: left, right."),
        ([{"keys": ["major", "x"]}], list[Sing], "`$[0].keys[1]`. Choose from: major, minor."),
        ({"sdie": "left"}, Sit, "`sdie`. It takes side."),
        ({"type": "sit", "keys": []}, Sit | Sing, "unknown field `keys`."),
        ({"side": 3}, Sit, "got `int` - at `$.side`."),
    ],
)
def test_a_wrong_word_is_answered_with_the_right_ones(value, expected, ending):
    with pytest.raises(msgspec.ValidationError) as raised:
        msgspec.convert(value, expected)
    assert explained(raised.value, expected).endswith(ending)
