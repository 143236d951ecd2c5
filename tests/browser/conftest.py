import os
import shutil
from functools import partial

import pytest
from playwright.async_api import async_playwright

from enfilade.api.pages import BUILT_CLIENT, NOT_BUILT
from tests.browser.club import BRISK, FLAGS, Club
from tests.browser.mailbox import Mailbox
from tests.harness.service_fixtures import postgres, running  # noqa: F401
from tests.harness.services import NodeProcess, Redis


@pytest.fixture(scope="session")
def chromium():
    lacking = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    if found is None:
        lacking("Chromium is missing. On Debian or Ubuntu: apt install chromium")
    if not (BUILT_CLIENT / "index.html").is_file():
        lacking(NOT_BUILT)
    return found


@pytest.fixture(scope="session")
def mailbox():
    with Mailbox() as started:
        yield started


@pytest.fixture(scope="session")
def new_node(chromium, mailbox):
    return partial(NodeProcess, "enfilade.cli", "serve", webhook_hosts=mailbox.url, **BRISK)


@pytest.fixture(scope="session")
def server(new_node):
    with new_node() as started:
        yield started


@pytest.fixture(scope="session")
def cluster(new_node, postgres):  # noqa: F811
    with running(Redis) as redis:
        shared = {"database": postgres.create_database(), "redis": redis.url}
        with new_node(**shared) as first, new_node(**shared) as second:
            yield first, second


@pytest.fixture
def nodes(request):
    """One on SQLite or, in a test marked `ON_ONE_NODE_AND_TWO`, also two on Postgres and Redis."""
    if getattr(request, "param", None) == "two nodes":
        return request.getfixturevalue("cluster")
    return (request.getfixturevalue("server"),)


@pytest.fixture
async def club(chromium, nodes):
    """Afterwards, no page may have logged an error, or have asked anything of another origin."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        club = Club(browser, *(node.url for node in nodes))
        yield club
        for chore in club.chores:
            chore.cancel()
        await browser.close()
    for screen in club.screens:
        assert screen.errors == []
        assert len({url.split("/")[2] for url in screen.requested}) == 1
