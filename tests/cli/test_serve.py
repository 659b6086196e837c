import socket
from types import SimpleNamespace

import pytest

from kiltis_service.cli.serve import as_typed
from kiltis_service.serving.listener import network_urls
from tests.support.client import Client, play_out, refused, start_match
from tests.support.node import Node, kiltis
from tests.support.postgres import sql


def one_line_from(*arguments, env=None):
    ran = kiltis("serve", "--port", 0, *arguments, env=env)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1), ran.stderr
    return ran.stderr


def test_a_taken_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} on 127.0.0.1 is taken" in one_line_from("--data-dir", tmp_path, "--port", port)


def test_an_unreachable_database_gets_one_clear_line_without_the_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        line = one_line_from(
            "--data-dir", tmp_path, env={"KILTIS_DATABASE_URL": f"postgresql://u:hunter2@{place}/d"}
        )

    assert f"Cannot reach the database at {place}" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    "url", ["kiltis.db", "mysql://u:hunter2@127.0.0.1/d", "postgresql://u:hunter2@127.0.0.1:port/d"]
)
def test_a_url_that_is_none_gets_one_clear_line(tmp_path, url):
    assert "not of the form postgresql://" in one_line_from("--data-dir", tmp_path, "--database-url", url)


def test_a_data_directory_in_use_gets_one_clear_line(tmp_path):
    with Node(tmp_path) as first:
        assert str(tmp_path) in one_line_from("--data-dir", tmp_path)
        assert first.spectator.get("/readyz") == {"status": "ok"}


def test_a_database_from_a_newer_version_is_left_alone(own_service):
    sql(own_service.database_url, "INSERT INTO migrations (number) VALUES (9999)")

    assert "newer Kiltis" in one_line_from(
        "--data-dir", own_service.data_dir, "--database-url", own_service.database_url
    )


def test_a_damaged_key_is_reported_and_never_replaced(database_url, tmp_path):
    (tmp_path / "keys").mkdir()
    (tmp_path / "keys/signing.key").write_text("damaged")

    assert "signing.key is not 64 hex digits" in one_line_from(
        "--data-dir", tmp_path, "--database-url", database_url
    )
    assert (tmp_path / "keys/signing.key").read_text() == "damaged"


def test_start_up_says_where_to_go_and_keeps_its_secrets_private(own_service):
    keys = own_service.data_dir / "keys"

    welcome = "".join(own_service.output.readline() for _ in range(5))

    assert f"{own_service.url}/docs" in welcome
    assert str(keys / "operator.token") in welcome
    assert own_service.operator.token not in welcome
    assert {file.name: file.stat().st_mode & 0o777 for file in keys.iterdir()} == {
        "signing.key": 0o600,
        "operator.token": 0o600,
        "public.keys": 0o600,
    }


def test_rotating_secrets_keeps_old_keys_published_and_old_receipts_the_same(own_service):
    player, old_operator = own_service.player(), own_service.operator.token
    match = start_match([player], bots=["random"])
    receipt = player.move(match, "home", key="k")["receipt"]

    for secret in ("signing-key", "operator-token"):
        assert kiltis("rotate", secret, "--data-dir", own_service.data_dir).returncode == 0
    own_service.restart()

    assert player.command(match, "move", prompt=1, choices=["home"], key="k")["receipt"] == receipt
    keys = [key["key_id"] for key in player.get("/v1/keys")["keys"]]
    assert keys == [play_out(match, [player])[0]["key_id"], receipt["key_id"]]
    refused(Client(own_service.url, old_operator).request("GET", "/v1/me"), 401, "invalid_token")
    assert own_service.operator.get("/v1/me")["operator"]


def test_the_welcome_suggests_a_command_that_the_shell_can_find(tmp_path, monkeypatch):
    program = tmp_path / "my checkout" / "kiltis"
    program.parent.mkdir()
    program.touch(mode=0o755)
    monkeypatch.setattr("sys.argv", [str(program)])
    monkeypatch.setenv("PATH", str(tmp_path))
    assert as_typed() == f"'{program}'"
    monkeypatch.setenv("PATH", str(program.parent))
    assert as_typed() == "kiltis"


@pytest.mark.parametrize(("host", "urls"), [("0.0.0.0", ["http://192.168.1.7:8000"]), ("127.0.0.1", [])])
def test_start_up_names_the_addresses_that_phones_can_reach(monkeypatch, host, urls):
    own = [
        SimpleNamespace(family=socket.AF_INET, address=a) for a in ("127.0.0.1", "169.254.3.4", "192.168.1.7")
    ]
    hardware = SimpleNamespace(family=-1, address="00:00:00:00:00:00")
    monkeypatch.setattr("psutil.net_if_addrs", lambda: {"any": [hardware, *own]})
    assert network_urls(SimpleNamespace(getsockname=lambda: (host, 8000))) == urls
