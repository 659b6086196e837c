"""The table's page as a player uses it, and a deck that makes matches short."""

from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME

_ATTRIBUTES = ("tapahtumateho", "hinausmomentti", "pohina", "aritmemetiikka")
_SPREAD = (4, 3, 2, 0)


def small_deck(client, fuksis=16, effects=(), group_effects=True):
    """The id of a deck whose every entry has a name that looks like markup."""

    def entry(entry_id, **fields):
        return {"id": entry_id, "name": TRICKY_NAME, **fields}

    def points(turns):
        return {name: _SPREAD[(place + turns) % 4] for place, name in enumerate(_ATTRIBUTES)}

    def bonus(amount):
        return {"effect": {"kind": "bonus", "amount": amount}} if group_effects else {}

    deck = {
        "name": TRICKY_NAME,
        "restaurants": [entry(f"r{n}", emphasis=_ATTRIBUTES[n : n + 2]) for n in range(3)],
        "groups": [entry(f"g{n}", **bonus(n + 1)) for n in range(2)],
        "fuksis": [entry(f"f{n}", group=f"g{n % 2}", **points(n // 2)) for n in range(fuksis)],
        "effects": [entry(f"e{n}", effect=effect) for n, effect in enumerate(effects)],
    }
    return client.post("/v1/decks", deck)["id"]


def match_on_screen(visitor):
    visitor.page.wait_for_url("**/matches/*")
    return visitor.page.url.rpartition("/")[2]


def form_of(visitor, prompt):
    return visitor.page.locator(f'form[data-prompt="{prompt["id"]}"]')


def choose(visitor, prompt, *choices):
    for choice in choices:
        form_of(visitor, prompt).locator(f'.option[value="{choice}"]').click()


def send(visitor, prompt):
    form_of(visitor, prompt).locator(".send button").click()


def answer(visitor, prompt, *choices):
    """Returns once the service has taken the answer."""
    choose(visitor, prompt, *choices)
    send(visitor, prompt)
    expect(form_of(visitor, prompt)).to_have_count(0)


def download(visitor, button, folder):
    """The file that this button saves."""
    with visitor.page.expect_download() as started:
        visitor.button(button).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def moves_of(client, match):
    """The data of each move that this client's seat has made."""
    seat = client.match(match)["you"]
    made = [event["data"] for event in client.events(match) if event["type"] == "move_made"]
    return [move for move in made if move["seat"] == seat]
