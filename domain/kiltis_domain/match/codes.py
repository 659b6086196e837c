"""The ways a match turns a command down."""

from kiltis_domain.refusal import Code, Ground


class MatchCode(Code):
    INVALID_OPTIONS = Ground.MALFORMED, "The options have an unknown field or a wrong value."
    NOT_SEATED = Ground.NOT_YOURS, "The caller has no seat at this table."
    SEAT_RESERVED = Ground.NOT_YOURS, "The seats are reserved for other players."
    NOT_INVITED = Ground.NOT_YOURS, "No seat is kept for the caller by an invitation."
    UNSEATED = Ground.NOT_YOURS, "The host has removed the caller from this table."
    NOT_HOST = Ground.NOT_YOURS, "Only the host may do this, or for some commands a referee."
    NOT_REFEREE = Ground.NOT_YOURS, "Only a referee may do this."
    ALREADY_SEATED = Ground.NOT_NOW, "The caller has a seat already."
    SEAT_CHANGED = Ground.NOT_NOW, "The seat is free, or somebody else has it."
    KEY_TAKEN = Ground.NOT_NOW, "Another seat at this table has that key."
    ALREADY_RESIGNED = Ground.NOT_NOW, "A stand-in plays this seat already."
    NOT_STARTED = Ground.NOT_NOW, "The match has not started."
    ALREADY_STARTED = Ground.NOT_NOW, "The match has started."
    ALREADY_ENDED = Ground.NOT_NOW, "The match has ended."
    MATCH_PAUSED = Ground.NOT_NOW, "The match is paused."
    NOT_PAUSED = Ground.NOT_NOW, "The match is not paused."
    PAUSES_USED_UP = Ground.NOT_NOW, "The host has used all the time allowed for pauses."
    STALE_PROMPT = Ground.NOT_NOW, "That prompt is not open for the caller."
    NOT_AWAY = Ground.NOT_NOW, "The caller's seat is not away."
    NOT_WAITING = Ground.NOT_NOW, "Only a player who is present, and owes no answer, calls time."
    TOO_SOON = Ground.NOT_NOW, "The caller has not yet waited five minutes."
    CLOCK_RUNNING = Ground.NOT_NOW, "The open prompt has a deadline already."
    NO_ATTENDANCE = Ground.AGAINST_THE_RULES, "The match has no `away_after`, so time cannot be called."
    NOT_PLAYER = Ground.NOT_YOURS, "The operator is no player."
    TOO_MANY_INTERRUPTIONS = (
        Ground.NOT_NOW,
        "The match has had all the pauses and leavings that one may have.",
    )
    ILLEGAL_MOVE = Ground.AGAINST_THE_RULES, "The choices do not fit the prompt."
    BAD_SIGNATURE = Ground.AGAINST_THE_RULES, "The signature does not hold, or the key is none."
    ILLEGAL_SEAT = Ground.AGAINST_THE_RULES, "The table has no such seat, or it is the host's own."
    UNKNOWN_GAME = Ground.AGAINST_THE_RULES, "No game has that id."
    UNKNOWN_RULES = Ground.AGAINST_THE_RULES, "The match was played under rules newer than this version."
    BAD_SEAT_COUNT = Ground.AGAINST_THE_RULES, "The game cannot be played with that many seats."


class InvitationCode(Code):
    UNKNOWN_PLAYER = Ground.AGAINST_THE_RULES, "An invited id is no player's."
    TOO_MANY_INVITED = Ground.AGAINST_THE_RULES, "The invited and the host need more seats than there are."


class EndingCode(Code):
    MATCH_NOT_ENDED = Ground.NOT_NOW, "A match has a record or a rematch only once it has ended."
    NO_REMATCH = Ground.AGAINST_THE_RULES, "The table is a tournament's, or has been offered too often."
