"""Fixtures for what must hold on one node with SQLite and on two with Postgres."""

from types import SimpleNamespace

import pytest
from argon2 import PasswordHasher, profiles

from enfilade.api.settings import Settings
from enfilade.engine.conduct import clocks
from enfilade.rooms import accounts
from enfilade.rooms.pace import Pace
from tests.harness.served import serving


@pytest.fixture
def wall(monkeypatch):
    """The time of day for clocks and delays. It stands still until `seconds` is changed."""
    wall = SimpleNamespace(seconds=1_800_000_000, time_ns=lambda: wall.seconds * 10**9)
    monkeypatch.setattr(clocks, "time", wall)
    return wall


@pytest.fixture
def brisk(monkeypatch):
    monkeypatch.setattr(Settings, "pace", Pace(bot_pause=0, tick=0.03, poll=0.03))


@pytest.fixture(params=["one node", "two nodes"])
async def nodes(request, tmp_path, brisk):
    """`here` and `there`, which may be the same node."""
    database = request.getfixturevalue("database") if request.param == "two nodes" else None
    async with serving(tmp_path, database=database) as here:
        if database is None:
            yield here, here
            return
        async with serving(tmp_path, database=database) as there:
            yield here, there


@pytest.fixture
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(accounts, "HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))
