import gc

import pytest
from hypothesis import settings

from tests.support.added_games import TOY_GAME, add_game
from tests.support.node import Node, forking
from tests.support.postgres import fresh_database, postgres_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SLOW_FOLDERS = ("kit", "bots", "faults", "browser", "cluster", "cli", "release", "webhooks")


def pytest_collection_modifyitems(items):
    """Long tests go first, so that no process is left alone with one at the end."""
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)


def pytest_collection_finish():
    """The collector need not walk through every library and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.fixture(scope="session", autouse=True)
def _quick_starts():
    with forking():
        yield


@pytest.fixture(scope="session")
def postgres_url():
    with postgres_server(in_memory=True) as url:
        yield url


@pytest.fixture
def database_url(postgres_url):
    """An empty database of the test's own."""
    with fresh_database(postgres_url) as url:
        yield url


@pytest.fixture(scope="session")
def service(postgres_url, tmp_path_factory):
    """One service that many tests share. Never stop it, and expect others' matches in it."""
    data_dir = tmp_path_factory.mktemp("service")
    with fresh_database(postgres_url) as url, Node(data_dir, url, afresh=True) as node:
        yield node
    assert '"level": "error"' not in node.log, node.log


@pytest.fixture
def own_service(database_url, tmp_path):
    """A service on an empty database, which the test may stop, kill and start."""
    with Node(tmp_path / "data", database_url) as node:
        yield node


# By module, because a node that nobody uses still looks for work, and slows the other tests.
@pytest.fixture(scope="module")
def toy_service(postgres_url, tmp_path_factory):
    """`service` with a third game, Pig. It has no page code, and here names its dice as Insinööriksi does."""
    namesake = [("dice_thrown", "dice_rolled"), ("DiceThrown", "DiceRolled")]
    env = add_game(tmp_path_factory.mktemp("with_pig"), TOY_GAME, "pig", namesake)
    with fresh_database(postgres_url) as url, Node(tmp_path_factory.mktemp("toy"), url, env=env) as node:
        yield node
    assert '"level": "error"' not in node.log, node.log
