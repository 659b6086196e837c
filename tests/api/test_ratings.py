import pytest

from tests.support.client import accepted, eventually, play_out, refused, start_match
from tests.support.disputes import dispute, placed, rule
from tests.support.node import Node, kiltis
from tests.support.postgres import sql
from tests.support.tournaments import Desk, join_table, play_table

LEADERBOARD = "/v1/games/insinooriksi/leaderboard"


def history(player, **query):
    return player.get(f"/v1/players/{player.id}/ratings", **query)["ratings"]


def ranks_become(player, ranks):
    """The player's history, once it shows these ranks, newest first."""
    eventually(lambda: [line["rank"] for line in history(player)] == ranks)
    return history(player)


def every_page(client, path, limit):
    page = client.get(path, limit=limit)
    lines = page["ratings"]
    while page["next"]:
        page = client.get(path, limit=limit, after=page["next"])
        lines += page["ratings"]
    return lines


def settle(node):
    eventually(lambda: not sql(node.database_url, "SELECT 1 FROM outbox LIMIT 1"))


def test_a_ruling_corrects_its_table_and_all_that_came_after(service):
    desk = Desk(service.player(), mode="online", table_size=2)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    seated = first, second = join_table(table, players)
    play_out(table["match"], seated)
    opened = dispute(second, table["match"])
    rule(desk.host, opened, "adjust", result=placed((1, 9), (2, 3)))
    ranks_become(first, [1])
    desk.command("configure", mode="paper")
    (on_paper,) = desk.start_round()
    accepted(
        desk.report(2, on_paper, [9 if players[entrant] is first else 3 for entrant in on_paper["entrants"]])
    )
    as_favourite, won = ranks_become(first, [1, 1])
    assert (won["tournament"], won["round"], won["match"], won["players"]) == (desk.id, 1, table["match"], 2)
    assert (as_favourite["match"], as_favourite["tables"]) == (None, 2)

    rule(desk.host, opened, "adjust", result=placed((2, 3), (1, 9)))
    as_underdog, lost = ranks_become(first, [1, 2])
    assert lost["at"] == won["at"]
    assert as_underdog["change"] > as_favourite["change"]

    rule(desk.host, opened, "void")
    (as_newcomer,) = ranks_become(first, [1])
    assert (as_newcomer["round"], as_newcomer["tables"], as_newcomer["rating"]) == (2, 1, won["rating"])


def test_undoing_a_round_takes_back_what_it_gave(service):
    desk = Desk(service.player(), table_size=2)
    player, _ = desk.seat_players(service, 2).values()
    desk.play_paper_round()
    after_first = eventually(lambda: history(player))
    desk.play_paper_round()
    eventually(lambda: len(history(player)) == 2)

    desk.command("undo_round", reason="Wrong tables")

    eventually(lambda: history(player) == after_first)
    (line,) = [line for line in every_page(player, LEADERBOARD, 1000) if line["player"] == player.id]
    assert (line["rating"], line["tables"]) == (after_first[0]["rating"], 1)


def test_an_unclaimed_place_on_paper_counts_once_it_is_claimed(service):
    desk, late = Desk(service.player(), visibility="unlisted"), service.player()
    players = desk.seat_players(service, 2)
    (unclaimed,) = desk.import_names(["Hinaaja"])
    (table,) = desk.start_round()
    order = [unclaimed["id"], *players]
    accepted(desk.report(1, table, [9 - order.index(entrant) for entrant in table["entrants"]]))
    runner_up = players[order[1]]
    (line,) = ranks_become(runner_up, [1])
    assert (line["players"], line["tournament"]) == (2, None)
    desk.command("claim", by=late, invite=unclaimed["invite"])
    assert ranks_become(runner_up, [2])[0]["players"] == 3
    assert history(late, game="insinooriksi")[0]["rank"] == 1
    assert history(late, game="fuksimatrikkeli") == []


@pytest.mark.parametrize("mode", ["paper", "online"])
@pytest.mark.parametrize("first_loss", ["after a table", "before a regular's first table"])
def test_after_two_lost_phones_one_account_has_the_whole_evening(service, mode, first_loss):
    desk = Desk(service.player(), mode=mode, table_size=2)
    players = desk.seat_players(service, 2)
    (place, first_phone), (_, rival) = players.items()
    phones = [first_phone]

    def play_round(lost_midway=False):
        (table,) = desk.start_round()
        if mode == "online":
            join_table(table, players)
        if lost_midway:
            lose_phone()
        if mode == "online":
            eventually(lambda: players[place].match(table["match"])["you"] is not None)
            play_out(table["match"], [players[entrant] for entrant in table["entrants"]])
            eventually(lambda: desk.table(desk.get()["round"], 1)["result"])
        else:
            accepted(desk.report(desk.get()["round"], table))

    def lose_phone():
        players[place] = service.player("Reipas Fuksi")
        phones.append(players[place])
        desk.command("reissue_invite", entrant=place)
        desk.command("claim", by=players[place], invite=desk.invites()[place])

    play_out(start_match([first_phone, rival]), [first_phone, rival])  # casual, and so not rated
    if first_loss == "after a table":
        play_round()
    else:
        last_week = Desk(service.player(), table_size=2)
        for player in players.values():
            last_week.command("enter", by=player)
        last_week.play_paper_round()
    lose_phone()
    play_round()
    play_round(lost_midway=True)

    eventually(lambda: len(history(rival)) == 3)
    leaders = {
        line["player"]: (line["name"], line["tables"])
        for line in every_page(service.spectator, LEADERBOARD, 1000)
    }
    assert [leaders.get(phone.id) for phone in phones] == [("Fuksi 0", 3), None, None]


def test_a_no_show_is_left_out_and_a_table_with_a_house_bot_is_not_rated(service):
    with_bot = Desk(service.player(), mode="online")
    beside_bot = with_bot.seat_players(service, 2)
    with_bot.command("add_bot")
    play_table(with_bot.start_round()[0], beside_bot)
    eventually(lambda: with_bot.events("match_result_taken"))

    desk = Desk(service.player(), mode="online", grace_seconds=3)
    players = desk.seat_players(service, 3)
    _, absent = players.popitem()
    (table,) = desk.start_round()
    desk.command("pause")  # so that the others join within the grace period
    seated = join_table(table, players)
    desk.command("resume")
    eventually(lambda: absent.match(table["match"])["status"] == "running")
    play_out(table["match"], seated)
    assert eventually(lambda: history(seated[0]))[0]["players"] == 2
    assert [history(player) for player in (absent, *beside_bot.values())] == [[], [], []]


def test_two_nodes_a_kill_and_a_rebuild_agree_on_the_leaderboard(own_service):
    node = own_service
    desk = Desk(node.player(), table_size=2)
    players = list(desk.seat_players(node, 6).values())
    with Node(node.data_dir, node.database_url) as other:
        desk.play_paper_round()
        settle(node)
        assert [line["rank"] for line in every_page(other.spectator, LEADERBOARD, 2)] == [1, 1, 1, 4, 4, 4]
        desk.play_paper_round()
        desk.play_paper_round()
        accepted(desk.report(1, desk.table(1, 1), [0, 5]))
        node.restart()
        settle(node)

    def everything():
        histories = [every_page(node.spectator, f"/v1/players/{player.id}/ratings", 2) for player in players]
        return node.spectator.get(LEADERBOARD)["ratings"], histories

    before = leaders, histories = everything()
    assert [line["rating"] for line in leaders] == sorted(
        (lines[0]["rating"] for lines in histories), reverse=True
    )
    assert {tuple(line["round"] for line in lines) for lines in histories} == {(3, 2, 1)}
    for table in ("rated_tables", "rating_history", "ratings"):
        sql(node.database_url, f"DELETE FROM {table}")
    rebuilt = kiltis("rebuild", "--data-dir", node.data_dir, "--database-url", node.database_url)
    assert rebuilt.returncode == 0, rebuilt.stderr
    assert everything() == before

    accepted(players[0].request("DELETE", f"/v1/players/{players[0].id}/personal-data"))
    nameless = [line for line in node.spectator.get(LEADERBOARD)["ratings"] if line["name"] is None]
    assert [(line["player"], line["rating"]) for line in nameless] == [
        (players[0].id, histories[0][0]["rating"])
    ]


def test_bad_requests_say_what_is_wrong(service):
    get, mine = service.spectator.request, f"/v1/players/{service.player().id}/ratings"
    assert "insinooriksi" in refused(get("GET", "/v1/games/shakki/leaderboard"), 404, "not_found")
    refused(get("GET", "/v1/players/nobody/ratings"), 404, "not_found")
    refused(get("GET", mine, game="shakki"), 422, "unknown_game")
    for path in (LEADERBOARD, mine):
        for cursor in ("first", "1.1.99999999999.p_x", f"{'9' * 30}.x"):
            assert "cursor" in refused(get("GET", path, after=cursor), 400, "malformed_request")
