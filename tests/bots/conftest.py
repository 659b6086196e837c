from textwrap import dedent

import pytest


@pytest.fixture
def write_bot(tmp_path):
    """Line 1 of the file is the first line of the text."""

    def write_bot(text, name="mine.py"):
        (tmp_path / name).write_text(dedent(text).lstrip("\n"), "utf-8")
        return str(tmp_path / name)

    return write_bot
