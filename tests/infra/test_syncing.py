import fcntl
import os

import pytest

from kiltis_infra.files.durability import sync_to_disk


@pytest.mark.parametrize(("refused", "made"), [(False, ["full"]), (True, ["plain"])])
def test_a_full_sync_is_used_where_the_system_and_the_drive_have_one(tmp_path, monkeypatch, refused, made):
    syncs = []

    def control(_descriptor, request):
        assert request == fcntl.F_FULLFSYNC
        if refused:
            raise OSError
        syncs.append("full")

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: syncs.append("plain"))
    sync_to_disk(tmp_path)
    assert syncs == made
