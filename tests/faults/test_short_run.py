from contextlib import contextmanager

import pytest

from tests.faults.breakage import FAULTS
from tests.faults.run import played
from tests.support.postgres import sql

TOURNAMENT_COMMANDS = {
    *("propose_result", "confirm_result", "reject_result", "report_result", "void_table", "swap", "move"),
    *("undo_round", "reopen", "disqualify", "reinstate", "pause", "resume", "cut", "finish"),
}


def test_nothing_is_lost_doubled_or_skipped_through_every_kind_of_fault():
    with played(faults=len(FAULTS), moves=600, seed=1, tables=2) as run:
        checks = run.checks()
        summary = run.summary(checks.run(run.subscribers, print))

        assert set(summary["faults"]) == {fault.__name__ for fault in FAULTS}
        assert set(summary["commands"]["tournaments"]) >= TOURNAMENT_COMMANDS
        for done in (
            "requests doubled",
            "replies never read",
            "streams resumed",
            "retries",
            "minimal replies",
        ):
            assert summary["clients"][done]
        assert summary["clients"]["webhook deliveries refused"]
        assert all(summary["checked"].values())
        the_checks_notice_a_loss(run, checks)


def the_checks_notice_a_loss(run, checks):
    """Here, since they need a run."""
    ledger = run.ledger
    match, tournament = next(each for each in ledger.heard if ledger.signed[each]), min(ledger.tournaments)
    for stream, check in {match: checks.match, tournament: checks.tournament}.items():
        receipts = ledger.receipts[stream]
        with fails(receipts, receipts[:-1], "not those acknowledged"):
            check(stream)
        with fails(receipts, [*receipts[:-1], receipts[-1] | {"hash": receipts[0]["hash"]}], "'receipt'"):
            check(stream)
    with fails(heard := ledger.heard[match][0], heard[32:], "skipped"):
        checks.match(match)
    with fails(checks.due[match], checks.due[match] * 2, "the feed tells"):
        checks.feed()
    for subscriber in run.subscribers:
        with fails(subscriber.told, subscriber.told[1:], "missed"):
            checks.subscriber(subscriber)
    sql(run.database.primary.url, "DELETE FROM match_people WHERE match = $1", match)
    with pytest.raises(AssertionError, match="match_people"):
        checks.read_models()


@contextmanager
def fails(kept, tampered, complaint):
    whole, kept[:] = kept[:], tampered
    with pytest.raises(AssertionError, match=complaint):
        yield
    kept[:] = whole
