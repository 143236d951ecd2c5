"""The wheel, away from the checkout. Only its dependencies come from the tests' environment."""

import asyncio
import re
import shutil
import sys
import venv
import zipfile
from pathlib import Path

import fastapi
import httpx
from hatchling.builders.wheel import WheelBuilder

from enfilade_protocol.client import Connection, Lobby
from enfilade_protocol.lobby import Guest, NewMatch
from tests.harness.served import play_defaults, seat_all, verified
from tests.harness.services import ROOT, NodeProcess

SOURCES = "pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore"


def build_wheel(folder):
    """From a copy, since the build empties the folder from which other tests serve the client."""
    source, web = folder / "source", Path("clients/web")
    for tree in "server", "protocol":
        shutil.copytree(ROOT / tree, source / tree, ignore=shutil.ignore_patterns("web", "*.pyc"))
    shutil.copytree(ROOT / web, source / web, ignore=shutil.ignore_patterns("node_modules"))
    (source / web / "node_modules").symlink_to(ROOT / web / "node_modules")
    for name in SOURCES:
        shutil.copy(ROOT / name, source)
    (wheel,) = WheelBuilder(str(source)).build(directory=str(folder), versions=["standard"])
    shutil.rmtree(source)
    return wheel


def install(wheel, folder):
    """Gives the new environment's Python. A folder that is only on its path has no `.pth` read."""
    venv.create(folder, symlinks=True)
    packages = folder / "lib/python{}.{}/site-packages".format(*sys.version_info)
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(packages)
    (packages / "dependencies.pth").write_text(str(Path(fastapi.__file__).parents[1]))
    return folder / "bin/python"


class InstalledNode(NodeProcess):
    def __init__(self, python):
        super().__init__()
        self._python = python

    def command(self):
        return [self._python, "-I", "-m", "enfilade.cli", "serve"]

    def environment(self):
        """Compiling the geometry afresh takes far longer than these matches do without it."""
        return {**super().environment(), "NUMBA_DISABLE_JIT": "1"}


async def test_a_wheel_serves_the_client_and_plays_both_games(tmp_path):
    python = install(build_wheel(tmp_path), tmp_path / "environment")

    with InstalledNode(python) as node:
        async with httpx.AsyncClient(base_url=node.url) as http, Lobby(node.url) as lobby:
            (script,) = re.findall(r'src="(/assets/[^"]+\.js)"', (await http.get("/")).text)
            assert "javascript" in (await http.get(script)).headers["content-type"]

            for game, scenario in ("infinity-n3", "skirmish"), ("star-breach", "battle"):
                wanted = NewMatch(game=game, scenario=scenario, host=Guest(name="Red"))
                match, credentials = await seat_all(lobby, wanted)
                async with (
                    Connection(node.url, match, credentials[0]) as red,
                    Connection(node.url, match, credentials[1]) as blue,
                ):
                    await asyncio.gather(play_defaults(red), play_defaults(blue))
                history = await verified(lobby, match)
                assert history.state.record.result == red.view.match.result
