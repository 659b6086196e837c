from pathlib import Path

from tests.support.client import eventually
from tests.support.damage import Vandal, metric, truncated
from tests.support.node import Running
from tests.support.tournaments import Desk

EXAMPLE = Path(__file__).parents[2] / "examples" / "insinooriksi.py"


def test_a_bot_waits_for_its_tournament_to_be_repaired(own_service, tmp_path):
    node, owner = own_service, own_service.player()
    desk = Desk(node.player(), mode="online", table_size=2, rounds=1, auto_advance=True)
    desk.command("add_bot")
    flags = "--url", node.url, "--tournament", desk.id
    bot = Running("bot", EXAMPLE, *flags, env={"KILTIS_TOKEN": owner.token}, cwd=tmp_path)
    try:
        eventually(lambda: "Entered" in bot.stderr)
        eventually(lambda: metric(node, "open_streams"))  # It looks again when its stream breaks.
        with Vandal(node) as vandal:
            vandal.damage(desk.id, truncated(1))
        eventually(lambda: "is damaged" in bot.stderr)
        vandal.repair(desk.id)
        desk.start_round()
        assert (bot.process.wait(60), "has finished" in bot.stdout) == (0, True), bot.stderr
    finally:
        bot.process.kill()
