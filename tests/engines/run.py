"""Both games from the lobby to a dispute, in Firefox and in WebKit, over plain HTTP as on a LAN.

uv run --group engines python -m tests.engines.run [--pictures FOLDER] [firefox | webkit]
"""

import argparse
import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from kiltis_domain.games.registry import GAMES
from kiltis_service.public import verify_record
from tests.engines.browsers import firefox, webkit
from tests.support.client import Client, any_choices, eventually
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server
from tests.support.table_page import moves_of

ENGINES = {"firefox": firefox, "webkit": webkit}
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
NOTE_ERRORS = """
if (window.noted) return;
const note = (text) => (sessionStorage.thrown = `${sessionStorage.thrown ?? ""}${text}\\n`);
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
window.noted = true;
"""


class Phone:
    def __init__(self, driver, url, pictures):
        self.driver, self.url, self.pictures = driver, url, pictures

    def until(self, check, what):
        return WebDriverWait(self.driver, 30, 0.05, NOT_YET).until(lambda _: check(), what)

    def all(self, selector):
        return self.driver.find_elements(By.XPATH if selector.startswith("//") else By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), f"no {selector}")[0]

    def tap(self, selector):
        def tapped():
            element = self.find(selector)
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
            element.click()
            return True

        self.until(tapped, f"{selector} cannot be tapped")

    def press(self, words):
        self.tap(f"//*[self::button or self::a or self::label][normalize-space() = '{words}']")

    def open(self, path):
        self.driver.get(self.url + path)
        self.arrive("main > :not(.loading)")

    def arrive(self, selector):
        self.find(selector)
        self.driver.execute_script(NOTE_ERRORS)
        assert self.driver.execute_script("return isSecureContext") is False

    def check(self, screen):
        if self.pictures:
            time.sleep(2)  # for the animations to end
            self.driver.save_screenshot(f"{self.pictures}-{screen}.png")
        script = "const root = document.documentElement; return root.scrollWidth - root.clientWidth"
        assert self.driver.execute_script(script) <= 0, f"{screen} scrolls sideways"
        thrown = self.driver.execute_script("return sessionStorage.getItem('thrown')")
        assert not thrown, thrown


def set_table(phone, game, friend):
    """Seats for the browser, a friend and a bot."""
    phone.open("/")
    phone.check("lobby")
    phone.tap(f"//*[contains(@class, '{game}')]//button[normalize-space() = 'New table']")
    for words in ("3", "No clock", "Set the table"):
        phone.press(words)
    phone.arrive(".places")
    phone.check(f"{game}-waiting")
    match = phone.driver.current_url.rpartition("/")[2]
    friend.command(match, "join")
    phone.find("//*[contains(@class, 'places')]//*[text() = 'Kvarkki']")
    phone.press("Greedy bot")
    eventually(lambda: friend.match(match)["status"] == "running")
    return match


def play(phone, match, player, friend):
    """The friend moves last, so the page must learn of each new round by itself."""
    chance, chosen = random.Random(0), []
    while (view := player.match(match))["status"] == "running":
        if prompt := view["prompt"]:
            form = f'form[data-prompt="{prompt["id"]}"]'
            chosen.append(chance.sample(prompt["options"], 1))
            phone.tap(f'{form} .option[value="{chosen[-1][0]}"]')
            if len(chosen) == 3:
                phone.check(f"{view['game']}-table")
            phone.tap(f"{form} .send button")
            phone.until(lambda form=form: not phone.all(form), "the move was not taken")
            if len(chosen) == 4:
                phone.open(f"/matches/{match}")
        elif prompt := friend.match(match)["prompt"]:
            friend.move(match, *any_choices(prompt, chance))
    assert view["end_reason"] == "played", view["end_reason"]
    assert [move["choices"] for move in moves_of(player, match)] == chosen
    phone.find(".result .ranking")
    shown = [float(score.text) for score in phone.all(".result .ranking .numeric")]
    assert shown == [row["score"] for row in sorted(view["result"], key=lambda row: row["rank"])]
    phone.check(f"{view['game']}-result")
    return len(chosen)


def dispute_in_the_replay(phone, match, player):
    phone.press("Watch the replay")
    phone.arrive(".frame")
    phone.open(f"/matches/{match}/replay#20")
    phone.tap("[aria-label='Dispute this event']")
    phone.find("dialog textarea").send_keys("Väärä kortti")
    phone.check("dispute")
    phone.press("Send the dispute")
    phone.find(".case")
    (opened,) = player.get(f"/v1/matches/{match}/disputes")["disputes"]
    assert opened["reason"] == "Väärä kortti"
    phone.check("replay")


def evening(phone, node):
    friend = node.player()
    for game in GAMES:
        match = set_table(phone, game, friend)
        token = phone.driver.execute_script("return JSON.parse(localStorage['kiltis.identity']).token")
        player = Client(node.url, token)
        moves = play(phone, match, player, friend)
        assert verify_record(player.get(f"/v1/matches/{match}/record")).sound
        dispute_in_the_replay(phone, match, player)
        print(f"  {game}: played to the end, with {moves} moves on the page")
    for page in ("account", "score", "tournaments", "rules/insinooriksi", "print"):
        phone.open(f"/{page}")
        phone.check(page.partition("/")[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", nargs="?", choices=ENGINES)
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    asked = parser.parse_args()
    if asked.pictures:
        asked.pictures.mkdir(parents=True, exist_ok=True)
    with (
        postgres_server() as server,
        fresh_database(server) as database,
        tempfile.TemporaryDirectory() as data,
        Node(data, database) as node,
    ):
        for engine in [asked.engine] if asked.engine else ENGINES:
            with ENGINES[engine]() as (driver, host):
                print(engine, driver.capabilities["browserVersion"])
                phone = Phone(
                    driver, f"http://{host}:{node.port}", asked.pictures and asked.pictures / engine
                )
                try:
                    evening(phone, node)
                finally:
                    with suppress(AssertionError):
                        phone.check("last")


if __name__ == "__main__":
    main()
