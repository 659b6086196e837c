"""The words and examples of the OpenAPI document that belong to no one route or struct."""

from typing import Any

from kiltis_domain.games.registry import GAMES

INTRODUCTION = """\
An event-sourced server for Insinööriksi and Fuksimatrikkelipeli, tamper-evident and with verifiable dice.

## Playing

- Get a token from `POST /v1/players` and send it as `Authorization: Bearer TOKEN`. With none you are a
spectator.
- Open a lobby with `POST /v1/matches`, and send `{"type": "join"}` to its `/commands`. The last join starts
the game.
- Read its `/stream`. Every decision of every game is a prompt: when `prompt_opened` holds yours, send a
`move` that chooses `min` to `max` distinct `options`. `match_ended` is the last event.
- If you follow the stream, send commands with `Prefer: return=minimal`. The reply is then only the receipt.
- To wait for many matches on one connection, read `/v1/feed/stream?after=now&prompts=true`.

## Conventions

- Times are RFC 3339 in UTC. Ids are opaque. Seats count from 0, and events from 1 with no gaps.
- Unknown request fields and wrong types are refused by name. Ignore event types, reply fields and error codes
that you do not know.
- After a lost reply, a 429 or a 5xx, send the same request with the same `Idempotency-Key`. It takes effect
once, on any node and across restarts.
- A list's `next` is the `after` of its next page, or null on the last.
- Every error is a `Problem` (RFC 9457) with a stable `code`. Each response here lists its own codes, and the
schema `ErrorCode` has them all.
- Large public replies come in gzip if you accept it. Where one has an `ETag`, send that as `If-None-Match` to
get 304 while nothing has changed.
- Every reply has an `X-Request-Id`, by which the operator can find it in the log."""

SECTIONS = {
    "players": "Signing up, tokens and names.",
    "matches": "Lobbies, commands, views and events, the same for both games.",
    "decks": "Fuksimatrikkelipeli's decks and its score calculator.",
    "evidence": "Replays, signed records, audit logs and disputes.",
    "tournaments": "Entry, seating, results and standings, online or on paper.",
    "ratings": "Leaderboards and players' histories, from tournament tables.",
    "system": "Keys, health and metrics.",
    "feed": "What has happened anywhere: as a list, as a stream, or sent to you by webhooks.",
}

_GAME = f"A game's id: {' or '.join(f'`{game}`' for game in GAMES)}."

FIELDS = {
    "game": _GAME,
    "next": "Pass it as `after` for the next page. Null on the last page.",
    "leaf": "The salted hash of the event's body, in hex. With the hash before, it gives `hash`.",
    "commitment": "The hash of the seed, in hex, published before any chance is drawn.",
    "now": "The server's time. Count clocks down from this, not from your own.",
    "you": "The caller's seat, or null for a spectator.",
    "score_milli": "The score in thousandths.",
}
"""What a field of this name means wherever it has no description of its own."""

PARAMETERS = {
    "game": _GAME,
    "game_id": _GAME,
    "deck_id": "A deck's id, or `default`.",
    "after": "Only what comes after the event with this `seq`.",
    "status": "Only those with this status.",
    "format": "The format of the reply.",
}

EXAMPLES: dict[str, list[dict[str, Any]]] = {
    "NewMatch": [
        {"game": "insinooriksi", "seats": 3},
        {"game": "fuksimatrikkeli", "seats": 4, "options": {"deck_end": "vote"}, "move_seconds": 30},
    ],
    "Join": [{"type": "join"}, {"type": "join", "entropy": "any text that the server cannot guess"}],
    "Move": [{"type": "move", "prompt": 1, "choices": ["work"]}],
    "AddBot": [{"type": "add_bot", "strategy": "greedy"}],
    "Prompt": [
        {
            "id": 1,
            "kind": "play",
            "options": ["work", "home", "dronk"],
            "min": 1,
            "max": 1,
            "deadline": "2026-04-30T18:02:00Z",
        }
    ],
    "DiceRolled": [{"seat": 1, "value": 4, "reason": "work"}],
    "MoveMade": [
        {"seat": 1, "prompt": 1, "by": "player"},
        {"seat": 0, "prompt": 1, "by": "player", "choices": ["work"]},
    ],
    "InsinooriksiState": [
        {
            "turn": 3,
            "players": [
                {"seat": 0, "motivation": 3, "credits": 4},
                {"seat": 1, "motivation": 5, "credits": 0},
            ],
        }
    ],
    "Deck": [
        {
            "name": "Too small to play, but whole",
            "restaurants": [{"id": "r1", "name": "Kvarkki", "emphasis": ["tapahtumateho", "pohina"]}],
            "groups": [{"id": "g1", "name": "Tutor group", "effect": {"kind": "draw", "amount": 1}}],
            "fuksis": [
                {"id": "f1", "name": "Ikuinen fuksi", "group": "g1"}
                | {"tapahtumateho": 4, "hinausmomentti": 2, "pohina": 3, "aritmemetiikka": 0}
            ],
            "effects": [{"id": "e1", "name": "A look over the shoulder", "effect": {"kind": "peek"}}],
        }
    ],
    "NewDispute": [{"seq": 12, "reason": "My move was in before the clock ran out."}],
    "AdjustResult": [
        {
            "type": "adjust",
            "reason": "The audit log shows that the move came in time.",
            "result": [{"seat": 0, "rank": 1, "score": 17}, {"seat": 1, "rank": 2, "score": 15}],
        }
    ],
    "TextRemoval": [{"docket_seq": 2}],
    "NewTournament": [
        {
            "name": "Kiltacup",
            "game": "insinooriksi",
            "format": "swiss",
            "table_size": 4,
            "rounds": 5,
            "mode": "paper",
        }
    ],
    "ReportResult": [
        {
            "type": "report_result",
            "round": 1,
            "table": 1,
            "scores": [
                {"entrant": "e_first", "score": 17, "tie_break": 2},
                {"entrant": "e_second", "score": 17},
            ],
        }
    ],
    "Problem": [
        {
            "type": "about:blank",
            "title": "Conflict",
            "status": 409,
            "code": "stale_prompt",
            "detail": "Prompt 6 is not open for you. Answer prompt 7.",
        }
    ],
}
"""By schema. A test holds each example to its schema."""
