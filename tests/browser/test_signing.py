"""What a device gives to a match and keeps of it: entropy, signatures, commitments and receipts."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import eventually, start_match
from tests.support.desk_page import choose_file, dialog_button, open_tab
from tests.support.disputes import dispute
from tests.support.node import kiltis
from tests.support.second_verifier import sha
from tests.support.table_page import answer, choose, download, form_of, match_on_screen, moves_of, send
from tests.support.tournaments import Desk

WITNESSED = "async id => (await import('/assets/shared/witness.js')).witnessed(id)"


def joins_of(player, match):
    joins = [event["data"] for event in player.events(match) if event["type"] == "player_joined"]
    return [join for join in joins if join["player"] == player.id]


def test_a_phone_signs_once_through_a_lost_reply_and_a_second_device_plays_on_unsigned(
    visit, service, tmp_path
):
    aino = service.player("Aino")
    phone, tablet, sent = visit(aino, secure=True), visit(aino, secure=True), []
    phone.expect_errors("ERR_FAILED")
    page = phone.open("/")
    page.get_by_role("region", name="Insinööriksi").get_by_role("button", name="against bots").click()
    match = match_on_screen(phone)

    def lose_the_reply(route):
        sent.append((route.request.headers["idempotency-key"], route.request.post_data))
        aino.post(f"/v1/matches/{match}/commands", route.request.post_data_json, key=sent[-1][0])
        route.abort()

    page.route("**/commands", lose_the_reply)
    prompt = aino.match(match)["prompt"]
    choose(phone, prompt, "dronk")
    send(phone, prompt)
    expect(form_of(phone, prompt)).to_have_count(0)
    page.goto("about:blank")
    page.unroute("**/commands")
    with page.expect_response("**/commands") as again:
        phone.open(f"/matches/{match}")
    assert again.value.ok
    assert set(sent) == {(again.value.request.headers["idempotency-key"], again.value.request.post_data)}

    tablet.open(f"/matches/{match}")
    answer(tablet, aino.match(match)["prompt"], "home")
    expect(form_of(phone, aino.match(match)["prompt"])).to_be_visible()
    phone.button("Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".result")).to_be_visible()
    own = [event for event in aino.events(match) if event["data"].get("by") == "player"]
    (resigned,) = (event["data"] for event in aino.events(match) if event["type"] == "seat_forfeited")
    assert ["signature" in each for each in (*(event["data"] for event in own), resigned)] == [
        True,
        False,
        True,
    ]

    phone.open("/account")
    (joined,) = joins_of(aino, match)
    expect(page.locator("pre")).to_contain_text(f"--player-key {joined['key']}")
    (seen,) = json.loads(download(phone, "Download the commitments", tmp_path).read_text())
    assert seen == {
        "match": match,
        "commitment": aino.match(match)["commitment"],
        "entropy": seen["entropy"],
        "player_key": joined["key"],
        "server_keys": [key["key"] for key in aino.get("/v1/keys")["keys"]],
    }
    assert sha("entropy", seen["entropy"]).hex() == joined["entropy_hash"]
    assert tablet.page.evaluate(WITNESSED, match)["entropy"] is None
    private = """async id => {
      const { inStore } = await import("/assets/shared/database.js");
      return (await inStore("keys", "readonly", (store) => store.get(id))).privateKey.extractable;
    }"""
    assert page.evaluate(private, aino.id) is False

    opened = dispute(aino, match, own[0]["seq"])
    phone.open(f"/matches/{match}/replay#{opened['id']}").get_by_text("Evidence", exact=True).click()
    expect(page.locator(".caption .signature")).to_have_text("signed")
    expect(page.locator(".lines .signature")).to_have_text(["signed"])
    expect(page.locator(".story .disputed .signature")).to_have_text("signed")
    expect(page.locator(".audit .signature")).to_have_text(["signed"])
    opened = dispute(aino, match, own[1]["seq"])
    phone.open(f"/matches/{match}/replay#{opened['id']}")
    page.locator(f"#{opened['id']}").get_by_text("Evidence", exact=True).click()
    expect(page.locator(f"#{opened['id']} .disputed .signature")).to_have_text("unsigned")
    expect(page.locator(".caption .signature")).to_have_count(0)
    expect(page.locator(".unproven")).to_contain_text("leave out --player-key")


def test_no_older_page_faulty_signer_full_storage_or_copied_key_costs_a_move_or_a_seat(visit, service):
    aino, rival = service.players(2)
    match = aino.create(seats=2, move_seconds=None)
    phone = visit(aino, secure=True)
    phone.expect_errors("422|409")
    page = phone.open(f"/matches/{match}")
    phone.button("Take a seat").click()
    expect(phone.button("Leave my seat")).to_be_visible()
    rival.command(match, "join")

    # Older pages sent this, and lost the reply. Signing it now would change it under its key.
    letter = {"key": "0" * 32, "body": {"type": "move", "prompt": 1, "choices": ["work"]}}
    receipt = aino.post(f"/v1/matches/{match}/commands", letter["body"], key=letter["key"])["receipt"]
    name = f"kiltis.outbox.{aino.id}./v1/matches/{match}/commands"
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, json.dumps([letter])])
    page.reload()
    expect(phone.button("Receipts (2)")).to_be_visible()
    assert phone.stored(f"receipts.{match}")[-1] == receipt
    rival.move(match, "home")

    for fault in (
        "crypto.subtle.sign = () => Promise.reject(new Error())",
        "crypto.subtle.sign = () => new Promise(() => {})",
        "crypto.subtle.sign = async () => new ArrayBuffer(64)",
        "delete crypto.subtle.sign; Storage.prototype.setItem = () => { throw new Error() }",
    ):
        page.evaluate(f"() => {{ {fault} }}")
        answer(phone, aino.match(match)["prompt"], "home")
        rival.move(match, "home")
    assert ["signature" in move for move in moves_of(aino, match)] == [False, False, False, False, True]

    other = aino.create(seats=2, move_seconds=None)
    rival.post(f"/v1/matches/{other}/commands", {"type": "join", "key": joins_of(aino, match)[0]["key"]})
    phone.open(f"/matches/{other}")
    phone.button("Take a seat").click()
    expect(page.locator("form[data-prompt]")).to_be_visible()
    assert "key" not in joins_of(aino, other)[0]

    left = aino.create(seats=2)
    phone.open(f"/matches/{left}")
    phone.button("Take a seat").click()
    phone.button("Leave my seat").click()
    expect(phone.button("Take a seat")).to_be_visible()
    aino.command(left, "abort")
    command = phone.open(f"/matches/{left}/replay").locator("pre.command")
    expect(command).to_contain_text("--commitment")
    assert "--player-key" not in command.inner_text()


def test_over_plain_http_two_tabs_give_one_entropy_after_noting_the_first_commitment(visit, service):
    aino = service.player()
    match = aino.create(seats=2)
    commitment, phone, sent = aino.match(match)["commitment"], visit(aino), set()
    phone.expect_errors("ERR_FAILED")

    def no_network(route):
        sent.add((route.request.headers["idempotency-key"], route.request.post_data))
        route.abort()

    tabs = [phone.open(f"/matches/{match}"), phone.open_tab(f"/matches/{match}")]
    phone.context.route("**/commands", no_network)
    for tab in tabs:
        with tab.expect_event("requestfailed", lambda request: request.url.endswith("/commands")):
            tab.get_by_role("button", name="Take a seat").click()
        assert phone.stored(f"witness.{match}")["commitment"] == commitment
        eventually(lambda: tabs[1].evaluate(f"Object.keys(localStorage).join().includes('{match}/commands')"))
    assert phone.page.evaluate(WITNESSED, match)["entropy"] is None
    tabs[0].close()
    phone.page.goto("about:blank")
    phone.context.unroute("**/commands")

    reseeded = aino.match(match) | {"commitment": "00" * 32}
    phone.page.route(f"**/v1/matches/{match}", lambda route: route.fulfill(json=reseeded), times=1)
    phone.open(f"/matches/{match}")
    expect(phone.button("Leave my seat")).to_be_visible()
    eventually(lambda: phone.stored(f"receipts.{match}"))
    ((_, body),), seen = sent, phone.page.evaluate(WITNESSED, match)
    assert json.loads(body) == {"type": "join", "entropy": seen["entropy"]}
    assert (seen["commitment"], seen["publicKey"], len(seen["receipts"])) == (commitment, None, 1)
    assert joins_of(aino, match)[0]["entropy_hash"] == sha("entropy", seen["entropy"]).hex()

    watch_many = """async () => {
      const { noteMatch, witnessedMatches } = await import("/assets/shared/witness.js");
      for (let n = 0; n < 150; n++) noteMatch({ id: `m_${n}`, commitment: "", ended_at: null });
      noteMatch({ id: "m_ended", commitment: "", ended_at: "2026-09-01T18:00:00Z" });
      return witnessedMatches();
    }"""
    kept = set(phone.page.evaluate(watch_many))
    assert (len(kept), match in kept, "m_ended" in kept) == (101, True, False)


def test_a_desks_receipts_leave_room_for_a_players_and_the_printed_commands_check_the_records(
    visit, service, tmp_path
):
    aino = service.player()
    desk, match = Desk(aino), start_match([aino], bots=["greedy"], move_seconds=None)
    host = visit(aino)
    page = host.open(f"/tournaments/{desk.id}#people")
    choose_file(host, b"name\nKvarkki\nFotoni\n")
    host.button(re.compile("^Enter ")).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    busy_evening = """async path => {
      const { ResultOutbox } = await import("/assets/tournament/result-outbox.js");
      const outbox = new ResultOutbox(path);
      for (let n = 0; n < 8; n++) await outbox.send({ type: "add_entrant", name: `Fuksi ${n}` });
    }"""
    page.evaluate(busy_evening, desk.path)
    assert len(host.stored(f"receipts.{desk.id}")) == 5

    def receipts_checked(place):
        saved = [download(host, button, tmp_path) for button in ("Save the record", "Save my receipts")]
        assert re.fullmatch(r"kiltis-(tournament|disputes)-record-\d{8}-\d{6}-\w+\.json", saved[0].name)
        expect(place.locator("pre")).to_contain_text(saved[1].name)
        _, *arguments = place.locator("pre").inner_text().split()
        key = aino.get("/v1/keys")["keys"][0]["key"]
        assert arguments == ["verify", saved[0].name, "--key", key, "--receipt", saved[1].name]
        verdict = kiltis(*arguments, cwd=tmp_path)
        assert verdict.returncode == 0, verdict.stdout + verdict.stderr
        return json.loads(saved[1].read_text())

    open_tab(host, "Log")
    of_desk = receipts_checked(page.get_by_role("region", name="Check this tournament"))
    assert [receipt["match"] for receipt in of_desk] == [desk.id] * 9
    host.check_fits()

    aino.command(match, "resign")
    host.open(f"/matches/{match}/replay")
    host.button("Dispute this event").click()
    page.get_by_label("What is wrong?").fill("The bot peeked.")
    host.button("Send the dispute").click()
    (of_dispute,) = receipts_checked(page.locator(".docket-record"))
    assert of_dispute["match"] == f"d_{match}"

    host.open("/account")
    expect(page.locator("main")).to_contain_text("here: 0. Tournaments: 1. Disputed matches: 1.")
    everything = json.loads(download(host, "Download all", tmp_path).read_text())
    assert sorted(everything, key=lambda receipt: receipt["match"]) == [of_dispute, *of_desk]
    host.button("Clear").click()
    dialog_button(host, "Clear").click()
    expect(host.button("Download all")).to_have_count(0)
    left = "async id => (await import('/assets/shared/tournament-receipts.js')).allReceiptsOf(id)"
    assert page.evaluate(left, desk.id) == []
