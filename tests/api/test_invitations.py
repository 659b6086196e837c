from concurrent.futures import ThreadPoolExecutor

from kiltis_service.public import verify_record
from tests.support.client import play_out, refused
from tests.support.disputes import audit
from tests.support.feed import ended_match, notices, told
from tests.support.tournaments import Desk, join_table


def try_inviting(host, *ids, seats=2):
    return host.request("POST", "/v1/matches", {"game": "insinooriksi", "seats": seats, "invite": ids})


def try_rematch(client, match, **options):
    return client.request("POST", f"/v1/matches/{match}/rematch", **options)


def rematch(client, match, **options):
    return client.post(f"/v1/matches/{match}/rematch", **options)


def verifies(client, match):
    return verify_record(client.get(f"/v1/matches/{match}/record")).sound


def test_the_invited_hear_of_it_and_the_whole_story_verifies(service):
    host, friend, busy, stranger = service.players(4)
    match = host.create(seats=4, invite=[friend.id, busy.id], visibility="unlisted")
    (notice,) = notices(friend)
    assert (notice["type"], set(notice["data"]["players"])) == ("match.invited", {friend.id, busy.id})
    (seen,) = friend.get("/v1/me")["matches"]
    assert [(seat["player"], seat["name"]) for seat in seen["seats"]] == [
        *((None, f"Fuksi {number}") for number in range(3)),
        (None, None),
    ]

    busy.command(match, "decline")
    assert busy.get("/v1/me")["matches"] == []
    stranger.command(match, "join")
    host.command(match, "unseat", seat=2, player=stranger.id)
    refused(stranger.attempt(match, "join"), 403, "unseated")
    for _ in range(2):
        host.command(match, "add_bot", strategy="random")
    for player in (friend, host):
        player.command(match, "join")
    play_out(match, [host, friend])

    assert verifies(host, match)
    assert (told(notices(busy)), notices(stranger)) == (["match.invited"], [])
    assert [entry["command"] for entry in audit(host, match, kind="accepted")][1:4] == [
        "decline",
        "join",
        "unseat",
    ]
    replay = str(host.get(f"/v1/matches/{match}/replay"))
    assert "invited to seat 2 declines" in replay
    assert "frees seat 2" in replay


def test_a_mistaken_invitation_is_told_why(service):
    host, one, other = service.players(3)
    assert "p_typo" in refused(try_inviting(host, "p_typo"), 422, "unknown_player")
    assert "3 of 2" in refused(try_inviting(host, one.id, other.id), 422, "too_many_invited")
    assert "invite" in refused(try_inviting(host, ""), 400, "malformed_request")
    refused(try_inviting(service.operator, "operator"), 422, "unknown_player")
    assert notices(one) == []


def test_an_invitation_is_in_nobodys_history_until_it_is_accepted(service):
    host, guest = service.players(2)
    ignored, accepted = (host.create(invite=[guest.id]) for _ in range(2))
    host.command(ignored, "abort")
    guest.command(accepted, "join")
    assert [each["id"] for each in host.get("/v1/matches", player=guest.id)["matches"]] == [accepted]


def test_invitations_are_rate_limited_but_plain_tables_are_not(service):
    host, *guests = service.players(5)
    replies = (try_inviting(host, *(each.id for each in guests), seats=5) for _ in range(100))
    assert "invitations" in refused(
        next(reply for reply in replies if not reply.is_success), 429, "rate_limited"
    )
    assert len(notices(guests[0])) >= 25
    assert host.create()


def test_everybody_who_asks_to_play_again_meets_at_one_table(service):
    one, other, stranger = service.players(3)
    settings = {"options": {"deck_end": "vote"}, "move_seconds": 77, "visibility": "unlisted"}
    match = ended_match(one, other, game="fuksimatrikkeli", bots=["greedy"], **settings)
    refused(try_rematch(stranger, match), 403, "not_seated")
    with ThreadPoolExecutor(4) as threads:
        (offer,) = {each["id"] for each in threads.map(rematch, [one, other] * 2, [match] * 4)}

    old, new = one.match(match), one.match(offer)
    for field in ("game", *settings):
        assert new[field] == old[field]
    assert (new["rematch_of"], new["commitment"] != old["commitment"]) == (match, True)
    assert [seat["reserved_for"] or seat["bot"] for seat in new["seats"]] == [one.id, other.id, "greedy"]
    assert told(notices(other), match=offer) == ["match.invited"]
    refused(stranger.attempt(offer, "join"), 403, "seat_reserved")
    refused(try_rematch(one, offer), 409, "match_not_ended")
    for player in (other, one):
        player.command(offer, "join")
    play_out(offer, [one, other])
    assert verifies(one, offer)
    assert rematch(other, match)["id"] == offer != rematch(other, offer)["id"]


def test_a_rematch_that_never_started_is_asked_for_anew_from_either_table(service):
    one, other = service.players(2)
    match = ended_match(one, other)
    failed = rematch(other, match, key="first")
    other.command(failed["id"], "abort")
    assert rematch(other, match, key="first")["id"] == failed["id"]
    anew = rematch(one, failed["id"])
    assert (anew["status"], anew["host"], anew["rematch_of"]) == ("open", one.id, match)
    assert rematch(other, match)["id"] == anew["id"]


def test_a_table_of_bots_alone_plays_again_at_once(service):
    host = service.player()
    match = host.create()
    for _ in range(2):
        host.command(match, "add_bot", strategy="random")
    again = rematch(host, match)
    assert again["status"] == "finished"
    assert verifies(host, again["id"])


def test_a_tournaments_table_has_no_rematch_and_no_declining(service):
    desk = Desk(service.player(), mode="online", table_size=2)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    player = players[table["entrants"][0]]
    refused(player.attempt(table["match"], "decline"), 403, "not_invited")
    refused(desk.host.attempt(table["match"], "unseat", seat=0), 403, "not_host")
    play_out(table["match"], join_table(table, players))
    refused(try_rematch(player, table["match"]), 422, "no_rematch")
