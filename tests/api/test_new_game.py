"""A new game is one folder and one line. All the rest comes with that."""

import json

import pytest
from jsonschema_rs import Draft202012Validator

from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_mechanics
from tests.support.added_games import DOMAIN, TOY_GAME, add_game
from tests.support.client import eventually, play_out, refused, start_match
from tests.support.contract import Contract
from tests.support.node import Node, kiltis
from tests.support.tournaments import Desk, play_table


@pytest.fixture(scope="module")
def pig_match(toy_service):
    player = toy_service.player()
    match = start_match([player], "pig", bots=["greedy", "random"], options={"rounds": 4})
    return player, match, play_out(match, [player])


def test_the_toy_is_played_through_the_api_with_bots(pig_match):
    player, match, receipts = pig_match

    throws = [event["data"] for event in player.events(match) if event["type"] == "dice_rolled"]
    assert (len(receipts), len(throws)) == (4, 12)
    assert {len(throw["dice"]) for throw in throws if throw["seat"] == 1} == {3}
    totals = [sum(throw["gain"] for throw in throws if throw["seat"] == seat) for seat in range(3)]
    assert [placing["score"] for placing in player.match(match)["result"]] == totals


def test_a_game_with_no_expert_of_its_own_lets_its_greedy_bot_stand_in(toy_service):
    player = toy_service.player()
    match = start_match([player], "pig", bots=["expert"])
    play_out(match, [player])

    throws = [event["data"] for event in player.events(match) if event["type"] == "dice_rolled"]
    assert [len(throw["dice"]) for throw in throws if throw["seat"] == 1] == [3, 3, 3]


def test_its_replay_is_told_in_its_own_words(pig_match):
    player, match, _ = pig_match

    for language, words in {
        "en": "Greedy bot 1 chooses: 3 dice.",
        "fi": "Ahne botti 1 valitsee: 3 noppaa.",
    }.items():
        rounds = player.get(f"/v1/matches/{match}/replay", lang=language)["rounds"]
        assert len(rounds) == 5
        assert words in [line["text"] for line in rounds[1]["lines"]]


def test_its_analysis_says_that_it_has_no_measure_of_luck(pig_match):
    player, match, _ = pig_match
    analysis = player.get(f"/v1/matches/{match}/analysis")

    said = {(seat["luck"], seat["text"]) for seat in analysis["seats"]}
    assert said == {(None, "Luck is not measured in this game.")}
    assert [(each["round"], each["win_chances"]) for each in analysis["rounds"]] == [
        (n, None) for n in (1, 2, 3, 4)
    ]


def test_its_record_verifies_and_is_told_offline(toy_service, pig_match, tmp_path):
    player, match, _ = pig_match
    record = tmp_path / "record.json"
    record.write_text(json.dumps(player.get(f"/v1/matches/{match}/record")))

    verified = kiltis("verify", record, "--json", env=toy_service.env)
    assert (verified.returncode, json.loads(verified.stdout)["checked"]["draws"]) == (0, 12)
    assert "Round 4 begins." in kiltis("replay", record, env=toy_service.env).stdout
    assert "There is no game 'pig'" in kiltis("verify", record).stdout


def test_it_has_tournaments_and_ratings(toy_service):
    desk = Desk(toy_service.player(), game="pig", mode="online", rounds=1, table_size=2)
    players = desk.seat_players(toy_service, 4)
    ids = {player.id for player in players.values()}
    for table in desk.start_round():
        play_table(table, players)

    assert desk.command("finish")["status"] == "finished"
    assert sum(desk.points().values()) == 2
    board = "/v1/games/pig/leaderboard"
    eventually(lambda: {row["player"] for row in desk.host.get(board)["ratings"]} == ids)


def test_the_document_describes_it_and_keeps_every_other_schema_name(service, toy_service, pig_match):
    player, match, _ = pig_match
    document = player.get("/openapi.json")
    before, after = (
        each["components"]["schemas"] for each in (service.spectator.get("/openapi.json"), document)
    )

    assert after.keys() - before.keys() == {
        "PigDiceRolled",
        "PigRoundStarted",
        "PigState",
        "PigOptions",
        "PigOptionsInForce",
    }
    assert all(after[name] == before[name] for name in ("DiceRolled", "RoundStarted", "TournamentEvent"))
    assert set(after["Prompt"]["properties"]["kind"]["enum"]) == {
        *before["Prompt"]["properties"]["kind"]["enum"],
        "dare",
    }
    for path in ("", "?at=7", "/events", "/stream", "/replay", "/record", "/analysis"):
        Contract(document).check_reply(player.request("GET", f"/v1/matches/{match}{path}"))


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    """Both games again under other ids, with every class and event name the same. One deck differs."""
    directory, games = tmp_path_factory.mktemp("copies"), DOMAIN / "games"
    add_game(directory, games / "insinooriksi", "maisteriksi", [("insinooriksi", "maisteriksi")])
    other_deck = [("fuksimatrikkeli", "tutorit"), ("Tugboat Grill", "Tutorila"), ("amount=-3", "amount=-2")]
    return add_game(directory, games / "fuksimatrikkeli", "tutorit", other_deck)


def test_renamed_copies_play_beside_the_originals_each_with_its_own_default_deck(
    copies, database_url, tmp_path
):
    with Node(tmp_path, database_url, env=copies) as node:
        player = node.player()
        contract, records = Contract(player.get("/openapi.json")), {}
        for game in ("maisteriksi", "tutorit", "fuksimatrikkeli"):
            match = start_match([player], game, bots=["greedy"])
            player.command(match, "resign")
            contract.check_reply(player.request("GET", f"/v1/matches/{match}/events"))
            records[game] = player.get(f"/v1/matches/{match}/record")
        uploaded = player.post("/v1/decks", player.get("/v1/decks/default") | {"name": "Own"})["id"]
        borrowing = player.request(
            "POST", "/v1/matches", {"game": "tutorit", "seats": 2, "options": {"deck": uploaded}}
        )

    assert records["fuksimatrikkeli"]["deck"] == built_in_mechanics().decode() != records["tutorit"]["deck"]
    assert "Tutorila" in records["tutorit"]["unsigned"]["card_names"].values()
    assert "Tutorila" not in records["fuksimatrikkeli"]["unsigned"]["card_names"].values()
    refused(borrowing, 422, "unknown_deck")
    assert "Sound: 3 streams" in kiltis("check", "--database-url", database_url, env=copies).stdout


@pytest.mark.parametrize("game", ["maisteriksi", "tutorit"])
def test_a_copy_is_simulated(copies, game):
    ran = kiltis("simulate", "--game", game, "--matches", 2, "--json", env=copies)
    assert json.loads(ran.stdout)["tables"][0]["matches"] == 2, ran.stderr


ODD_TYPES = """
from enum import StrEnum
from typing import NamedTuple

class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"

class Spot(NamedTuple):
    x: int = 0

class Command(Struct, frozen=True):
    spot: Spot = Spot()

class GameOptions(Struct, frozen=True):
    colour: Colour = Colour.RED
    command: Command = Command()
    state: dict[str, int] = {}
"""


def test_games_may_use_enums_and_nested_types_under_names_that_are_taken(service, database_url, tmp_path):
    odd = [("class PigOptions(Struct, frozen=True, forbid_unknown_fields=True):", ODD_TYPES)]
    odd += [("PigOptions", "GameOptions"), ("PigState", "GameState")]
    for name in ("odd", "odder"):
        env = add_game(tmp_path, TOY_GAME, name, [*odd, ('"pig"', f'"{name}"')])
    with Node(tmp_path, database_url, env=env) as node:
        player = node.player()
        document, offer = player.get("/openapi.json"), player.get("/v1/games")["games"][-1]
        match = start_match([player], "odder", bots=["greedy"], options={"colour": "blue"})
        play_out(match, [player])
        for path in ("/v1/games", f"/v1/matches/{match}", f"/v1/matches/{match}/events"):
            Contract(document).check_reply(player.request("GET", path))
        assert player.match(match)["options"]["colour"] == "blue"

    schemas = document["components"]["schemas"]
    assert schemas["Command"] == service.spectator.get("/openapi.json")["components"]["schemas"]["Command"]
    assert schemas["OddColour"]["enum"] == schemas["OdderColour"]["enum"] == ["blue", "red"]
    assert {"$ref": "#/components/schemas/OdderGameState"} in schemas["GameState"]["anyOf"]
    assert schemas["OddGameOptions"]["properties"]["state"]["type"] == "object"
    options = Draft202012Validator(offer["options"])
    assert options.is_valid(offer["default_options"])
    assert not options.is_valid({"colour": "green"})


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (('id="faulty"', 'id="insinooriksi"'), "games/faulty has the id 'insinooriksi'"),
        (('"round_started"', '"move_made"'), "faulty.game.RoundStarted'> are both named 'move_made'"),
        (("le=10)] = 3", "le=10)]"), "Every option of faulty needs a default. Give one to: rounds."),
    ],
)
def test_a_faulty_game_is_named_before_anything_is_served(tmp_path, mistake, cause):
    env = add_game(tmp_path, TOY_GAME, "faulty", [('"pig"', '"faulty"'), mistake])
    ran = kiltis("openapi", env=env)
    assert (ran.returncode, cause in ran.stderr) == (1, True), ran.stderr
