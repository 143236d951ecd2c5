import pytest

from tests.games.infinity.battle import Battle


@pytest.fixture
def battle():
    return Battle()


@pytest.fixture
def lesson():
    return Battle("introductory")
