"""`enfilade export`, `enfilade import` and `enfilade copy`."""

import asyncio
import re
from pathlib import Path

from tests.harness.served import serving

DUEL_LOG = Path(__file__).with_name("samples") / "logs" / "duel-1.jsonl"


def imported(result):
    return re.findall("/m/(.*)/watch", result.out)


def test_a_log_is_imported_copied_into_postgres_and_exported(enfilade, tmp_path, database):
    saved, club = tmp_path / "saved.jsonl", tmp_path / "club"
    saved.write_text(DUEL_LOG.read_text(), encoding="utf-8-sig", newline="\r\n")

    match, again = imported(enfilade("import", saved, DUEL_LOG, "--data", club))
    copying = "copy", "--data", club, "--database", database
    assert enfilade(*copying).out == "Matches copied: 1. Already there: 0.\n"
    assert enfilade(*copying).out == "Matches copied: 0. Already there: 1.\n"
    enfilade("export", "--database", database, "--out", tmp_path / "out")

    assert match == again
    assert (tmp_path / "out" / f"{match}.jsonl").read_bytes() == DUEL_LOG.read_bytes()


def test_a_live_match_is_never_exported(enfilade, tmp_path):
    async def begin():
        async with serving(tmp_path) as server:
            return await server.seated()

    live, _ = asyncio.run(begin())
    (finished,) = imported(enfilade("import", DUEL_LOG, "--data", tmp_path))
    exporting = "export", "--data", tmp_path, "--out", tmp_path / "out"

    assert "still secret" in enfilade(*exporting, live).error
    assert "no such match" in enfilade(*exporting, "0" * 32).error
    assert enfilade(*exporting).out.endswith(": 1.\n")
    assert [log.stem for log in (tmp_path / "out").iterdir()] == [finished]


def test_an_altered_log_is_named_and_not_imported(enfilade, tmp_path):
    altered = tmp_path / "altered.jsonl"
    altered.write_bytes(DUEL_LOG.read_bytes().replace(b'"Blue"', b'"Bleu"'))

    assert f"{altered}: Event 4" in enfilade("import", altered, "--data", tmp_path).error
    assert enfilade("export", "--data", tmp_path, "--out", tmp_path).out.endswith(": 0.\n")


def test_a_mistyped_folder_is_named_and_not_created(enfilade, tmp_path):
    nowhere = tmp_path / "nowhere"

    error = enfilade("export", "--data", nowhere, "--out", tmp_path).error

    assert f"no enfilade.sqlite3 in {nowhere}" in error
    assert not nowhere.exists()


def test_copy_asks_where_to(enfilade, tmp_path):
    assert "--database" in enfilade("copy", "--data", tmp_path).error
