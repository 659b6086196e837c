import importlib
import os
import random
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.receiver import Receiver

HERE = Path(__file__).parent


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, **options)
    output = done.stdout + done.stderr
    assert done.returncode == 0, output
    return output


@pytest.fixture(scope="module")
def generated(document_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    # The generator runs ruff, and warns if it is not on the path.
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    flags = ["--path", document_file, "--output-path", folder / "kiltis_client", "--meta", "none"]
    run("openapi-python-client", "generate", "--fail-on-warning", *flags, env=environment, cwd=folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield SimpleNamespace(
            folder=folder / "kiltis_client",
            root=importlib.import_module("kiltis_client"),
            models=importlib.import_module("kiltis_client.models"),
            operation=lambda name: importlib.import_module(f"kiltis_client.api.{name}").sync,
        )


def test_the_python_client_has_every_operation(generated, document):
    promised = {each["operationId"] for path in document["paths"].values() for each in path.values()}
    assert {module.stem for module in generated.folder.glob("api/*/[!_]*.py")} == promised


@pytest.mark.parametrize("game", ["insinooriksi", "fuksimatrikkeli"])
def test_a_match_is_played_through_the_python_client(generated, service, game):
    models, operation, chance = generated.models, generated.operation, random.Random(0)
    plain = {"base_url": service.url, "httpx_args": {"trust_env": False}, "raise_on_unexpected_status": True}
    with generated.root.Client(**plain) as nobody:
        me = operation("players.sign_up")(client=nobody, body=models.NewPlayer(name="Kvarkki"))
    with generated.root.AuthenticatedClient(token=me.token, **plain) as client:
        match = operation("matches.create_match")(client=client, body=models.NewMatch(game=game, seats=2))

        def send(command, **headers):
            return operation("matches.send_command")(match.id, client=client, body=command, **headers)

        bot = send(models.AddBot("add_bot", models.AddBotStrategy.GREEDY), prefer="return=minimal")
        assert (type(bot), bot.receipt.seq) == (models.MinimalReply, 2)
        match = send(models.Join("join")).match
        assert send(models.Move("move", 999, [])).code is models.ErrorCode.STALE_PROMPT
        while prompt := match.prompt:
            assert isinstance(prompt.deadline, datetime)
            choices = chance.sample(prompt.options, chance.randint(prompt.min_, prompt.max_))
            match = send(models.Move("move", prompt.id, choices)).match
        events = operation("matches.list_events")(match.id, client=client).events

    assert match.status is models.MatchStatus.FINISHED
    assert type(match.state).__name__ == f"{game.capitalize()}State"
    assert type(match.options).__name__ == f"{game.capitalize()}OptionsInForce"
    assert [type(event).__name__.lower() for event in events] == [
        f"{sent['type'].replace('_', '')}event" for sent in service.spectator.events(match.id)[:1000]
    ]
    revealed = next(event for event in events if isinstance(event, models.CardsRevealedEvent))
    assert [play.seat for play in revealed.data.plays] == [0, 1]


def test_the_python_client_signs_in_invites_and_hears_of_it(generated, hooked_service):
    models, (host, friend) = generated.models, hooked_service.players(2)

    def call(name, *arguments, by=host.token, **fields):
        plain = {"httpx_args": {"trust_env": False}, "raise_on_unexpected_status": True}
        with generated.root.AuthenticatedClient(hooked_service.url, by, **plain) as client:
            return generated.operation(name)(*arguments, client=client, **fields)

    code = call("players.create_link_code").code
    phone = call("players.sign_in", body=models.SignIn(code=code))
    reader = call("players.create_token", body=models.NewToken("Announcer", models.NewTokenScope.READ))
    assert (phone.id, len(call("players.list_tokens", by=phone.token).tokens)) == (host.id, 3)

    with Receiver() as receiver:
        endings = [models.NewWebhookTypesType0Item.MATCH_ENDED]
        hook = call("feed.create_webhook", body=models.NewWebhook(receiver.url, types=endings))
        receiver.hook = {"secret": hook.secret}
        wanted = models.NewMatch(game="insinooriksi", seats=2, invite=[friend.id])
        match = call("matches.create_match", body=wanted).id
        call("matches.send_command", match, by=friend.token, body=models.Decline("decline"))
        call("matches.send_command", match, body=models.AddBot("add_bot", models.AddBotStrategy.RANDOM))
        call("matches.send_command", match, body=models.Unseat("unseat", 1))
        call("matches.send_command", match, body=models.AddBot("add_bot", models.AddBotStrategy.RANDOM))
        for command in (models.Join("join"), models.Resign("resign")):
            call("matches.send_command", match, body=command)
        (delivered,) = receiver.wait_for(1)
        assert (
            call("feed.resend_notices", hook.id, body=models.Resend()).status is models.WebhookStatus.ACTIVE
        )
        assert isinstance(call("feed.list_deliveries", hook.id), models.DeliveryList)
        assert [each.types for each in call("feed.list_webhooks").webhooks] == [["match.ended"]]
        assert call("feed.delete_webhook", hook.id).id == hook.id

    page = call("feed.list_notices", by=reader.token, limit=1)
    assert (page.notices[0].type_, page.notices[0].data.players) == ("match.invited", [friend.id])
    ended = call("feed.list_notices", by=reader.token, after=page.cursor, types="match.ended").notices
    assert ended == [models.Notice.from_dict(delivered)]
    events = {type(event) for event in call("matches.list_events", match).events}
    assert {models.InvitationDeclinedEvent, models.UnseatedEvent} < events

    again = call("matches.ask_for_rematch", match)
    assert again.rematch_of == match
    prompt = call("matches.send_command", again.id, body=models.Join("join")).match.prompt
    with host.stream("/v1/feed/stream?prompts=true&after=now") as stream:
        assert models.PromptNotice.from_dict(next(stream)).data.prompt == prompt


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")
def test_the_typescript_types_come_without_warnings_and_narrow(document_file, tmp_path):
    for name in ("package.json", "package-lock.json", "narrowing.ts"):
        shutil.copy(HERE / name, tmp_path)
    run("npm", "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", cwd=tmp_path)
    tools = tmp_path / "node_modules" / ".bin"
    output = run(tools / "openapi-typescript", document_file, "--output", "kiltis.ts", cwd=tmp_path)
    assert len(output.splitlines()) == 2, output  # its version, and the file that it wrote
    strictly = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022", "--skipLibCheck"]
    run(tools / "tsc", *strictly, "narrowing.ts", cwd=tmp_path)
