"""What must hold after a run. Each check raises AssertionError, or adds what it went through to `counts`."""

import json
from collections import Counter, defaultdict

from kiltis_domain.verification.reading import any_record_from, keys_from, receipts_from
from kiltis_domain.verification.stream_check import check_stream_record
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.public import verify_record
from tests.faults.notices_due import as_told, due_of_match, due_of_tournament
from tests.support.client import eventually
from tests.support.feed import notices
from tests.support.node import Running
from tests.support.postgres import sql

READ_MODELS = (
    *("matches", "match_people", "deadlines", "verdicts", "corrections", "disputes", "referees"),
    *("tournaments", "tournament_people", "rated_tables", "rating_history", "ratings"),
)
PATIENCE_SECONDS = 1800


class Checks:
    def __init__(self, node, url, ledger):
        self.node, self.url, self.ledger = node, url, ledger
        self.counts = Counter()
        self._keys = node.spectator.get("/v1/keys")
        self.due = {}

    def run(self, subscribers, tell):
        checking = self._start("check")  # on another core meanwhile
        try:
            for check in (self.matches, self.tournaments, self.feed):
                tell(f"checking {check.__name__}")
                check()
            for subscriber in subscribers:
                self.subscriber(subscriber)
            tell("waiting for `kiltis check`")
            self._finish(checking)
        finally:
            checking.process.kill()
        tell("rebuilding")
        self.read_models()
        return dict(self.counts)

    def matches(self):
        assert self._stored("m_") == set(self.ledger.heard), "a match was lost, or made twice"
        for match in self.ledger.heard:
            self.match(match)

    def match(self, match):
        record = self.node.spectator.get(f"/v1/matches/{match}/record")
        receipts, signed = self.ledger.receipts[match], self.ledger.signed[match]
        verdict = verify_record(record, keys=self._keys, receipts=receipts, player_keys=list(signed))
        assert verdict.sound, verdict
        assert {each.key: list(each.signed) for each in verdict.player_keys} == signed, "a signature was lost"
        hashes = b"".join(bytes.fromhex(event["hash"]) for event in record["events"])
        for heard in self.ledger.heard[match]:
            assert heard == hashes, f"a stream of {match} skipped, repeated or invented an event"
        events = _events(record)
        # Equal, so every move that counts was acknowledged once, and none was the clock's.
        counted = [event["seq"] for event in events if event["type"] in ("player_joined", "move_made")]
        assert counted == _seqs(receipts), f"the moves of {match} are not those acknowledged"
        self.due[match] = due_of_match(match, events)
        self.counts.update(
            {
                "match records": 1,
                "receipts": verdict.checked.receipt_signatures,
                "signed moves": verdict.checked.signed_moves,
                "events heard in streams": len(events) * len(self.ledger.heard[match]),
            }
        )

    def tournaments(self):
        assert self._stored("t_") == self.ledger.tournaments, "a tournament was lost, or made twice"
        for tournament in self.ledger.tournaments:
            self.tournament(tournament)

    def tournament(self, tournament):
        record = self.node.spectator.get(f"/v1/tournaments/{tournament}/record")
        receipts, keys = self.ledger.receipts[tournament], keys_from(self._keys)
        verdict = check_stream_record(
            any_record_from(record), is_signed, keys=keys, receipts=receipts_from(receipts)
        )
        assert verdict.sound, verdict
        assert verdict.finished, verdict
        events = _events(record)
        asked = [event["seq"] for event in events[1:] if event["data"]["by"] != "server"]
        assert asked == _seqs(receipts), f"the commands of {tournament} are not those acknowledged"
        begun = [match for event in events for match in event["data"].get("matches", ())]
        assert sorted(begun) == sorted(each["match"] for each in record["matches"])
        self.due[tournament] = due_of_tournament(events)
        self.counts.update(
            {
                "tournament records": 1,
                "receipts": verdict.checked.receipt_signatures,
                "steps of auto_advance": _steps(events),
            }
        )

    def feed(self):
        told = defaultdict(list)
        for stream, notice in map(as_told, notices(self.node.operator, scope="all", limit=1000)):
            told[stream].append(notice)
        for stream in told.keys() | self.due.keys():
            due = self.due.get(stream)
            assert told[stream] == due, f"the feed tells of {stream}: {told[stream]}, and not {due}"
        self.counts["notices in the feed"] = sum(map(len, told.values()))

    def subscriber(self, subscriber):
        due = whole_feed(self.node, subscriber)
        assert due, f"{subscriber} had nothing to hear"
        assert subscriber.told == due, f"{subscriber} missed, repeated or invented a notice"
        self.counts[f"notices to {subscriber}"] = len(due)

    def read_models(self):
        eventually(lambda: not sql(self.url, "SELECT FROM outbox"))
        live = self._read_models()
        assert live["ratings"]
        sql(self.url, f"TRUNCATE {', '.join(READ_MODELS)}")
        self._finish(self._start("rebuild"))
        differing = [table for table, rows in self._read_models().items() if rows != live[table]]
        assert not differing, f"rebuilt otherwise: {differing}"
        self.counts["rows rebuilt alike"] = sum(map(len, live.values()))

    def _read_models(self):
        return {table: sorted(map(str, sql(self.url, f"SELECT * FROM {table}"))) for table in READ_MODELS}

    def _stored(self, prefix):
        return {row[0] for row in sql(self.url, "SELECT stream FROM seeds WHERE stream ^@ $1", prefix)}

    def _start(self, command):
        return Running(command, "--data-dir", self.node.data_dir, "--database-url", self.url)

    def _finish(self, running):
        assert running.process.wait(PATIENCE_SECONDS) == 0, running.stdout + running.stderr


def whole_feed(node, subscriber):
    """What the subscriber would get if it began now."""
    return notices(subscriber.caller.account.at(node), **subscriber.query, limit=1000)


def _events(record):
    return [json.loads(event["body"]) for event in record["events"]]


def _seqs(receipts):
    return sorted(receipt["seq"] for receipt in receipts)


def _steps(events):
    return sum(event["data"]["by"] == "server" and event["type"] != "match_result_taken" for event in events)
