"""Firefox and WebKit through WebDriver, each with a name for this machine that it does not trust."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.browser import LAN_HOST, PHONE


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return str(found)
    raise SystemExit(f"{names[0]} is not on the path: see docs/testing.md")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.localDomains", LAN_HOST)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(PHONE["width"], PHONE["height"])
        yield driver, LAN_HOST


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))
    options.add_argument("--automation")
    with _display() as display:
        env = os.environ | {"DISPLAY": display, "no_proxy": "*", "GIO_USE_PROXY_RESOLVER": "dummy"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(PHONE["width"], PHONE["height"])
            # WebKit cannot be given a host's address, but takes this way of writing 127.0.0.1 for a stranger.
            yield driver, "[::ffff:7f00:1]"


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
