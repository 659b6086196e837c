from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.client import play_out, start_match


def test_own_matches_give_a_local_date_and_a_score_and_include_hosted_tables(visit, service):
    host, guest, rival = service.player(), service.player(TRICKY_NAME), service.player()
    played = start_match([host, rival], practice_seed="lists")
    play_out(played, [host, rival])
    hosted = host.create("insinooriksi", 2, away_after=2)
    for player in (guest, rival):
        player.command(hosted, "join")
    rival.command(hosted, "resign")
    called_off = host.create("insinooriksi", 2)
    host.command(called_off, "abort")

    page = visit(host, locale="fi-FI", timezone_id="Asia/Kathmandu").open("/")
    rows = page.get_by_role("region", name="Omat pelit").get_by_role("link")
    expect(rows).to_have_count(3)
    expect(rows.nth(0)).to_contain_text("Peruttu")
    expect(rows.nth(1)).to_contain_text(
        f"järjestit pöydän · voittaja {TRICKY_NAME} · 3 pistettä · luovutusvoitto"
    )
    ended = host.match(played)
    local = datetime.fromisoformat(ended["ended_at"]).astimezone(ZoneInfo("Asia/Kathmandu"))
    expect(rows.nth(2)).to_contain_text(f"{local.day}.{local.month}.{local.year}")
    expect(rows.nth(2)).to_contain_text(f"{local.hour}.{local:%M} · {ended['result'][0]['score']} pistettä")
