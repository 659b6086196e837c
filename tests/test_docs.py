"""Every link in the project's Markdown leads somewhere, and the README leads to every page."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from kiltis_infra.files.sheets import MAX_FILE_BYTES

ROOT = Path(__file__).resolve().parents[1]
MARKDOWN = MarkdownIt().enable("table")


def pages_under(folder):
    """Hidden folders and node_modules hold what is installed, not what is ours."""
    for path in sorted(folder.iterdir()):
        if path.suffix == ".md":
            yield path
        elif path.is_dir() and not path.name.startswith(".") and path.name != "node_modules":
            yield from pages_under(path)


def links_of(page):
    """Each relative link or image, as its file and its anchor."""
    for block in MARKDOWN.parse(page.read_text("utf-8")):
        for token in block.children or ():
            address = token.attrGet("href") or token.attrGet("src")
            if address and not (url := urlsplit(address)).scheme:
                yield (page.parent / unquote(url.path or page.name)).resolve(), unquote(url.fragment)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = MARKDOWN.parse(page.read_text("utf-8"))
    headings = (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open")
    texts = ("".join(part.content for part in heading.children) for heading in headings)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts}


@pytest.mark.parametrize("page", list(pages_under(ROOT)), ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_anchor_exists(page):
    broken = [
        (file, anchor)
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    assert broken == []


def test_the_readme_links_every_page():
    linked = {file for file, _ in links_of(ROOT / "README.md")}
    assert set(pages_under(ROOT / "docs")) - linked == set()


@pytest.mark.parametrize("page", ["tutorial-move.md", "tutorial-game.md"])
def test_a_tutorial_quotes_the_file_that_it_last_linked_and_its_examples_print_what_it_says(page, capsys):
    source, checked = None, 0
    text = (ROOT / "docs" / page).read_text("utf-8")
    for link, code, printed in re.findall(
        r"\]\((\S+\.py)\)|```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", text, re.DOTALL
    ):
        if link:
            source = (ROOT / "docs" / link).read_text("utf-8")
        elif printed:
            exec(code, {})
            assert capsys.readouterr().out == printed
        else:
            assert " ".join(code.split()) in " ".join(source.split())
        checked += bool(code)
    assert checked == text.count("```python")


def test_the_advised_proxy_lets_the_largest_upload_through():
    (megabytes,) = re.findall(
        r"client_max_body_size (\d+)m;", (ROOT / "docs/operations.md").read_text("utf-8")
    )
    assert int(megabytes) * 2**20 >= MAX_FILE_BYTES
