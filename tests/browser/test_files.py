"""Files on the pages: what is shown before one is used, and in which words."""

import os
import re
import uuid
from urllib.parse import urlsplit

import msgspec
from playwright.sync_api import expect

from kiltis_domain.games.fuksimatrikkeli.remarks import DeckRemark
from kiltis_domain.refusal import Refusal
from kiltis_domain.remark import RemarkCode
from kiltis_infra.files.entrant_files import read_entrants
from kiltis_infra.files.entrant_remarks import EntrantRemark
from kiltis_infra.files.saved_json import JsonRemark
from kiltis_infra.files.sheets.remarks import SheetRemark
from kiltis_service.decks.files import read_deck
from tests.support.browser import TRICKY_NAME
from tests.support.desk_page import choose_file
from tests.support.faulty_files import deck_files, entrant_files, fuksi_list
from tests.support.tournaments import Desk

WORDED = """async kinds => {
  const { remarkList } = await import("/assets/shared/remarks.js");
  const { deckWording } = await import("/assets/games/fuksimatrikkeli/deck-remarks.js");
  const { entrantWording } = await import("/assets/tournament-desk/entrant-remarks.js");
  const lists = [deckWording, entrantWording].map((wording, at) => remarkList(kinds[at], wording));
  return lists.flatMap(list => [...list.children].map(item => item.textContent));
}"""


def deck_remarks():
    for data in deck_files():
        try:
            file = read_deck(data, None if data else "json")
            yield from (*file.warnings, *file.doubts)
        except Refusal as refusal:
            yield from refusal.fault_details
    # These come from the deck's shelf, or from a file larger than any upload.
    yield DeckRemark.NAMES_ERASED()
    yield DeckRemark.TOO_SMALL_TO_PLAY(restaurants=2, fuksis=11)
    yield JsonRemark.JSON_TOO_LONG(line=1, mebibytes=64)


def entrant_remarks():
    for data, column in entrant_files():
        file = read_entrants(data, name_column=column, entered=["Wappu", "Ikuinen Fuksi"])
        yield from (*file.warnings, *file.faults)
    yield from read_entrants(b"Nimi\nWappu", take=[range(3, 4)]).faults
    yield EntrantRemark.MORE_REMARKS(count=3)
    # These come from the process that bounds a reader.
    yield SheetRemark.READING_TOO_SLOW(seconds=15)
    yield SheetRemark.READING_TOO_LARGE(megabytes=250)


def test_every_code_of_every_reader_is_worded_in_both_languages(visit):
    kinds = msgspec.json.decode(msgspec.json.encode([list(deck_remarks()), list(entrant_remarks())]))
    remarks = [remark for kind in kinds for remark in kind]
    codes = [name.lower() for reader in RemarkCode.__subclasses__() for name in reader.__members__]
    assert sorted({remark["code"] for remark in remarks}) == sorted(codes)
    for remark in remarks:
        remark["text"] = "UNTRANSLATED"

    def worded(locale):
        return visit(locale=locale).open("/rules/insinooriksi").evaluate(WORDED, kinds)

    raw = re.compile("|".join([r"UNTRANSLATED|undefined|\[object|\{\w|“”|””", *codes]))
    for remark, english, finnish in zip(remarks, worded("en-GB"), worded("fi-FI"), strict=True):
        assert not raw.search(english + finnish), (remark, english, finnish)
        assert english != finnish, remark
        assert not re.search(r"\b(the|must|column|row|has)\b", finnish, re.I), finnish


def save_again(file, content):
    """As an editor does, a while later."""
    later = file.stat().st_mtime + 60
    file.write_bytes(content)
    os.utime(file, (later, later))


def test_a_newcomer_sees_a_decks_slips_mends_the_file_and_plays_with_it(visit, service, tmp_path):
    file, group = tmp_path / "pakka.csv", uuid.uuid4().hex[:8]
    file.write_bytes(fuksi_list([*[group] * 15, *["Kvarkit"] * 4, "Kvarkti"], "Nmi"))
    host = visit(locale="fi-FI")
    page = host.open("/")
    expect(page.locator(".fan")).to_contain_text(["Ilmaista kahvia"])
    page.get_by_role("region", name="Fuksimatrikkelipeli", exact=True).get_by_text("Uusi pöytä").click()
    page.get_by_text("Pisteytys ja pakka").click()
    with page.expect_response("**/v1/decks?*") as tried:
        page.get_by_label("Oma pakka").set_input_files(file)
    findings = page.locator(".file-findings")
    expect(findings).to_contain_text("Saraketta ”Nmi” ei luettu. Pitäisikö otsikon olla ”nimi”?")
    expect(findings).to_contain_text("Pitäisikö ryhmän ”Kvarkti” (1) olla ”Kvarkit” (4)?")
    expect(findings.locator(".group-size")).to_have_text([f"{group} (15)", "Kvarkit (4)", "Kvarkti (1)"])
    expect(findings.locator(".fuksi-card .card-name")).to_have_text(["f1", "f2"])
    host.check_fits()

    save_again(file, fuksi_list([*[group] * 15, *["Kvarkit"] * 5]))
    create = page.get_by_role("dialog").locator("button.primary")
    create.click()
    expect(page.locator(".file-changed")).to_contain_text("Tiedosto on muuttunut")
    page.get_by_label("Oma pakka").set_input_files(file)
    expect(findings.locator(".group-size")).to_have_text([f"{group} (15)", "Kvarkit (5)"])
    first_id = tried.value.json()["id"]
    create.click()
    page.wait_for_url("**/matches/*")
    deck = service.spectator.get(f"/v1/matches/{page.url.rpartition('/')[2]}")["options"]["deck"]
    assert service.spectator.get(f"/v1/decks/{deck}")["fuksis"][0]["name"] == "Fuksi 1"
    assert service.spectator.request("GET", f"/v1/decks/{first_id}").status_code == 404


def test_a_tournament_waits_for_a_sound_deck(visit, service, tmp_path):
    file, sheet = tmp_path / "deck.csv", fuksi_list([TRICKY_NAME] * 21)
    file.write_bytes(sheet.replace(b";1;", b";2;", 1))
    host = visit(service.player())
    host.expect_errors("422")
    page = host.open("/tournaments")
    host.button("Host a tournament").first.click()
    dialog = page.get_by_role("dialog")
    dialog.locator("[name=name]").fill("Deck cup")
    dialog.get_by_role("radio", name="Fuksimatrikkelipeli").check()
    dialog.get_by_text("Deck and scoring").click()
    dialog.get_by_label("Your own deck").set_input_files(file)
    expect(dialog.get_by_role("alert")).to_contain_text("Row 2 (f1): The attributes add up to 10, not 9.")
    save_again(file, sheet)
    dialog.locator("button.primary").click()
    expect(page.locator(".toast")).to_contain_text("Choose it again, or remove it.")

    dialog.get_by_label("Your own deck").set_input_files(file)
    expect(dialog.locator(".deck-preview")).to_contain_text("6 restaurants, 21 fuksis and 0 effect cards.")
    expect(dialog.locator(".card").first).to_have_css("width", "88px")
    host.check_fits()
    dialog.locator("button.primary").click()
    page.wait_for_url("**/tournaments/*")
    tournament = service.spectator.get(f"/v1{urlsplit(page.url).path}")
    assert len(service.spectator.get(f"/v1/decks/{tournament['options']['deck']}")["fuksis"]) == 21


def test_a_list_that_was_saved_again_is_not_entered_unawares(visit, service, tmp_path):
    desk, file = Desk(service.player()), tmp_path / "list.csv"
    file.write_bytes(b"Nimi\nWappu\nwappu")
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}#people")
    host.button("Import a list").click()
    page.get_by_label("Sign-up sheet").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("Row 3: “wappu” is in row 2 too.")
    save_again(file, b"Nimi\nWappu")
    host.button("Enter 2 people").click()
    expect(page.locator(".file-changed")).to_be_visible()
    assert desk.get()["entrant_count"] == 0
    host.button("Use what is shown here").click()
    host.button("Enter 2 people").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert desk.get()["entrant_count"] == 2


def test_a_host_takes_and_drops_the_rows_of_an_export(visit, service):
    desk = Desk(service.player())
    desk.import_names(["Usva Pihlaja"])
    host = visit(desk.host)
    host.expect_errors("422")
    page = host.open(f"/tournaments/{desk.id}#people")
    rows = [
        "Aamu Kuusi;",
        "Usva Pihlaja;",
        ";Jäsenet",
        "#N/A;",
        "Sumu Koivu;",
        f"{TRICKY_NAME};Muut (Jonossa)",
    ]
    choose_file(host, "\n".join(["Nimi;Kiintiö", *rows]).encode())
    host.button("Go on without these rows").click()

    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("status").first).to_contain_text(
        "Row 4: There is no name, so the row is skipped."
    )
    expect(dialog.locator(".found li")).to_have_text(
        [
            f"{TRICKY_NAME}Row 7: In the queue: “Kiintiö: Muut (Jonossa)”.",
            "Aamu Kuusi",
            "Sumu Koivu",
            "Usva PihlajaRow 3: “Usva Pihlaja” is already entered.",
        ]
    )
    expect(dialog.locator(".found li:has(:checked)")).to_have_text(["Aamu Kuusi", "Sumu Koivu"])
    host.check_accessible()
    dialog.get_by_role("checkbox", name="Sumu Koivu").uncheck()
    dialog.get_by_role("checkbox", name="In the queue").press("Space")
    host.button("Enter 2 people").click()
    expect(dialog).to_have_count(0)
    assert [each["name"] for each in desk.get()["entrants"]] == ["Usva Pihlaja", "Aamu Kuusi", TRICKY_NAME]
