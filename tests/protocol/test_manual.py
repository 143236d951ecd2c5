"""What the manual shows and names is really there."""

import asyncio
import re
import sys
from pathlib import Path
from typing import get_args

from enfilade.api import building, matches, people, replays, shelf
from enfilade_protocol.messages import Request
from tests.harness.served import serving

ROOT = Path(__file__).parents[2]


async def test_the_example_bot_plays_a_whole_match(tmp_path):
    (program,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)
    async with serving(tmp_path, messages_per_second=10**6) as server:
        arguments = "-c", program, server.url, "infinity-n3", "introductory"
        bot = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdout=asyncio.subprocess.PIPE
        )
        printed, _ = await bot.communicate()

        (match,) = await server.store.matches()
        result = (await server.lobby.info(match)).result
    assert (bot.returncode, printed.decode().splitlines()[-1]) == (0, result.verdict)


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
