"""Tournaments as a released version stored them must open the same in every later one."""

import json
from pathlib import Path

import pytest

from kiltis_domain.proof.chain import decode_body
from kiltis_domain.tournament.creation import open_tournament
from kiltis_domain.tournament.events import TOURNAMENT_EVENTS
from kiltis_domain.tournament.evolve import evolve
from kiltis_domain.tournament.invites import invited
from kiltis_domain.tournament.standings import standings
from kiltis_domain.verification.chain_check import read_entry
from kiltis_domain.verification.tournament_rerun import opened, steps

FOLDER = Path(__file__).parents[2] / "fixtures" / "tournaments"
KEPT = {path.stem: json.loads(path.read_text()) for path in sorted(FOLDER.glob("*.json"))}


def folded(kept):
    first, *later = map(decode_body, kept["bodies"])
    tournament = open_tournament(kept["id"], TOURNAMENT_EVENTS.decode(first.type, first.data), first.at)
    for body in later:
        tournament = evolve(tournament, TOURNAMENT_EVENTS.decode(body.type, body.data), body.at)
    return tournament


@pytest.mark.parametrize("name", KEPT)
def test_the_standings_are_as_they_were(name):
    for line, then in zip(standings(folded(KEPT[name])), KEPT[name]["standings"], strict=True):
        assert {field: str(getattr(line, field)) for field in then} == {
            field: str(value) for field, value in then.items()
        }


@pytest.mark.parametrize("name", KEPT)
def test_printed_invite_codes_still_name_their_places(name):
    kept = KEPT[name]
    tournament, seed = folded(kept), bytes.fromhex(kept["seed"])

    assert kept["invites"]
    assert [invited(tournament, seed, code).id for code in kept["invites"].values()] == list(kept["invites"])


@pytest.mark.parametrize("name", KEPT)
def test_the_rules_still_allow_every_event(name):
    kept = KEPT[name]
    entries = [read_entry(kept["id"], seq, body.encode()) for seq, body in enumerate(kept["bodies"], start=1)]
    *_, last = steps(opened(kept["id"], entries), entries[1:])
    assert last.after == folded(kept)


def test_every_type_of_event_is_kept():
    stored = {decode_body(body).type for kept in KEPT.values() for body in kept["bodies"]}
    assert stored == {kind.type_name for kind in TOURNAMENT_EVENTS.types}
