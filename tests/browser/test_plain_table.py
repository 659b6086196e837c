"""The pages of a game that has no folder of its own."""

import re

from playwright.sync_api import expect

from kiltis_service.pages.files import ASSETS
from kiltis_service.pages.games import PARTS, gather
from tests.support.browser import LAPTOP, TRICKY_NAME
from tests.support.client import start_match
from tests.support.desk_page import enter_scores, open_tab
from tests.support.table_page import answer, choose, form_of, match_on_screen, moves_of, small_deck
from tests.support.tournaments import Desk


def told(client, match, event_type, **query):
    rounds = client.get(f"/v1/matches/{match}/replay", **query)["rounds"]
    return [line["text"] for each in rounds for line in each["lines"] if line["type"] == event_type]


def story_of(page):
    return page.locator(".whole-story li")


def test_a_table_is_set_played_to_its_end_replayed_and_disputed(visit, toy_service):
    player = toy_service.player(TRICKY_NAME)
    visitor = visit(player, toy_service)
    page = visitor.open("/")
    page.get_by_role("region", name="Leaderboard").get_by_role("radio", name="Pig").check()
    visitor.check_fits()
    visitor.new_table("Pig")
    page.get_by_text("Options").click()
    page.get_by_label("Rounds").fill("4")
    visitor.button("Set the table").click()
    match = match_on_screen(visitor)
    expect(page.locator(".house-rules")).to_contain_text("Rounds: 4")
    visitor.button("Greedy bot").click()

    for number in range(1, 5):
        expect(page.locator(".match-head")).to_have_text(f"PigRound {number}")
        expect(page.get_by_role("heading", name="Choose one")).to_be_visible()
        expect(page.get_by_role("timer")).to_be_visible()
        visitor.check_fits()
        answer(visitor, player.match(match)["prompt"], "2")
    ended, throws = player.match(match), told(player, match, "dice_rolled")
    assert [move["choices"] for move in moves_of(player, match)] == [["2"]] * 4
    expect(story_of(page).filter(has_text="throws")).to_have_text(throws)
    expect(page.locator(".plain-score")).to_have_text([f"Score {n}" for n in ended["state"]["scores"]])
    best_first = sorted(ended["state"]["scores"], reverse=True)
    expect(page.locator(".ranking .numeric")).to_have_text([str(score) for score in best_first])
    page.locator(".whole-story").scroll_into_view_if_needed()
    expect(story_of(page).last).to_be_in_viewport()
    visitor.check_fits()

    page.get_by_role("link", name="Watch the replay").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Replay: Pig")
    expect(page.locator(".plain-seats")).to_contain_text(TRICKY_NAME)
    expect(page.locator(".chart .series")).to_have_count(2)
    page.locator(".lines button", has_text="throws").last.click()
    expect(page.locator(".caption")).to_have_text(throws[1])
    page.locator(".dispute-key").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("The die fell on the floor.")
    page.get_by_role("dialog").locator(".primary").click()
    expect(page.locator(".case")).to_contain_text(throws[1])
    assert len(player.get(f"/v1/matches/{match}/disputes")["disputes"]) == 1


def test_a_newcomer_reads_the_rules_page_and_plays_in_finnish(visit, toy_service):
    visitor = visit(node=toy_service, locale="fi-FI")
    page = visitor.open("/")
    box = page.get_by_role("region", name="Pig")
    box.get_by_role("link", name="Säännöt").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Pig")
    expect(page.get_by_text("sääntöjä ei ole kirjoitettu tänne")).to_be_visible()
    visitor.check_fits()
    page.get_by_role("link", name="Pelaamaan").click()
    box.get_by_role("button", name="Pelaa botteja vastaan").click()
    expect(page.get_by_role("heading", name="Valitse yksi")).to_be_visible()
    expect(page.locator("button.option")).to_have_text(["1 noppa", "2 noppaa", "3 noppaa"])
    page.locator("button.option").last.click()
    visitor.button("Vahvista").click()
    expect(page.locator(".match-head")).to_contain_text("Kierros 2")
    throws = told(toy_service.spectator, match_on_screen(visitor), "dice_rolled", lang="fi")
    expect(story_of(page).filter(has_text="heittää")).to_have_text(throws)


def test_a_player_who_waits_is_shown_their_own_move_and_no_older_one(visit, toy_service):
    players = [toy_service.player(), toy_service.player("A, B")]
    match = start_match(players, game="pig", move_seconds=None)
    visitor = visit(players[0], toy_service)
    page = visitor.open(f"/matches/{match}")
    expect(page.locator("button.option")).to_have_text(["1 die", "2 dice", "3 dice"])
    for count in "23":
        answer(visitor, players[0].match(match)["prompt"], count)
        expect(page.locator(".own-move")).to_contain_text(f"chooses: {count} dice.")
        page.reload()
        expect(page.locator(".own-move")).to_contain_text(f"chooses: {count} dice.")
        players[1].move(match, "1")
        expect(page.locator(".own-move")).to_have_count(0)


def test_an_enum_is_a_choice_and_options_that_cannot_be_told_apart_keep_their_ids(visit):
    script = """async () => {
        const { hosting } = await import("/assets/plain/hosting.js");
        const { plainQuestion } = await import("/assets/plain/table.js");
        const options = { properties: { side: { $ref: "#/$defs/Side" } }, $defs: { Side: { enum: [1, 2] } } };
        const prompt = { kind: "bid", options: ["low", "high"] };
        const text = "Waiting for Aino. Your options: 1,000 coins, or less, more.";
        const recap = { lines: [{ type: "prompt_opened", data: { prompt }, text }] };
        const drawn = plainQuestion({ match: { prompt }, recap }).draw("high");
        return [await hosting.optionsIn({ "option.side": "2" }, { options }), drawn.textContent];
    }"""
    assert visit().open("/").evaluate(script) == [{"side": 2}, "high"]


def test_a_spectator_who_was_offline_gets_every_line(visit, toy_service):
    players = toy_service.players(2)
    match = start_match(players, game="pig", move_seconds=None)
    visitor = visit(node=toy_service)
    visitor.expect_errors("ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED")
    with visitor.page.expect_response("**/stream?*"):
        page = visitor.open(f"/matches/{match}")
    visitor.context.set_offline(True)
    expect(page.locator(".offline")).to_contain_text("this page keeps trying")
    for player in players * 2:
        player.move(match, "1")
    visitor.context.set_offline(False)
    expect(page.locator(".match-head")).to_contain_text("Round 3")
    expect(story_of(page).filter(has_text="throws")).to_have_text(told(players[0], match, "dice_rolled"))
    expect(page.locator("button.option")).to_have_count(0)


def test_a_host_runs_a_paper_tournament_with_no_cards_to_print(visit, toy_service):
    player = toy_service.player()
    host = visit(player, toy_service)
    page = host.open("/tournaments")
    host.button("Host a tournament").click()
    page.get_by_label("Tournament's name").fill(TRICKY_NAME)
    # Another game's options must not stay in the form.
    page.get_by_role("radio", name="Fuksimatrikkelipeli").check()
    page.get_by_role("radio", name="Pig").check()
    page.get_by_role("radio", name="On paper").check()
    page.get_by_text("Options").click()
    page.locator("[name='option.rounds']").fill("7")
    page.locator("[name=rounds]").fill("1")
    host.check_fits()
    host.button("Create").click()
    expect(page.locator(".tournament-head")).to_contain_text("Pig")
    tournament = re.search(r"/tournaments/(\w+)", page.url)[1]
    path = f"/v1/tournaments/{tournament}"
    view = player.get(path)
    assert (view["game"], view["options"], view["settings"]["rounds"]) == ("pig", {"rounds": 7}, 1)

    assert player.request("POST", f"{path}/entrants/import", content="name\nA\nB\nC").is_success
    expect(page.locator("button.person")).to_have_count(3)
    open_tab(host, "Round")
    host.button("Pair round 1").click()
    host.button("Start round 1").click()
    enter_scores(host, "Enter scores: Table 1", [("12", ""), ("30,5", ""), ("−2", "")])
    assert [each["rank"] for each in player.get(path)["rounds"][0]["tables"][0]["result"]] == [2, 1, 3]
    open_tab(host, "Standings")
    expect(page.locator("main tbody tr")).to_have_count(3)
    host.open(f"/tournaments/{tournament}#setup")
    expect(page.get_by_role("link", name="Print invites")).to_be_visible()
    expect(page.get_by_role("link", name="Print cards")).to_have_count(0)

    host.open(f"/print?sheet=seating&tournament={tournament}")
    expect(page.locator(".score-slip thead th")).to_have_text(["Score", "Tie-break", "Resigned", "Absent"])
    host.open("/print?sheet=pig")
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing to print")
    expect(page.locator(".tabs a")).to_have_text(["Insinööriksi", "Fuksimatrikkeli"])
    host.open("/tournaments")
    expect(page.get_by_role("link", name=TRICKY_NAME)).to_contain_text("Pig")


def test_an_entrant_plays_an_online_round_and_the_projector_shows_it(visit, toy_service):
    desk = Desk(
        toy_service.player(), game="pig", mode="online", table_size=2, rounds=1, options={"rounds": 1}
    )
    player, rival = desk.seat_players(toy_service, 2).values()
    [table] = desk.start_round()
    match = table["match"]
    rival.command(match, "join")
    entrant, room = visit(player, toy_service), visit(node=toy_service, viewport=LAPTOP)
    page = entrant.open(f"/tournaments/{desk.id}")
    entrant.button("Go to my match").click()
    expect(page.get_by_role("heading", name="Choose one")).to_be_visible()
    answer(entrant, player.match(match)["prompt"], "1")
    expect(page.get_by_role("heading", name="Waiting for Teekkari 1")).to_be_visible()
    rival.move(match, "3")
    page.get_by_role("link", name="Back to the tournament").click()
    expect(page.locator(".tournament-head")).to_contain_text("Pig")
    room.open(f"/tournaments/{desk.id}?view=projector")
    expect(room.page.locator("main")).to_contain_text("Teekkari 0")


def test_a_card_game_without_its_folder_takes_its_options_and_several_choices_at_once(visit, service):
    player = service.player(TRICKY_NAME)
    visitor, deck = visit(player), small_deck(player)
    visitor.load_modules_singly()
    for name in (f"games/{part}.js" for part in PARTS):
        plain = {"body": gather(ASSETS, name, {}), "content_type": "text/javascript"}
        visitor.page.route(f"**/assets/{name}", lambda route, _, plain=plain: route.fulfill(**plain))
    page = visitor.open("/")
    visitor.new_table("Fuksimatrikkelipeli")
    page.get_by_text("Options").click()
    page.get_by_label("Deck", exact=True).fill(deck)
    page.get_by_label("Scoring").select_option("count")
    page.get_by_label("Max reshuffles").fill("11")
    page.get_by_text("Options").click()
    visitor.button("Set the table").click()
    expect(page.get_by_label("Max reshuffles")).to_be_focused()
    page.get_by_label("Max reshuffles").fill("3")
    visitor.button("Set the table").click()
    match = match_on_screen(visitor)
    options = {"deck": deck, "scoring": "count", "deck_end": "finish", "max_reshuffles": 3}
    assert player.match(match)["options"] == options

    visitor.button("Greedy bot").click()
    expect(page.get_by_role("heading", name="Choose 1–5")).to_be_visible()
    prompt = player.match(match)["prompt"]
    expect(form_of(visitor, prompt).locator(".option")).to_have_text([TRICKY_NAME] * len(prompt["options"]))
    first, second, third, *_ = prompt["options"]
    choose(visitor, prompt, first, second, first)
    answer(visitor, prompt, third)
    assert sorted(moves_of(player, match)[0]["choices"]) == sorted([second, third])
    [revealed] = told(player, match, "cards_revealed", round=1)
    expect(page.get_by_role("group", name="What has happened")).to_contain_text(revealed)
