import re

from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.client import Client, eventually, refused
from tests.support.desk_page import dialog_button
from tests.support.table_page import download
from tests.support.tournaments import Desk


def test_an_identity_moves_to_another_device_and_its_token_is_replaced(visit, service):
    player = service.player(TRICKY_NAME)
    old, new = visit(player), visit()
    for visitor in (old, new):
        visitor.expect_errors("401")
    old.open("/account")
    assert old.page.evaluate("isSecureContext") is False
    expect(old.page.get_by_role("heading", name=TRICKY_NAME)).to_be_visible()
    old.button("Copy the token").click()
    expect(old.page.get_by_text("Copied.")).to_be_visible()
    old.button("Show the token").click()
    expect(old.page.get_by_alt_text("The token as a QR code")).to_have_js_property("naturalHeight", 150)
    old.check_fits()
    token = old.page.locator("dialog pre").inner_text()

    new.open("/account?back=/account").get_by_label("Token").fill(f" {token} ")
    with new.page.expect_navigation():
        new.button("Sign in").click()
    expect(new.page.get_by_role("heading", name=TRICKY_NAME)).to_be_visible()
    new.button("Replace the token").click()
    new.page.get_by_role("dialog").get_by_role("button", name="Replace the token").click()
    expect(new.page.get_by_text("The token has been replaced.")).to_be_visible()

    refused(player.request("GET", "/v1/me"), 401, "invalid_token")
    assert Client(service.url, new.stored("identity")["token"]).get("/v1/me")["id"] == player.id


def test_a_wrong_token_is_explained_in_finnish(visit):
    visitor = visit(locale="fi-FI")
    visitor.expect_errors("401")
    visitor.open("/account").get_by_label("Tunnus").fill("wrong")
    visitor.button("Kirjaudu").click()
    expect(visitor.page.get_by_text("Tunnus on tuntematon")).to_be_visible()
    assert visitor.stored("identity") is None


def lose_replies(visitor, service, path):
    """The service does what each request to the path asks, and the browser never hears of it."""
    replies = []

    def lose(route):
        request = route.request
        headers = {
            name: request.headers[name]
            for name in ("authorization", "idempotency-key")
            if name in request.headers
        }
        replies.append(service.spectator.post(path, request.post_data_json, headers=headers))
        route.abort()

    visitor.expect_errors("ERR_FAILED")
    visitor.context.route(f"**{path}", lose)
    return replies


def test_a_replaced_token_whose_reply_was_lost_is_fetched_again_and_other_tabs_follow(visit, service):
    player, friend = service.players(2)
    visitor = visit(player)
    other = visitor.listen("/")
    page = visitor.open_tab("/account")
    visitor.expect_errors("401")
    lost = lose_replies(visitor, service, "/v1/me/token")
    visitor.button("Replace the token").click()
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/v1/me/token")):
        dialog_button(visitor, "Replace the token").click()
    refused(player.request("GET", "/v1/me"), 401, "invalid_token")
    assert visitor.stored("identity")["token"] == player.token

    page.close()
    visitor.context.unroute_all(behavior="wait")
    visitor.open_tab("/tournaments")
    eventually(lambda: visitor.stored("identity")["token"] == lost[0]["token"])
    friend.create(invite=[player.id])
    expect(other.locator(".news-card")).to_contain_text("An invitation")
    expect(other.get_by_role("list", name="Waiting for you")).to_be_visible()


def test_a_device_is_linked_despite_a_lost_reply_and_says_so_when_it_is_revoked(visit, service):
    player = service.player()
    old, new = visit(player), visit(service.player("Somebody else"))
    page = old.open("/account")
    old.button("Change my name").click()
    page.get_by_label("Your name").fill(TRICKY_NAME)
    old.button("Save").click()
    expect(page.locator(".masthead")).to_contain_text(TRICKY_NAME)
    old.button("Link a device").click()
    expect(page.get_by_alt_text("The link as a QR code")).to_have_js_property("naturalHeight", 150)
    old.check_fits()
    link, code = page.get_by_label("Link", exact=True).input_value(), page.locator(".secret").inner_text()

    lose_replies(new, service, "/v1/sign-ins")
    new.open(link)
    expect(new.page.get_by_role("dialog")).to_contain_text("This device is signed in as Somebody else")
    with new.page.expect_event("requestfailed", lambda request: request.url.endswith("/v1/sign-ins")):
        dialog_button(new, "Sign in").click()
    new.page.goto("about:blank")
    new.context.unroute_all(behavior="wait")
    new.page.goto("/account")
    expect(new.page.get_by_role("heading", name=f"Hi, {TRICKY_NAME}!")).to_be_visible()
    assert not [url for url in new.requested if code in url.split("#")[0]]

    new.expect_errors("401")
    new.listen("/score")
    old.button("Close").click()
    expect(page.locator(".tokens li")).to_have_count(2)
    old.button(re.compile("^Revoke: Chrome")).click()
    dialog_button(old, "Revoke").click()
    expect(page.locator(".tokens li")).to_have_count(1)
    # As when the phone is picked up. An idle stream would end only at its next heartbeat.
    new.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(new.news).to_contain_text("This device has been signed out")
    new.news.get_by_role("link", name="Sign in again").click()
    new.expect_errors("403")
    new.page.get_by_label("Code").fill(code)
    new.button("Use the code").click()
    expect(new.page.locator(".toast")).to_contain_text("The code is wrong, used, expired or replaced")


def test_a_token_is_made_with_a_name_and_a_scope(visit, service):
    visitor = visit(service.player())
    page = visitor.open("/account")
    visitor.button("New token").click()
    page.get_by_label("What is it for?").fill(TRICKY_NAME)
    page.get_by_label("What may it do?").select_option("play")
    visitor.button("Make the token").click()
    bot = Client(service.url, page.locator("dialog pre").inner_text())
    assert bot.get("/v1/me")["scope"] == "play"
    expect(page.locator(".tokens li", has_text=TRICKY_NAME)).to_contain_text("Read and play")

    limited = visit(bot)
    expect(limited.open("/account").get_by_text("This device's token is limited")).to_be_visible()
    expect(limited.button("New token")).to_have_count(0)


def test_a_host_is_urged_to_keep_a_recovery_code_which_brings_the_desk_back(visit, service, tmp_path):
    desk = Desk(service.player())
    host, wiped = visit(desk.host), visit(locale="fi-FI")
    page = host.open("/tournaments")
    host.button("Host a tournament").click()
    expect(page.get_by_role("dialog").get_by_text("Keep a recovery code")).to_be_visible()
    host.open(f"/tournaments/{desk.id}")
    host.button("Make a recovery code").click()
    code = page.locator(".secret").inner_text()
    assert code in download(host, "Download", tmp_path).read_text()
    page.emulate_media(media="print")
    expect(page.locator(".secret")).to_be_visible()
    expect(page.locator("main")).to_be_hidden()
    page.emulate_media(media="screen")
    host.button("I have kept it").click()
    expect(page.get_by_text("Keep a recovery code")).to_be_hidden()

    wiped.open(f"/tournaments/{desk.id}#you").locator(".invite-code").fill(code)
    wiped.page.keyboard.press("Enter")
    expect(wiped.page.locator(".toast")).to_contain_text("kirjautumiskoodilta")
    wiped.page.get_by_role("link", name="Minulla on koodi").click()
    wiped.page.get_by_label("Koodi").fill(desk.import_names(1)[0]["invite"])
    wiped.button("Käytä koodia").click()
    expect(wiped.page.locator(".toast")).to_contain_text("kutsukoodilta")
    wiped.page.get_by_label("Koodi").fill(code.lower().replace("-", " "))
    wiped.button("Käytä koodia").click()
    wiped.page.wait_for_url(f"**/tournaments/{desk.id}")
    assert wiped.stored("identity")["id"] == desk.host.id


def test_a_recovery_code_whose_reply_was_lost_is_asked_for_until_it_is_kept(visit, service):
    visitor = visit(service.player())
    page = visitor.open("/account")
    lost = lose_replies(visitor, service, "/v1/me/recovery-code")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/recovery-code")):
        visitor.button("Make a recovery code").click()
    page.goto("about:blank")
    visitor.context.unroute_all(behavior="wait")
    page.goto("/account")
    expect(page.get_by_text("You have not kept your new code")).to_be_visible()
    visitor.button("Make a recovery code").click()
    expect(page.locator(".secret")).to_have_text(lost[0]["code"])
    page.keyboard.press("Escape")
    visitor.button("Make a recovery code").click()
    expect(page.locator(".secret")).to_have_text(lost[0]["code"])
    visitor.button("I have kept it").click()
    expect(visitor.button("Make a new code")).to_be_visible()
