"""The benchmark at its smallest, and its way of counting. No test here looks at a time."""

import asyncio
import json
import subprocess
import sys
from contextlib import nullcontext
from unittest.mock import Mock

import pytest

from enfilade_protocol.codec import encode
from enfilade_protocol.messages import Refused
from loadtests.bench import page
from loadtests.bench.peer_servers import require_peers
from loadtests.bench.servers import EnfiladeSocket, audiences
from loadtests.bench.tables import Command, Failure, Table
from tests.harness.service_fixtures import running
from tests.harness.services import ROOT

SHORT_RECORDINGS = "--recordings", "1", "--commands", "10"


def figures_of(module, *flags):
    command = [sys.executable, "-m", module, *SHORT_RECORDINGS, *flags]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return json.loads(run.stdout.splitlines()[-1])


def test_every_workload_gives_its_figure():
    with running(lambda: nullcontext(require_peers())):
        flags = "--runs", "1", "--matches", "1", "--moves", "2", "--spectators", "3"
        figures = figures_of("loadtests.bench", "--store", "sqlite", *flags)

    ratios = ["trivial_vs_bgio", "trivial_vs_colyseus", "infinity_vs_bgio", "star_breach_vs_bgio"]
    real = ["infinity_bytes_vs_bgio"]
    times = ["star_breach_sqlite_p99_ms", "crowd_ms", "load_ms", "aro_ms"]
    growth = ["growth_matches", "growth_log_length", "growth_terrain"]
    assert all(figures[key] > 0 for key in ratios + real + times + growth)


def test_the_endurance_run_plays_every_command_and_sees_its_matches_unload():
    flags = "--matches", "4", "--seconds", "2", "--pause", "1"

    figures = figures_of("loadtests.bench.endurance", *flags)

    assert (figures["matches"], figures["sockets"], figures["commands"]) == (4, 20, 8)


@pytest.fixture
async def table():
    sockets = [EnfiladeSocket(audience) for audience in audiences()]
    for socket in sockets:
        socket.on_ws_connected(Mock())
    return Table(sockets, [])


async def play_and_hear(table, *heard, message=b"frame"):
    playing = asyncio.create_task(table.play(Command(0, b"move")))
    await asyncio.sleep(0)
    for number in heard:
        table.hear(table.sockets[number], message)
    await asyncio.sleep(0)
    return playing


async def test_a_command_counts_only_when_the_last_socket_has_it(table):
    playing = await play_and_hear(table, 0, 0, 1, 2)
    assert not playing.done()

    table.hear(table.sockets[3], b"frame")
    await playing
    assert table.bytes == 5 * len(b"frame")


async def test_one_socket_cannot_hear_for_another(table):
    with pytest.raises(Failure, match="too many"):
        await (await play_and_hear(table, 0, 0, 1, 2, 2))


async def test_a_refusal_is_not_a_move(table):
    refusal = encode(Refused(id="1", code="illegal", reason="Too far."))

    with pytest.raises(Failure, match="Too far"):
        await (await play_and_hear(table, 0, message=refusal))


@pytest.mark.parametrize("name", ["bench", "endurance"])
def test_publishing_replaces_only_its_own_figures(name):
    manual = page.PAGE.read_text()

    published = page.with_section(page.with_section(manual, name, "Stale!"), name, "Fresh!")

    assert "Fresh!" in published
    assert "Stale!" not in published
    assert page.with_section(published, name, "") == page.with_section(manual, name, "")
