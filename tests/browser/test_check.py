"""The check on the phone, and the same check as one file. A Visitor's pages come over plain HTTP."""

import hashlib
import hmac
import json
import random
import re
from collections import Counter
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from nacl.signing import SigningKey
from playwright.sync_api import expect

from kiltis_domain.match import commands
from kiltis_domain.verification.record import Record
from tests.support import second_verifier as second
from tests.support.browser import TRICKY_NAME
from tests.support.client import eventually
from tests.support.node import kiltis
from tests.support.proved_evening import kept_evening
from tests.support.records import (
    OTHER_KEY,
    PENS,
    PLAYERS,
    REFEREE,
    SERVER_KEY,
    Scribe,
    bodies_of,
    eventful_match,
    first,
    public,
    renumbered,
    resigned,
)
from tests.support.table_page import answer, choose, download, send

KEPT = Path(__file__).parents[1] / "fixtures" / "records"
SPECIFICATION = (Path(__file__).parents[2] / "docs" / "verification.md").read_text("utf-8")
CHECKED = """async (cases) => {
  const { checkRecord } = await import("/assets/check/verify.js");
  const nothing = { onDevice: true, commitment: null, entropy: null, publicKey: null, serverKeys: [], receipts: [] };
  const found = [];
  for (const [record, known] of JSON.parse(cases)) {
    const { fault, held, open } = (await checkRecord(record, { ...nothing, ...known })).findings;
    found.push({ fault: fault && [fault.code, fault.seq], held: Object.fromEntries(held), open: Object.fromEntries(open) });
  }
  return found;
}"""  # noqa: E501
HASHED = """async ([vectors, pairs]) => {
  const { hmac, sha256 } = await import("/assets/check/sha256.js");
  const { Draw, keyId } = await import("/assets/check/scheme.js");
  const { fromHex, hex } = await import("/assets/shared/frames.js");
  const hashes = [];
  for (const [key, text] of pairs.map((pair) => pair.map(fromHex))) {
    const secret = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const theirs = [await crypto.subtle.digest("SHA-256", text), await crypto.subtle.sign("HMAC", secret, text)];
    hashes.push([sha256(text), hmac(key, text), ...theirs.map((bytes) => new Uint8Array(bytes))].map(hex));
  }
  const draw = (purpose, counter = 0) => new Draw(fromHex(vectors.match_key), purpose, counter);
  const example = draw("example");
  return [hashes, {
    key_id: keyId(vectors.public_key),
    dice: vectors.dice.map((_, counter) => 1 + draw("dice_rolled", counter).below(6)),
    shuffle: draw("deck_shuffled").shuffle([..."abcdefghijkl"]),
    below: vectors.below.map(() => example.below(2 ** 31 + 1)),
  }];
}"""  # noqa: E501
READ = """async (files) => {
  const { readPapers } = await import("/assets/check/reading.js");
  const { fromHex } = await import("/assets/shared/frames.js");
  return files.map((file) => {
    try {
      return readPapers(fromHex(file));
    } catch (error) {
      return error.complaint;
    }
  });
}"""


def altered(record, event_type, change, key=SERVER_KEY, **where):
    """With one event's data changed, and chained and sealed afresh. Gives that event's seq too."""
    bodies = bodies_of(record)
    body = first(bodies, event_type, **where)
    body["data"] |= change(body["data"])
    return resigned(record, bodies, key), body["seq"]


def other_face(die):
    return {"value": die["value"] % 6 + 1}


def kept(name):
    return msgspec.json.decode((KEPT / f"{name}.json").read_bytes(), type=Record)


@pytest.fixture
def secure(visit):
    """A page that has WebCrypto."""
    return visit(secure=True).open("/score")


def checked(page, cases):
    return page.evaluate(CHECKED, msgspec.json.encode(cases).decode())


def test_the_hashes_are_webcryptos_and_the_draws_the_specifications(secure):
    chance = random.Random(0)
    pairs = [(chance.randbytes(1 + size % 97), chance.randbytes(size)) for size in (*range(131), 5000)]
    vectors = json.loads(re.search(r"```json\n(.*?)```", SPECIFICATION, re.DOTALL)[1])
    hashes, drawn = secure.evaluate(HASHED, [vectors, [[each.hex() for each in pair] for pair in pairs]])
    assert hashes == [
        2 * [hashlib.sha256(text).hexdigest(), hmac.digest(key, text, "sha256").hex()] for key, text in pairs
    ]
    assert drawn == {name: vectors[name] for name in ("key_id", "dice", "shuffle", "below")}


def test_honest_records_pass_with_every_draw_derived(secure):
    records = [
        kept("fuksimatrikkeli"),
        *(eventful_match(g, n, signing=n > 1).record() for g in second.GAMES for n in range(8)),
    ]
    draws = [second.verify(msgspec.to_builtins(record), [record.public_key]) for record in records]
    assert len(sum(draws, Counter())) == 4
    found = checked(secure, [(record, {}) for record in records])
    assert [(each["fault"], each["held"].get("chance", 0)) for each in found] == [
        (None, each.total()) for each in draws
    ]


def test_each_forgery_fails_at_its_event_and_what_is_no_forgery_is_only_said(visit, secure):
    scribe = Scribe("insinooriksi", move_seconds=60).start(signing=True)
    own = scribe.move()
    scribe.move()
    elsewhere = scribe.send(commands.Move(scribe.match.prompt_id, ("home",)), PLAYERS[0])
    scribe.move()
    scribe.send(commands.Tick(), after=61)
    resignation = scribe.send(scribe.resignation(PLAYERS[0]), PLAYERS[0])
    dice, cards = scribe.finish().record(), kept("fuksimatrikkeli")
    bodies, last = bodies_of(dice), len(dice.events)
    placings = bodies[-1]["data"]["result"]
    result = [each | {"score": each["score_milli"] / 1000} for each in placings]
    shown = {"id": "m1", "game": "insinooriksi", "practice": False, "you": 0, "result": result}
    device = {
        "commitment": bodies[0]["data"]["commitment"],
        "entropy": "Wappu",
        "publicKey": PENS[PLAYERS[0]].key,
        "serverKeys": [dice.public_key],
        "receipts": [scribe.receipt(own)],
        "shown": shown,
    }
    receipts = {"receipts": [scribe.receipt(elsewhere)]}
    sent = {"sent": [bodies[elsewhere - 1]["data"]]}

    def another_choice(move):
        return {"choices": ["dronk" if move["choices"] != ["dronk"] else "home"]}

    def to_the_next_seat(deal):
        return {"restaurants": [deal["restaurants"][0] | {"seat": 1}]}

    def respelled(old, new):
        text = dice.events[1].body
        assert old in text
        return resigned(dice, [bodies[0], text.replace(old, new), *bodies[2:]]), 2

    keyless = Scribe("insinooriksi").start().finish().record()
    created, one, other, bot, started, *played = bodies_of(keyless)
    joined_late = resigned(
        keyless, renumbered([created, one, bot, started, other | {"at": bot["at"]}, *played])
    )
    unsigned_altered = altered(dice, "move_made", another_choice, **bodies[elsewhere - 1]["data"])
    edited = replace(dice.events[1], body=dice.events[1].body.replace("player-0", "player-9"))
    misspelt = ('1,"seat":0', " 0", "0.0", "-0", '"\\u0030"')
    forgeries = [
        ("die", *altered(dice, "dice_rolled", other_face), {}),
        ("shuffle", *altered(cards, "deck_shuffled", lambda data: {"order": data["order"][::-1]}), {}),
        ("deal", *altered(cards, "restaurants_dealt", to_the_next_seat), {}),
        ("theft", *altered(cards, "card_stolen", lambda _: {"card": "other"}), {}),
        ("impossible", *altered(cards, "cards_drawn", lambda data: {"cards": data["cards"][::-1]}), {}),
        ("impossible", *altered(dice, "match_created", lambda _: {"seats": 2**50}), {}),
        # Each of these would keep a player's entropy out of the dice, or a move out of their count.
        ("body", *altered(keyless, "player_joined", lambda _: {"seat": 3}, seat=1), {}),
        ("body", *altered(keyless, "player_joined", lambda _: {"seat": "1"}, seat=1), {}),
        ("body", joined_late, 5, {}),
        ("body", *altered(keyless, "move_made", lambda _: {"seat": "1"}, seat=1), {}),
        ("deck", replace(cards, deck="{}"), 1, {}),
        ("seed", resigned(replace(dice, seed="00" * 32), bodies), 1, {}),
        ("seed", *altered(dice, "match_ended", lambda _: {"seed": "00" * 32}), {}),
        ("chain", replace(dice, events=(dice.events[0], edited, *dice.events[2:])), 2, {}),
        ("cutOff", resigned(dice, bodies[:-1]), last, {}),
        ("time", *respelled("2026", "2025"), {}),
        *(("body", *respelled('"seat":0', f'"seat":{seat}'), {}) for seat in misspelt),
        ("seal", replace(dice, seal=replace(dice.seal, hash=dice.events[0].hash)), last, {}),
        ("otherSigner", scribe.record(OTHER_KEY), last, device | {"onlyTheseKeys": True}),
        ("commitment", dice, 1, {"commitment": "00" * 32}),
        ("entropy", dice, 2, device | {"entropy": "Pöhinä"}),
        ("playerKey", dice, 2, device | {"publicKey": public(OTHER_KEY).hex()}),
        ("ownMove", *unsigned_altered, receipts),
        ("ownMove", *unsigned_altered, sent),
        ("otherHistory", altered(dice, "player_joined", lambda _: {"player": "x"})[0], own, device),
        ("badReceipt", dice, own, {"receipts": [replace(scribe.receipt(own), body="{}")]}),
        ("forged", *altered(dice, "move_made", lambda _: {"seen": 1}, seat=0), {}),
        ("forged", *altered(dice, "seat_forfeited", lambda _: {"seen": own}), {}),
        ("otherMatch", dice, 1, {"shown": shown | {"id": "m2"}}),
        ("otherMatch", dice, 1, {"shown": shown | {"practice": True}}),
        ("otherResult", dice, last, {"shown": shown | {"result": [each | {"rank": 1} for each in result]}}),
    ]  # fmt: skip
    needing_webcrypto = [
        ("seal", replace(dice, seal=replace(dice.seal, signature=cards.seal.signature)), last, {}),
        ("forged", *altered(dice, "move_made", another_choice, seat=0), {}),
        ("forged", altered(dice, "seat_forfeited", lambda _: {"seen": elsewhere})[0], resignation, {}),
        ("badReceipt", dice, own, {"receipts": [replace(scribe.receipt(own), signature="00" * 64)]}),
    ]
    plain = visit().open("/score")
    assert plain.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    for page, cases in ((secure, needing_webcrypto), (plain, forgeries)):
        found = checked(page, [(record, known) for _, record, _, known in cases])
        assert [each["fault"] for each in found] == [[code, seq] for code, _, seq, _ in cases]

    other_game, _ = altered(keyless, "match_created", lambda _: {"game": "go"})
    honest, new_key, unknown = checked(
        secure, [(dice, device), (scribe.record(OTHER_KEY), device), (other_game, {})]
    )
    draws = sum(body["type"] == "dice_rolled" for body in bodies)
    not_played = sum(
        body["data"].get("by") in ("timeout", "stand_in") and body["data"]["seat"] == 0 for body in bodies
    )
    held = {"chain": last, "chance": draws, "commitmentSeen": 1, "entropy": 1, "ownMoves": 2}
    left = {"rules": 1, "movesElsewhere": 1, "timeouts": not_played}
    assert honest == {"fault": None, "held": held | {"signedMoves": 2, "sealBySeenKey": 1}, "open": left}
    # A signature that nothing has checked vouches for no move.
    assert checked(plain, [(dice, device)]) == [
        {"fault": None, "held": held | {"ownMoves": 1}, "open": left | {"signatures": 1, "movesElsewhere": 2}}
    ]
    assert (new_key["fault"], new_key["open"]) == (None, left | {"newKey": 1})
    assert "chance" not in unknown["held"]
    assert unknown["open"].keys() == {
        "otherGame",
        "rules",
        "whoseKey",
        "noCommitmentSeen",
        "noEntropyAdded",
        "noMovesMade",
    }


def test_dice_that_owe_nothing_to_ones_entropy_or_commitment_are_checked_only_in_part(secure):
    scribe = Scribe("insinooriksi")
    scribe.send(commands.Join("Pöhinä"), PLAYERS[0])
    scribe.send(commands.Leave(), PLAYERS[0])
    scribe.start().send(commands.Abort(), REFEREE)
    practice = Scribe("insinooriksi", practice_seed="hand-picked").start().finish().record()
    outcomes = """async (cases) => {
      const { checkRecord } = await import("/assets/check/verify.js");
      const { outcomeOf } = await import("/assets/check/report.js");
      const check = ([record, known]) => checkRecord(record, { ...known, serverKeys: [], receipts: [] });
      return (await Promise.all(JSON.parse(cases).map(check))).map(outcomeOf);
    }"""
    noted = {"commitment": bodies_of(scribe.record())[0]["data"]["commitment"]}
    cases = [
        (scribe.record(), noted | {"entropy": "Wappu"}),
        (scribe.record(), noted | {"entropy": "Pöhinä"}),
        (practice, noted),
    ]
    assert secure.evaluate(outcomes, msgspec.json.encode(cases).decode()) == ["passed", "partly", "partly"]


def sit_down(phone, player):
    """Against a bot, which has seat 0."""
    match = player.create("insinooriksi", 2, move_seconds=None)
    player.command(match, "add_bot", strategy="greedy")
    phone.open(f"/matches/{match}")
    phone.button("Take a seat").click()
    expect(phone.page.locator("form[data-prompt]")).to_be_visible()
    return match, player.match(match)["prompt"]


def test_a_move_and_a_resignation_that_wait_for_the_wifi_are_signed_and_checked(visit, service, tmp_path):
    phone = visit(player := service.player(), secure=True)
    phone.expect_errors("422")
    (match, prompt), page, waiting = sit_down(phone, player), phone.page, []
    page.route("**/commands", lambda route: waiting.append(route), times=1)
    choose(phone, prompt, "work")
    send(phone, prompt)
    phone.button("Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    outbox = f"outbox.{player.id}./v1/matches/{match}/commands"
    eventually(lambda: ["seen" in letter["body"] for letter in phone.stored(outbox)] == [True, True])
    waiting[0].continue_()
    expect(page.locator(".record-check h2")).to_have_text("Checked on this device")
    expect(page.locator(".holding")).to_contain_text("The players' signatures hold (2).")
    expect(page.locator(".holding")).to_contain_text("The seal holds, by a key seen before the end.")
    expect(page.locator(".left-open li")).to_contain_text(["The rules", "a stand-in made for you"])

    phone.open(f"/matches/{match}/replay")
    record = json.loads(download(phone, "Record", tmp_path).read_bytes())
    download(phone, "Receipts (3)", tmp_path)
    _, *arguments = page.locator("pre.command").inner_text().split()
    options = dict(zip(arguments[2::2], arguments[3::2], strict=True))
    assert options["--key"] == record["public_key"]
    assert options["--player-key"] == first(player.events(match), "player_joined")["data"]["key"]
    kiltis(*arguments, cwd=tmp_path, check=True)
    expect(page.locator(".unproven")).to_have_count(0)


def test_the_table_checks_unprompted_waits_for_the_wifi_and_fails_an_altered_die(visit, service, tmp_path):
    phone = visit(player := service.player(TRICKY_NAME))
    phone.expect_errors("ERR_INTERNET_DISCONNECTED")
    (match, prompt), page = sit_down(phone, player), phone.page
    answer(phone, prompt, "work")
    page.route("**/record", lambda route: route.abort("internetdisconnected"))
    # For all that the phone knows, the operator has invented this.
    player.command(match, "resign")
    resignation = first(player.events(match), "seat_forfeited")["seq"]

    check = page.locator(".record-check")
    expect(check).to_contain_text("Not checked yet")
    page.route("**/record", lambda route: route.fulfill(body="<h1>Sign in to the Wi-Fi</h1>"))
    expect(check).to_contain_text("The record did not come whole.")
    expect(check).to_have_attribute("data-outcome", "pending")
    page.unroute("**/record")
    phone.button("Check again").click()
    expect(check.locator("h2")).to_have_text("Checked only in part")
    expect(check.locator(".holding li")).to_contain_text(
        ["Every die", "promised to this device", "Your own random number", "as you made them (1)", "chain"]
    )
    expect(check.locator(".left-open li")).to_contain_text(
        [f"cannot vouch for (1), the last at event {resignation}.", "The rules", "The seal"]
    )

    record = msgspec.convert(player.get(f"/v1/matches/{match}/record"), Record)
    die = first(bodies_of(record), "dice_rolled", seat=1)
    check.get_by_text("How a roll follows from the seed").click()
    check.get_by_label("Die or shuffle").select_option(label=f"Die · event {die['seq']} · {TRICKY_NAME}")
    word = int(check.locator("mark").inner_text(), 16)
    expect(check.locator(".working")).to_contain_text(
        f"{word}. Divided by 6, it leaves {die['data']['value'] - 1}."
    )
    expect(check.locator(".working")).to_contain_text(record.seed)
    phone.check_fits()

    key = SigningKey(bytes.fromhex((service.data_dir / "keys" / "signing.key").read_text().strip()))
    forged, seq = altered(record, "dice_rolled", other_face, key)
    page.route("**/record", lambda route: route.fulfill(body=msgspec.json.encode(forged)))
    for path in (f"/matches/{match}/replay", f"/matches/{match}"):
        phone.open(path)
        expect(check.get_by_role("alert")).to_have_text(
            f"Event {seq}: The die is not the one that the seed gives."
        )
        expect(check.locator("h2")).to_be_in_viewport(ratio=1)
    assert download(phone, "Save the record", tmp_path).read_bytes() == msgspec.json.encode(forged)
    assert len(json.loads(download(phone, "Save the receipts", tmp_path).read_text())) == 2

    # A server that takes one move, and gives a receipt for another. Any tab knows what was sent.
    page.evaluate(
        "name => localStorage[name] = localStorage[name].replace('work', 'home')", f"kiltis.witness.{match}"
    )
    alert = phone.open_tab(f"/matches/{match}").locator(".record-check").get_by_role("alert")
    expect(alert).to_contain_text("What you did here is missing from the record")


def test_the_saved_file_checks_records_with_no_server_and_no_network(visit, tmp_path):
    visitor = visit()
    page = visitor.open("/check")
    with page.expect_download() as started:
        page.get_by_role("link", name="Save this check as a file").click()
    started.value.save_as(saved := tmp_path / started.value.suggested_filename)
    visitor.context.set_offline(True)
    visitor.requested.clear()
    visitor.open(saved.as_uri())
    check, chooser = page.locator(".record-check"), page.locator("[type=file]")

    def give(name, content):
        chooser.set_input_files({"name": name, "mimeType": "", "buffer": msgspec.json.encode(content)})

    chooser.set_input_files([*KEPT.glob("*.json"), *KEPT.glob("signed/*.json")])
    expect(page.locator(".tally")).to_contain_text("None failed.")
    expect(page.locator(".given-files .notice")).to_have_count(0)
    option = page.get_by_role("option", name="Checked only in part: insinooriksi.json · Kvarkki, Pöhinä")
    page.get_by_label("Match").select_option(option.get_attribute("value"))
    expect(page.locator(".checked-match")).to_contain_text(kept("insinooriksi").match)
    expect(check).to_contain_text("The seal holds, by a key that you gave.")
    expect(check).to_contain_text("Your moves are there as you made them")
    expect(check).to_contain_text("Moves in your name with no receipt or checked signature")
    visitor.check_accessible()

    page.reload()
    forged, seq = altered(kept("insinooriksi"), "dice_rolled", other_face)
    drop = """text => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "<i id=x>.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, msgspec.json.encode(forged).decode())
    expect(check.get_by_role("alert")).to_contain_text(f"Event {seq}: The die is not")
    visitor.check_fits()
    visitor.button("Remove <i id=x>.json").click()

    one, other = Scribe("insinooriksi").start(), Scribe("insinooriksi").start()
    other.random.seed(1)
    give("cup.json", {"format": "kiltis-tournament/1", "matches": [one.finish().record()]})
    expect(page.get_by_role("main")).to_contain_text("events, rulings and standings need kiltis verify.")
    expect(check).to_contain_text("Whose key made the seal.")
    give("desk.json", [replace(one.receipt(2), match="t_cup")])
    expect(page.get_by_text("were skipped (1).")).to_have_class("notice")
    give("all.json", [one.receipt(2), *json.loads((KEPT / "insinooriksi.receipts.json").read_text())[:1]])
    expect(page.get_by_role("main")).to_contain_text("were skipped (2).")
    page.get_by_text("What you noted before the end").click()
    commitment = bodies_of(one.record())[0]["data"]["commitment"]
    for typed, words in (
        ("00" * 32, "Event 1: The commitment is not"),
        (f" {commitment.upper()}", "fits the commitment"),
    ):
        page.get_by_label("Commitment", exact=True).fill(typed)
        expect(check).to_contain_text(words)
    give("other.json", other.finish().record())
    expect(check).to_contain_text("Another record that you gave tells this match differently.")
    give("reply.json", {"status": 409, "code": "match_not_ended", "detail": TRICKY_NAME})
    expect(page.locator(".given-files .notice")).to_have_text(
        f"It is the server's error reply: {TRICKY_NAME}"
    )
    visitor.check_fits()

    page.reload()
    evening = kept_evening("evening")
    give("cup.json", evening["record"])
    give("disputes.json", evening["docket"])
    expect(page.locator(".tally:not(.good)")).to_contain_text("Matches checked: 10. None failed. Results,")
    expect(page.get_by_role("option", name="disputes.json · Round 1, table 2 · Teekkari")).to_have_count(1)
    visitor.check_fits()

    visitor.button("Suomeksi").click()
    expect(page.locator("h1")).to_have_text("Tarkista pöytäkirja")
    assert set(visitor.requested) == {saved.as_uri()}


def test_files_as_people_save_them_read_like_clean_ones_or_get_a_cause(secure):
    record = json.loads((KEPT / "insinooriksi.json").read_bytes()) | {"events": []}
    line, pretty = (json.dumps(record, ensure_ascii=False, indent=indent) for indent in (None, 2))
    noted = {"match": "m1", "commitment": "c", "entropy": "e", "player_key": None, "server_keys": []}
    none = {"records": [], "receipts": [], "keys": [], "noted": [], "wholes": 0}
    once, twice = (none | {"records": [record] * count} for count in (1, 2))
    encodings = ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252")
    files = {
        **{pretty.replace("\n", "\r\n").encode(encoding): once for encoding in encodings},
        f"{line}\n{line}\n".encode(): twice,
        f"[{line},{line}]".encode(): twice,
        2 * line.encode("utf-8-sig"): twice,
        f"{'AB' * 32}\r\n".encode("utf-16"): none | {"keys": ["ab" * 32]},
        json.dumps([noted]).encode(): none
        | {
            "noted": [{"match": "m1", "commitment": "c", "entropy": "e", "publicKey": None, "serverKeys": []}]
        },
        b"": "empty",
        b"[]": "empty",
        line[:-1].encode(): "cutOff",
        line[:100].encode(): "cutOff",
        b"<!doctype html>": "notJson",
        b"[" * 1000: "notJson",
        line.replace("{", '{"\\u0073eed":"00",', 1).encode(): "keyTwice",
        line.replace("record/1", "record/2").encode(): "otherFormat",
        json.dumps(record | {"seal": None}).encode(): "malformed",
        b'{"id": "m1", "game": "insinooriksi"}': "unknown",
    }
    assert secure.evaluate(READ, [file.hex() for file in files]) == list(files.values())
