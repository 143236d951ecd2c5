"""A small invented army in the MayaNet format, installed for the length of a test."""

from pathlib import Path

import pytest

from enfilade.games.infinity.importing.importer import import_folder
from enfilade.games.infinity.importing.library import Library

SAMPLES = Path(__file__).parent / "samples"
MAYANET = SAMPLES / "mayanet"
LEAGUE = "Tidewater League"


@pytest.fixture
def uninstalled():
    yield
    Library(version=1).install()


@pytest.fixture
def report(uninstalled):
    library, report = import_folder(MAYANET)
    library.install()
    return report
