from concurrent.futures import ThreadPoolExecutor

import pytest

from kiltis_infra.read_models.orphans import READ_MODELS
from tests.support.client import accepted, eventually, play_out, start_match
from tests.support.disputes import dispute, placed, rule
from tests.support.node import kiltis
from tests.support.postgres import sql
from tests.support.tournaments import Desk, play_table

TABLES = [*(owned.table for owned in READ_MODELS), "ratings", "rating_history"]
CORRUPTIONS = [
    "UPDATE matches SET status = 'open', summary = 'junk', listed = NOT listed, people = '{}'",
    "INSERT INTO matches VALUES ('m_stray', 'insinooriksi', 'open', true, '{}', now(), 'junk')",
    "UPDATE match_people SET plays = NOT plays",
    "INSERT INTO match_people SELECT id, 'p_stray', true, false, now() FROM matches",
    "INSERT INTO deadlines SELECT id, '2100-01-01' FROM matches"
    " ON CONFLICT (stream) DO UPDATE SET set_at = NULL",
    "INSERT INTO verdicts SELECT id, 'void', NULL, 9 FROM matches"
    " ON CONFLICT (match) DO UPDATE SET result = 'x'",
    "UPDATE corrections SET correction = 'junk'",
    "INSERT INTO corrections SELECT 'm_' || id, id, 'junk' FROM tournaments",
    "INSERT INTO corrections VALUES ('m_stray', 't_stray', 'junk')",
    "UPDATE disputes SET status = 'voided', id = id || 'x'",
    "INSERT INTO disputes VALUES ('', 'c_stray', NULL, 'open', 1, 'p_stray', now())",
    "INSERT INTO referees VALUES ('t_stray', 'p_stray')",
    "INSERT INTO referees SELECT id, 'p_stray' FROM tournaments",
    "UPDATE tournaments SET status = 'x', summary = 'x', listed = NOT listed, game = 'x', created_at = now()",
    "INSERT INTO tournaments VALUES ('t_stray', 'insinooriksi', 'open', true, now(), 'junk')",
    "UPDATE tournament_people SET takes_part = NOT takes_part, names = '{}', created_at = now()",
    "UPDATE rated_tables SET ranks = '{1, 1}'",
    "UPDATE rating_history SET mu = 0",
    "UPDATE ratings SET rating = 0",
    "INSERT INTO ratings VALUES ('insinooriksi', 'p_stray', 1, 1, 1, 1)",
]


def read_models(url):
    rows = sql(url, " UNION ALL ".join(f"SELECT '{table}', t::text FROM {table} t" for table in TABLES))
    return set(map(tuple, rows))


def rebuild(service):
    return kiltis("rebuild", "--database-url", service.database_url)


@pytest.fixture
def players(own_service):
    return own_service.players(2)


def test_read_models_come_back_the_same_after_being_emptied_or_corrupted(own_service, players):
    url = own_service.database_url
    for game in ("insinooriksi", "fuksimatrikkeli"):
        match = start_match(players[:1], game, bots=["greedy"])
        play_out(match, players[:1])
        rule(own_service.operator, dispute(players[0], match), "adjust", result=placed((2, 1.5), (1, 2)))
        dispute(players[1], start_match(players, game, visibility="unlisted"))
    players[0].create()
    desk = Desk(players[0], mode="online")
    entrants = desk.seat_players(own_service, 2)
    (table,) = desk.start_round()
    play_table(table, entrants)
    rule(desk.host, dispute(desk.host, table["match"]), "adjust", result=placed((2, 0), (1, 0)))
    accepted(desk.report(2, desk.start_round()[0]))
    eventually(lambda: not sql(url, "SELECT FROM outbox"))
    before, events = read_models(url), desk.events()
    assert {table for table, _ in before} == set(TABLES)

    for statement in CORRUPTIONS:
        sql(url, statement)
    run = rebuild(own_service)
    assert (run.returncode, run.stdout) == (0, "Rebuilt every read model.\n"), run.stderr
    assert "docket streams: 5 of 5" in run.stderr
    eventually(lambda: not sql(url, "SELECT FROM outbox"))
    assert read_models(url) == before
    assert desk.events() == events

    own_service.stop()
    sql(url, f"TRUNCATE {', '.join(TABLES)}")
    assert rebuild(own_service).returncode == 0
    assert read_models(url) == before


def test_rebuilding_and_checking_beside_play_lose_nothing(own_service, players):
    url = own_service.database_url
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(rebuild, own_service), pool.submit(kiltis, "check", "--database-url", url)]
        while not all(run.done() for run in runs):
            match = start_match(players)
            opened = dispute(players[0], match)
            play_out(match, players)
            rule(own_service.operator, opened, "void")
    assert [run.result().returncode for run in runs] == [0, 0]
    live = read_models(url)
    rebuild(own_service)
    assert read_models(url) == live


def test_a_damaged_stream_is_named_and_the_rest_are_rebuilt(own_service, players):
    url, (garbled, gapped, sound) = own_service.database_url, (start_match(players) for _ in range(3))
    sql(url, "DROP TRIGGER append_only ON events")
    sql(url, "UPDATE events SET body = 'junk' WHERE stream = $1 AND seq = 2", garbled)
    sql(url, "DELETE FROM events WHERE stream = $1 AND seq = 2", gapped)
    sql(url, "DELETE FROM matches")
    run = rebuild(own_service)
    assert (run.returncode, garbled in run.stdout, gapped in run.stdout) == (1, True, True)
    assert [each["id"] for each in players[0].get("/v1/matches")["matches"]] == [sound]
