from contextlib import ExitStack
from pathlib import Path

from tests.support.raw_http import send_request, status_of

COMMITTED = Path(__file__).parents[2] / "openapi" / "openapi.json"


def test_the_committed_document_is_the_served_one(service):
    served = service.spectator.request("GET", "/openapi.json").content

    is_current = COMMITTED.read_bytes() == served
    assert is_current, "It is stale. Run: ./run openapi > openapi/openapi.json"


def test_a_crowd_of_first_readers_all_get_it(own_service):
    with ExitStack() as stack:
        asking = [
            stack.enter_context(send_request(own_service.spectator, "GET", "/openapi.json")) for _ in range(6)
        ]
        assert [status_of(each) for each in asking] == [200] * 6
