"""Records that a real service once gave out. If one stops verifying, so do those that players have kept."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from kiltis_domain.games.registry import GAMES
from kiltis_service.cli.replay import replay
from kiltis_service.cli.verify import verify
from tests.support import second_verifier

FOLDER = Path(__file__).parents[1] / "fixtures" / "records"
KEYS = FOLDER / "keys.json"
RECORDS = sorted(set(FOLDER.glob("*.json")) - {KEYS, *FOLDER.glob("*.receipts.json")})
every_record = pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)


def read(path):
    return json.loads(path.read_bytes())


def first_event(path):
    return json.loads(read(path)["events"][0]["body"])["data"]


def test_every_version_of_every_games_rules_has_a_kept_record():
    assert {(created["game"], created["rules_version"]) for created in map(first_event, RECORDS)} == {
        (game.id, version) for game in GAMES.values() for version in range(1, game.rules_version + 1)
    }


@every_record
def test_both_verifiers_accept_it_with_its_key_and_receipts(path):
    receipts = path.with_suffix(".receipts.json")
    result = CliRunner().invoke(verify, [str(path), "--key", str(KEYS), "--receipt", str(receipts), "--json"])
    verdict = json.loads(result.output)
    assert (result.exit_code, verdict["sound"], verdict["signer_checked"]) == (0, True, True), verdict
    assert verdict["checked"]["receipt_signatures"] == len(read(receipts)) > 0

    draws = second_verifier.verify(read(path), [key["key"] for key in read(KEYS)["keys"]], read(receipts))
    if first_event(path)["game"] in second_verifier.GAMES:
        assert draws.total() == verdict["checked"]["draws"] > 0


@every_record
@pytest.mark.parametrize(("language", "ending"), [("en", "The match ends: 1."), ("fi", "Ottelu päättyy: 1.")])
def test_it_is_told_to_its_end(path, language, ending):
    result = CliRunner().invoke(replay, [str(path), "--lang", language])
    assert (result.exit_code, ending in result.output) == (0, True)


def test_the_manuals_replay_is_what_the_command_prints(monkeypatch):
    monkeypatch.chdir(FOLDER.parents[2])
    page = Path("docs/replay.md").read_text("utf-8")
    arguments, printed = re.search(r"\$ kiltis replay (.*?)\n(.*?)```", page, re.DOTALL).groups()
    assert CliRunner().invoke(replay, arguments.split()).output == printed
