"""What a roomful of phones asks for: only their own part, and what is shared at little cost."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.support.client import accepted, play_out, start_match
from tests.support.tournaments import Desk


@pytest.fixture(scope="module")
def evening(service):
    desk = Desk(service.player())
    players = desk.seat_players(service, 4)
    desk.import_names([f"Hinaaja {number}" for number in range(76)])
    return desk, players, desk.start_round()


def raw(client, path, **headers):
    """As it travels, which httpx would unpack."""
    with build_opener(ProxyHandler({})).open(
        Request(client.url + path, None, client.headers | headers)
    ) as reply:
        return reply.headers, reply.read()


def test_entrants_are_found_by_name_or_number(service):
    desk = Desk(service.player())
    desk.import_names(["Anna Ahonen", "Anna Aho", "Väinö Öhman", "ANNA  AHO", "🎓"])

    def numbers(**query):
        return [each["number"] for each in desk.get("/entrants", service.spectator, **query)["entrants"]]

    assert numbers(name=" anna aho") == [2, 4]
    assert numbers(name="vaino-ohman") == numbers(number=3) == [3]
    assert (numbers(name="🎓"), numbers(name="🍺"), numbers(name="Anna")) == ([5], [], [])
    assert numbers(after=desk.get("/entrants", limit=3)["next"]) == [4, 5]
    assert desk.get("/entrants")["entrants"] == desk.get()["entrants"]


@pytest.mark.parametrize("part", ["", "/standings", "/standings?limit=50", "/progress", "/events", "/audit"])
def test_a_large_public_reply_is_compressed_for_those_who_ask(evening, part):
    desk, _, _ = evening
    plain_headers, plain = raw(desk.host, desk.path + part)
    headers, packed = raw(desk.host, desk.path + part, **{"Accept-Encoding": "gzip"})
    assert (plain_headers["content-encoding"], headers["content-encoding"]) == (None, "gzip")
    assert json.loads(gzip.decompress(packed)) | {"now": None} == json.loads(plain) | {"now": None}
    assert len(packed) < 0.6 * len(plain)


def test_streams_and_replies_with_secrets_are_neither_compressed_nor_kept(service, evening):
    desk, _, _ = evening
    players = service.players(2)
    match = start_match(players, "fuksimatrikkeli")
    secret = [f"/v1/matches/{match}{part}" for part in ("", "/events", "/replay")] + ["/v1/me"]
    replies = [players[0].request("GET", path) for path in secret]
    replies += [desk.host.request("GET", f"{desk.path}/invites")]
    play_out(ended := start_match(players), players)
    replies += [players[0].request("GET", f"/v1/matches/{ended}/stream")]
    for reply in replies:
        assert len(reply.content) > 1000, reply.url
        assert not {"content-encoding", "etag"} & set(reply.headers), reply.url
        assert reply.headers["cache-control"] == "no-store"


@pytest.mark.parametrize("part", ["", "/standings", "/standings?format=csv"])
def test_a_tag_holds_until_a_result_or_a_name_changes(service, part):
    desk = Desk(service.player())
    (entrant, player), *_ = desk.seat_players(service, 4).items()
    (table,) = desk.start_round()

    def ask(held=None):
        return service.spectator.request("GET", desk.path + part, headers=held and {"If-None-Match": held})

    tags = [ask().headers["etag"]]
    for change, shown in (
        (lambda: accepted(desk.report(1, table)), "Teekkari 0"),
        (lambda: desk.command("rename_entrant", entrant=entrant, name="Ångström"), "Ångström"),
        (lambda: accepted(player.request("DELETE", f"/v1/players/{player.id}/personal-data")), "Teekkari 1"),
    ):
        same = ask(f'W/"other", {tags[-1]}')
        assert (same.status_code, same.content, same.headers["etag"]) == (304, b"", tags[-1])
        change()
        reply = ask(tags[-1])
        assert (reply.status_code, shown in reply.text) == (200, True)
        tags.append(reply.headers["etag"])
    assert "Ångström" not in reply.text


def test_the_shared_view_ends_in_each_callers_own_part(service, evening):
    desk, players, _ = evening
    callers = [desk.host, service.spectator, *players.values()]
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda caller: caller.request("GET", desk.path), callers))
    assert [reply.json()["you"]["entrant"] for reply in replies] == [None, None, *players]
    assert len({reply.headers["etag"] for reply in replies}) == 6
    assert replies[0].json() == desk.command("configure", rounds=4) | {
        key: replies[0].json()[key] for key in ("seq", "settings", "planned_rounds")
    }
