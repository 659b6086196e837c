"""The faults. Each returns once what it broke is there again."""

import time

from tests.faults.replicated import PATIENCE_SECONDS
from tests.support.client import eventually
from tests.support.damage import metric
from tests.support.postgres import sql

# Long enough for clients to retry, and for readers to hear of what only the primary has.
EXPOSED_SECONDS = 1


class Breakage:
    def __init__(self, database, nodes, chance):
        self.database, self.nodes, self.chance = database, nodes, chance

    def kill_a_node(self):
        self.chance.choice(self.nodes).restart()

    def kill_both_nodes(self):
        for node in self.nodes:
            node.kill()
        for node in self.nodes:
            node.start()

    def kill_the_primary(self):
        self.database.primary.restart()
        self.database.wait_for_the_standby()

    def kill_the_standby(self):
        self.database.standby.restart()
        self.database.wait_for_the_standby()

    def cut_between_commit_and_reply(self):
        proxy = self.database.primary.proxy
        before = proxy.replies_cut
        proxy.cut_the_reply_to(b"move_made")
        eventually(lambda: proxy.replies_cut > before, PATIENCE_SECONDS)

    def drop_the_listeners(self):
        drop = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1"
        eventually(lambda: sql(self.database.primary.url, drop, "kiltis-listener"))

    def cut_every_database_connection(self):
        self.database.primary.proxy.go_away()
        time.sleep(self.chance.random())
        self.database.primary.proxy.come_back()

    def fail_over(self):
        self.database.fail_over()

    def fail_over_from_a_silent_primary(self):
        with self.database.failed_over_in_silence():
            for node in self.nodes:
                _wait_for_commits(node)

    def fail_over_after_waits_were_ended(self):
        self.database.cut_off_the_standby()
        time.sleep(EXPOSED_SECONDS / 5)
        self.database.end_the_waits(self.chance.choice(["pg_cancel_backend", "pg_terminate_backend"]))
        time.sleep(EXPOSED_SECONDS)
        self.database.fail_over()

    def fail_over_after_a_restart(self):
        """A primary that has recovered shows the commits that were still waiting for its standby."""
        self.database.cut_off_the_standby()
        time.sleep(EXPOSED_SECONDS / 5)
        self.database.primary.restart()
        time.sleep(EXPOSED_SECONDS)
        self.database.fail_over()


def _wait_for_commits(node):
    """Of moves, which have a connection of their own."""
    enough = metric(node, "events_total") + 50
    eventually(lambda: metric(node, "events_total") > enough, PATIENCE_SECONDS)


FAULTS = tuple(fault for name, fault in vars(Breakage).items() if not name.startswith("_"))
