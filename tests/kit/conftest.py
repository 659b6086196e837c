import json
import subprocess

import pytest

from tests.support.client import Client
from tests.support.contract import Contract
from tests.support.node import Node, clean_environment
from tests.support.postgres import fresh_database


@pytest.fixture(scope="session")
def document(service):
    return service.spectator.get("/openapi.json")


@pytest.fixture(scope="session")
def document_file(document, tmp_path_factory):
    path = tmp_path_factory.mktemp("document") / "openapi.json"
    path.write_text(json.dumps(document))
    return path


@pytest.fixture(scope="session")
def compiled_contract(document):
    return Contract(document)


@pytest.fixture
def contract(compiled_contract, monkeypatch):
    """Checks each reply that any Client gets."""
    contract, unchecked = compiled_contract, Client.request
    contract.answered.clear()

    def checked(*arguments, **options):
        contract.check_reply(reply := unchecked(*arguments, **options))
        return reply

    monkeypatch.setattr(Client, "request", checked)
    return contract


@pytest.fixture(scope="module")
def hooked_service(postgres_url, tmp_path_factory):
    """`service`, with webhooks that may go to loopback. Never fuzz it."""
    flags = "--webhook-hosts", "127.0.0.1"
    with fresh_database(postgres_url) as url, Node(tmp_path_factory.mktemp("hooked"), url, *flags) as node:
        yield node
    assert '"level": "error"' not in node.log, node.log


@pytest.fixture
def start():
    """Starts a program, which is killed when the test ends."""
    started = []

    def start(*command, **variables):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, env=clean_environment(no_proxy="*", **variables), **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
