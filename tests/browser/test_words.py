"""No code reaches a reader: each has words in both languages."""

import re
from typing import get_args

import pytest
from playwright.sync_api import expect

import kiltis_service.app  # noqa: F401  It imports every list of codes.
from kiltis_domain.dispute.commands import DocketCommand
from kiltis_domain.match.commands import Command as MatchCommand
from kiltis_domain.match.events import Forfeit, Strategy
from kiltis_domain.refusal import Code
from kiltis_domain.tournament.commands import Command as TournamentCommand
from kiltis_domain.verification.verdict import Check
from kiltis_service.tournaments.audit import _COMMANDS, _ENTRY_COMMANDS
from tests.support.client import refused
from tests.support.table_page import small_deck
from tests.support.tournaments import Desk


def tags(commands):
    return {command.__struct_config__.tag for command in get_args(commands)}


CODES = sorted({code.slug for codes in Code.__subclasses__() for code in codes})
TABLES = {
    "replay/audit.js ATTEMPTS": tags(MatchCommand) | tags(DocketCommand),
    "tournament/audit.js COMMANDS": tags(TournamentCommand)
    | {*_COMMANDS.values(), *_ENTRY_COMMANDS.values()},
    "replay/strings.js t failedChecks": set(get_args(Check)),
    "board/strings.js t": {*get_args(Forfeit), "aborted", "expired", "abandoned", "walkover"},
    "shared/bot-names.js BOT_NAMES": set(get_args(Strategy)),
}
_WORDS = """async ([codes, tables]) => {
    const { explainCode } = await import("/assets/shared/problems.js");
    const words = Object.fromEntries([...codes, "not a code"].map((code) => [code, explainCode(code)]));
    for (const [place, keys] of Object.entries(tables)) {
        const [file, ...names] = place.split(" ");
        const table = names.reduce((outer, name) => outer[name], await import(`/assets/${file}`));
        for (const key of keys) words[`${place} ${key}`] = table[key];
    }
    return words;
}"""
_EXPLAINED = """async (problem) => {
    const { explain } = await import("/assets/shared/problems.js");
    const { ApiError } = await import("/assets/shared/api.js");
    return explain(new ApiError(problem));
}"""


@pytest.fixture
def desk(service):
    desk = Desk(service.player("Isäntä"))
    desk.command("add_bot", strategy="random", count=2)
    refused(desk.attempt("appoint", player="p_nobody", role="referee"), 422, "unknown_official")
    return desk


def test_every_error_code_and_command_has_words_in_both_languages(visit, desk):
    pages = [visit(locale=locale).open(f"/tournaments/{desk.id}#log") for locale in ("en-GB", "fi-FI")]
    tables = {place: sorted(keys) for place, keys in TABLES.items()}
    en, fi = (page.evaluate(_WORDS, [CODES, tables]) for page in pages)

    general = en.pop("not a code"), fi.pop("not a code")
    assert len(CODES) > 90
    for key in en:
        assert {en[key], fi[key]}.isdisjoint({None, "", *general}), key
        assert en[key] != fi[key], key
        assert not re.search("_|undefined|NaN|`", en[key] + fi[key]), key

    too_small = {"game": "fuksimatrikkeli", "seats": 4, "options": {"deck": small_deck(desk.host)}}
    for path, body, words in (
        ("/v1/matches", too_small, "4 ravintolaa ja 21 fuksia, ja pakassa niitä on 3 ja 16"),
        ("/v1/players", {"name": "\u200b"}, "Teksti on tyhjä"),
    ):
        assert words in pages[1].evaluate(_EXPLAINED, desk.host.request("POST", path, body).json())

    log = pages[1].locator(".audit")
    expect(log).to_contain_text(fi["unknown_official"])
    expect(log).to_contain_text("Arpova botti 1")
    assert not re.search("[a-z]_[a-z]|Random", log.inner_text())
