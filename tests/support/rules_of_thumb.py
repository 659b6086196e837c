"""One-line ways to play Insinööriksi: the card for each motivation, from 0 to 5."""

WORK_AT_FIVE = "work at 5, else dronk"
RULES_OF_THUMB = {
    WORK_AT_FIVE: ["dronk"] * 5 + ["work"],
    "work at 4 or more, else dronk": ["dronk"] * 4 + ["work"] * 2,
    "work at 5, else home": ["home"] * 5 + ["work"],
    "work at 4 or more, else home": ["home"] * 4 + ["work"] * 2,
    "always home": ["home"] * 6,
    "always dronk": ["dronk"] * 6,
}


def by_rule(name):
    return lambda view, ask: (RULES_OF_THUMB[name][view.players[ask.seat].motivation],)
