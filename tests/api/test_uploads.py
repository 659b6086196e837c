"""What is common to the routes that take a file."""

import json

import psutil
import pytest

from tests.support.client import accepted, refused
from tests.support.tournaments import Desk
from tests.support.workbooks import SAVED, ods_row, with_empty_cells, with_rows_in_ods


def test_a_small_workbook_that_unfolds_is_refused_and_costs_the_node_nothing(service):
    desk, node = Desk(service.player()), psutil.Process(service.process.pid)
    data, before = with_empty_cells(4_900_000), node.memory_info().rss
    assert len(data) < 30_000
    assert "over 250 MB of memory" in refused(desk.upload(data), 422, "invalid_entrant_file")
    spaces = with_rows_in_ods(ods_row('<text:s text:c="10000"/>' * 50_000))
    reply = desk.host.request("POST", "/v1/decks", content=spaces)
    refused(reply, 422, "invalid_deck")
    assert [each["code"] for each in reply.json()["fault_details"]] == ["reading_too_large"]
    assert node.memory_info().rss - before < 100e6
    assert len(desk.import_names(2)) == 2


@pytest.mark.parametrize("form", ["ods", "xls"])
def test_a_name_struck_out_in_an_older_or_open_format_is_left_out(service, form):
    tried = Desk(service.player()).upload((SAVED / f"list.{form}").read_bytes(), dry_run="true", drop="6-29")
    assert [each["name"] for each in accepted(tried)["entrants"]] == ["Pöhisijä  Ö", "Last"]


def test_a_deck_with_no_end_of_faults_lists_the_first(service):
    reply = service.player().request("POST", "/v1/decks", content=json.dumps(dict.fromkeys(range(6000), 1)))
    assert "There are 6005 more" in refused(reply, 400, "malformed_deck")
    assert len(reply.json()["faults"]) == 5000
