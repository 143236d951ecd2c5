"""The settings, and the commands that work on a store."""

import re

import pytest
from typer.testing import CliRunner

from enfilade.cli import app, archive
from enfilade.cli.settings import read_settings
from enfilade.engine.errors import Refusal
from tests.harness.duel import DUEL
from tests.harness.node import find_game
from tests.harness.sitting import Sitting


def enfilade(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_flag_wins_over_its_variable_and_an_empty_variable_is_unset(monkeypatch):
    for name, value in {
        "PORT": "81",
        "HOST": " 0.0.0.0 ",
        "REDIS": "",
        "LOG_LEVEL": "INFO",
    }.items():
        monkeypatch.setenv(f"ENFILADE_{name}", value)

    settings = read_settings(port=0, host=None)

    assert (settings.port, settings.host, settings.redis) == (0, "0.0.0.0", None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("port", 70_000),
        ("public_url", "club.test"),
        ("public_url", "https://club.test/enfilade"),
        ("database", "mysql://root:hunter2@db"),
        ("redis", "localhost"),
        ("bot_pause", float("inf")),
        ("deadline", 0),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(name, value):
    with pytest.raises(Refusal, match=f"A setting is wrong. {name}") as refusal:
        read_settings(**{name: value})

    assert "hunter2" not in refusal.value.reason


def test_a_log_is_imported_copied_into_postgres_and_exported(tmp_path, database, monkeypatch):
    monkeypatch.setattr(archive, "find_game", find_game)
    sitting, log, club = Sitting(DUEL, paranoid=False), tmp_path / "duel.jsonl", tmp_path / "club"
    sitting.play_out()
    log.write_text(sitting.log.decode(), encoding="utf-8-sig", newline="\r\n")

    (match,) = re.findall("/m/(.*)/watch", enfilade("import", log, "--data", club))
    copying = "copy", "--data", club, "--database", database
    assert enfilade(*copying) == "Matches copied: 1. Already there: 0.\n"
    assert enfilade(*copying) == "Matches copied: 0. Already there: 1.\n"
    enfilade("export", "--database", database, "--out", tmp_path / "out")

    assert (tmp_path / "out" / f"{match}.jsonl").read_bytes() == sitting.log


def test_a_mistyped_folder_is_named_and_not_created(tmp_path):
    with pytest.raises(Refusal, match=r"no enfilade\.sqlite3 in .*nowhere"):
        enfilade("export", "--data", tmp_path / "nowhere", "--out", tmp_path)

    assert not (tmp_path / "nowhere").exists()
