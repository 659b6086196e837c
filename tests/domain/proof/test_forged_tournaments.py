"""An operator with the signing key edits a tournament, and then chains and signs all of it again."""

import copy

import pytest

from kiltis_domain.verification.reading import any_record_from, keys_from, receipts_from
from kiltis_domain.verification.stream_check import check_stream_record
from kiltis_infra.evidence.signatures import is_signed
from tests.support import second_tournament_verifier as second
from tests.support.forger import Forgery, Part, reverse
from tests.support.proved_evening import kept_evening
from tests.support.second_verifier import Rejected

KEPT = kept_evening("evening")
KEYS, RECEIPTS = keys_from(KEPT["keys"]), receipts_from(KEPT["receipts"])
PLAYER_KEY = bytes.fromhex(KEPT["player_key"])
FORGERIES = {}


def check(record, **known):
    return check_stream_record(any_record_from(record), is_signed, keys=KEYS, **known)


def place(verdict):
    return verdict.bad_stream, verdict.bad_seq, verdict.failed_check


def forgery(check_name, words):
    """The function edits, and returns the part and the body at which that must be caught."""
    return lambda edit: FORGERIES.setdefault(edit.__name__, (edit, check_name, words))


def a_player(forged):
    return forged.tournament.first("place_claimed")["data"]["by"]


def edited(part, event_type, where=None, **changes):
    body = part.first(event_type, **where or {})
    body["data"] |= changes
    return part, body


@forgery("agreement", "round 1 table 1")
def a_result_contradicts_its_match(forged):
    part, taken = edited(forged.tournament, "match_result_taken")
    reverse(taken["data"]["placings"])
    return part, taken


@forgery("agreement", "tie_break")
def a_tie_break_is_raised(forged):
    part, taken = edited(forged.tournament, "match_result_taken")
    taken["data"]["placings"][0]["tie_break"] += 1
    return part, taken


@forgery("agreement", "resigned")
def a_resignation_is_hidden_as_the_first_release_would(forged):
    part, taken = edited(forged.tournament, "match_result_taken", {"table": 2})
    del taken["data"]["resigned"]
    for each in taken["data"]["placings"]:
        each["tie_break"] = None
        del each["slip"]
    return part, taken


@forgery("agreement", "which is missing")
def a_match_is_dropped(forged):
    forged.drop(forged.match_at(1, 1))
    return edited(forged.tournament, "match_result_taken")


@forgery("agreement", "a ruling that is missing")
def a_docket_is_dropped(forged):
    forged.drop(forged.docket_at(1, 2))
    return edited(forged.tournament, "match_result_taken", {"ruled": True})


@forgery("agreement", "a ruling that is missing")
def a_ruling_is_dropped(forged):
    forged.docket_at(1, 2).bodies.pop()
    return edited(forged.tournament, "match_result_taken", {"ruled": True})


@forgery("agreement", "where the ruling gives")
def a_ruling_is_altered(forged):
    reverse(forged.docket_at(1, 2).first("ruling_made")["data"]["result"])
    return edited(forged.tournament, "match_result_taken", {"ruled": True})


@forgery("agreement", "has not taken that in")
def a_ruling_is_not_taken_in(forged):
    docket = forged.docket_at(1, 3)
    docket.bodies.pop()
    docket.bodies.append(docket.bodies[-1] | {"at": forged.tournament.bodies[-1]["at"]})
    return docket, docket.bodies[-1]


@forgery("agreement", "is not the match of round 1 table 1")
def two_tables_change_matches(forged):
    match, ids = forged.match_at(1, 2), forged.tournament.first("round_started")["data"]["matches"]
    ids[0], ids[1] = ids[1], ids[0]
    return match, match.bodies[0]


@forgery("agreement", "entrant")
def two_entrants_change_seats(forged):
    forged.tournament.first("round_paired")["data"]["tables"][0].reverse()
    return forged.match_at(1, 1), forged.match_at(1, 1).bodies[0]


@forgery("agreement", "never held the place")
def somebody_else_played(forged):
    match = forged.match_at(1, 1)
    joined = match.first("player_joined")
    edited(forged.tournament, "place_claimed", {"by": joined["data"]["player"]}, by="p_other")
    del forged.tournament.bodies[[b["type"] for b in forged.tournament.bodies].index("result_proposed") :]
    return match, joined


@forgery("actor", "acts as a referee")
def a_stranger_aborts(forged):
    return edited(forged.match_at(2, 2), "match_aborted", actor="p_stranger")


@forgery("agreement", "nobody reported the table")
def the_server_aborts_unasked(forged):
    return edited(forged.match_at(2, 2), "match_aborted", actor="server")


@forgery("actor", "was no referee")
def a_stranger_rules(forged):
    return edited(forged.docket_at(1, 2), "ruling_made", author="p_stranger")


@forgery("actor", "was no referee")
def a_player_rules(forged):
    docket = forged.docket_at(1, 2)
    return edited(docket, "ruling_made", author=docket.first("dispute_opened")["data"]["author"])


@forgery("actor", "Only a host or a referee")
def a_player_reports(forged):
    return edited(forged.tournament, "result_reported", by=a_player(forged))


@forgery("actor", "Only a host")
def a_referee_finishes(forged):
    return edited(
        forged.tournament, "tournament_finished", by=forged.tournament.first("penalty_given")["data"]["by"]
    )


@forgery("actor", "The server takes")
def a_host_takes_a_result(forged):
    return edited(forged.tournament, "match_result_taken", by=forged.tournament.bodies[0]["data"]["by"])


@forgery("actor", "Another player")
def a_proposer_confirms(forged):
    return edited(
        forged.tournament, "result_confirmed", by=forged.tournament.first("result_proposed")["data"]["by"]
    )


@forgery("rules", ">= 0")
def a_penalty_is_a_gift(forged):
    return edited(forged.tournament, "penalty_given", points_milli=-5000)


@forgery("rules", "rank")
def ranks_do_not_follow_the_scores(forged):
    part, report = edited(forged.tournament, "result_reported", {"round": 3})
    report["data"]["placings"][1]["score_milli"] = 99_000
    return part, report


@forgery("rules", "score_milli")
def a_score_does_not_follow_its_slip(forged):
    part, proposal = edited(forged.tournament, "result_proposed")
    proposal["data"]["placings"][0]["score_milli"] += 500
    return part, proposal


@forgery("rules", "two places")
def a_player_gets_a_bye_too(forged):
    part, paired = edited(forged.tournament, "round_paired")
    paired["data"]["byes"] = paired["data"]["tables"][0][:1]
    return part, paired


@forgery("rules", "who was present")
def a_winner_is_left_out_and_the_loser_gets_a_bye(forged):
    part, paired = edited(forged.tournament, "round_paired")
    paired["data"]["byes"] = paired["data"]["tables"].pop()[1:]
    return part, paired


@forgery("rules", "more byes")
def a_table_becomes_two_byes(forged):
    part, paired = edited(forged.tournament, "round_paired")
    paired["data"]["byes"] = paired["data"]["tables"].pop()
    return part, paired


@forgery("rules", "tables")
def the_last_is_cut_into_the_final(forged):
    part, paired = edited(forged.tournament, "round_paired", {"final": True})
    paired["data"]["tables"][0][0] = forged.record["standings"][-2]["entrant"]
    return part, paired


@forgery("rules", "a lot of their own")
def a_lot_beats_every_other(forged):
    part, added = edited(forged.tournament, "entrants_added")
    added["data"]["entrants"][0]["lot"] = 10**6
    return part, added


@forgery("standings", "Line 1")
def the_leaders_change_places(forged):
    one, other = forged.record["standings"][:2]
    one["entrant"], other["entrant"] = other["entrant"], one["entrant"]
    return forged.tournament, forged.tournament.bodies[-1]


@forgery("standings", "have 5 lines")
def the_last_is_left_out(forged):
    forged.record["standings"].pop()
    return forged.tournament, forged.tournament.bodies[-1]


@pytest.mark.parametrize("name", FORGERIES)
def test_it_is_caught_and_placed(name):
    (edit, check_name, words), forged = FORGERIES[name], Forgery(KEPT["record"])
    part, body = edit(forged)
    verdict = check(forged.sealed())
    assert place(verdict) == (part.id, body["seq"], check_name), verdict.reason
    assert (verdict.sound, words in verdict.reason, verdict.on_trust) == (False, True, ()), verdict.reason


def test_a_body_nested_too_deep_is_a_fault_and_no_crash():
    record = copy.deepcopy(KEPT["record"])
    event = record["matches"][0]["events"][1]
    event["body"] = event["body"].replace('"data":{', '"data":{"x":' + "[" * 50_000 + "]" * 50_000 + ",")
    assert place(check(record, player_keys=[PLAYER_KEY])) == (record["matches"][0]["match"], 2, "chain")


def test_the_forger_changes_nothing_by_itself():
    assert any_record_from(Forgery(KEPT["record"]).sealed(recount=True)) == any_record_from(KEPT["record"])


@pytest.mark.parametrize("name", ["record", "mid_event", "docket", "running_docket"])
def test_a_kept_record_of_each_kind_is_sound(name):
    verdict = check(KEPT[name])
    assert (verdict.sound, verdict.signer_checked) == (True, True), verdict.reason


def test_it_lists_what_rests_on_somebodys_word():
    verdict = check(KEPT["record"], receipts=RECEIPTS)
    assert verdict.checked.receipt_signatures == len(RECEIPTS)
    assert [(word.kind, word.round, word.table) for word in verdict.on_trust] == [
        ("ruling", 1, 2),
        ("override", 2, 1),
        ("abort", 2, 2),
        ("paper_score", 3, 1),
        ("players_score", 3, 2),
        ("paper_score", 3, 3),
        ("penalty", None, None),
        ("disqualification", None, None),
        ("undone_round", 2, None),
    ]


def test_a_verifier_from_the_specification_agrees():
    keys = [key.hex() for key in KEYS]
    assert second.verify(KEPT["record"], keys) == 9
    assert len(second.sealed(KEPT["docket"]["docket"], KEPT["docket"], keys)) == 4
    on_results = ["a_result_contradicts_its_match", "a_match_is_dropped", "two_tables_change_matches"]
    for name in [*on_results, *(each for each in FORGERIES if "ruling" in each or "docket" in each)]:
        forged = Forgery(KEPT["record"])
        FORGERIES[name][0](forged)
        with pytest.raises(Rejected):
            second.verify(forged.sealed(), keys)


def test_a_rewritten_paper_score_and_a_cut_off_end_need_a_receipt():
    rewritten, cut = Forgery(KEPT["record"]), Forgery(KEPT["record"])
    report = rewritten.tournament.first("result_reported", round=3)
    report["data"]["placings"][0]["score_milli"] += 1000
    finished = cut.tournament.bodies.pop()
    for forged, body in (rewritten, report), (cut, finished):
        record = forged.sealed(recount=True)
        assert check(record).sound
        assert place(check(record, receipts=RECEIPTS)) == (record["tournament"], body["seq"], "receipt")


def test_a_dropped_dispute_needs_its_receipt():
    forged = Forgery(KEPT["record"])
    docket = forged.docket_at(1, 3)
    forged.drop(docket)
    ruled = forged.tournament.first("match_result_taken", table=3, ruled=True)["seq"]
    del forged.tournament.bodies[ruled - 1 :]
    forged.record["matches"] = [forged.match_at(1, table).fields for table in (1, 2, 3)]
    forged.record["dockets"] = [forged.docket_at(1, 2).fields]
    record, own = forged.sealed(recount=True), [each for each in RECEIPTS if each.match == docket.id]
    assert check(record).sound
    assert place(check(record, receipts=own)) == (docket.id, 2, "receipt")


def test_a_players_key_is_held_against_each_of_their_matches():
    verdict = check(KEPT["record"], player_keys=[PLAYER_KEY])
    assert (verdict.sound, sum(len(each.player_keys) for each in verdict.matches)) == (True, 2)
    forged = Forgery(KEPT["record"])
    later = forged.parts[[each.match for each in verdict.matches if each.player_keys][-1]]
    del later.first("player_joined", key=PLAYER_KEY.hex())["data"]["key"]
    for body in later.bodies:
        body["data"] = {
            name: value for name, value in body["data"].items() if name not in ("seen", "signature")
        }
    record = forged.sealed()
    assert check(record).sound
    assert place(check(record, player_keys=[PLAYER_KEY]))[::2] == (later.id, "unproven")
    assert check(KEPT["record"], player_keys=[bytes(32)]).failed_check == "unproven"


def test_a_result_in_the_first_releases_form_is_listed_if_it_hides_a_leaver():
    forged = Forgery(KEPT["record"])
    match, taken = forged.match_at(1, 1), forged.tournament.first("match_result_taken")
    for body in match.bodies:
        body["data"] = {
            name: value for name, value in body["data"].items() if name not in ("key", "seen", "signature")
        }
    del taken["data"]["resigned"]
    for each in taken["data"]["placings"]:
        each["tie_break"] = None
        del each["slip"]
    word = check(forged.sealed(recount=True)).on_trust[0]
    assert (word.kind, word.seq) == ("leavers_unmarked", taken["seq"])


def test_one_of_its_matches_must_have_the_commitment():
    noted = bytes.fromhex(Forgery(KEPT["record"]).match_at(1, 2).bodies[0]["data"]["commitment"])
    assert check(KEPT["record"], commitment=noted).sound
    assert check(KEPT["record"], commitment=bytes(32)).failed_check == "commitment"


def test_a_docket_alone_is_held_against_its_match():
    for changes, check_name in [({"role": "player"}, "actor"), ({"match_seq": 9999}, "agreement")]:
        docket = Part(copy.deepcopy(KEPT["docket"]))
        _, ruling = edited(docket, "ruling_made", **changes)
        docket.seal()
        assert place(check(docket.fields)) == (docket.id, ruling["seq"], check_name)
