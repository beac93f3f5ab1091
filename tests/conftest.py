import os
import sys
import textwrap

import pytest

from program import BUILD

# The package is tested as it was built, here and in any process that a test starts.
sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [sys.path[0], os.environ.get("PYTHONPATH")])
)


@pytest.fixture
def game(tmp_path):
    """Saves rules as a file, and gives its path."""

    def save(text, name="test.game"):
        path = tmp_path / name
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return save
