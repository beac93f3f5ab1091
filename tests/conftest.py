import textwrap

import pytest


@pytest.fixture
def game(tmp_path):
    """Saves rules as a file, and gives its path."""

    def save(text, name="test.game"):
        path = tmp_path / name
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return save
