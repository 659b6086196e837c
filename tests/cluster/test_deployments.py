import re
import shutil
from pathlib import Path

import asyncpg
import pytest

from kiltis_infra.embedded import running_database_url
from kiltis_infra.postgres import database
from kiltis_service.public import verify_record
from tests.support.client import play_out, start_match
from tests.support.node import Node, kiltis
from tests.support.postgres import sql


def test_every_array_type_in_use_is_learnt_on_connecting():
    files = [file for file in Path(database.__file__).parents[1].rglob("*") if file.suffix in (".py", ".sql")]
    used = {name for file in files for name in re.findall(r"(\w+)\[\]", file.read_text())}
    assert used == set(database.ARRAY_TYPES)


def test_a_backup_taken_while_serving_restores_elsewhere_and_play_goes_on(tmp_path):
    with Node(tmp_path / "old") as old:
        player = old.player()
        match = start_match([player], "fuksimatrikkeli", bots=["greedy"])
        receipt = player.move(match, player.match(match)["prompt"]["options"][0])["receipt"]
        key = old.spectator.get("/v1/keys")["keys"][0]["key"]
        backup = kiltis("backup", tmp_path / "kiltis.dump", "--data-dir", old.data_dir)
        assert backup.returncode == 0, backup.stderr

    restored = kiltis("restore", tmp_path / "kiltis.dump", "--data-dir", tmp_path / "new")
    assert restored.returncode == 0, restored.stderr
    shutil.copytree(tmp_path / "old/keys", tmp_path / "new/keys", dirs_exist_ok=True)

    with Node(tmp_path / "new") as new:
        play_out(match, [player.at(new)])
        record = new.spectator.request("GET", f"/v1/matches/{match}/record").content
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            sql(running_database_url(new.data_dir), "DELETE FROM events")
    assert verify_record(record, keys=[key], receipts=[receipt]).sound
    again = kiltis("restore", tmp_path / "kiltis.dump", "--data-dir", tmp_path / "new")
    assert (again.returncode, "not empty" in again.stderr) == (1, True)
