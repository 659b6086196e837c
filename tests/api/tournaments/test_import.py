"""Taking and dropping the rows of a sign-up sheet."""

import pytest

from tests.support.client import accepted, refused
from tests.support.tournaments import Desk

EXPORT = "Name,Status\nAamu,Paid\nIlta,Waitlist\n,Paid\nUsva,Paid\nSumu,Paid\n"


@pytest.fixture
def desk(service):
    return Desk(service.player())


def test_a_dry_run_lists_the_rows_for_a_client_to_take_or_drop(desk):
    tried = accepted(desk.upload(EXPORT, dry_run="true"))
    assert [(each["row"], each["name"], each["taken"]) for each in tried["rows"]] == [
        (2, "Aamu", True),
        (3, "Ilta", False),
        (5, "Usva", True),
        (6, "Sumu", True),
    ]
    assert [each["code"] for each in tried["warning_details"]] == ["marked_queued", "name_missing"]
    assert tried["rows"][1]["warning_details"] == tried["warning_details"][:1]

    done = accepted(desk.upload(EXPORT, take="3", drop="2,6-9", key="list"))
    assert [each["name"] for each in desk.get()["entrants"]] == ["Ilta", "Usva"]
    assert done["warnings"][-1] == 'row 3: "Ilta" is marked as queued by "Status: Waitlist", and is entered'
    assert accepted(desk.upload(EXPORT, take="3", drop="2,6-9", key="list")) == done
    refused(desk.upload(EXPORT, take="3", key="list"), 422, "idempotency_key_reused")


def test_rows_that_are_mistyped_enter_nobody(desk):
    assert "take" in refused(desk.upload(EXPORT, take="three"), 400, "malformed_request")
    assert "row 30" in refused(desk.upload(EXPORT, drop="30"), 422, "invalid_entrant_file")
    assert desk.get()["entrants"] == []
