import json
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kiltis_service.public import verify_record
from tests.support.client import eventually, start_match
from tests.support.disputes import dispute, placed, rule
from tests.support.feed import aborted_lobby, ended_match

MIRROR = Path(__file__).parents[2] / "openapi" / "mirror.py"


class Mirror:
    def __init__(self, start, url, file):
        self._start, self.url, self.file = start, url, file

    def start(self, reader, *flags):
        command = sys.executable, "-S", MIRROR, self.url, self.file, *flags
        return self._start(*command, KILTIS_TOKEN=reader.token or "")

    def run(self, reader, *flags, status=0):
        process = self.start(reader, *flags)
        errors = process.communicate(timeout=60)[1]
        assert process.returncode == status, errors
        return errors

    def sql(self, statement):
        with closing(sqlite3.connect(self.file, timeout=30)) as db, db:
            return db.execute(statement).fetchall()

    def results(self):
        rows = self.sql("SELECT id, verdict, official_result FROM matches")
        return {match: (verdict, json.loads(result)) for match, verdict, result in rows}


@pytest.fixture
def mirror(service, start, tmp_path):
    return Mirror(start, service.url, tmp_path / "mirror.db")


def test_nightly_runs_bring_late_endings_and_later_rulings(service, mirror):
    players = one, _ = service.players(2)
    reader = one.with_scope("read")
    slow, early = start_match(players), ended_match(*players, visibility="unlisted")
    mirror.run(reader)
    assert mirror.results() == {early: ("stands", one.match(early)["result"])}

    for player in players:
        player.command(slow, "resign")
    rule(service.operator, dispute(one, slow), "void")
    rule(service.operator, dispute(one, early), "adjust", result=placed((2, 1), (1, 7)))
    mirror.run(reader)
    assert mirror.results() == {early: ("adjusted", placed((2, 1), (1, 7))), slow: ("void", None)}
    for match, record in mirror.sql("SELECT id, record FROM matches"):
        assert record == one.request("GET", f"/v1/matches/{match}/record").text
        assert verify_record(json.loads(record)).sound


def test_one_readers_cursor_makes_no_other_skip_a_match(service, mirror):
    one, other = service.players(2)
    matches = {aborted_lobby(one), aborted_lobby(other)}
    mirror.run(other)
    mirror.run(one)
    assert set(mirror.results()) == matches


def test_a_mirror_that_is_killed_again_and_again_keeps_each_match_once(service, mirror):
    host = service.player()
    mirror.run(host)
    mirror.sql("CREATE TABLE writes (id)")
    mirror.sql("CREATE TRIGGER noted AFTER INSERT ON matches BEGIN INSERT INTO writes VALUES (new.id); END")

    def written():
        return [match for (match,) in mirror.sql("SELECT id FROM writes ORDER BY rowid")]

    # The worst moments, which a kill seldom hits: one table is written, and the other is not.
    matches = [aborted_lobby(host)]
    for table in ("cursors", "matches"):
        mirror.sql(f"CREATE TRIGGER crash BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'crash'); END")
        assert "crash" in mirror.run(host, status=1)
        assert (written(), mirror.sql("SELECT * FROM cursors")) == ([], [])
        mirror.sql("DROP TRIGGER crash")

    for _ in range(3):
        following = mirror.start(host, "--follow")
        eventually(lambda: len(written()) >= len(matches))
        matches.append(aborted_lobby(host))  # This one comes live, and the next few amid the kill.
        eventually(lambda: len(written()) >= len(matches))
        matches.extend(aborted_lobby(host) for _ in range(3))
        following.kill()
        following.wait()
    mirror.run(host)
    assert written() == matches


def test_a_backlog_of_several_pages_is_read_in_one_run(service, mirror):
    host = service.player()
    matches = {aborted_lobby(host) for _ in range(21)}
    mirror.run(host)
    assert set(mirror.results()) == matches


@pytest.mark.parametrize("flags", [(), ("--follow",)])
def test_an_orphaned_cursor_stops_it_with_advice_and_nothing_is_lost(service, mirror, flags):
    host = service.player()
    match = aborted_lobby(host)
    mirror.run(host)
    mirror.sql("UPDATE cursors SET cursor = 'n999999999999-0123abcd'")
    errors = mirror.run(host, *flags, status=1)
    assert "the database was restored" in errors
    assert "Mirror into a new file" in errors
    assert set(mirror.results()) == {match}


def test_with_the_service_away_a_nightly_run_fails_and_a_follower_tries_again(service, mirror):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        mirror.url = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert "Cannot read" in mirror.run(service.spectator, status=1)
        following = mirror.start(service.spectator, "--follow")
        assert "Trying again" in following.stderr.readline()
        assert following.poll() is None
        following.kill()
