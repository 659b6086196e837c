"""Kiltis does what docs/verification-tournaments.md says."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec import UNSET
from msgspec.structs import fields
from nacl.signing import SigningKey

from kiltis_domain.dispute.events import text_hash
from kiltis_domain.proof import chain, signed
from kiltis_domain.tournament import events, values
from kiltis_domain.tournament.rounds import final_seats
from kiltis_domain.tournament.standings import RecordedStanding
from kiltis_domain.verification.stream_records import DocketRecord, TournamentRecord
from kiltis_domain.verification.stream_verdict import WordKind
from tests.support import second_verifier as second

PAGE = (Path(__file__).parents[3] / "docs" / "verification-tournaments.md").read_text("utf-8")
VECTORS = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])
SIGNER = SigningKey(bytes(range(32, 64)))


@pytest.mark.parametrize("vector", [VECTORS["tournament"], VECTORS["docket"]], ids=["tournament", "docket"])
def test_kiltis_and_the_pages_recipe_give_the_streams_vectors(vector):
    stream, salt, body = vector["id"], bytes.fromhex(vector["salt"]), vector["body"].encode()
    head = chain.hash_of(chain.GENESIS, chain.leaf_of(salt, body))
    assert head == second.sha("chain", bytes(32), second.sha("leaf", salt, body))
    assert head.hex() == vector["hash"]
    for label, message in (("receipt", signed.receipt_message), ("seal", signed.seal_message)):
        assert message(stream, 1, head) == second.frame(label, stream, 1, head)
        assert SIGNER.sign(message(stream, 1, head)).signature.hex() == vector[f"{label}_signature"]


def test_they_give_the_text_hash_and_the_finals_seats():
    salt, seed = bytes.fromhex(VECTORS["text_salt"]), bytes.fromhex(VECTORS["final_seed"])
    text = "Miksi vain 3 op?"
    assert text_hash(salt, text) == second.sha("dispute-text", salt, text).hex() == VECTORS["text_hash"]
    by_recipe = second.shuffle(second.words(seed, "final-seats", 4), "abcd")
    assert list(final_seats(seed, 4, "abcd")) == list(by_recipe) == VECTORS["final_seats"]


def test_the_page_names_every_field_every_kind_of_word_and_all_that_may_be_left_out():
    shapes = [*vars(events).values(), values.EntrantPlacing]
    optional = {
        field.name
        for shape in shapes
        if hasattr(shape, "__struct_fields__") and shape is not values.TournamentSettings
        for field in fields(shape)
        if field.default is UNSET
    }
    named = {
        name for each in (TournamentRecord, DocketRecord, RecordedStanding) for name in each.__struct_fields__
    }
    assert "walkover" in optional
    assert [name for name in {*optional, *named, *get_args(WordKind)} if f"`{name}`" not in PAGE] == []
