"""A Kiltis bot for either game, which needs only the standard library. Put your strategy in `choose`.

python bot.py URL insinooriksi    play a new match against a house bot
python bot.py URL MATCH_ID        join a match, or with KILTIS_TOKEN set, take up your seat again
python bot.py URL invited         keep playing at every table that invites you, a tournament's too

With PyNaCl installed it signs its moves: by KILTIS_PLAYER_SECRET, 64 hex digits, or else by a new key.
"""

import json
import os
import random
import re
import sys
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

if len(sys.argv) != 3:
    sys.exit(__doc__)
url, target, token = sys.argv[1].rstrip("/"), sys.argv[2], os.environ.get("KILTIS_TOKEN")
url = url if "://" in url else f"http://{url}"
secret = os.environ.get("KILTIS_PLAYER_SECRET", "").strip() or os.urandom(32).hex()
if not re.fullmatch("[0-9a-fA-F]{64}", secret):
    sys.exit("KILTIS_PLAYER_SECRET must be 64 hex digits.")
try:
    from nacl.signing import SigningKey

    signer = SigningKey(bytes.fromhex(secret))
    key: str | None = bytes(signer.verify_key).hex()
except ImportError:
    print("Moves go unsigned. To sign them: pip install pynacl", file=sys.stderr)
    key = None


def choose(prompt: dict[str, Any]) -> list[str]:
    return random.sample(prompt["options"], random.randint(prompt["min"], prompt["max"]))


def call(path: str, body: Any = None, harmless: tuple[str, ...] = (), resume: str = "") -> Any:
    """The reply's JSON, or with `resume`, a stream from that cursor. A harmless refusal gives None."""
    # Every try has the same key, so a command whose reply was lost takes effect once.
    headers = {"Idempotency-Key": str(uuid.uuid4()), "Content-Type": "application/json"}
    headers |= {"Prefer": "return=minimal"}  # The stream tells what a command did.
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    headers |= {"Last-Event-ID": resume} if resume else {}
    while True:
        try:
            reply = urlopen(Request(url + path, body and json.dumps(body).encode(), headers), timeout=30)
            return reply if resume else json.load(reply)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500 and error.code != 429:
                problem = json.load(error)
                return None if problem["code"] in harmless else sys.exit(problem["detail"])
            print(f"Trying again: {error}", file=sys.stderr)
            time.sleep(int(getattr(error, "headers", {}).get("Retry-After", 1)) + random.random() / 4)


def notices(cursor: str, query: str) -> Iterator[Any]:
    """Notices and your prompts, on one connection. It ends only if a restored service has lost the cursor."""
    path = f"/v1/feed/stream?prompts=true&{query}"
    while stream := call(path, harmless=("cursor_orphaned",), resume=cursor):
        try:
            for line in stream:
                if line.startswith(b"data:") and line.endswith(b"\n"):
                    yield (notice := json.loads(line[5:]))
                    cursor = notice.get("id", cursor)  # A prompt has none: each connection repeats it.
        except (OSError, HTTPException) as error:
            print(f"Resuming after {cursor}: {error}", file=sys.stderr)
        time.sleep(random.random() / 4)


def join(match: str, *harmless: str) -> None:
    lobby = call(f"/v1/matches/{match}")  # Entropy counts only if the commitment was noted before it.
    own = None if any(seat["key"] == key for seat in lobby["seats"]) else key
    command = {"type": "join", "entropy": uuid.uuid4().hex, "key": own}
    if call(f"/v1/matches/{match}/commands", command, ("already_seated", *harmless)):
        known = {"--commitment": None if lobby["practice"] else lobby["commitment"], "--player-key": own}
        if options := " ".join(f"{flag} {value}" for flag, value in known.items() if value):
            print(f"Verify {match} with {options}", file=sys.stderr)


def frame(label: str, *parts: bytes | str | int) -> bytes:
    fields = [
        part if isinstance(part, bytes) else str(part).encode() for part in (f"kiltis/1/{label}", *parts)
    ]
    return b"".join(len(field).to_bytes(4, "big") + field for field in fields)


def answer(asked: dict[str, Any]) -> None:
    match, prompt, choices = asked["match"], asked["prompt"]["id"], choose(asked["prompt"])
    move = {"type": "move", "prompt": prompt, "choices": choices}
    if key and asked["key"] == key:  # A seat that was joined with another key takes unsigned moves.
        message = frame("move", match, asked["seat"], prompt, bytes.fromhex(asked["hash"]), *choices)
        move |= {"seen": asked["seq"], "signature": signer.sign(message).signature.hex()}
    # A stale prompt needs no answer. It is sent again after a pause, or a restore that loses what was signed.
    call(
        f"/v1/matches/{match}/commands", move, ("stale_prompt", "match_paused", "not_seated", "bad_signature")
    )


def come_back(match: str) -> None:
    """After missed clocks a stand-in plays the seat, and no prompt comes until this is sent."""
    too_late = ("not_away", "already_ended", "already_resigned", "not_seated")
    call(f"/v1/matches/{match}/commands", {"type": "return"}, too_late)


def is_away(match: dict[str, Any]) -> bool:
    return match["you"] is not None and match["seats"][match["you"]]["away"]


def report(match: dict[str, Any]) -> None:
    print(json.dumps({field: match[field] for field in ("id", "result", "you")}), flush=True)


def play_one(match_id: str) -> None:
    join(match_id)
    while True:
        cursor = call("/v1/feed?after=now")["cursor"]  # before the look, so that no ending falls between
        if (match := call(f"/v1/matches/{match_id}"))["ended_at"]:
            return report(match)
        if is_away(match):
            come_back(match_id)
        # A tournament's feed tells of the ending even if the seat has passed to somebody else.
        where = f"&tournament={match['tournament']['id']}" if match["tournament"] else ""
        for notice in notices(cursor, f"types=match.ended,match.seat_away{where}"):
            if notice["data"]["match"] == match["id"]:
                if notice["type"] == "match.ended":
                    break
                if notice["type"] == "match.seat_away":
                    come_back(match_id)
                else:
                    answer(notice["data"])


def play_invited() -> None:
    too_late = ("already_started", "already_ended", "already_resigned", "seat_reserved", "unseated")
    while True:
        cursor, me = call("/v1/feed?after=now")["cursor"], call("/v1/me?limit=1000")
        print(f"Waiting for invitations to {me['id']}", file=sys.stderr)
        for match in me["matches"]:
            if any(seat["reserved_for"] == me["id"] and not seat["player"] for seat in match["seats"]):
                join(match["id"], *too_late)
            elif is_away(match):
                come_back(match["id"])
        for notice in notices(cursor, "types=match.invited,match.ended,match.seat_away"):
            if notice["type"] == "prompt.opened":
                answer(notice["data"])
            elif notice["type"] == "match.ended":
                report(call(f"/v1/matches/{notice['data']['match']}"))
            elif notice["type"] == "match.seat_away":
                come_back(notice["data"]["match"])
            elif me["id"] in notice["data"]["players"]:
                join(notice["data"]["match"], *too_late)


token = token or call("/v1/players", {"name": "Python bot"})["token"]
if target in [game["id"] for game in call("/v1/games")["games"]]:
    target = call("/v1/matches", {"game": target, "seats": 2})["id"]
    call(f"/v1/matches/{target}/commands", {"type": "add_bot", "strategy": "greedy"})
if target == "invited":
    play_invited()
else:
    play_one(target)
