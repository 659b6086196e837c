"""The feed over two nodes, through `kill -9` and a restore."""

import random
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import cycle, groupby

import httpx

from tests.support.client import eventually, refused, start_match
from tests.support.feed import aborted_lobby, frames, notices, present
from tests.support.node import Node, kiltis
from tests.support.postgres import sql
from tests.support.receiver import Receiver

MATCHES = 200
HOOKS = ("--webhook-hosts", "127.0.0.1")
ENDINGS = "types=match.ended"


def until_answered(clients, ask):
    turns = cycle(clients)

    def answer():
        with suppress(httpx.TransportError):
            return [ask(next(turns))]

    return eventually(answer, 120)[0]


def follow_by_pages(readers, heard):
    cursor = ""
    while len(heard) < MATCHES:
        readers.reverse()
        page = until_answered(
            readers, lambda reader, at=cursor: reader.get(f"/v1/feed?{ENDINGS}&limit=7&after={at}")
        )
        heard += page["notices"]
        cursor = page["cursor"]
        time.sleep(0.02)


def follow_by_stream(readers, heard):
    def listen(reader):
        with frames(reader, ENDINGS, {"Last-Event-ID": heard[-1]["id"]} if heard else {}) as stream:
            while len(heard) < MATCHES:
                heard.append(next(stream)[1])

    until_answered(readers, listen)


def test_each_of_hundreds_of_endings_is_heard_once_though_nodes_are_killed(database_url, tmp_path):
    chance = random.Random(1)
    with (
        Node(tmp_path, database_url, *HOOKS) as one,
        Node(tmp_path, database_url, *HOOKS) as other,
        Receiver(lambda: chance.choice([200, 500])) as receiver,
        ThreadPoolExecutor(40) as threads,
    ):
        player = one.player()
        both = [player, player.at(other)]
        matches = list(threads.map(lambda n: start_match([both[n % 2]], bots=["random"]), range(MATCHES)))
        receiver.subscribe(player, types=["match.ended"])
        paged, streamed = [], []
        readers = [
            threads.submit(follow_by_pages, [one.spectator, other.spectator], paged),
            threads.submit(follow_by_stream, both, streamed),
        ]

        def end(number):
            clients = both[:: 1 if number % 2 else -1]
            until_answered(clients, lambda client: client.command(matches[number], "resign", key="once"))

        for node, wave in ((one, range(MATCHES // 2)), (other, range(MATCHES // 2, MATCHES))):
            ending = [threads.submit(end, number) for number in wave[:-20]]
            wait(ending, return_when=FIRST_COMPLETED)
            node.kill()
            ending += [threads.submit(end, number) for number in wave[-20:]]  # surely while it is down
            node.start()
            for each in ending:
                each.result()
        for reader in readers:
            reader.result(60)

        assert paged == streamed == notices(player, types="match.ended")
        assert sorted(each["data"]["match"] for each in paged) == sorted(matches)
        eventually(lambda: paged[-1] in receiver.accepted[-1:], 180)
        assert [notice for notice, _ in groupby(receiver.accepted)] == paged
        assert '"level": "error"' not in one.log + other.log


def test_a_notice_that_commits_late_comes_after_the_cursor(own_service):
    """Its transaction began first, which is how a cursor over sequence numbers would skip it."""
    player, url = own_service.player(), own_service.database_url
    late = player.create()
    slow = """
        CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            WHILE NOT EXISTS (SELECT FROM names WHERE id = 'go') LOOP PERFORM pg_sleep(0.02); END LOOP;
            RETURN NULL;
        END $$
    """
    sql(url, slow)
    sql(
        url,
        f"CREATE TRIGGER slow AFTER INSERT ON outbox FOR EACH ROW WHEN (NEW.stream = '{late}')"
        " EXECUTE FUNCTION slow()",
    )
    with Node(own_service.data_dir, url) as other, ThreadPoolExecutor(1) as thread:
        aborting = thread.submit(player.at(other).command, late, "abort")
        eventually(
            lambda: sql(
                url,
                "SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()",
            )
        )
        early = aborted_lobby(player)
        (first,) = notices(player)
        sql(url, "INSERT INTO names VALUES ('go', '')")
        aborting.result()
        assert [each["data"]["match"] for each in (first, *notices(player, first["id"]))] == [early, late]


def test_a_rebuild_keeps_every_cursor_and_a_restore_tells_of_those_it_lost(own_service):
    player, url = own_service.player(), own_service.database_url
    aborted_lobby(player)
    kept = present(player)
    aborted_lobby(player)
    before = notices(player)
    assert kiltis("rebuild", "--data-dir", own_service.data_dir, "--database-url", url).returncode == 0
    assert notices(player) == before

    with frames(player, f"after={kept}") as stream:
        lost, _ = next(stream)
        for table in ("notices", "notice_channels"):  # as a failover to a replica that lagged
            sql(url, f"ALTER TABLE {table} DISABLE TRIGGER append_only")
            sql(url, f"DELETE FROM {table} WHERE position > 1")
        later = [aborted_lobby(player) for _ in range(2)]
        assert list(stream) == []
    assert "restored" in refused(player.request("GET", "/v1/feed", after=lost), 409, "cursor_orphaned")
    assert [each["data"]["match"] for each in notices(player, kept)] == later
