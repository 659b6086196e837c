from contextlib import ExitStack
from functools import cache

import pytest

from tests.support.browser import Visitor, chromium, chromium_path

_running = ExitStack()


@cache
def _shared_browser():
    _running.callback(_shared_browser.cache_clear)
    return _running.enter_context(chromium())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Playwright keeps an event loop running, so it must stop before any test that runs a loop of its own."""
    try:
        return (yield)
    finally:
        if nextitem is None or nextitem.path.parent != item.path.parent:
            _running.close()


@pytest.fixture(scope="module")
def browser():
    """One for all the browser tests that a process runs in a row. Visitors share nothing in it."""
    if not chromium_path():
        pytest.skip("no Chromium on PATH: install Debian's chromium, or set KILTIS_TEST_BROWSER")
    return _shared_browser()


@pytest.fixture
def visit(request, browser, service):
    """`visit(client=None, node=service, **context_options)` gives a Visitor with a browser of their own.

    The test fails if any of them saw a console error, or ends on a page that scrolls sideways.
    """
    if "own_service" in request.fixturenames:
        # It must stop after the visitors have left, or their streams would log that they cannot reconnect.
        request.getfixturevalue("own_service")
    visitors = []

    def new_visitor(client=None, node=service, **options):
        visitors.append(Visitor(browser, node, client, **options))
        return visitors[-1]

    yield new_visitor
    try:
        for visitor in visitors:
            visitor.check_clean()
            visitor.check_fits()
    finally:
        for visitor in visitors:
            visitor.context.close()
