from tests.support.client import start_match
from tests.support.tournaments import Desk


def ids(client, **query):
    return [match["id"] for match in client.get("/v1/matches", **query)["matches"]]


def test_person_finds_hosted_tables_too_and_player_still_only_seats(service):
    host, guest, stranger = service.players(3)
    played = start_match([host, guest])
    hosted = host.create("insinooriksi", 2, visibility="unlisted")
    guest.command(hosted, "join")
    called_off = host.create("insinooriksi", 2)
    host.command(called_off, "abort")
    guest.create("insinooriksi", 2)

    assert ids(host, person=host.id) == [called_off, hosted, played]
    assert ids(host, player=host.id) == [played]
    assert ids(host, person=host.id, status="aborted") == [called_off]
    assert ids(host, person=host.id, status="open") == [hosted]
    assert ids(host, person=host.id, player=guest.id) == [hosted, played]
    assert ids(stranger, person=host.id) == [called_off, played]
    after = host.get("/v1/matches", person=host.id, limit=1)["next"]
    assert ids(host, person=host.id, after=after) == [hosted, played]


def test_person_narrows_a_tournaments_tables(service):
    desk = Desk(service.player(), mode="online", table_size=2)
    players = desk.seat_players(service, 4)
    table, _ = desk.start_round()
    entrant = players[table["entrants"][0]]
    assert ids(entrant, tournament=desk.id, person=entrant.id) == [table["match"]]
