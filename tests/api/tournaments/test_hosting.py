"""A paper tournament through the API: entry, privacy, standings and the audit log."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import httpx
import openpyxl
import pytest

from tests.support.client import accepted, eventually, refused
from tests.support.postgres import sql
from tests.support.tournaments import Desk

SIGN_UPS = (
    "Nimi;Sähköposti\r\nÄlyvapaa Öljy;oljy@example.org\r\nKvarkki;k@example.org\r\nkvarkki;q@example.org\r\n"
)


@pytest.fixture
def desk(service):
    return Desk(service.player("Emäntä"))


@pytest.mark.parametrize(
    ("fields", "status", "code"),
    [
        ({"game": "chess"}, 422, "unknown_game"),
        ({"table_size": 13}, 422, "bad_seat_count"),
        ({"table_size": 1}, 422, "bad_seat_count"),
        ({"options": {"dice": 2}}, 400, "invalid_options"),
        ({"options": {"dice": 2}, "table_size": 1}, 400, "invalid_options"),
        ({"rounds": 0}, 400, "malformed_request"),
        ({"name": " "}, 400, "malformed_request"),
    ],
)
def test_what_cannot_be_played_is_refused_at_creation(service, fields, status, code):
    wanted = {"name": "Cup", "game": "insinooriksi"} | fields
    refused(service.player().request("POST", "/v1/tournaments", wanted), status, code)


def test_a_dry_run_warns_and_enters_nobody(desk):
    tried = accepted(desk.upload(SIGN_UPS.encode("cp1252"), dry_run="true"))

    assert [each["name"] for each in tried["entrants"]] == ["Älyvapaa Öljy", "Kvarkki", "kvarkki"]
    assert {each["invite"] for each in tried["entrants"]} == {None}
    assert 'row 4: "kvarkki" is a duplicate of row 3' in tried["warnings"]
    assert desk.get()["entrants"] == []


def test_a_file_with_a_fault_enters_nobody_and_names_the_row(desk):
    reply = desk.upload("name,club\nAino,Fysiikka\n#N/A,Kemia\n")

    assert "row 3" in refused(reply, 422, "invalid_entrant_file")
    assert desk.get()["entrants"] == []


def test_a_file_sent_as_a_form_is_refused_and_its_boundary_is_not_entered(desk):
    form = httpx.Request("POST", desk.host.url, files={"file": ("entrants.csv", "name\nAino\n")})

    assert "the file itself" in refused(desk.upload(form.read()), 422, "invalid_entrant_file")


def test_the_host_names_an_unclear_column_of_a_workbook(desk):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Kuka", "Mistä"])
    book.active.append(["Aino", "Otaniemi"])
    book.save(saved)

    assert "name_column" in refused(desk.upload(saved.getvalue()), 422, "name_column_unclear")
    assert accepted(desk.upload(saved.getvalue(), name_column="Kuka"))["entrants"][0]["name"] == "Aino"


def test_an_updated_file_can_add_only_the_newcomers(desk):
    desk.import_names(["Aino"])
    for newcomers in (["Eino"], []):
        added = accepted(desk.upload("name\nAino\nEino", skip_entered="true"))["entrants"]
        assert [each["name"] for each in added] == newcomers


def test_requests_sent_again_have_no_second_effect(service, desk):
    wanted = {"name": "Cup", "game": "insinooriksi"}
    assert len({desk.host.post("/v1/tournaments", wanted, key="cup")["id"] for _ in range(2)}) == 1
    assert accepted(desk.upload(SIGN_UPS, key="file")) == accepted(desk.upload(SIGN_UPS, key="file"))
    refused(desk.upload("name\nAino", key="file"), 422, "idempotency_key_reused")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: desk.command("pair_round", key="pair"), range(3)))
    desk.command("start_round")
    desk.command("pair_round", key="pair")
    assert len(desk.events("round_paired")) == 1
    assert len(desk.get()["entrants"]) == 3


def test_codes_and_other_columns_are_never_public_or_stored(service, desk):
    entrants = accepted(desk.upload(SIGN_UPS))["entrants"]
    player, referee = service.players(2)
    desk.command("appoint", player=referee.id, role="referee")
    desk.command("claim", by=player, invite=entrants[0]["invite"])
    refused(desk.attempt("claim", by=referee, invite=entrants[1]["invite"]), 403, "not_your_place")
    refused(desk.attempt("claim", by=service.operator, invite=entrants[1]["invite"]), 403, "not_player")
    desk.command("penalize", entrant=entrants[0]["id"], points=1, reason="Kurkki kortteja")

    assert desk.invites() == {each["id"]: each["invite"] for each in entrants[1:]}
    for outsider in (player, referee):
        refused(outsider.request("GET", f"{desk.path}/invites"), 403, "not_tournament_host")
        refused(desk.upload(SIGN_UPS, by=outsider, dry_run="true"), 403, "not_tournament_host")
    secrets = ["example.org", *(each["invite"][5:] for each in entrants)]
    public = json.dumps([desk.get(part) for part in ("", "/events", "/audit", "/standings", "/progress")])
    assert not [secret for secret in secrets if secret in public]
    rows = sql(service.database_url, "SELECT body FROM events WHERE stream = $1", desk.id)
    stored = b"".join(row["body"] for row in rows).decode()
    assert not [text for text in (*secrets, "Kvarkki", "Kiltacup", "Kurkki") if text in stored]


def test_invites_are_paged_while_places_are_being_claimed(service, desk):
    entrants = desk.import_names(5)
    first = desk.get("/invites", limit=2)
    desk.command("claim", by=service.player(), invite=first["invites"][-1]["invite"])

    assert first["invites"] == entrants[:2]
    assert desk.get("/invites", after=first["next"]) == {"invites": entrants[2:], "next": None}
    refused(desk.host.request("GET", f"{desk.path}/invites", after="x"), 400, "malformed_request")


def test_guessing_codes_is_slowed_down(service, desk):
    guesser = service.player()
    eventually(
        lambda: any(desk.attempt("claim", by=guesser, invite="001").status_code == 429 for _ in range(50))
    )

    assert len([entry for entry in desk.get("/audit", limit=1000)["entries"] if entry["code"]]) == 100


@pytest.mark.parametrize(("entrants", "why"), [(0, "Nobody is left"), (1, "Only one player is left")])
def test_too_few_to_seat_is_explained(desk, entrants, why):
    for _ in range(entrants):
        desk.command("add_entrant", name="Aino")

    assert why in refused(desk.attempt("pair_round"), 409, "cannot_seat")
    assert desk.command("finish")["status"] == "finished"


def test_the_preview_shows_unavoidable_repeats_and_follows_a_swap(service):
    desk = Desk(service.player(), format="mixer", rounds=9)
    desk.import_names(8)
    played = desk.play_paper_round()
    preview = desk.command("pair_round")["rounds"][1]

    def pairs(tables):
        return {frozenset(pair) for table in tables for pair in combinations(table["entrants"], 2)}

    assert (preview["status"], preview["outdated"]) == ("paired", False)
    assert len(preview["repeats"]) >= 4
    assert {frozenset(each["entrants"]) for each in preview["repeats"]} == pairs(played) & pairs(
        preview["tables"]
    )
    assert "repeated meetings" in preview["explanation"]

    one, other = (table["entrants"][0] for table in preview["tables"])
    swapped = desk.command("swap", entrants=[one, other])["rounds"][1]
    assert [table["entrants"][0] for table in swapped["tables"]] == [other, one]
    assert swapped["explanation"] is None


def test_standings_show_exact_figures_and_export_names_as_text(desk):
    names = ["=SUM(A1)", "Öljy, Älyvapaa", "007", "Aino"]
    desk.import_names(names)
    (table,) = desk.play_paper_round()
    desk.command("penalize", entrant=table["entrants"][3], points=0.5, reason="Myöhästyi")

    lines = desk.get("/standings")["standings"]
    assert [line["exact"]["points"] for line in lines] == ["1", "2/3", "1/3", "-1/2"]
    assert [line["entrant"] for line in lines] == table["entrants"]
    assert lines[3]["penalties"][0]["reason"] == "Myöhästyi"
    assert desk.get("/standings", after=desk.get("/standings", limit=3)["next"])["standings"] == lines[3:]

    sheet = desk.host.request("GET", f"{desk.path}/standings", format="csv", separator="semicolon").content
    assert sheet.startswith(b"\xef\xbb\xbfrank;name;points;wins;")
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")), delimiter=";"))
    assert [row["points"] for row in rows] == ["1", "0,6667", "0,3333", "-0,5"]
    assert lines[0]["per_round"] == {"mean": 1, "low": 0.1706, "high": 1, "rounds": 1}
    assert list(rows[0].items())[-5:] == [
        ("entrant", lines[0]["entrant"]),
        ("per_round_mean", "1,0"),
        ("per_round_low", "0,1706"),
        ("per_round_high", "1,0"),
        ("per_round_rounds", "1"),
    ]
    assert not {"=SUM(A1)", "007"} & {row["name"] for row in rows}
    assert {each["name"] for each in accepted(desk.upload(sheet, dry_run="true"))["entrants"]} == set(names)


def test_the_audit_log_has_actors_reasons_and_refusals_in_order(service, desk):
    stranger = service.player()
    desk.import_names(2)
    (table,) = desk.start_round()
    refused(desk.report(1, table, by=stranger), 403, "not_official")
    accepted(desk.report(1, table, reason="From the score sheet"))

    first = desk.get("/audit", by=service.spectator, limit=5)
    entries = first["entries"] + desk.get("/audit", after=first["next"])["entries"]
    assert [(each["kind"], each["command"], each["actor"]) for each in entries] == [
        *(
            ("accepted", command, desk.host.id)
            for command in ("create", "import", "pair_round", "start_round")
        ),
        ("refused", "report_result", stranger.id),
        ("accepted", "report_result", desk.host.id),
    ]
    assert (entries[-2]["code"], entries[-1]["reason"]) == ("not_official", "From the score sheet")


def test_the_stream_carries_what_the_event_list_does(service, desk):
    with service.spectator.stream(f"{desk.path}/stream") as stream:
        desk.command("add_entrant", name="Aino")
        assert [next(stream), next(stream)] == desk.events()


def test_a_phone_gets_only_its_own_tables(service, desk):
    ((entrant, player),) = desk.seat_players(service, 1).items()
    desk.import_names(11)
    (own,) = [table for table in desk.start_round() if entrant in table["entrants"]]

    small = desk.get(by=player, show="mine")
    assert small["rounds"][0]["tables"] == [own]
    assert {each["id"] for each in small["entrants"]} == set(own["entrants"])
    assert small["entrant_count"] == 12


def test_an_unlisted_tournament_and_its_matches_are_listed_only_to_its_people(service):
    host, player = service.players(2)
    public, unlisted = Desk(host), Desk(host, visibility="unlisted", mode="online")
    unlisted.command("enter", by=player)
    unlisted.command("add_entrant", name="Aino")
    (table,) = unlisted.start_round()

    def listed(client, **query):
        return [each["id"] for each in client.get("/v1/tournaments", **query)["tournaments"]]

    assert listed(host, player=host.id) == [unlisted.id, public.id]
    assert listed(player, player=player.id, status="running") == [unlisted.id]
    assert listed(player, player=host.id) == listed(service.spectator, limit=1) == [public.id]
    assert host.match(table["match"])["visibility"] == "unlisted"


def test_a_corrected_name_shows_at_once(desk):
    entrant = desk.command("add_entrant", name="Ainoo")["entrants"][0]["id"]
    assert desk.command("rename_entrant", entrant=entrant, name="Aino")["entrants"][0]["name"] == "Aino"


def test_erasing_a_player_forgets_their_entrants_name_and_what_was_said_of_them(service, desk):
    (entrant, player), (other, _) = desk.seat_players(service, 2).items()
    desk.command("penalize", entrant=entrant, points=1, reason="Teekkari 0 kurkki")
    desk.command("penalize", entrant=other, points=2, reason="Myöhästyi")

    accepted(player.request("DELETE", f"/v1/players/{player.id}/personal-data"))
    assert [
        (line["name"], line["penalties"][0]["reason"]) for line in desk.get("/standings")["standings"]
    ] == [
        (None, None),
        ("Teekkari 1", "Myöhästyi"),
    ]


def test_paper_results_are_rated_once_places_are_claimed_and_follow_corrections(service, desk):
    desk.import_names(2)
    (table,) = desk.play_paper_round()
    winner, loser = service.players(2)
    for entrant, player in zip(table["entrants"], (winner, loser), strict=True):
        desk.command("claim", by=player, invite=desk.invites()[entrant])

    def ranks():
        return [each["rank"] for each in winner.get(f"/v1/players/{winner.id}/ratings")["ratings"]]

    eventually(lambda: ranks() == [1])
    accepted(desk.report(1, table, [1, 2]))
    eventually(lambda: ranks() == [2])
    desk.command("void_table", round=1, table=1)
    eventually(lambda: ranks() == [])


def test_a_player_who_was_handed_the_wrong_code_is_rated_only_for_their_own_place(service):
    desk = Desk(service.player(), table_size=2)
    desk.import_names(4)
    wrong, right = desk.play_paper_round()
    player, *others = service.players(3)
    for table, other in zip((wrong, right), others, strict=True):
        desk.command("claim", by=other, invite=desk.invites()[table["entrants"][0]])
    desk.command("claim", by=player, invite=desk.invites()[wrong["entrants"][1]])
    desk.command("reissue_invite", entrant=wrong["entrants"][1])
    desk.command("claim", by=player, invite=desk.invites()[right["entrants"][1]])

    history = f"/v1/players/{player.id}/ratings"
    eventually(lambda: [each["table"] for each in player.get(history)["ratings"]] == [right["table"]])
