"""Nothing that a release offered to programs goes missing."""

import copy
import json
import subprocess
import sys
from functools import reduce

import click
import pytest

from kiltis_service.public import verify_record
from tests.support.node import kiltis
from tests.support.openapi_losses import openapi_losses
from tests.support.release import FOLDER, Release, differences
from tests.support.release_surface import attributes, describe_command, describe_public, surface_losses

FIRST = Release(FOLDER / "537027f")
GONE = object()


def test_the_openapi_document_has_lost_nothing(release):
    current = json.loads(kiltis("openapi", check=True).stdout)
    assert openapi_losses(release.read("openapi.json.xz"), current) == []


def test_the_command_line_has_lost_nothing(release):
    # In a fresh process: click remembers the help flags of a command that another test has run by itself.
    program = (
        "import json; from kiltis_service.cli.main import kiltis;"
        "from tests.support.release_surface import describe_command;"
        "print(json.dumps(describe_command(kiltis)))"
    )
    current = json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=FOLDER.parents[2]))
    assert surface_losses(release.read("command_line.json"), current) == []


def test_the_public_python_has_lost_nothing(release):
    assert surface_losses(release.read("public.json.xz"), describe_public()) == []


def test_a_kept_record_gets_the_same_verdict(release):
    kept = release.read("record.json.xz")
    verdict = verify_record(kept["record"], keys=release.story["keys"])
    assert list(differences(kept["verdict"], attributes(verdict))) == []


def edited(original, place, value):
    """`place` has spaces between its keys. `value` may be GONE, or a function of the old value."""
    whole, keys = copy.deepcopy(original), [int(key[1:]) if key[0] == "#" else key for key in place.split()]
    parent = reduce(lambda part, key: part[key], keys[:-1], whole)
    if value is GONE:
        del parent[keys[-1]]
    else:
        parent[keys[-1]] = value(parent[keys[-1]]) if callable(value) else value
    return whole


@pytest.fixture(scope="module")
def document():
    return FIRST.read("openapi.json.xz")


LIST, CREATE, SCHEMAS = "paths /v1/matches get", "paths /v1/matches post", "components schemas"
PARAMETER = {"in": "query", "name": "colour", "schema": {"type": "string"}}


@pytest.mark.parametrize(
    ("place", "value", "named"),
    [
        ("paths /v1/keys", GONE, "/v1/keys is missing"),
        (CREATE, GONE, "post is missing"),
        (f"{LIST} operationId", "matches", "was 'list_matches'"),
        (f"{LIST} tags", lambda tags: ["Other", *tags], "tags was"),
        (f"{LIST} parameters #1", GONE, "query limit is missing"),
        (f"{LIST} parameters #1 in", "header", "query limit is missing"),
        (f"{LIST} parameters #1 required", True, "now requires query limit"),
        (f"{LIST} parameters", lambda old: [*old, PARAMETER | {"required": True}], "requires query colour"),
        (f"{LIST} parameters #2 schema enum #0", GONE, "aborted is missing"),
        (f"{LIST} security", [{"token": []}], "now requires a token"),
        (f"{CREATE} responses 201", GONE, "201 is missing"),
        (f"{CREATE} responses 422 x-codes #0", GONE, "x-codes/"),
        (f"{CREATE} responses 429 headers Retry-After", GONE, "Retry-After is missing"),
        (f"{CREATE} requestBody content application/json", GONE, "application/json is missing"),
        ("paths /v1/decks/{deck_id} get responses 200 content text/csv", GONE, "text/csv is missing"),
        (f"{SCHEMAS} Seat", GONE, "Seat is missing"),
        (f"{SCHEMAS} Seat properties waiting", GONE, "waiting is missing"),
        (f"{SCHEMAS} Seat properties seat type", "string", "was 'integer'"),
        (
            f"{SCHEMAS} Seat properties seat",
            lambda old: {"anyOf": [old, {"type": "null"}]},
            "may now be null",
        ),
        (f"{SCHEMAS} Seat required", lambda old: set(old) - {"name"}, "no longer promises name"),
        (f"{SCHEMAS} NewMatch required", lambda old: [*old, "options"], "now requires options"),
        (f"{SCHEMAS} NewMatch properties lobby_seconds maximum", 60, "maximum is stricter"),
        (f"{SCHEMAS} NewMatch properties seats minimum", 3, "minimum is stricter"),
        (f"{SCHEMAS} NewMatch properties move_seconds description", "Default: `60`.", "default 120"),
        (f"{SCHEMAS} NewMatch properties move_seconds anyOf #1", GONE, "null is missing"),
        (f"{SCHEMAS} Command oneOf #0", GONE, "Join is missing"),
        (f"{SCHEMAS} Command discriminator mapping resign", GONE, "resign is missing"),
    ],
)
def test_a_loss_in_the_document_is_named(document, place, value, named):
    losses = openapi_losses(document, edited(document, place, value))
    assert any(named in loss for loss in losses), losses


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /v1/feed", {"get": {"operationId": "read_feed"}}),
        (f"{LIST} summary", "In other words"),
        (f"{LIST} parameters", lambda old: [PARAMETER, *reversed(old)]),
        (f"{LIST} parameters #2 schema enum", lambda old: ["adjourned", *old]),
        (f"{SCHEMAS} Seat required", lambda old: [*old, "colour"]),
        (f"{SCHEMAS} NewMatch properties colour", {"type": "string"}),
        (f"{SCHEMAS} NewMatch required", ["game"]),
        (f"{SCHEMAS} NewMatch properties lobby_seconds maximum", 10**9),
        (f"{SCHEMAS} NewMatch properties lobby_seconds", lambda old: old | {"description": "Reworded"}),
        (f"{SCHEMAS} Command oneOf", lambda old: [{"$ref": "#/components/schemas/Seat"}, *old]),
    ],
)
def test_the_document_may_grow_and_be_reworded(document, place, value):
    assert openapi_losses(document, edited(document, place, value)) == []


def toy_command_line(without=None):
    """Made with click, so that the describing is tested with the comparing."""

    def unless(part, *kept):
        return [] if part == without else list(kept)

    mode = click.Option(
        ["--mode", *unless("short flag", "-m")],
        type=click.Choice(["paper", *unless("choice", "online")]),
        envvar=unless("variable", "KILTIS_MODE") or None,
        default="paper" if without != "default" else None,
        required=without == "optional",
    )
    keys = click.Option(["--key"], multiple=without != "repeating")
    quiet = click.Option(["--quiet"], is_flag=without != "bare flag")
    file = click.Argument(["file"], required=without == "optional argument")
    host = click.Command("host", params=[mode, keys, *unless("option", quiet), *unless("argument", file)])
    help_flags = {"help_option_names": ["--help", *unless("short help", "-h")]}
    group = click.Group(
        commands=[host, *unless("command", click.Command("score"))], context_settings=help_flags
    )
    return describe_command(group)


@pytest.mark.parametrize(
    ("part", "named"),
    [
        ("command", "/commands/score is missing"),
        ("option", "--quiet is missing"),
        ("short flag", "/-m is missing"),
        ("short help", "/commands/host/takes/-h is missing"),
        ("argument", "argument 1 is missing"),
        ("choice", "choices/online is missing"),
        ("variable", "--mode/variables is missing"),
        ("default", "--mode/default is missing"),
        ("repeating", "--key/repeats is missing"),
        ("bare flag", "--quiet/values was 0"),
        ("optional", "now requires --mode"),
        ("optional argument", "now requires argument 1"),
    ],
)
def test_a_loss_in_the_command_line_is_named(part, named):
    losses = surface_losses(toy_command_line(), toy_command_line(without=part))
    assert any(named in loss for loss in losses), losses
    assert part == "bare flag" or surface_losses(toy_command_line(without=part), toy_command_line()) == []


@pytest.mark.parametrize(
    ("place", "value", "named"),
    [
        ("names Verdict", GONE, "/names/Verdict is missing"),
        ("names Verdict members bad_seq", GONE, "bad_seq is missing"),
        ("names Unreadable is ValueError", GONE, "ValueError is missing"),
        ("names verify_record takes keys", GONE, "keys is missing"),
        ("names verify_record requires", ["record", "keys"], "now requires keys"),
        ("names OfflineMatch members move takes seat place", 2, "seat/place was 1"),
        ("matches insinooriksi result #0 score_milli", GONE, "score_milli is missing"),
    ],
)
def test_a_loss_in_the_public_python_is_named(place, value, named):
    released = FIRST.read("public.json.xz")
    (loss,) = surface_losses(released, edited(released, place, value))
    assert named in loss
