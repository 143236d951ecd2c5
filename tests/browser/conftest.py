from functools import partial

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from enfilade.api.pages import BUILT_CLIENT, NOT_BUILT
from tests.browser.club import BRISK, FLAGS, Club, find_chromium
from tests.browser.mailbox import Mailbox
from tests.harness.service_fixtures import lacking, postgres, running  # noqa: F401
from tests.harness.services import NodeProcess, Redis


def pytest_itemcollected(item):
    """The tests of this folder share one browser, and so the loop that drives it."""
    item.add_marker(pytest.mark.browser)
    item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest.fixture(scope="session")
def chromium():
    if (found := find_chromium()) is None:
        lacking("Chromium is missing. On Debian: apt install chromium-headless-shell")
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


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(chromium):
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest_asyncio.fixture(loop_scope="session")
async def club(browser, nodes):
    """Afterwards, no page may have logged an error, or have asked anything of another origin."""
    club = Club(browser, *(node.url for node in nodes))
    yield club
    for chore in club.chores:
        chore.cancel()
    for context in browser.contexts:
        await context.close()
    for screen in club.screens:
        assert screen.errors == []
        assert len({url.split("/")[2] for url in screen.requested}) == 1
