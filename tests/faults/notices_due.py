"""The notices that a record calls for, by docs/feed.md and with none of Kiltis's own code.

It knows the cases that the run's bots bring about. A notice is its type, match, round and table.
"""

_OF_A_MATCH = {"match_started": "match.started", "match_ended": "match.ended"}
_OF_A_TABLE = {
    "result_proposed": "tournament.result_proposed",
    "result_rejected": "tournament.result_rejected",
    "result_confirmed": "tournament.result_changed",
    "result_reported": "tournament.result_changed",
}
_OF_THE_WHOLE = {
    "round_paired": "tournament.round_paired",
    "round_started": "tournament.round_started",
    "round_undone": "tournament.round_undone",
    "tournament_finished": "tournament.finished",
    "tournament_reopened": "tournament.reopened",
}


def as_told(notice):
    """The stream whose event brought a notice, and the notice."""
    kind, data = notice["type"], notice["data"]
    its_own = kind.startswith("match.") and kind != "match.result_changed"
    stream = data["match" if its_own else "tournament"]
    return stream, (kind, data["match"], data.get("round"), data.get("table"))


def due_of_match(match, events):
    invited = ["match.invited"] if events[0]["data"]["fixture"] else []
    kinds = invited + [_OF_A_MATCH[event["type"]] for event in events if event["type"] in _OF_A_MATCH]
    return [(kind, match, None, None) for kind in kinds]


def due_of_tournament(events):
    due, matches, previewed, reported, taken = [], {}, False, set(), set()
    for event in events:
        kind, data = event["type"], event["data"]
        number, table = data.get("round"), data.get("table")
        if kind in _OF_THE_WHOLE:
            due.append((_OF_THE_WHOLE[kind], None, number, None))
            previewed = kind == "round_paired"
        if kind == "round_started":
            matches[number] = dict(enumerate(data["matches"], 1))
        match = matches.get(number, {}).get(table)
        if kind == "round_undone":
            due += [("match.result_changed", each, None, None) for each in matches.pop(number).values()]
        elif kind in ("seats_swapped", "entrant_moved"):
            due.append((f"tournament.{'round_paired' if previewed else 'seat_changed'}", None, number, None))
        elif kind == "match_result_taken":
            taken.add(match)
            if match not in reported:
                due.append(("tournament.result_changed", match, number, table))
        elif kind in _OF_A_TABLE:
            reported.add(match)
            due.append((_OF_A_TABLE[kind], match, number, table))
            if match in taken:
                due.append(("match.result_changed", match, None, None))
    return due
