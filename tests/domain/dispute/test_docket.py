from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiltis_domain.dispute import decide as rules
from kiltis_domain.dispute.commands import AddStatement, OpenDispute, Party, Rule, Submission
from kiltis_domain.dispute.discretion import may_read
from kiltis_domain.dispute.docket import Docket, evolve
from kiltis_domain.dispute.review import deciding_ruling, review_of
from kiltis_domain.match.commands import Abort
from kiltis_domain.match.events import Placing
from kiltis_domain.refusal import Refusal
from tests.support import scenario
from tests.support.scenario import A, B, C, Scenario

PLAYER, OPPONENT = Party(A.id, "player"), Party(B.id, "player")
REFEREE, OPERATOR = Party("referee", "referee"), Party("operator", "operator")
HOST, SPECTATOR = Party("host", "host"), Party(None, None)


class Court:
    def __init__(self, *joined, ended=True):
        self.table = Scenario(*joined, seats=3)
        if ended:
            self.table.when(scenario.REFEREE, Abort())
        self.docket = Docket("m", None, self.table.now)

    def when(self, party, command):
        submission = Submission(party, self.table.match, "hash")
        (event,) = rules.decide(self.docket, command, submission, b"", self.table.now)
        self.docket = evolve(self.docket, event, self.table.now)
        return event

    def refusal(self, party, command):
        try:
            self.when(party, command)
        except Refusal as refusal:
            return refusal.code.slug
        return None


def disputed(*disputes, ended=True):
    court = Court(A, B, C, ended=ended)
    for dispute in disputes:
        court.when(PLAYER, OpenDispute(dispute, 1))
    return court


def ranked(*ranks):
    return tuple(Placing(seat, rank, 0) for seat, rank in enumerate(ranks))


@given(
    st.lists(st.tuples(st.sampled_from("xyz"), st.sampled_from(["dismiss", "adjust", "void"])), max_size=12)
)
def test_the_latest_ruling_in_force_that_is_no_dismissal_decides(rulings):
    court = disputed(*"xyz")
    standing = []
    for dispute, remedy in rulings:
        court.when(REFEREE, Rule(dispute, remedy, ranked(1, 2, 3)))
        standing = [each for each in standing if each[0] != dispute]
        standing += [] if remedy == "dismiss" else [(dispute, remedy)]
    deciding = deciding_ruling(court.docket)
    assert ([(deciding.event.dispute, deciding.event.remedy)] if deciding else []) == standing[-1:]
    assert review_of(court.docket).open_disputes == 3 - len(dict(rulings))


def test_an_adjusted_result_ranks_as_a_played_one_does():
    taken = [
        ranks
        for ranks in product((1, 2, 3, 4), repeat=3)
        if disputed("x").refusal(REFEREE, Rule("x", "adjust", ranked(*ranks))) is None
    ]
    assert {tuple(sorted(ranks)) for ranks in taken} == {(1, 1, 1), (1, 1, 3), (1, 2, 2), (1, 2, 3)}
    assert len(taken) == 13


@pytest.mark.parametrize("seats", [(), (0, 1), (0, 1, 1), (1, 2, 3), (0, 1, 2, 2)])
def test_an_adjusted_result_has_each_seat_once(seats):
    result = tuple(Placing(seat, 1, 0) for seat in seats)
    assert disputed("x").refusal(REFEREE, Rule("x", "adjust", result)) == "invalid_result"


@pytest.mark.parametrize("party", [PLAYER, HOST, SPECTATOR, Party(B.id, "referee")])
def test_only_a_referee_who_does_not_play_here_rules(party):
    assert disputed("x").refusal(party, Rule("x", "dismiss")) == "not_referee"


def test_while_the_match_runs_a_dispute_can_only_be_dismissed():
    court = disputed("x", ended=False)
    assert court.refusal(REFEREE, Rule("x", "void")) == "no_result_yet"
    assert court.refusal(REFEREE, Rule("x", "adjust", ranked(1, 2, 3))) == "no_result_yet"
    assert court.refusal(REFEREE, Rule("x", "dismiss")) is None


def test_a_match_that_never_started_gets_no_result():
    court = Court(A)
    court.when(PLAYER, OpenDispute("x", 1))
    assert court.refusal(REFEREE, Rule("x", "adjust", ranked(1, 2, 3))) == "not_started"


@pytest.mark.parametrize(
    ("most", "command"),
    [
        (5, lambda number: OpenDispute(str(number), 1)),
        (10, lambda number: AddStatement("x")),
        (20, lambda number: Rule("x", "void")),
    ],
)
def test_each_person_has_a_share_of_their_own(most, command):
    court = disputed("x")
    outcomes = [court.refusal(REFEREE, command(number)) for number in range(most + 1)]
    assert outcomes == [None] * most + ["dispute_limit_reached"]
    assert court.refusal(Party("another", "referee"), command("more")) is None


def test_a_full_docket_still_hears_the_operator():
    court = disputed("x")
    for number in range(rules.FILINGS_PER_MATCH - 1):
        court.when(Party(str(number), "referee"), AddStatement("x"))
    assert court.refusal(REFEREE, Rule("x", "void")) == "dispute_limit_reached"
    assert court.refusal(OPERATOR, Rule("x", "void")) is None


@pytest.mark.parametrize(
    ("author", "command", "readers"),
    [
        (PLAYER, AddStatement("x"), {PLAYER, OPERATOR}),
        (OPPONENT, AddStatement("x"), {OPPONENT, OPERATOR}),
        (OPPONENT, AddStatement("x", show_referees=True), {OPPONENT, REFEREE, OPERATOR}),
        (REFEREE, Rule("x", "dismiss"), {REFEREE, PLAYER, OPERATOR}),
        (OPERATOR, Rule("x", "dismiss"), {PLAYER, OPERATOR}),
    ],
)
def test_who_reads_the_words_of_a_running_match(author, command, readers):
    court, everybody = disputed("x", ended=False), {PLAYER, OPPONENT, REFEREE, OPERATOR, HOST, SPECTATOR}
    filing = court.when(author, command)

    def reading():
        return {
            each for each in everybody if may_read(each, filing, court.docket.cases["x"], court.table.match)
        }

    assert reading() == readers
    court.table.when(scenario.REFEREE, Abort())
    assert reading() == everybody
