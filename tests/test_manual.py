"""What the manual shows and names is really there."""

import asyncio
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import get_args

import pytest

from enfilade.api import building, matches, people, replays, shelf
from enfilade.engine.verify import verify
from enfilade_protocol.messages import Request
from tests.harness.served import serving
from tests.harness.sitting import Sitting

ROOT = Path(__file__).parents[1]
PAGES = ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))


def program_in(page):
    (program,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return program


async def test_the_example_bot_plays_a_whole_match(tmp_path):
    async with serving(tmp_path, messages_per_second=10**6) as server:
        arguments = "-c", program_in("bots.md"), server.url, "infinity-n3", "introductory"
        bot = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdout=asyncio.subprocess.PIPE
        )
        printed, _ = await bot.communicate()

        (match,) = await server.store.matches()
        result = (await server.lobby.info(match)).result
    assert (bot.returncode, printed.decode().splitlines()[-1]) == (0, result.verdict)


def test_the_example_game_plays_to_a_log_that_verifies(monkeypatch):
    dash = ModuleType("dash")
    monkeypatch.setitem(sys.modules, "dash", dash)
    exec(program_in("adding-a-game.md"), vars(dash))
    sitting = Sitting(dash.GAME)

    result = sitting.play_out()

    assert verify(lambda _: dash.GAME, sitting.entries).state.record.result == result
    assert sitting.table.places != dash.STARTS


@pytest.mark.parametrize("page", ["infinity.md", "star-breach.md", "star-breach/psychic.md"])
def test_an_example_rule_is_one_that_is_played(page):
    modules = (ROOT / "server/enfilade/games").rglob("*.py")

    assert any(program_in(page) in module.read_text() for module in modules)


def test_every_link_leads_to_its_file_and_heading():
    def leads(page, link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not (anchor and target.exists()):
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
        return anchor in {re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings}

    links = [
        (page, to) for page in PAGES for to in re.findall(r"]\((?!https:)(.+?)\)", page.read_text())
    ]

    assert links
    assert [each for each in links if not leads(*each)] == []


def test_every_guarantee_names_tests_that_exist():
    named = set(re.findall(r"`(test_\w+)`", (ROOT / "docs/guarantees.md").read_text()))
    source = "".join(file.read_text() for file in (ROOT / "tests").rglob("test_*.py"))

    assert named
    assert named - set(re.findall(r"def (test_\w+)", source)) == set()


def test_every_route_and_every_message_of_a_client_is_in_the_manual():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    named = {re.sub(r"{\w+}|\?.*", "", each) for each in re.findall(r"`([^`\n]+)`", manual)}
    routes = {
        f"{method} {re.sub(r'{[a-z]+}', '', route.path)}"
        for module in (building, matches, people, replays, shelf)
        for route in module.router.routes
        for method in route.methods
    }
    messages = {each.model_fields["type"].default for each in get_args(Request)}

    assert (routes | messages) - named == set()
