"""A verifier that follows docs/verification.md and imports nothing of Kiltis. It leaves out the rules."""

import hashlib
import hmac
import json
import struct
from collections import Counter, defaultdict
from itertools import count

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


def verify(record, keys, receipts=()):
    """Returns how many draws of each kind were derived again. A bad signature raises PyNaCl's error."""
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

    if created["game"] not in GAMES:
        return None
    return check_chance(bodies, match_key(seed, bodies), json.loads(record["deck"] or "null"))


def match_key(seed, bodies):
    created = bodies[0]["data"]
    parts = [b""] * created["seats"]
    for body in bodies:
        if body["type"] == "match_started":
            break
        if body["type"] in ("player_joined", "player_left", "unseated", "seat_reassigned"):
            parts[body["data"]["seat"]] = bytes.fromhex(body["data"].get("entropy_hash") or "")
    return bytes.fromhex(created["practice_key"] or "") or mac(seed, "match-key", *parts)


def check_chance(bodies, key, deck):
    cards, earlier, drawn = Cards(deck), Counter(), Counter()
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
        if deck:
            cards.follow(kind, data)
    return drawn


class Cards:
    def __init__(self, deck):
        self.pile = [card["id"] for card in deck["fuksis"] + deck["effects"]] if deck else []
        self.discards = []
        self.hands = defaultdict(list)

    def follow(self, kind, data):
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
