import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, TRICKY_NAME
from tests.support.client import eventually, start_match
from tests.support.desk_page import dialog_button, open_tab
from tests.support.table_page import match_on_screen
from tests.support.tournaments import Desk, play_table


@pytest.mark.parametrize("game", ["Insinööriksi", "Fuksimatrikkelipeli"])
def test_a_newcomer_has_made_a_move_against_bots_in_three_taps(visit, service, game):
    newcomer = visit(has_touch=True)
    page = newcomer.open("/")
    page.get_by_role("region", name=game).get_by_role("button", name="Play against bots").tap()
    page.locator("button.option").first.tap()
    page.locator(".send button").tap()

    expect(page.get_by_role("heading", name="What happened in")).to_be_visible()
    me, *others = service.spectator.match(match_on_screen(newcomer))["seats"]
    assert me["player"] == newcomer.stored("identity")["id"]
    assert {seat["bot"] for seat in others} == {"greedy"}


def test_a_table_is_set_shared_joined_and_filled_with_bots(visit, service):
    host, guest = visit(), visit(viewport=LAPTOP)
    host.open("/").get_by_label("Your name").fill(TRICKY_NAME)
    host.new_table("Fuksimatrikkelipeli")
    host.page.get_by_role("radio", name="5", exact=True).check()
    host.page.get_by_role("radio", name="No clock").check()
    host.page.get_by_text("Scoring and deck").click()
    host.page.locator("[name=scoring]").select_option("count")
    host.check_fits()
    host.button("Set the table").click()
    expect(host.page.get_by_alt_text("The link as a QR code")).to_have_js_property("naturalHeight", 150)
    host.check_fits()

    guest.open(host.page.get_by_label("Link", exact=True).input_value())
    expect(guest.page.locator(".places")).to_contain_text(TRICKY_NAME)
    guest.button("Take a seat").click()
    guest.page.get_by_label("Your name").fill("Kvarkki")
    guest.button("Continue").click()
    expect(host.page.locator(".places")).to_contain_text("Kvarkki")
    host.page.get_by_role("radio", name="Easy").check()
    host.button("Random bot").click()
    expect(host.page.get_by_role("heading", name="Waiting for 2 more players")).to_be_visible()
    host.page.get_by_role("radio", name="Normal").check()
    host.button("Fill with bots and start").click()

    expect(guest.page.locator("button.option")).to_have_count(5)
    match = service.spectator.match(match_on_screen(host))
    assert [seat["bot"] or seat["name"] for seat in match["seats"]] == [
        *(TRICKY_NAME, "Kvarkki"),
        *("random", "greedy", "greedy"),
    ]
    assert (match["move_seconds"], match["options"]["scoring"]) == (None, "count")


def test_a_faulty_deck_is_explained_and_the_choices_are_kept(visit, service):
    host = visit(service.player())
    host.expect_errors("422")
    host.open("/")
    host.new_table("Fuksimatrikkelipeli")
    host.page.get_by_text("Scoring and deck").click()
    sheet = b"group,tapahtumateho,hinausmomentti,pohina,aritmemetiikka\nQuarks,1,2,3,4\n"
    host.page.get_by_label("Your own deck").set_input_files(
        {"name": "deck.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    host.page.get_by_role("radio", name="30 s").check()
    host.button("Set the table").click()
    expect(host.page.get_by_role("alert")).to_contain_text("add up to 10, not 9")
    expect(host.page.get_by_role("radio", name="30 s")).to_be_checked()


def test_the_lobby_lists_matches_and_leaders_by_their_names_as_typed(visit, own_service):
    player, rival = own_service.player(TRICKY_NAME), own_service.player()
    visitor = visit(player, own_service)
    page = visitor.open("/")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Hi, {TRICKY_NAME}!")
    expect(page.get_by_role("region", name="Your matches")).to_contain_text("Pick a game above")
    expect(page.get_by_role("region", name="Leaderboard")).to_contain_text("The top spot is free")

    desk = Desk(own_service.player(), mode="online", rounds=1)
    entrants = desk.import_names([TRICKY_NAME, "Kvarkki"])
    players = {entrant["id"]: each for entrant, each in zip(entrants, (player, rival), strict=True)}
    for entrant in entrants:
        desk.command("claim", by=players[entrant["id"]], invite=entrant["invite"])
    (table,) = desk.start_round()
    play_table(table, players)
    eventually(lambda: player.get("/v1/games/insinooriksi/leaderboard")["ratings"])
    match = start_match([player, rival])
    rival.create("fuksimatrikkeli", 3)

    page.reload()
    expect(page.get_by_role("region", name="Leaderboard").locator("tr.mine")).to_contain_text(TRICKY_NAME)
    expect(page.get_by_role("region", name="Your matches").get_by_role("link")).to_have_count(2)
    expect(page.get_by_role("region", name="At the other tables")).to_contain_text("0 of 3 seated")
    visitor.check_fits()
    awaited = page.get_by_role("list", name="Waiting for you").get_by_role("link")
    expect(awaited).to_contain_text(TRICKY_NAME)
    expect(awaited).to_be_in_viewport()
    awaited.click()
    assert match_on_screen(visitor) == match


def test_a_wrong_link_and_a_replaced_token_say_what_to_do(visit, service):
    player = service.player()
    visitor = visit(player)
    visitor.expect_errors("status of 40[14]")
    page = visitor.open("/matches/m_nothing")
    expect(page.get_by_role("alert")).to_contain_text("Check that you have the whole link")
    player.post("/v1/me/token")
    page.get_by_role("link", name="To the lobby").click()
    visitor.button("Go on without it").click()
    expect(page.get_by_label("Your name")).to_be_visible()


def test_a_mistyped_address_says_so_in_finnish_and_leads_to_the_lobby(visit):
    visitor = visit(locale="fi-FI")
    visitor.expect_errors("404.*/turnaus")
    page = visitor.open("/turnaus/wappu")
    expect(page.get_by_role("alert")).to_contain_text("Tarkista, että linkki on kokonainen.")
    visitor.check_fits()
    page.get_by_role("alert").get_by_role("link").click()
    expect(page).to_have_url("/")


@pytest.mark.parametrize(
    ("locale", "normal", "hard", "play", "named"),
    [
        ("en-GB", "Normal", "Hard", "Play against bots", "Expert bot 1"),
        ("fi-FI", "Tavallinen", "Vaikea", "Pelaa botteja vastaan", "Taitava botti 1"),
    ],
)
def test_the_bots_level_is_chosen_once_and_remembered(visit, service, locale, normal, hard, play, named):
    player = service.player()
    visitor = visit(player, locale=locale, has_touch=True)
    page = visitor.open("/")
    first, second = (
        page.get_by_role("region", name=game) for game in ("Insinööriksi", "Fuksimatrikkelipeli")
    )
    expect(first.get_by_role("radio", name=normal)).to_be_checked()
    second.get_by_role("radio", name=hard).tap()
    expect(first.get_by_role("radio", name=hard)).to_be_checked()
    visitor.check_fits()

    page.reload()
    expect(second.get_by_role("radio", name=hard)).to_be_checked()
    first.get_by_role("button", name=play).tap()
    expect(page.get_by_text(named).first).to_be_visible()
    match = match_on_screen(visitor)
    assert {seat["bot"] for seat in player.match(match)["seats"]} == {None, "expert"}

    player.command(match, "resign")
    page.get_by_role("button", name="Play again" if locale == "en-GB" else "Pelaa uudestaan").tap()
    page.wait_for_url(lambda url: match not in url)
    assert {seat["bot"] for seat in player.match(match_on_screen(visitor))["seats"]} == {None, "expert"}


def test_the_waiting_room_adds_bots_of_the_chosen_level(visit, service):
    player = service.player()
    match = player.post("/v1/matches", {"game": "fuksimatrikkeli", "seats": 4})["id"]
    player.command(match, "join")
    host = visit(player)
    page = host.open("/")
    page.evaluate("localStorage.setItem('kiltis.botLevel', '\"unheard of\"')")
    host.open(f"/matches/{match}")
    host.button("Greedy bot").click()
    expect(page.get_by_role("heading", name="Waiting for 2 more players")).to_be_visible()
    page.get_by_role("radio", name="Hard").check()
    expect(host.button("Expert bot")).to_be_visible()
    host.check_fits()
    host.button("Fill with bots and start").click()

    expect(page.locator("button.option")).to_have_count(5)
    assert [seat["bot"] for seat in player.match(match)["seats"]] == [None, "greedy", "expert", "expert"]
    expect(host.open("/").get_by_role("radio", name="Hard").first).to_be_checked()


def test_a_tournaments_desk_adds_experts_who_play_their_round(visit, service):
    desk = Desk(host := service.player(), mode="online")
    visitor = visit(host)
    page = visitor.open(f"/tournaments/{desk.id}")
    open_tab(visitor, "People")
    visitor.button("Add bots").click()
    page.get_by_label("How many").fill("4")
    page.get_by_label("Kind").select_option(label="Hard (expert)")
    dialog_button(visitor, "Add").click()
    expect(page.get_by_text("Expert bot 4")).to_be_visible()

    desk.command("pair_round")
    desk.command("start_round")
    eventually(lambda: desk.table(1, 1)["result"])
