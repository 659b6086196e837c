"""Real Chromium, and a visitor who notices console errors and sideways scrolling."""

import json
import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from kiltis_service.pages.files import ASSETS
from tests.support.axe import serious_faults
from tests.support.client import eventually

TRICKY_NAME = "<i id=x>Öö</i>"
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}

# Chromium trusts 127.0.0.1 as it does HTTPS. Under this name it is a plain HTTP host, as on a LAN.
LAN_HOST = "kiltis.test"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
]
# The limit only stops a hang; it measures nothing.
_PATIENCE_MS = 30_000


def chromium_path():
    # The headless shell is the same engine without the browser around it, and a third quicker.
    usual = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("KILTIS_TEST_BROWSER"), *usual)
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def chromium():
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """One person's browser, on a phone unless told otherwise. `client` is who they are signed in as.

    They come over plain HTTP. If `secure`, the browser treats the service as it would over HTTPS.
    """

    def __init__(self, browser, node, client=None, secure=False, **context_options):
        self.url = f"http://{'127.0.0.1' if secure else LAN_HOST}:{node.port}"
        options = {"viewport": PHONE, "locale": "en-GB", "reduced_motion": "reduce"} | context_options
        self.context = browser.new_context(base_url=self.url, storage_state=self._storage(client), **options)
        self.context.set_default_timeout(_PATIENCE_MS)
        self.errors = []
        self.requested = []
        self._expected = []
        self._time_stopped = False
        self.context.on("console", self._note_console)
        self.context.on("weberror", lambda thrown: self.errors.append(str(thrown.error.stack)))
        self.context.on("request", lambda request: self.requested.append(request.url))
        self.page = self.context.new_page()

    def _storage(self, client):
        if client is None:
            return None
        me = client.get("/v1/me", limit=1)
        identity = {"id": me["id"], "name": me["name"], "operator": me["operator"], "token": client.token}
        item = {"name": "kiltis.identity", "value": json.dumps(identity)}
        return {"cookies": [], "origins": [{"origin": self.url, "localStorage": [item]}]}

    def _note_console(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def open(self, path):
        self.page.goto(path)
        self.page.locator("main > :not(.loading)").first.wait_for()
        return self.page

    def open_with_time_stopped(self, path):
        """However slow the machine, every tap then comes at once after the last."""
        self.page.clock.install(time=0)
        self.open(path).clock.pause_at(3600)
        self._time_stopped = True
        return self.page

    def open_tab(self, path):
        """One more tab, which becomes `page`."""
        self.page = self.context.new_page()
        return self.open(path)

    def load_modules_singly(self):
        """The service joins a page's modules into one script. This lets `route` stand in for one of them."""

        def as_written(route):
            route.fulfill(path=ASSETS / route.request.url.partition("/assets/")[2])

        self.context.route("**/assets/*/main.js", as_written)

    def listen(self, path):
        """Open a page, and wait until the browser has its place in the account's feed."""
        page = self.open(path)
        eventually(lambda: self.stored(f"feed.{self.stored('identity')['id']}"))
        return page

    @property
    def news(self):
        return self.page.locator(".news-card")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def new_table(self, game):
        self.page.get_by_role("region", name=game, exact=True).get_by_role("button", name="New table").click()

    def stored(self, name):
        return self.page.evaluate("name => JSON.parse(localStorage.getItem('kiltis.' + name))", name)

    def expect_errors(self, pattern):
        """Chromium logs every refused or broken request. A test that causes some says so here."""
        self._expected.append(pattern)

    def check_fits(self):
        """The page does not scroll sideways, and nobody's text has become markup."""
        spare = self.page.evaluate(
            "document.documentElement.clientWidth - document.documentElement.scrollWidth"
        )
        assert spare >= 0, f"{self.page.url} scrolls sideways by {-spare} px"
        assert self.page.locator("#x").count() == 0, f"a name became markup on {self.page.url}"
        if os.environ.get("KILTIS_TEST_AXE"):
            self.check_accessible()

    def check_accessible(self):
        """axe-core finds nothing serious on this screen, light or dark."""
        if self._time_stopped:
            self.page.clock.resume()  # axe-core waits on timers
        faults = []
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            faults += [f"{scheme}: {fault}" for fault in serious_faults(self.page)]
        assert not faults, "\n".join([self.page.url, *faults])

    def check_clean(self):
        errors = [error for error in self.errors if not any(re.search(p, error) for p in self._expected)]
        assert not errors, "\n".join(errors)
        assert not [url for url in self.requested if "kiltis_" in url], "a token went into a URL"
        assert not [url for url in self.requested if url.startswith("http") and not url.startswith(self.url)]
