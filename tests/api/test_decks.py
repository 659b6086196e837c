import asyncio
import uuid
from concurrent.futures import ThreadPoolExecutor

import asyncpg
import msgspec
import pytest
from msgspec.structs import replace

from kiltis_infra.personal.decks import erase_decks_of
from kiltis_service.decks.sheet import deck_as_csv
from kiltis_service.public import verify_record
from tests.support.client import accepted, play_out, refused, start_match
from tests.support.fuksi import generated_deck

CSV = {"Content-Type": "text/csv"}


@pytest.fixture
def deck():
    """A deck that no other test has uploaded, with a name to look for on every fuksi."""
    deck, mark = generated_deck(3, 2), uuid.uuid4().hex
    return replace(deck, name=mark, fuksis=tuple(replace(each, name=f"Äijä {mark}") for each in deck.fuksis))


def upload(client, deck):
    return client.post("/v1/decks", msgspec.to_builtins(deck))


def erase(client, deck_id):
    return client.request("DELETE", f"/v1/decks/{deck_id}/names")


def in_database(service, work):
    async def connected():
        connection = await asyncpg.connect(service.database_url)
        try:
            return await work(connection)
        finally:
            await connection.close()

    return asyncio.run(connected())


def tables_holding(service, text):
    async def search(connection):
        tables = await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        query = "SELECT true FROM {} t WHERE strpos(t::text, $1) + strpos(t::text, $2) > 0 LIMIT 1"
        return [
            name
            for (name,) in tables
            if await connection.fetchval(query.format(name), text, text.encode().hex())
        ]

    return in_database(service, search)


@pytest.mark.parametrize("built_in", [True, False])
def test_every_export_uploads_to_the_same_id(service, deck, built_in):
    player = service.player()
    deck_id = "default" if built_in else upload(player, deck)["id"]
    for query in ({}, {"format": "csv"}, {"format": "csv", "separator": "semicolon"}):
        export = service.spectator.request("GET", f"/v1/decks/{deck_id}", **query)
        for media_type in (export.headers["content-type"], "application/x-www-form-urlencoded"):
            reply = player.request(
                "POST", "/v1/decks", content=export.content, headers={"Content-Type": media_type}
            )
            assert (reply.status_code, reply.json()["id"]) == (201, deck_id)


def test_uploads_at_the_same_moment_agree(service, deck):
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda player: upload(player, deck), service.players(6)))
    assert {(reply["id"], reply["names_erased"]) for reply in replies} == {(deck.content_id(), False)}


def test_a_bad_deck_is_refused_with_every_fault(service):
    table = "id;group;tapahtumateho;hinausmomentti;Pöhinä;aritmemetiikka\nf13;A;1;2;4;3\nf14;A;1;2;4;1\n"
    reply = service.player().request("POST", "/v1/decks", content=table.encode("cp1252"), headers=CSV)
    assert "row 2, f13: attributes add up to 10, not 9" in refused(reply, 422, "invalid_deck")
    assert reply.json()["faults"] == [
        "row 2, f13: attributes add up to 10, not 9",
        "row 3, f14: attributes add up to 8, not 9",
    ]


def test_uploading_needs_a_token_and_a_body_within_the_limit(service, deck):
    refused(service.spectator.request("POST", "/v1/decks", content=deck_as_csv(deck)), 401, "token_required")
    refused(service.player().request("POST", "/v1/decks", content=b" " * 1_000_001), 413, "body_too_large")
    refused(service.player().request("POST", "/v1/decks", {"fuksis": 3}), 400, "malformed_deck")


def test_a_match_needs_a_deck_that_exists_and_is_big_enough(service, deck):
    player = service.player()
    small = upload(player, replace(deck, fuksis=deck.fuksis[:10]))
    assert (small["max_seats"], "no match can use" in small["warnings"][0]) == (0, True)
    for deck_id, code in (("nonesuch", "unknown_deck"), (small["id"], "deck_too_small")):
        wanted = {"game": "fuksimatrikkeli", "seats": 2, "options": {"deck": deck_id}}
        refused(player.request("POST", "/v1/matches", wanted), 422, code)
    refused(player.request("GET", "/v1/decks/nonesuch"), 404, "not_found")
    refused(erase(player, "nonesuch"), 404, "not_found")


def test_erased_names_are_nowhere_and_the_decks_matches_still_play_load_and_verify(own_service, deck):
    players = own_service.players(2)
    uploaded = upload(players[0], deck)
    options = {"deck": uploaded["id"], "deck_end": "vote"}
    match = start_match(players, "fuksimatrikkeli", options=options)
    assert players[0].events(match)[0]["data"]["deck_hash"] == uploaded["hash"]
    assert deck.name in players[0].request("GET", f"/v1/matches/{match}/replay").text
    assert tables_holding(own_service, deck.name) == ["named_decks"]

    erased = accepted(erase(players[0], uploaded["id"]))
    assert (erased["names_erased"], erased["hash"], erased["fuksis"][0]["name"]) == (
        True,
        uploaded["hash"],
        "f0",
    )
    assert tables_holding(own_service, deck.name) == []

    own_service.restart()
    play_out(match, players)
    record = players[0].request("GET", f"/v1/matches/{match}/record").text
    assert verify_record(record).sound
    assert deck.name not in record
    later = start_match(players[:1], "fuksimatrikkeli", bots=["greedy"], options=options)
    assert players[0].match(later)["status"] == "running"


def test_only_the_first_uploader_or_the_operator_erases_and_a_copy_brings_nothing_back(service, deck):
    first, copier = service.players(2)
    deck_id = upload(first, deck)["id"]
    upload(copier, deck)
    refused(erase(copier, deck_id), 403, "not_uploader")
    refused(erase(service.operator, "default"), 422, "built_in_deck")
    assert first.get(f"/v1/decks/{deck_id}")["name"] == deck.name
    accepted(erase(service.operator, deck_id))
    again = upload(copier, deck)
    assert (again["id"], again["names_erased"], again["name"]) == (deck_id, True, "")
    assert "have been erased" in again["warnings"][0]


def test_erasing_a_player_takes_the_names_of_decks_that_only_they_uploaded(service, deck):
    leaver, other = service.players(2)
    shared, own = upload(leaver, deck)["id"], upload(leaver, replace(deck, name="Own"))["id"]
    upload(other, deck)
    in_database(service, lambda connection: erase_decks_of(connection, leaver.id, keep_names=False))
    assert [other.get(f"/v1/decks/{each}")["names_erased"] for each in (shared, own)] == [False, True]
    assert accepted(erase(other, shared))["names_erased"]
