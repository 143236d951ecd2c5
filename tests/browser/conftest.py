import os
import shutil

import pytest
from playwright.async_api import async_playwright

from enfilade.api.pages import BUILT_CLIENT, NOT_BUILT
from tests.browser.club import BRISK, FLAGS, Club
from tests.harness.service_fixtures import database, postgres, redis  # noqa: F401
from tests.harness.services import NodeProcess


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
def server(chromium):
    with NodeProcess("enfilade.cli", "serve", **BRISK) as started:
        yield started


@pytest.fixture
async def club(chromium, server):
    """Afterwards, no page may have logged an error, or have asked anything of another origin."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        club = Club(server.url, browser)
        yield club
        for chore in club.chores:
            chore.cancel()
        await browser.close()
    for screen in club.screens:
        assert screen.errors == []
        assert len({url.split("/")[2] for url in screen.requested}) == 1
