"""A mistake in setting up an offline match is refused, and never played as something else."""

import pytest

from kiltis_domain.offline import OfflineMatch
from kiltis_domain.refusal import Refusal
from tests.support.fuksi import generated_deck

BOTS = ["greedy", "random"]


@pytest.mark.parametrize(
    ("game", "seats", "more", "says"),
    [
        ("insinooriksi", [None, "gready"], {}, "'random', 'greedy', 'expert' or None, not 'gready'"),
        ("insinooriksi", [None, ""], {}, "or None, not ''"),
        ("insinooriksi", "greedy", {}, "or None, not 'g'"),
        ("insinooriksi", BOTS, {"deck": b"{}"}, "has no deck"),
        ("fuksimatrikkeli", BOTS, {"options": {"deck": "0d77d18e"}}, "Give the deck itself"),
    ],
)
def test_a_set_up_that_cannot_be_honoured_is_refused(game, seats, more, says):
    with pytest.raises(Refusal, match=says):
        OfflineMatch(game, seats, seed="s", **more)


def test_a_records_options_and_deck_are_taken_as_they_stand():
    deck = generated_deck(1, 2)
    options = {"deck": deck.content_id()}
    as_text, as_bytes = (
        OfflineMatch("fuksimatrikkeli", BOTS, seed="s", options=options, deck=mechanics)
        for mechanics in (deck.mechanics().decode(), deck.mechanics())
    )
    assert as_text.events == as_bytes.events
    assert as_text.result != OfflineMatch("fuksimatrikkeli", BOTS, seed="s").result


def test_a_choice_outside_a_list_is_not_read_letter_by_letter():
    with pytest.raises(Refusal, match=r"as a list, such as \['work'\]"):
        OfflineMatch("insinooriksi", [None, "random"], seed="s").move(0, "work")
