import os
import shutil
import signal
from contextlib import suppress

import psutil
import pytest

from kiltis_infra.embedded import embedded_postgres, running_database_url
from tests.support.client import eventually
from tests.support.embedded import answers, has_ended, line_from, postmaster, query


def test_postgresql_stops_when_the_service_is_killed(data_dir, hold):
    service = hold(data_dir)
    line_from(service)
    processes = psutil.Process(service.pid).children(recursive=True)
    service.kill()
    eventually(lambda: all(map(has_ended, processes)))
    assert running_database_url(data_dir) is None
    with embedded_postgres(data_dir) as url:
        assert answers(url)


@pytest.mark.parametrize(
    "also_killed", [(), ("server",), ("watcher",), ("server", "watcher", "backends")], ids=str
)
def test_a_restart_right_after_kill_9_finds_every_commit(data_dir, hold, also_killed):
    service = hold(data_dir)
    query(line_from(service), "INSERT INTO moves VALUES ('acknowledged')")
    server = postmaster(data_dir)
    victims = {
        "server": [server],
        "watcher": [psutil.Process(os.getpgid(server.pid))],
        "backends": server.children(),
    }
    service.send_signal(signal.SIGSTOP)  # So that it starts nothing anew between the kills.
    os.waitpid(service.pid, os.WUNTRACED)
    for victim in (victim for kind in also_killed for victim in victims[kind]):
        with suppress(psutil.NoSuchProcess):
            victim.kill()
    service.kill()
    with embedded_postgres(data_dir) as url:
        assert query(url, "SELECT count(*) FROM moves") == 2
        assert has_ended(server)


def test_postgresql_comes_back_on_the_same_url(data_dir):
    with embedded_postgres(data_dir) as url:
        for death in (signal.SIGKILL, signal.SIGINT):
            query(url, "INSERT INTO moves VALUES ('acknowledged')")
            server = postmaster(data_dir)
            server.send_signal(death)
            eventually(lambda server=server: has_ended(server) and answers(url))
        assert query(url, "SELECT count(*) FROM moves") == 3


def test_ctrl_c_leaves_the_database_up_while_the_service_drains(data_dir, hold):
    service = hold(data_dir)
    url = line_from(service)
    server = postmaster(data_dir)
    os.killpg(service.pid, signal.SIGINT)  # What a terminal does.
    assert line_from(service) == "draining"
    started = psutil.Process(service.pid).children()
    assert server in started
    assert service.pid not in [os.getpgid(process.pid) for process in started], "Ctrl-C reached it too"
    assert answers(url)
    assert not has_ended(server)


def test_a_kill_during_the_first_start_does_not_spoil_the_directory(tmp_path, hold):
    service = hold(tmp_path, stop_short=True)
    eventually((tmp_path / "postgres.new/global/pg_control").exists)
    for process in (psutil.Process(service.pid), *psutil.Process(service.pid).children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    with embedded_postgres(tmp_path) as url:
        assert answers(url)
    assert not (tmp_path / "postgres.new").exists()


def test_a_pid_file_whose_number_now_belongs_to_a_live_process_is_no_obstacle(data_dir, tmp_path):
    with embedded_postgres(data_dir) as original:
        server = postmaster(data_dir)
        query(original, "CHECKPOINT")
        snapshot = shutil.copytree(data_dir, tmp_path / "snapshot", ignore=shutil.ignore_patterns("socket"))
        with embedded_postgres(snapshot) as copy:
            assert query(copy, "SELECT move FROM moves") == "Pöhinä"
        assert answers(original)
        assert not has_ended(server)
