from itertools import islice

import pytest

from tests.support.client import play_out, refused, start_match
from tests.support.disputes import dispute, placed, rule, state
from tests.support.feed import aborted_lobby, ended_match, frames, notices, present, told
from tests.support.postgres import sql
from tests.support.tournaments import Desk, play_table


def test_a_match_is_told_from_its_start_to_its_last_ruling(service):
    one, other = service.players(2)
    match = start_match([one, other])
    play_out(match, [one, other])
    opened = dispute(one, match)
    state(other, opened)
    rule(service.operator, opened, "dismiss")
    for _ in range(2):
        rule(service.operator, opened, "adjust", result=placed((2, 1), (1, 2)))
    rule(service.operator, opened, "dismiss")

    found = notices(other)
    assert told(found) == [
        *("match.started", "match.ended", "dispute.opened", "dispute.statement_added", "dispute.ruled"),
        *("dispute.ruled", "match.result_changed", "dispute.ruled", "dispute.ruled", "match.result_changed"),
    ]
    assert found[1] == {
        "id": found[1]["id"],
        "type": "match.ended",
        "timestamp": one.match(match)["ended_at"],
        "data": {"match": match, "tournament": None},
    }
    assert found[2]["data"] == {"match": match, "tournament": None, "dispute": opened["id"], "by": one.id}
    assert notices(one) == found == notices(one, limit=3)
    assert notices(one, types="match.ended, dispute.opened,match.ended", limit=1) == found[1:3]
    assert told(notices(service.operator, found[0]["id"]), match=match) == told(found[2:])


def test_a_move_that_ends_nothing_posts_nothing(service):
    one, other = service.players(2)
    match = start_match([one, other])
    cursor = present(service.operator)
    one.move(match, "home")
    other.move(match, "home")
    assert told(notices(service.operator, cursor, scope="all"), match=match) == []


def test_a_page_always_has_a_cursor_to_resume_from(service):
    player = service.player()
    empty = player.get("/v1/feed")
    assert (empty["notices"], empty["next"]) == ([], None)
    aborted_lobby(player)
    now = present(player)
    later = aborted_lobby(player)
    assert len(notices(player, empty["cursor"])) == 2
    page = player.get("/v1/feed", after=now)
    assert [each["data"]["match"] for each in page["notices"]] == [later]
    assert player.get("/v1/feed", after=page["cursor"]) == {
        "notices": [],
        "next": None,
        "cursor": page["cursor"],
    }


def test_an_unlisted_match_reaches_only_its_own_people(service):
    host, one, other, stranger = service.players(4)
    cursor = present(stranger)
    unlisted, listed = host.create(visibility="unlisted"), aborted_lobby(host)
    for player in (one, other):
        player.command(unlisted, "join")
    dispute(one, unlisted)
    for client, query in ((host, {}), (other, {}), (service.operator, {"scope": "all"})):
        assert told(notices(client, cursor, **query), match=unlisted) == ["match.started", "dispute.opened"]
    for client, query in (
        (service.spectator, {}),
        (stranger, {"scope": "public"}),
        (one, {"scope": "public"}),
    ):
        found = notices(client, cursor, **query)
        assert (told(found, match=unlisted), told(found, match=listed)) == ([], ["match.ended"])
    assert notices(stranger) == []


def test_an_entrant_hears_of_their_own_tables_and_officials_of_all(service):
    host, referee, stranger = service.players(3)
    cursor = present(stranger)
    desk = Desk(host, mode="online", table_size=2, rounds=1, visibility="unlisted")
    desk.command("appoint", player=referee.id, role="referee")
    players = desk.seat_players(service, 4)
    own, others = desk.start_round()
    for table in (own, others):
        play_table(table, players)
    desk.get()  # takes the results in before the ruling changes one
    rule(referee, dispute(players[others["entrants"][0]], others["match"]), "void")
    desk.command("finish")

    whole = notices(stranger, tournament=desk.id)
    assert whole == notices(service.spectator, tournament=desk.id) == notices(referee) == notices(host)
    assert told(whole, match=None) == [
        f"tournament.{each}" for each in ("round_paired", "round_started", "finished")
    ]
    played = ["match.invited", "match.started", "match.ended", "tournament.result_changed"]
    ruled = ["dispute.opened", "dispute.ruled", "match.result_changed", "tournament.result_changed"]
    assert told(whole, match=own["match"]) == played
    assert sorted(told(whole, match=others["match"])) == sorted(played + ruled)

    entrant = players[own["entrants"][0]]
    aborted_lobby(entrant)
    own_part = [each for each in whole if each["data"]["match"] != others["match"]]
    assert notices(entrant)[:-1] == own_part == notices(entrant, scope="mine", tournament=desk.id)
    assert notices(entrant, tournament=desk.id) == whole
    assert told(notices(service.spectator, cursor), tournament=desk.id) == []

    listed = stranger.get("/v1/matches", tournament=desk.id)["matches"]
    assert {each["id"]: each["disputed"] for each in listed} == {own["match"]: None, others["match"]: "ruled"}
    assert len(stranger.get("/v1/matches", tournament=desk.id, player=entrant.id)["matches"]) == 1


def test_a_paper_result_is_told_only_when_it_changes(service):
    desk = Desk(service.player())
    desk.import_names(4)
    (table,) = desk.start_round()
    for scores in ((4, 3, 2, 1), (4, 3, 2, 1), (1, 2, 3, 4)):
        desk.report(1, table, scores, reason="Counted again.")
    found = notices(desk.host, types="tournament.result_changed")
    assert [each["data"] for each in found] == [
        {"match": None, "tournament": desk.id, "round": 1, "table": 1}
    ] * 2


@pytest.mark.parametrize("path", ["/v1/feed", "/v1/feed/stream"])
@pytest.mark.parametrize(
    ("query", "status", "code", "cause"),
    [
        ({"after": "17"}, 400, "malformed_request", "`after`"),
        ({"after": "n999999999999-0123abcd"}, 409, "cursor_orphaned", "restored"),
        ({"types": "match.ended,match.eneded"}, 400, "malformed_request", "`match.eneded`"),
        ({"types": ","}, 400, "malformed_request", "`types`"),
        ({"scope": "everything"}, 400, "malformed_request", "scope"),
        ({"scope": "all"}, 403, "not_operator", "`all`"),
        ({"tournament": "t_none"}, 404, "not_found", "tournament"),
        ({"tournament": "all"}, 404, "not_found", "tournament"),
    ],
)
def test_a_bad_query_is_told_why(service, path, query, status, code, cause):
    assert cause in refused(service.player().request("GET", path, **query), status, code)


def test_a_spectator_has_no_feed_of_their_own_and_no_prompts(service):
    assert "`mine`" in refused(
        service.spectator.request("GET", "/v1/feed", scope="mine"), 401, "token_required"
    )
    refused(service.spectator.request("GET", "/v1/feed/stream", prompts="true"), 401, "token_required")


def test_the_stream_gives_the_past_and_then_the_present_and_resumes(service):
    player = service.player()
    aborted_lobby(player)
    with frames(player) as stream, frames(player, "after=now") as from_now:
        (opening, nothing), first = next(from_now), next(stream)
        aborted_lobby(player)
        second = next(stream)
        assert next(from_now) == second
    assert nothing is None
    assert [first, second] == [(each["id"], each) for each in notices(player)]
    for cursor in (opening, first[0]):
        with frames(player, "after=now", {"Last-Event-ID": cursor}) as stream:
            assert next(stream) == second
    reply = player.request("GET", "/v1/feed/stream", headers={"Last-Event-ID": "3"})
    assert "Last-Event-ID" in refused(reply, 400, "malformed_request")


def test_one_stream_brings_every_prompt_of_a_player(service):
    bot, other = service.players(2)
    running, paused = start_match([other, bot]), start_match([other, bot], move_seconds=None)
    other.command(paused, "pause")

    def opened(match):
        view = bot.match(match)
        data = {"match": match, "seat": 1, "key": None} | {
            name: view[name] for name in ("prompt", "seq", "hash")
        }
        return None, {"type": "prompt.opened", "data": data}

    with frames(bot, "prompts=true&types=dispute.opened") as stream:
        assert next(stream) == opened(running)
        later = start_match([other, bot], "fuksimatrikkeli")
        assert next(stream) == opened(later)
        other.move(running, "home")
        bot.move(running, "home")
        assert next(stream) == opened(running)
        other.command(paused, "resume")
        assert next(stream) == opened(paused)
        other.command(paused, "pause")
        other.command(paused, "resume")
        assert next(stream) == opened(paused)


def test_a_reader_far_behind_catches_up_without_a_gap(own_service):
    player = own_service.player()
    with frames(player, "after=now") as stream:
        next(stream)
        aborted_lobby(player)
        next(stream)
        announcement = (
            '{"type": "match.ended", "timestamp": "2026-05-01T18:00:00Z", "data": {"match": "m_%s",'
        )
        announcement += f' "tournament": null}}, "audience": {{"people": ["{player.id}"]}}}}'
        sql(
            own_service.database_url,
            "INSERT INTO outbox SELECT 'm_', n, 'notices', format($1, n) FROM generate_series(1, 1300) n",
            f"[{announcement}]",
        )
        assert [data["data"]["match"] for _, data in islice(stream, 1300)] == [
            f"m_{n}" for n in range(1, 1301)
        ]


def test_a_docket_can_be_followed_before_its_first_dispute(service):
    one, other = service.players(2)
    match = ended_match(one, other)
    with service.spectator.stream(f"/v1/matches/{match}/docket/stream") as events:
        opened = dispute(one, match)
        assert [event["type"] for event in islice(events, 2)] == ["docket_opened", "dispute_opened"]
    refused(one.request("GET", "/v1/matches/m_none/docket/stream"), 404, "not_found")
    assert [each["disputed"] for each in one.get("/v1/matches", player=one.id)["matches"]] == ["open"]
    queue = service.operator.get("/v1/disputes", status="open", limit=1000)["disputes"]
    (row,) = (each for each in queue if each["id"] == opened["id"])
    assert (row["opened_by_name"], [seat["name"] for seat in row["seats"]]) == (
        "Fuksi 0",
        ["Fuksi 0", "Fuksi 1"],
    )


def test_whoever_has_the_place_now_hears_of_a_dispute_at_its_old_table(service):
    desk = Desk(service.player(), mode="online", table_size=2)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    play_table(table, players)
    lost, opponent = table["entrants"]
    desk.command("reissue_invite", entrant=lost)
    desk.command("claim", by=(new_phone := service.player()), invite=desk.invites()[lost])
    rule(desk.host, dispute(players[opponent], table["match"]), "void")
    assert told(notices(new_phone))[:3] == ["dispute.opened", "dispute.ruled", "match.result_changed"]
