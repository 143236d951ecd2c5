"""The services as fixtures. A missing one skips its tests, or fails them under `CI=true`."""

import os
from contextlib import contextmanager

import pytest

from tests.harness.services import NotInstalled, Postgres, Redis


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@contextmanager
def running(service, *arguments):
    try:
        with service(*arguments) as started:
            yield started
    except NotInstalled as missing:
        lacking(str(missing))


@pytest.fixture(scope="session")
def postgres():
    with running(Postgres) as started:
        yield started


@pytest.fixture
def database(postgres):
    return postgres.create_database()


@pytest.fixture
def redis():
    with running(Redis) as started:
        yield started
