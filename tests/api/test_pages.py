"""How the pages' files are served. What they do is in tests/browser."""

import re
import shutil
import subprocess
import time
from unittest.mock import Mock
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest

from kiltis_service.api.pages import NOT_FOUND_PAGE, PAGES
from kiltis_service.pages.files import ASSETS, ONE_FILE_PAGE, file_response, source
from kiltis_service.pages.games import GATHERED, gather
from kiltis_service.pages.inlining import inline
from kiltis_service.pages.joining import join
from tests.support.client import refused

# An import of code or of types, an @import, or an HTML attribute that names a file.
REFERENCE = re.compile(r'(?:^import\b[^";]*|\} from |^@import |\bimport\(|href=|src=)"([^"]+)"', re.MULTILINE)


def fetch(service, path, **headers):
    return service.spectator.request(
        "GET", path, headers={n.replace("_", "-"): v for n, v in headers.items()}
    )


@pytest.mark.parametrize("path", PAGES)
def test_a_page_comes_under_a_policy_that_allows_only_the_services_own_files(service, path):
    reply = fetch(service, re.sub(r"{\w+}", "anything", path))
    assert (reply.status_code, reply.headers["content-type"]) == (200, "text/html; charset=utf-8")
    policy = dict(part.split(" ", 1) for part in reply.headers["content-security-policy"].split("; "))
    assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == "'self'"
    assert policy["default-src"] == policy["base-uri"] == policy["frame-ancestors"] == "'none'"
    assert (policy["require-trusted-types-for"], policy["trusted-types"]) == ("'script'", "'none'")
    assert reply.headers["referrer-policy"] == "no-referrer"
    assert reply.headers["x-content-type-options"] == "nosniff"


def test_the_check_is_one_file_whose_own_policy_allows_its_script_and_no_request(service):
    reply = fetch(service, "/check")
    assert reply.headers["content-security-policy"] == "frame-ancestors 'none'"
    written = re.search(r'http-equiv="Content-Security-Policy" content="([^"]+)"', reply.text)[1]
    policy = dict(part.split(" ", 1) for part in written.split("; "))
    assert all(re.fullmatch("'sha256-[^ ]+'", policy.pop(name)) for name in ("script-src", "style-src"))
    assert (policy.pop("img-src"), policy.pop("require-trusted-types-for")) == ("data:", "'script'")
    assert (policy["default-src"], set(policy.values())) == ("'none'", {"'none'"})
    assert fetch(service, "/assets/check/main.js").text in reply.text
    assert "/assets/" not in reply.text


def test_a_script_cannot_end_the_element_that_it_is_put_in():
    page = inline('<script type="module" src="/assets/main.js"></script>', lambda _: '"<!--</SCRIPT>"', {})
    assert page == r'<script type="module">"\x3c!--\x3c/SCRIPT>"</script>'


def test_an_unknown_path_is_a_page_for_a_browser_and_a_problem_for_a_program(service):
    page = fetch(service, "/turnaus", accept="text/html,*/*;q=0.8")
    assert (page.status_code, page.content) == (404, (ASSETS / NOT_FOUND_PAGE).read_bytes())
    assert "script-src 'self'" in page.headers["content-security-policy"]
    refused(fetch(service, "/turnaus", accept="*/*"), 404, "not_found")
    refused(fetch(service, "/v1/turnaus", accept="text/html"), 404, "not_found")


def test_the_pages_name_only_files_that_are_served_and_use_every_script_and_sheet(service):
    found, waiting = set(), [f"/assets/{name}" for name in (*PAGES.values(), NOT_FOUND_PAGE)]
    waiting += REFERENCE.findall((ASSETS / ONE_FILE_PAGE).read_text())
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            assert path.startswith("/assets/")
            reply = fetch(service, path)
            assert reply.status_code == 200, path
            text = reply.text
            if (name := path.removeprefix("/assets/")).endswith("/main.js"):
                assert text == join(name, lambda each: source(each).decode())
                text = (ASSETS / name).read_text()
            elif name not in GATHERED and not name.endswith(".css"):
                assert reply.content == (ASSETS / name).read_bytes()
            waiting += [urljoin(path, named) for named in REFERENCE.findall(text)]
    # Some sheets are served inside another.
    styles = "".join(fetch(service, path).text for path in found if path.endswith(".css"))
    found |= {
        f"/assets/{file.relative_to(ASSETS)}" for file in ASSETS.rglob("*.css") if file.read_text() in styles
    }
    code = {
        f"/assets/{file.relative_to(ASSETS)}"
        for file in ASSETS.rglob("*.*")
        if file.suffix in (".js", ".css")
    }
    assert code - found == set()


def test_a_style_sheet_comes_with_its_imports_in_place_and_in_order(service):
    names = REFERENCE.findall((ASSETS / "style/kiltis.css").read_text())
    served = fetch(service, "/assets/style/kiltis.css").text
    assert "\n".join((ASSETS / "style" / name).read_text() for name in names) in served
    assert len(names) > 1
    assert "@import" not in served


@pytest.fixture
def page_script(tmp_path, monkeypatch):
    """What is served for page/main.js, once these modules are written."""
    monkeypatch.setattr("kiltis_service.pages.files.ASSETS", tmp_path)
    (tmp_path / "page").mkdir()

    def page_script(**modules):
        for name, text in modules.items():
            (tmp_path / "page" / f"{name}.js").write_text(text)
        return file_response({}, "page/main.js")

    return page_script


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js on PATH")
def test_a_joined_script_does_what_its_modules_do(page_script, tmp_path):
    joined = page_script(
        main="""import { t as words, count } from "./first.js";
import {
  next,
  Seat,
} from "../page/second.js";
import "./third.js";
/** @type {import("./types.js").Seat} */
const t = "main";
console.log(t, words, count(), next(), Seat.name);
console.log((await import("./late.js")).late, await import("./first.js") === await import("./first.js"));
""",
        first='export const t = "first";\nlet n = 0;\nexport const count = () => ++n;\nconsole.log(t);',
        second='export { count as next } from "./first.js";\nexport class Seat {}\nconsole.log("second")//',
        third='console.log(await Promise.resolve("third"));\nexport {};\n',
        late='import { count } from "./first.js";\nexport const late = count();\nconsole.log("late");',
    )
    (tmp_path / "joined.js").write_bytes(joined.content)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for script in ("page/main.js", "joined.js"):
        printed = subprocess.check_output(["node", tmp_path / script], text=True)
        assert printed == "first\nsecond\nthird\nmain first 1 2 Seat\nlate\n3 true\n"


@pytest.mark.parametrize(
    "other",
    [
        "export let a = 1;",
        "export const b = 1;",
        "export const a = 1;\nexport default a;",
        "export const a = import.meta.url;",
        "export const a = (name) => import(name);",
        'import * as all from "./main.js";\nexport const a = 1;',
        'import "./main.js";\nexport const a = 1;',
        'import "./missing.js";\nexport const a = 1;',
    ],
)
def test_modules_that_would_change_their_meaning_if_joined_are_left_to_the_browser(page_script, other):
    main = 'import { a } from "./other.js";'
    assert page_script(main=main, other=other).content.decode() == main


@pytest.mark.parametrize("seconds_old", [0, 60])
def test_a_pages_script_gets_a_new_tag_when_any_of_its_modules_changes(page_script, monkeypatch, seconds_old):
    monkeypatch.setattr("kiltis_service.pages.files.time", Mock(time=lambda: time.time() + seconds_old))
    before = page_script(main='import { a } from "./other.js";', other="export const a = 1;")
    time.sleep(0.02 if seconds_old else 0)  # past the file system's tick
    assert page_script(other="export const a = 2;").headers["etag"] != before.headers["etag"]


def test_a_games_folder_is_found_by_its_id_and_may_hold_any_of_the_parts(tmp_path):
    for name in ("chess/table.js", "chess/style.css", "go/rules.js", "not_on_offer/table.js"):
        (file := tmp_path / "games" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"/* {name} */")
    games = {"go": "Go", "chess": "Chess", "no_folder": "No folder"}

    def imports(part):
        return REFERENCE.findall(gather(tmp_path, f"games/{part}.js", games))

    assert imports("table") == ["../plain/table.js", "./chess/table.js"]
    assert imports("rules") == ["../plain/rules.js", "./go/rules.js"]
    assert imports("print") == ["../plain/print.js"]
    assert gather(tmp_path, "games/style.css", games) == "/* chess/style.css */"


def test_only_a_games_own_folder_and_the_calculator_name_it(service):
    games = service.spectator.get("/v1/games")["games"]
    naming = [
        str(name)
        for file in ASSETS.rglob("*.*")
        if (name := file.relative_to(ASSETS)).parts[0] != "score"
        for game in games
        if name.parent.name != game["id"]
        and re.search(rf"(?<![^\W_])({game['id']}|{game['name']})", file.read_text(), re.I)
    ]
    assert naming == []


@pytest.mark.parametrize("path", ["/assets/shared/dom.js", "/assets/games/table.js"])
def test_a_browser_asks_each_time_and_gets_only_what_has_changed(service, path):
    first, other = fetch(service, path), fetch(service, "/assets/shared/api.js")
    assert first.headers["content-type"] == "text/javascript; charset=utf-8"
    assert first.headers["cache-control"] == "no-cache"
    again = fetch(service, path, if_none_match=first.headers["etag"])
    assert (again.status_code, again.content, again.headers["etag"]) == (304, b"", first.headers["etag"])
    assert fetch(service, path, if_none_match=other.headers["etag"]).text == first.text


@pytest.mark.parametrize(("accepted", "sent"), [("br, gzip", "gzip"), ("identity", None), ("gzip;q=0", None)])
def test_a_file_is_compressed_only_for_those_who_ask(service, accepted, sent):
    reply = fetch(service, "/assets/style/base.css", accept_encoding=accepted)
    assert reply.headers.get("content-encoding") == sent
    assert reply.content == (ASSETS / "style/base.css").read_bytes()


@pytest.mark.parametrize(
    "name",
    ["nothing.js", "shared", "%2e%2e/routes.py", "shared/%2e%2e/lobby.html", "a%00.js", "a" * 300 + ".js"],
)
def test_what_is_not_one_of_the_files_is_not_found(service, name):
    refused(fetch(service, f"/assets/{name}"), 404, "not_found")


def test_a_qr_code_is_an_image_that_does_not_quote_its_text(service):
    reply = service.spectator.request("POST", "/v1/qr", {"text": "<i id=x>Öö</i>"})
    assert reply.headers["content-type"].startswith("image/svg+xml")
    assert {element.tag.split("}")[1] for element in ElementTree.fromstring(reply.text).iter()} == {
        "svg",
        "path",
    }
    assert "id=x" not in reply.text
    assert service.spectator.request("POST", "/v1/qr", {"text": "😀" * 400}).status_code == 200
    assert service.spectator.request("POST", "/v1/qr", {"text": "x" * 401}).status_code == 400
