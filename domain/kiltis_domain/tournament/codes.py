"""The ways a tournament turns a command down."""

from kiltis_domain.refusal import Code, Ground


class TournamentCode(Code):
    NOT_TOURNAMENT_HOST = Ground.NOT_YOURS, "Only a host of the tournament may do this."
    NOT_OFFICIAL = Ground.NOT_YOURS, "Only a host or a referee of the tournament may do this."
    NOT_ENTERED = Ground.NOT_YOURS, "The caller has no place in the tournament."
    OWN_TABLE = Ground.NOT_YOURS, "Nobody officiates over their own play."
    NOT_AT_TABLE = Ground.NOT_YOURS, "Only a player at that table may do this."
    OWN_PROPOSAL = Ground.NOT_YOURS, "A proposed result needs another player's answer."
    ENTRY_CLOSED = Ground.NOT_YOURS, "The tournament takes no sign-ups now."
    INVALID_INVITE = Ground.NOT_YOURS, "The invite code is wrong, used or replaced."
    NOT_YOUR_PLACE = Ground.NOT_YOURS, "Officials and other entrants cannot claim a place."
    ALREADY_ENTERED = Ground.NOT_NOW, "The caller has a place in the tournament already."
    NOTHING_TO_CHANGE = Ground.NOT_NOW, "Things are already as the command would leave them."
    ENTRANT_HAS_PLAYED = Ground.NOT_NOW, "The entrant is part of a round that has started."
    TOURNAMENT_FULL = Ground.NOT_NOW, "The tournament has no room for more."
    TOURNAMENT_FINISHED = Ground.NOT_NOW, "The tournament has finished."
    TOURNAMENT_PAUSED = Ground.NOT_NOW, "The tournament's clocks are paused."
    ROUND_NOT_STARTED = Ground.NOT_NOW, "This needs a round that has started."
    TABLES_PLAYING = Ground.NOT_NOW, "Some tables have no result yet; the detail says which."
    DISPUTES_OPEN = Ground.NOT_NOW, "Some tables have an open dispute; the detail says which."
    NO_ROUND_LEFT = Ground.NOT_NOW, "Every round has been played."
    CANNOT_SEAT = Ground.NOT_NOW, "Those present cannot be seated; the detail says why."
    NOT_PAIRED = Ground.NOT_NOW, "No pairing waits to be started."
    PAIRING_OUTDATED = Ground.NOT_NOW, "The tournament has changed since the pairing was made."
    SEATING_CHANGED = Ground.NOT_NOW, "The seating is no longer the one that `if_version` names."
    RESULT_CHANGED = Ground.NOT_NOW, "The table's players, result or proposal have changed meanwhile."
    TABLE_HAS_RESULT = Ground.NOT_NOW, "The table has a result already."
    PLAYED_ONLINE = Ground.NOT_NOW, "This is only for tables that play on paper."
    UNKNOWN_ENTRANT = Ground.AGAINST_THE_RULES, "The id names no entrant that this command can take."
    UNKNOWN_TABLE = Ground.AGAINST_THE_RULES, "The tournament has no such round or table."
    UNKNOWN_PENALTY = Ground.AGAINST_THE_RULES, "The tournament has no such penalty in force."
    UNKNOWN_OFFICIAL = Ground.AGAINST_THE_RULES, "The id names no player who can take or leave the office."
    INVALID_SCORES = (
        Ground.AGAINST_THE_RULES,
        "Each entrant at the table needs one valid score, or to be absent.",
    )
    INVALID_SETTINGS = Ground.AGAINST_THE_RULES, "The settings do not fit together, or with what was played."
