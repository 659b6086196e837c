"""Random commands, from anybody, at a tournament in any state."""

import copy
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from fractions import Fraction
from random import Random

import msgspec
import pytest

from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import commands as c
from kiltis_domain.tournament import events
from kiltis_domain.tournament.advancing import step_due
from kiltis_domain.tournament.evolve import evolve
from kiltis_domain.tournament.seating import CannotSeat
from kiltis_domain.tournament.standings import standings
from kiltis_domain.tournament.values import EntrantPlacing
from kiltis_domain.verification.chain_check import Entry
from kiltis_domain.verification.tournament_rerun import steps
from tests.support.second_count import Evening, Sheet
from tests.support.tournament_story import START, Story

EVENINGS, COMMANDS = 40, 160
PAIR, MEND = "pair", "mend"


class Room(Story):
    """A tournament, and beside it a second count of whatever it accepts."""

    def __init__(self, seed):
        self.random, self.log, self.count, self.offers = Random(seed), [], Evening(), {}
        pick = self.random.choice
        super().__init__(
            format=pick(["swiss", "swiss", "mixer"]),
            table_size=pick([2, 3, 4]),
            rounds=2,
            player_reports=pick([True, False]),
        )
        self.opening = self.state
        self.when(c.ImportEntrants(self.random.randint(2, 7)))
        for entrant in self.state.entrants:
            self.claim(entrant, entrant.lower())
        if pick([True, False]):
            self.when(c.Enter())

    def given(self, event):
        self.log.append(event)
        super().given(event)

    def step(self):
        """The event of one random command, if it was accepted."""
        before, (command, by) = self.state, self.any_command()
        try:
            event = self.when(self.pairing(keep=command == MEND) if command in (PAIR, MEND) else command, by)
        except (Refusal, CannotSeat):
            return None
        if event:
            self.note_seating(command, before)
            self.note_result(command, by)
            self.note_discipline(command)
        return event

    def any_command(self):
        state, pick = self.state, self.random.choice
        one, other = (pick([*state.entrants, "nobody"]) for _ in range(2))
        hosting = [
            *[PAIR, MEND, c.StartRound(anyway=pick([True, False])), c.StartRound(anyway=True)] * 2,
            *[c.SwapSeats((one, other)), c.MoveEntrant(one, pick([1, 2, 3]))] * 2,
            *(c.CutToFinal(), c.UndoRound("Oops"), c.FinishTournament(), c.Reopen("Oops"), c.Reopen("Oops")),
            *(c.Withdraw(one), c.ReturnEntrant(one), c.ReturnEntrant(other), c.RemoveEntrant(one)),
            *(c.Disqualify(one, "Why"), c.Reinstate(one, "Why"), c.Reinstate(other, "Why")),
            *(c.GivePenalty(one, 0.25, "Why"), c.LiftPenalty(pick([1, *state.penalties]))),
            *(c.PauseClocks(), c.ResumeClocks(), c.ResumeClocks(), c.AddEntrant("Late")),
            c.Configure(mode=pick(["paper", "paper", "online"]), rounds=pick([2, 3])),
        ]
        hosting += [c.Withdraw(each) for each in (state.preview.byes if state.preview else ())] * 6
        if not state.rounds or self.random.random() < 0.55:
            return pick(hosting), pick([*["host"] * 9, "a"])
        return self.table_command(pick([*state.playing * 3, *state.tables]))

    def table_command(self, table):
        pick, place = self.random.choice, (table.round, table.number)
        absent, resigned = (tuple(each for each in table.entrants if pick(range(6)) == 0) for _ in range(2))
        resigned = tuple(each for each in resigned if each not in absent)
        slips = [{"credits": pick(range(3)), "motivation": pick(range(3))} for _ in table.entrants]
        scores = tuple(
            c.ReportedScore(each, slip=slip) for each, slip in zip(table.entrants, slips, strict=True)
        )
        given = {"absent": absent, "resigned": resigned, "if_version": pick([*[table.version] * 5, 1])}
        player = pick([each.player or "nobody" for each in self.state.seated_at(table)] or ["nobody"])
        proposal = table.proposal.id if table.proposal else 1
        if table.live and not table.result:
            placings = tuple(EntrantPlacing(each, 1, 1000) for each in table.entrants)
            return c.TakeMatchResult(table.match, 0, placings, (), None, START, absent=absent), "server"
        return pick(
            [
                (c.ReportResult(*place, scores, **given), "host"),
                (c.ReportResult(*place, scores, **given), pick(["host", "operator", player])),
                (c.VoidTable(*place, absent=absent), "host"),
                (c.ProposeResult(*place, scores, **given), player),
                *[(c.ConfirmResult(*place, proposal), player)] * 2,
                (c.RejectResult(*place, proposal), player),
            ]
        )

    def note_seating(self, command, before):
        rounds = self.count.rounds
        match command:
            case c.StartRound():
                byes = [each for each in before.preview.byes if each in before.present]
                sheets = [Sheet(table.entrants) for table in before.preview.tables]
                rounds.append({"sheets": sheets, "byes": byes, "final": before.preview.final})
            case c.UndoRound():
                rounds.pop()
            case c.SwapSeats(entrants=(one, other)) if not before.preview:
                self.reseat(lambda _, seats: [{one: other, other: one}.get(each, each) for each in seats])
                gone = {each for each in (one, other) if before.entrants[each].withdrawn}
                rounds[-1]["byes"] = [each for each in rounds[-1]["byes"] if each not in gone]
            case c.MoveEntrant(entrant=entrant, table=to) if not before.preview:
                self.reseat(lambda at, seats: [e for e in seats if e != entrant] + [entrant] * (at == to))

    def reseat(self, change):
        """A table with other players starts on a clean sheet. The byes are table 0."""
        played = self.count.rounds[-1]
        played["byes"] = change(0, played["byes"])
        for at, sheet in enumerate(played["sheets"]):
            if (seats := change(at + 1, sheet.entrants)) != sheet.entrants:
                played["sheets"][at] = Sheet(seats)

    def note_result(self, command, by):
        match command:
            case c.ProposeResult():
                self.offers[self.state.seq] = command, set()
            case c.RejectResult():
                self.offers[command.proposal][1].add(by)
            case c.ConfirmResult():
                offer, rejecters = self.offers[command.proposal]
                rejecters.discard(by)
                if not rejecters:
                    self.note_scores(offer)
            case c.ReportResult():
                self.note_scores(command)
            case c.VoidTable():
                self.sheet(command.round, command.table).decide(None, None, command.absent)
            case c.TakeMatchResult():
                sheet = self.sheet(*map(int, command.match[2:].split(".")[:2]))
                level = {each: 1 for each in sheet.entrants if each not in command.absent}
                sheet.decide(level, level, command.absent)

    def note_scores(self, report):
        slips = {each.entrant: each.slip for each in report.scores if each.entrant not in report.absent}
        scores = {each: slip["credits"] + slip["motivation"] for each, slip in slips.items()}
        merits = {e: (-1, 0) if e in report.resigned else (scores[e], slips[e]["motivation"]) for e in slips}
        self.sheet(report.round, report.table).decide(merits, scores, report.absent, report.resigned)

    def note_discipline(self, command):
        match command:
            case c.GivePenalty():
                self.count.penalties[self.state.seq] = command.entrant, Fraction(command.points)
            case c.LiftPenalty():
                del self.count.penalties[command.penalty]
            case c.Disqualify():
                self.count.disqualified.add(command.entrant)
            case c.Reinstate():
                self.count.disqualified.remove(command.entrant)

    def sheet(self, round_number, table):
        return self.count.rounds[round_number - 1]["sheets"][table - 1]


def as_if_never_paired(room):
    """The same log, with a harmless event for each that spoke of the clocks or of the undone round."""
    number, state = room.log[-1].round, room.opening
    for event in room.log:
        forgotten = getattr(event, "round", 0) >= number or isinstance(event, events.ClocksResumed)
        state = evolve(state, events.OfficialAppointed("host", "host", "host") if forgotten else event, START)
    return state


def verified(room):
    """The state that a verifier comes to, which decides every event again from the log alone."""
    entries = [
        Entry(seq, event.type_name, START + timedelta(minutes=seq - 1), msgspec.json.encode(event))
        for seq, event in enumerate(room.log, start=2)
    ]
    *_, last = steps(room.opening, entries)
    return last.after


def play_to_the_end(story, one_more_round):
    """With no operator and no undo. The host needs a referee only for a table without two phones."""
    if story.state.finished_at:
        story.when(c.Reopen("Once more"))
    if story.state.paused_at:
        story.when(c.ResumeClocks())
    settle(story)
    if one_more_round and not (story.state.rounds and story.state.rounds[-1].final):
        story.when(c.Configure(rounds=len(story.state.rounds) + 1, mode="paper"))
        for _ in range(2):
            story.when(c.AddEntrant("Late"))
        preview = story.state.preview
        story.when(story.pairing(keep=bool(preview and not preview.final)))
        story.when(c.StartRound())
        settle(story)
    story.when(c.FinishTournament())


def settle(story):
    for table in story.state.playing:
        place = table.round, table.number
        phones = [
            each.player for each in story.state.seated_at(table) if each.player and not each.disqualified
        ]
        if table.match:
            story.when(c.TakeMatchResult(table.match, 0, None, (), None, START), "server")
        elif not story.state.plays_at("host", table):
            story.when(c.VoidTable(*place))
        elif len(phones) > 1:
            scores = tuple(c.ReportedScore(each, 1) for each in table.entrants)
            story.when(c.ProposeResult(*place, scores), phones[0])
            story.when(c.ConfirmResult(*place, story.state.seq), phones[1])
        else:
            story.when(c.AppointOfficial("friend", "referee"))
            story.when(c.VoidTable(*place), "friend")
            story.when(c.DismissOfficial("friend"))


def test_standings_add_up_an_undo_leaves_no_trace_and_no_state_is_a_dead_end():
    seen = Counter()
    for seed in range(EVENINGS):
        room = Room(seed)
        for step in range(COMMANDS):
            if not (event := room.step()):
                continue
            seen[type(event)] += 1
            lines, lots = standings(room.state), {each.id: each.lot for each in room.state.entrants.values()}
            counted = room.count.standings(lots)
            shown = [(line.entrant, {name: getattr(line, name) for name in counted[0][1]}) for line in lines]
            assert shown == counted, f"seed {seed}, step {step}"
            if isinstance(event, events.RoundUndone):
                assert lines == standings(as_if_never_paired(room)), f"seed {seed}, step {step}"
            fork = copy.copy(room)
            fork.log = []
            try:
                play_to_the_end(fork, one_more_round=step % 16 == 0)  # seating is the slow part
            except Refusal as refusal:
                pytest.fail(f"seed {seed}, step {step}: stuck on {refusal}")
        assert verified(room) == room.state, f"seed {seed}"

    mending = (events.RoundUndone, events.TournamentReopened, events.EntrantMoved, events.SeatsSwapped)
    judging = (
        events.ResultConfirmed,
        events.ResultRejected,
        events.EntrantReinstated,
        events.MatchResultTaken,
    )
    assert min(seen[kind] for kind in (*mending, *judging)) >= 10, seen


def test_whatever_people_do_the_servers_step_is_accepted_and_verifies_and_it_never_spins():
    taken = set()
    for seed in range(25):
        room = Room(seed)
        for _ in range(COMMANDS):
            if not (room.state.settings.auto_advance or room.state.finished_at):
                room.when(c.Configure(auto_advance=True, final_size=room.random.choice([None, 2])))
            command, by = room.any_command()
            with suppress(Refusal, CannotSeat):
                room.when(room.pairing(keep=command == MEND) if command in (PAIR, MEND) else command, by)
            # The server is slow, so that people get in between its steps.
            for turn in range(room.random.choice([0, 0, 1, 4])):
                if step := step_due(room.state):
                    assert turn < 3, seed
                    room.when(
                        room.pairing(keep=step.keep) if isinstance(step, c.PairRound) else step, "server"
                    )
                    taken.add((type(step), step == c.PairRound(keep=True)))
        assert verified(room) == room.state, seed
    assert len(taken) == 5
