"""The upgrade fills in the feed for what a release stored."""

import json
from collections import Counter

from tests.support.feed import aborted_lobby, notices, told
from tests.support.node import Node
from tests.support.postgres import sql
from tests.support.racing import at_once
from tests.support.release import hold_clocks

TOLD_AS = {
    "match_started": "match.started",
    "match_ended": "match.ended",
    "dispute_opened": "dispute.opened",
    "statement_added": "dispute.statement_added",
    "ruling_made": "dispute.ruled",
    "round_started": "tournament.round_started",
    "tournament_finished": "tournament.finished",
}


def test_everything_stored_is_told_once_in_order_and_only_to_its_people(release, database_url, tmp_path):
    release.restore(database_url, tmp_path)
    hold_clocks(database_url)
    stored = Counter(
        (TOLD_AS[event["type"]], event["stream"].removeprefix("d_"), event["at"])
        for event in (json.loads(body) for (body,) in sql(database_url, "SELECT body FROM events"))
        if event["type"] in TOLD_AS and (event["type"] != "round_started" or event["stream"].startswith("t_"))
    )
    nodes = [Node(tmp_path, database_url) for _ in range(2)]
    try:
        node, _ = at_once([each.start for each in nodes])
        everything = notices(node.operator, scope="all")
        heard = Counter(
            (each["type"], each["data"]["match"] or each["data"]["tournament"], each["timestamp"])
            for each in everything
            if each["type"] in TOLD_AS.values()
        )
        assert heard == stored
        assert {"match.result_changed", "tournament.result_changed"} <= {each["type"] for each in everything}
        assert [each["timestamp"] for each in everything] == sorted(each["timestamp"] for each in everything)

        for name, person in release.people(node).items():
            if person.token and name != "operator" and person.request("GET", "/v1/me").is_success:
                ended = {each["data"]["match"] for each in notices(person, types="match.ended")}
                own = person.get("/v1/matches", player=person.id)["matches"]
                assert {each["id"] for each in own if each["ended_at"]} <= ended
        unlisted = {row[0] for row in sql(database_url, "SELECT id FROM matches WHERE NOT listed")}
        assert not unlisted.isdisjoint(each["data"]["match"] for each in everything)
        assert unlisted.isdisjoint(each["data"]["match"] for each in notices(node.spectator))

        later = aborted_lobby(node.restart().player())
        *old, new = notices(node.operator, scope="all")
        assert (old, new["data"]["match"]) == (everything, later)
    finally:
        for each in nodes:
            each.stop()


def test_a_stream_that_cannot_be_read_is_tried_again_at_the_next_start(release, database_url, tmp_path):
    release.restore(database_url, tmp_path)
    hold_clocks(database_url)
    ((match,),) = sql(database_url, "SELECT min(id) FROM matches WHERE status = 'finished'")
    sql(database_url, "ALTER TABLE events DISABLE TRIGGER append_only")
    sql(database_url, "UPDATE events SET body = 'x' || body WHERE stream = $1", match)
    with Node(tmp_path, database_url) as node:
        assert told(notices(node.operator, scope="all", types="match.ended"), match=match) == []
        sql(database_url, "UPDATE events SET body = substring(body FROM 2) WHERE stream = $1", match)
        node.restart()
        assert told(notices(node.operator, scope="all", types="match.ended"), match=match) == ["match.ended"]
