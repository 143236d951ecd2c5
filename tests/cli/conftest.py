import sys
from types import SimpleNamespace

import pytest

from enfilade.cli import archive, installed, logs, main
from tests.harness.node import find_game
from tests.harness.service_fixtures import database, postgres  # noqa: F401


@pytest.fixture
def enfilade(monkeypatch, capsys):
    """Runs the command, which also knows the duel. `error` is its last words, if it fails."""
    for module in archive, installed, logs:
        monkeypatch.setattr(module, "find_game", find_game)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["enfilade", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return SimpleNamespace(out=capsys.readouterr().out, error=ending.value.code or None)

    return run
