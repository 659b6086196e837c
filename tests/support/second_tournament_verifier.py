"""docs/verification-tournaments.md but for standings and people's roles, with none of Kiltis's own code."""

import json

from nacl.signing import VerifyKey

from tests.support import second_verifier
from tests.support.second_verifier import frame, key_id, require, sha


def chained(stream, events):
    previous = bytes(32)
    for seq, event in enumerate(events, start=1):
        body = json.loads(event["body"])
        previous = sha("chain", previous, sha("leaf", bytes.fromhex(event["salt"]), event["body"].encode()))
        require((body["stream"], body["seq"], event["hash"]) == (stream, seq, previous.hex()), f"chain {seq}")
        yield body


def sealed(stream, record, keys):
    bodies, seal, key = (
        list(chained(stream, record["events"])),
        record["seal"],
        bytes.fromhex(record["public_key"]),
    )
    require((seal["seq"], seal["hash"]) == (len(bodies), record["events"][-1]["hash"]), "the seal's place")
    require(key.hex() in keys and key_id(key) == seal["key_id"], "the seal's key")
    message = frame("seal", stream, seal["seq"], bytes.fromhex(seal["hash"]))
    VerifyKey(key).verify(message, bytes.fromhex(seal["signature"]))
    return bodies


def deciding_ruling(docket):
    last = {body["data"]["dispute"]: body for body in docket if body["type"] == "ruling_made"}
    upheld = [body for body in last.values() if body["data"]["remedy"] != "dismiss"]
    return max(upheld, key=lambda body: body["seq"], default=None)


def verify(record, keys):
    """Returns how many results it held against their matches."""
    matches = {
        each["match"]: [json.loads(event["body"]) for event in each["events"]] for each in record["matches"]
    }
    for each in record["matches"]:
        second_verifier.verify(each, keys)
    dockets = {each["docket"][2:]: sealed(each["docket"], each, keys) for each in record["dockets"]}
    started, last_taken, results = {}, {}, 0
    bodies = sealed(record["tournament"], record, keys)
    check_servers_steps(bodies)
    for body in bodies:
        data = body["data"]
        if body["type"] == "round_started":
            started[data["round"]] = data["matches"]
        elif body["type"] == "match_result_taken":
            match = started[data["round"]][data["table"] - 1]
            require(match in matches, f"the match of event {body['seq']}")
            check_result(record["tournament"], body, matches[match], dockets.get(match, []))
            last_taken[match], results = data["ruled_at"], results + 1
    for match, ruled_at in last_taken.items():
        ruling = deciding_ruling(dockets.get(match, []))
        undone = not any(match in each for each in started.values())
        require(undone or ruled_at == (ruling and ruling["at"]), f"the last ruling on {match}")
    return results


def check_servers_steps(bodies):
    is_on, rounds = False, 0
    for body in bodies:
        kind, data = body["type"], body["data"]
        if data["by"] == "server" and kind != "match_result_taken":
            is_step = kind in ("round_paired", "round_started", "tournament_finished")
            require(is_step and is_on and rounds, f"the server's step at event {body['seq']}")
        rounds += (kind == "round_started") - (kind == "round_undone")
        if "settings" in data or kind in ("round_undone", "tournament_reopened"):
            is_on = data.get("settings", {}).get("auto_advance")


def check_result(tournament, body, match, docket):
    data, fixture, ending = body["data"], match[0]["data"]["fixture"], match[-1]
    place = fixture["tournament"], fixture["round"], fixture["table"]
    require(place == (tournament, data["round"], data["table"]), f"the table of event {body['seq']}")
    rulings = [each for each in docket if each["type"] == "ruling_made" and each["at"] == data["ruled_at"]]
    require(
        bool(rulings) == data["ruled"] and data["ended_at"] == ending["at"],
        f"the source of event {body['seq']}",
    )
    result = sorted(
        (rulings[-1] if rulings else ending)["data"]["result"] or [], key=lambda each: each["seat"]
    )
    due = [(fixture["reservations"][p["seat"]]["entrant"], p["rank"], p["score_milli"]) for p in result]
    taken = [(p["entrant"], p["rank"], p["score_milli"]) for p in data["placings"] or []]
    all_left = not rulings and ending["data"]["reason"] == "abandoned" and data.get("resigned")
    require(all_left or taken == due, f"the result of event {body['seq']}")
