"""A verifier that follows docs/verification.md and imports nothing of Kiltis. It leaves out the rules."""

import hashlib
import hmac
import json
import struct
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import count, pairwise

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

GAMES = ("insinooriksi", "fuksimatrikkeli")
"""Those whose draws the page specifies. Of any other game's record, all but the draws are checked."""


class Rejected(Exception):
    pass


def require(condition, what):
    if not condition:
        raise Rejected(what)


def frame(label, *parts):
    fields = [
        part if isinstance(part, bytes) else f"{part}".encode() for part in (f"kiltis/1/{label}", *parts)
    ]
    return b"".join(struct.pack(">I", len(field)) + field for field in fields)


def sha(label, *parts):
    return hashlib.sha256(frame(label, *parts)).digest()


def mac(key, label, *parts):
    return hmac.new(key, frame(label, *parts), hashlib.sha256).digest()


def words(key, purpose, counter):
    for block in count():
        yield from struct.unpack(">8I", mac(key, "chance", purpose, counter, block))


def below(draw, n):
    return next(word for word in draw if word < 2**32 - 2**32 % n) % n


def shuffle(draw, items):
    items = list(items)
    for i in reversed(range(1, len(items))):
        j = below(draw, i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def key_id(public_key):
    return sha("key-id", public_key)[:8].hex()


def verify(record, keys, receipts=(), *, commitment=None, player_key=None):
    """Returns how many draws of each kind were derived again. A bad seal or receipt raises PyNaCl's error."""
    match, seed, seal = record["match"], bytes.fromhex(record["seed"]), record["seal"]
    hashes, bodies = [bytes(32)], []
    for seq, event in enumerate(record["events"], start=1):
        body = json.loads(event["body"])
        require(
            json.dumps(body, ensure_ascii=False, separators=(",", ":")) == event["body"], f"spelling {seq}"
        )
        require((body["format"], body["stream"], body["seq"]) == (1, match, seq), f"place {seq}")
        hashes.append(sha("chain", hashes[-1], sha("leaf", mac(seed, "salt", seq), event["body"])))
        require(hashes[-1].hex() == event["hash"], f"hash {seq}")
        bodies.append(body)

    require((bodies[0]["type"], bodies[-1]["type"]) == ("match_created", "match_ended"), "ends")
    created = bodies[0]["data"]
    require(created["commitment"] == sha("commitment", match, seed).hex(), "commitment")
    require(commitment in (None, created["commitment"]), "another commitment")
    require(created["deck_hash"] == (record["deck"] and sha("deck", record["deck"]).hex()), "deck")
    require(bodies[-1]["data"]["seed"] == record["seed"], "seed")

    trusted = {key_id(key): VerifyKey(key) for key in map(bytes.fromhex, keys)}
    require(seal["seq"] == len(bodies), "seal")
    require(all(receipt["match"] == match for receipt in receipts), "receipt")
    for label, signed in [("seal", seal), *(("receipt", receipt) for receipt in receipts)]:
        require(signed["key_id"] in trusted and signed["hash"] == hashes[signed["seq"]].hex(), label)
        message = frame(label, match, signed["seq"], hashes[signed["seq"]])
        trusted[signed["key_id"]].verify(message, bytes.fromhex(signed["signature"]))
    for receipt in receipts:
        leaf = sha("leaf", bytes.fromhex(receipt["salt"]), receipt["body"])
        require(
            sha("chain", bytes.fromhex(receipt["previous_hash"]), leaf).hex() == receipt["hash"], "receipt"
        )

    check_prompts(bodies)
    check_deadlines(bodies)
    deeds = check_signatures(match, bodies, hashes)
    if player_key:
        check_player_key(bodies, deeds, player_key)
    if created["game"] not in GAMES:
        return None
    return check_chance(bodies, match_key(seed, bodies), json.loads(record["deck"] or "null"))


SEATING = ("player_joined", "player_left", "unseated", "seat_reassigned")
MOVES_THE_DEADLINE = ("match_resumed", "clock_restarted", "time_called")


def check_prompts(bodies):
    prompt, owing = 0, []
    for before, body in pairwise(bodies):
        data, where = body["data"], f"prompt {body['seq']}"
        if body["type"] == "prompt_opened":
            again = before["type"] in MOVES_THE_DEADLINE
            require(data["seats"] == owing if again else not owing, where)
            prompt, owing = prompt + (not again), [ask["seat"] for ask in data["asks"]]
            require((data["id"], data["seats"], data["prompt"]) == (prompt, sorted(owing), None), where)
        elif body["type"] == "move_made":
            require(data["prompt"] == prompt and data["seat"] in owing, where)
            owing.remove(data["seat"])


def check_deadlines(bodies):
    def later(start, seconds):
        return seconds and datetime.fromisoformat(start["at"]) + timedelta(seconds=seconds)

    created, started, paused = bodies[0]["data"], False, None
    deadline = later(bodies[0], created["lobby_seconds"])
    for before, body in pairwise(bodies):
        kind, where = body["type"], f"deadline {body['seq']}"
        started |= kind == "match_started"
        paused = body if kind == "match_paused" else paused
        announcement = "prompt_opened" if started else "lobby_extended"
        if before["type"] in MOVES_THE_DEADLINE:
            require(kind == announcement, where)
        elif kind != "prompt_opened":
            require(kind != "lobby_extended", where)
            continue
        if before["type"] == "match_resumed":
            pause = datetime.fromisoformat(before["at"]) - datetime.fromisoformat(paused["at"])
            deadline = deadline and deadline + pause
        elif before["type"] == "time_called":
            deadline = later(body, 300)
        elif before["type"] == "clock_restarted":
            deadline = later(body, (created["move_seconds"] or 300) if started else created["lobby_seconds"])
        else:
            deadline = later(body, created["move_seconds"])
        given = body["data"]["deadline"]
        require((given and datetime.fromisoformat(given)) == deadline, where)


def check_signatures(match, bodies, hashes):
    """Gives each player's move and resignation as its `seq`, its player and the key that signed it."""
    players, keys, last_moves, openings, deeds = {}, {}, {}, {}, []
    for body in bodies:
        kind, data, seq = body["type"], body["data"], body["seq"]
        seat, key = data.get("seat"), None
        if kind in SEATING:
            require("key" not in data or data["key"] not in keys.values(), f"key taken {seq}")
            players[seat], keys[seat] = data["player"], data.get("key")
        elif kind == "match_started":
            last_moves = dict.fromkeys(range(bodies[0]["data"]["seats"]), seq)
        elif kind == "prompt_opened":
            openings.setdefault(data["id"], seq)
        if (kind, data.get("by")) == ("move_made", "player"):
            label, oldest, last_moves[seat] = "move", openings[data["prompt"]], seq
        elif (kind, data.get("reason")) == ("seat_forfeited", "resigned"):
            label, oldest = "resign", min(max(openings.values()), last_moves[seat])
        else:
            require("signature" not in data and "seen" not in data, f"forged {seq}")
            continue
        if "signature" in data or "seen" in data:
            key = keys[seat]
            require(key and "signature" in data and oldest <= data.get("seen", 0) < seq, f"forged {seq}")
            seen = hashes[data["seen"]]
            parts = (data["prompt"], seen, *data["choices"]) if label == "move" else (seen,)
            try:
                VerifyKey(bytes.fromhex(key)).verify(
                    frame(label, match, seat, *parts), bytes.fromhex(data["signature"])
                )
            except BadSignatureError:
                raise Rejected(f"forged {seq}") from None
        deeds.append((seq, players[seat], key))
    return deeds


def check_player_key(bodies, deeds, key):
    seatings = [body["data"] for body in bodies if body["type"] in SEATING]
    players = {data["player"] for data in seatings if data.get("key") == key}
    for seq, player, signer in deeds:
        require(player not in players or signer == key, f"unproven {seq}")
    require(key in {data["seat"]: data.get("key") for data in seatings}.values(), "no seat")


def match_key(seed, bodies):
    created = bodies[0]["data"]
    parts = [b""] * created["seats"]
    for body in bodies:
        if body["type"] == "match_started":
            break
        if body["type"] in SEATING:
            parts[body["data"]["seat"]] = bytes.fromhex(body["data"].get("entropy_hash") or "")
    return bytes.fromhex(created["practice_key"] or "") or mac(seed, "match-key", *parts)


def check_chance(bodies, key, deck):
    cards, earlier, drawn, defaults = Cards(deck), Counter(), Counter(), {}
    for body in bodies:
        kind, data = body["type"], body["data"]
        draw = words(key, kind, earlier[kind])
        earlier[kind] += 1
        if kind == "dice_rolled":
            holds = data["value"] == 1 + below(draw, 6)
        elif kind == "deck_shuffled":
            holds = data["order"] == shuffle(draw, cards.pile + cards.discards)
        elif kind == "restaurants_dealt":
            order = shuffle(draw, deck["restaurants"])
            holds = all(dealt["restaurant"] == order[dealt["seat"]]["id"] for dealt in data["restaurants"])
        elif kind == "card_stolen":
            hand = cards.hands[data["target"]]
            holds = data["card"] == hand[below(draw, len(hand))]
        else:
            holds = None
        if holds is not None:
            require(holds, f"chance {body['seq']}")
            drawn[kind] += 1
        if kind == "prompt_opened":
            for ask in data["asks"]:
                defaults[ask["seat"]] = ask["options"][: ask["min"]] if deck else ["home"]
                require(
                    ask["options"] in (cards.options(ask) if deck else STUDENTS_CARDS),
                    f"options {body['seq']}",
                )
        elif kind == "move_made" and data["by"] in ("timeout", "stand_in"):
            require(data["choices"] == defaults[data["seat"]], f"default {body['seq']}")
        if deck:
            cards.follow(kind, data)
    return drawn


STUDENTS_CARDS = (["work", "home", "dronk"], ["home", "dronk"])


class Cards:
    def __init__(self, deck):
        self.pile = [card["id"] for card in deck["fuksis"] + deck["effects"]] if deck else []
        self.discards = []
        self.hands = defaultdict(list)
        self.fuksis = {card["id"] for card in deck["fuksis"]} if deck else set()
        self.restaurants = {}  # each fuksi's seat, in the order that they came

    def options(self, ask):
        """The lists that a prompt of this kind may offer. The rules say which, and how many uses."""
        seat = ask["seat"]
        return {
            "play": [self.hands[seat]],
            "discard": [self.hands[seat]],
            "target": [[str(other) for other in sorted(self.hands) if other != seat and self.hands[other]]],
            "card": [
                [card for card in self.discards if card in self.fuksis],
                [card for card, owner in self.restaurants.items() if owner != seat],
            ],
            "group_effect": [[str(uses) for uses in range(len(ask["options"]))]],
            "vote": [["finish", "reshuffle"]],
        }[ask["kind"]]

    def follow_restaurants(self, kind, data):
        if kind == "round_awarded":
            self.restaurants |= {card: kept["seat"] for kept in data["kept"] for card in kept["cards"]}
        elif kind == "fuksi_poached":
            del self.restaurants[data["card"]]
            self.restaurants[data["card"]] = data["seat"]

    def follow(self, kind, data):
        self.follow_restaurants(kind, data)
        if kind == "deck_shuffled":
            self.pile, self.discards = list(data["order"]), []
        elif kind == "cards_drawn":
            require(data["cards"] == self.pile[: data["count"]], "top of the pile")
            move(data["cards"], self.pile, self.hands[data["seat"]])
        elif kind == "card_turned":
            require(data["card"] == self.pile.pop(0), "top of the pile")
        elif kind == "cards_revealed":
            for play in data["plays"]:
                move(play["cards"], self.hands[play["seat"]], [])
        elif kind == "round_awarded":
            self.discards += data["discarded"]
        elif kind == "scoring_effects_spent":
            self.discards += data["cards"]
        elif kind == "effect_played" and data["acts"] == "now" and data["origin"] != "group":
            self.discards.append(data["source"])
        elif kind == "cards_discarded":
            for each in data["discards"]:
                move(each["cards"], self.hands[each["seat"]], self.discards)
        elif kind == "card_stolen":
            move([data["card"]], self.hands[data["target"]], self.hands[data["seat"]])
        elif kind == "fuksi_recovered":
            move([data["card"]], self.discards, self.hands[data["seat"]])


def move(cards, source, destination):
    for card in cards:
        source.remove(card)
        destination.append(card)
