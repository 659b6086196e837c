"""The upgrade makes tournaments' read models and all ratings again, with no step by the operator."""

from tests.support.node import Node
from tests.support.postgres import sql
from tests.support.racing import at_once
from tests.support.release import hold_clocks


def test_two_nodes_rebuild_before_they_serve_and_the_next_start_takes_up_what_was_left(
    release, database_url, tmp_path
):
    def column(query):
        return {row[0] for row in sql(database_url, query)}

    release.restore(database_url, tmp_path)
    hold_clocks(database_url)
    lost = ("SELECT id FROM tournaments", "SELECT match FROM verdicts", "SELECT player FROM ratings")
    tournaments, disputed, rated = map(column, lost)
    damaged = min(tournaments - column("SELECT tournament FROM rated_tables"))
    # The kept tables seat two, where the models agree. Spoiling the figures shows that they are made again.
    figures = "SELECT player || rating FROM ratings UNION SELECT table_id || change FROM rating_history"
    released = column(figures)
    sql(database_url, "TRUNCATE tournaments, verdicts")
    sql(database_url, "UPDATE rating_history SET change = 0")
    sql(database_url, "UPDATE rated_tables SET ranks = '{1, 1}' WHERE match IS NULL")
    sql(database_url, "UPDATE ratings SET rating = 0")
    sql(database_url, "ALTER TABLE events DISABLE TRIGGER append_only")
    sql(database_url, "UPDATE events SET body = 'x' || body WHERE stream = $1", damaged)
    nodes = [Node(tmp_path, database_url) for _ in range(2)]
    try:
        node, _ = at_once([each.start for each in nodes])
        assert list(map(column, lost)) == [tournaments - {damaged}, disputed, rated]
        assert column(figures) == released

        sql(database_url, "UPDATE events SET body = substring(body FROM 2) WHERE stream = $1", damaged)
        node.restart()
        assert column("SELECT id FROM tournaments") == tournaments
        assert column("SELECT stream FROM rebuild_backlog") == set()
    finally:
        for each in nodes:
            each.stop()
