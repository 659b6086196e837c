"""A database that a release made opens whole, and says what it said then."""

import re

import pytest

from tests.support.node import Node, kiltis
from tests.support.postgres import sql
from tests.support.release import PRESENT, differences, hold_clocks
from tests.support.release_corrections import corrected

READ_MODELS = (
    "matches, match_people, deadlines, verdicts, referees, disputes, tournaments, tournament_people,"
    " corrections, rated_tables, rating_history, ratings"
)


def assert_answers_as_released(release, node, leaving_out=()):
    kept = [pair for pair in release.read("answers.json.xz") if pair[0]["by"] not in leaving_out]
    questions, released = zip(*kept, strict=True)
    changes = [
        change
        for question, was, now in zip(questions, released, release.answers_of(node, questions), strict=True)
        for change in differences(
            corrected(question, was), now, f"{question['by']} asks {question['path']}: "
        )
    ]
    assert not changes, "\n".join([f"{len(changes)} changes, of which the first:", *changes[:30]])
    assert '"level": "error"' not in node.log, node.log


def assert_ended_matches_are_analysed(node, database_url):
    ended = sql(database_url, "SELECT id FROM matches WHERE status IN ('finished', 'aborted')")
    analyses = [node.spectator.get(f"/v1/matches/{match}/analysis") for (match,) in ended]
    with_luck = {each["game"] for each in analyses if any(seat["luck"] for seat in each["seats"])}
    assert with_luck == {"insinooriksi", "fuksimatrikkeli"}


def test_the_api_answers_as_the_release_did(release, database_url, tmp_path):
    release.restore(database_url, tmp_path)
    hold_clocks(database_url)
    with Node(tmp_path, database_url) as node:
        assert_answers_as_released(release, node)
        assert_ended_matches_are_analysed(node, database_url)


def test_it_is_sound_and_answers_the_same_from_rebuilt_read_models(release, database_url, tmp_path):
    release.restore(database_url, tmp_path)
    storage = ("--database-url", database_url, "--data-dir", tmp_path)
    ((streams, events),) = sql(database_url, "SELECT count(DISTINCT stream), count(*) FROM events")
    deadlines = set(sql(database_url, "SELECT stream, due, set_at FROM deadlines"))

    checked = kiltis("check", *storage)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert f"Sound: {streams} streams, {events:,} events." in checked.stdout

    sql(database_url, f"TRUNCATE {READ_MODELS}")
    rebuilt = kiltis("rebuild", *storage)
    assert rebuilt.returncode == 0, rebuilt.stdout + rebuilt.stderr
    assert set(sql(database_url, "SELECT stream, due, set_at FROM deadlines")) == deadlines

    # These two have no flags, so the description of the command line cannot pin them.
    secrets = {"KILTIS_SIGNING_KEY": "keys/signing.key", "KILTIS_OPERATOR_TOKEN": "keys/operator.token"}
    environment = {variable: release.read(file).strip() for variable, file in secrets.items()}
    hold_clocks(database_url)
    with Node(tmp_path / "no keys", database_url, env=environment) as node:
        # For speed. These two ask nothing that `player` does not.
        assert_answers_as_released(release, node, leaving_out=("spectator", "rival"))


def test_every_released_get_route_has_a_kept_answer(release):
    answered = {
        question["path"].partition("?")[0]
        for question, answer in release.read("answers.json.xz")
        if answer["status"] == 200 and "key" not in question
    }
    for path, operations in release.read("openapi.json.xz")["paths"].items():
        pattern = re.sub(r"\{\w+\}", "[^/]+", path)
        assert "get" not in operations or any(re.fullmatch(pattern, each) for each in answered), path


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({"added": 1, "seats": [{"name": "Kvarkki", "added": 1}]}, []),
        ({"seats": [{}]}, ["/seats/0/name is missing"]),
        ({"seats": [{"name": None}]}, ["/seats/0/name was 'Kvarkki' and is None"]),
        ({"seats": []}, ["/seats had 1 items and has 0"]),
        ({"seats": [{"name": "Kvarkki"}] * 2}, ["/seats had 1 items and has 2"]),
        ({"score": 1.0}, ["/score was 1 and is 1.0"]),
        ({"score": True}, ["/score was 1 and is True"]),
        ({"now": None}, ["/now was a time and is None"]),
    ],
)
def test_the_comparison_allows_new_fields_and_nothing_else(change, found):
    released = {"seats": [{"name": "Kvarkki"}], "score": 1, "now": PRESENT}
    assert list(differences(released, released | {"now": "2040-01-01T00:00:00.5Z"} | change)) == found
