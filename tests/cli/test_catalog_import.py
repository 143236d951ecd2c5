import json

import pytest

from enfilade.games.infinity.importing.library import FILE_NAME
from tests.games.infinity.imports import MAYANET, SAMPLES, uninstalled  # noqa: F401

pytestmark = pytest.mark.usefixtures("uninstalled")

CHECK = "roster", "check", SAMPLES / "pasted-list.txt", "--game", "infinity-n3", "--data"


def test_a_pasted_list_is_legal_once_its_army_is_imported(enfilade, tmp_path):
    assert "catalog import" in enfilade(*CHECK, tmp_path).error

    report = json.loads(enfilade("catalog", "import", MAYANET, "--data", tmp_path, "--json").out)

    assert (report["units"], report["options"], report["playable"]) == (4, 11, 6)
    assert report["unsupported"]["Stevedore L1"] == 1
    assert "is legal" in enfilade(*CHECK, tmp_path).out


def test_the_report_names_each_option_that_cannot_be_played(enfilade, tmp_path):
    told = enfilade("catalog", "import", MAYANET, "--data", tmp_path).out

    assert "Tidewater League, Docker, Plague: needs Bilge ammunition." in told
    assert "6 of 11 options are playable" in told


def test_a_failed_import_leaves_the_last_one_in_place(enfilade, tmp_path):
    enfilade("catalog", "import", MAYANET, "--data", tmp_path)

    assert "is not a folder" in enfilade("catalog", "import", "nowhere", "--data", tmp_path).error
    assert not enfilade(*CHECK, tmp_path).error


def test_a_damaged_catalogue_says_how_to_mend_it(enfilade, tmp_path):
    (tmp_path / FILE_NAME).write_text('{"version": 2}')

    assert "catalog import` again" in enfilade(*CHECK, tmp_path).error
