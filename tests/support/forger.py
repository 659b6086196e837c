"""An operator who holds the signing key, and edits a tournament's record as parsed JSON."""

import copy
import json

import msgspec

from kiltis_domain.proof.chain import decode_body
from kiltis_domain.tournament.creation import open_tournament
from kiltis_domain.tournament.events import TOURNAMENT_EVENTS
from kiltis_domain.tournament.evolve import evolve
from kiltis_domain.verification.stream_records import recorded_standings
from tests.support.records import SERVER_KEY, first
from tests.support.second_verifier import frame, mac, sha


class Part:
    """One chain of a record. `bodies` are for editing."""

    def __init__(self, fields):
        self.fields = fields
        self.id = fields.get("tournament") or fields.get("docket") or fields["match"]
        self.bodies = [json.loads(event["body"]) for event in fields["events"]]

    def first(self, event_type, **data):
        return first(self.bodies, event_type, **data)

    def seal(self):
        previous, events, seed = bytes(32), [], self.fields.get("seed")
        for seq, body in enumerate(self.bodies, start=1):
            body["seq"] = seq
            text = msgspec.json.encode(body)
            salt = mac(bytes.fromhex(seed), "salt", seq) if seed else self._salt(seq)
            previous = sha("chain", previous, sha("leaf", salt, text))
            events.append({"body": text.decode(), "salt": salt.hex(), "hash": previous.hex()})
        signature = SERVER_KEY.sign(frame("seal", self.id, len(events), previous)).signature.hex()
        self.fields["events"] = events
        self.fields["seal"] |= {"seq": len(events), "hash": previous.hex(), "signature": signature}

    def _salt(self, seq):
        known = self.fields["events"]
        return bytes.fromhex(known[seq - 1]["salt"]) if seq <= len(known) else bytes(32)


class Forgery:
    def __init__(self, record):
        self.record = copy.deepcopy(record)
        self.tournament = Part(self.record)
        self.parts = {part.id: part for part in map(Part, [*self.record["matches"], *self.record["dockets"]])}

    def match_at(self, round_number, table):
        """An undone round's matches come first, and are passed over."""
        started = [body["data"] for body in self.tournament.bodies if body["type"] == "round_started"]
        return self.parts[
            [each for each in started if each["round"] == round_number][-1]["matches"][table - 1]
        ]

    def docket_at(self, round_number, table):
        return self.parts[f"d_{self.match_at(round_number, table).id}"]

    def drop(self, part):
        self.record["dockets" if "docket" in part.fields else "matches"].remove(part.fields)

    def sealed(self, *, recount=False):
        """With `recount`, the standings are those of the forged events."""
        for part in (self.tournament, *self.parts.values()):
            part.seal()
        if recount:
            opening, *later = (decode_body(event["body"]) for event in self.record["events"])
            state = open_tournament(
                opening.stream, TOURNAMENT_EVENTS.decode(opening.type, opening.data), opening.at
            )
            for body in later:
                state = evolve(state, TOURNAMENT_EVENTS.decode(body.type, body.data), body.at)
            self.record["standings"] = json.loads(msgspec.json.encode(recorded_standings(state)))
        return self.record


def reverse(placings):
    """The two players change results."""
    one, other = placings
    names = {key: (one[key], other[key]) for key in ("entrant", "seat") if key in one}
    placings.reverse()
    for key, (was_first, was_second) in names.items():
        placings[0][key], placings[1][key] = was_first, was_second
