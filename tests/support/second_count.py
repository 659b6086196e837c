"""Standings counted a second way: pair by pair, from what people sent, as docs/tournaments.md words them."""

from fractions import Fraction
from itertools import permutations


class Sheet:
    """One table. `merits` and `scores` are of those who came, and None if it is undecided or void."""

    def __init__(self, entrants):
        self.entrants, self.decided, self.absent = list(entrants), False, set()
        self.merits = self.scores = None

    def decide(self, merits, scores, absent, resigned=()):
        self.decided, self.merits, self.scores, self.absent = True, merits or None, scores, set(absent)
        self.resigned = resigned

    def outcome(self, one, other):
        if other in self.absent or self.merits[one] > self.merits[other]:
            return Fraction(1)
        return Fraction(1, 2) if self.merits[one] == self.merits[other] else Fraction(0)

    def place(self, entrant):
        came = [each for each in self.entrants if each not in self.absent]
        if entrant in self.absent:
            return len(came) + 1
        return 1 + sum(self.merits[each] > self.merits[entrant] for each in came) if self.merits else 1


class Evening:
    def __init__(self):
        self.rounds, self.penalties, self.disqualified = [], {}, set()

    def standings(self, lots):
        """Each entrant's figures, best first."""
        earned = dict.fromkeys(lots, Fraction(0))
        wins, opponents, shares = (
            dict.fromkeys(lots, 0),
            {each: [] for each in lots},
            {each: [] for each in lots},
        )
        finals = {}
        for played in self.rounds:
            for entrant in played["byes"]:
                earned[entrant] += Fraction(1, 2)
            for sheet in (each for each in played["sheets"] if each.decided):
                if played["final"]:
                    finals = {entrant: sheet.place(entrant) for entrant in sheet.entrants}
                else:
                    _count(sheet, earned, wins, opponents, shares)
        lines = {
            entrant: {
                "points": earned[entrant]
                - sum(cost for who, cost in self.penalties.values() if who == entrant),
                "wins": wins[entrant],
                "opponent_points": _mean([earned[each] for each in opponents[entrant]]),
                "score_share": _mean(shares[entrant]),
                "lot": lot,
            }
            for entrant, lot in lots.items()
        }

        def worse(entrant):
            figures = [-figure for figure in lines[entrant].values()]
            return entrant in self.disqualified, finals.get(entrant, len(lots) + 1), *figures

        return [(entrant, lines[entrant]) for entrant in sorted(lines, key=worse)]


def _count(sheet, earned, wins, opponents, shares):
    came = [each for each in sheet.entrants if each not in sheet.absent]
    if not sheet.merits:
        for entrant in came:
            earned[entrant] += Fraction(1, 2)
        return
    for one, other in permutations(sheet.entrants, 2):
        opponents[one].append(other)
        if one in came:
            earned[one] += sheet.outcome(one, other) / (len(sheet.entrants) - 1)
    for entrant in came:
        outcomes = [sheet.outcome(entrant, other) for other in sheet.entrants if other != entrant]
        wins[entrant] += 0 not in outcomes and 1 in outcomes
    finished = [each for each in came if each not in sheet.resigned]
    total = sum(sheet.scores[each] for each in finished)
    for entrant in sheet.entrants:
        if len(finished) > 1 and entrant in finished:
            shares[entrant].append(
                Fraction(sheet.scores[entrant], total) if total else Fraction(1, len(finished))
            )
        elif entrant in sheet.absent or len(finished) > 1:
            shares[entrant].append(Fraction(0))


def _mean(values):
    return sum(values) / len(values) if values else 0
