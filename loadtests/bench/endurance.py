"""Many live matches at a human pace, for a long time: `python -m loadtests.bench.endurance`.

Its last line is its figures, as JSON. It fails at a refusal, a closed socket or a logged error.
"""

import asyncio
import json
import math
import statistics
from random import Random
from typing import Annotated

import httpx
import typer
import uvloop

from loadtests.bench import flags, machine, page
from loadtests.bench.recording import INFINITY, STAR_BREACH, Stretch, Studio
from loadtests.bench.report import Figure, medians, targets_table
from loadtests.bench.runs import measure_and_leave, p99_ms, thoughtfully
from loadtests.bench.servers import Enfilade
from loadtests.bench.tables import Failure
from loadtests.progress import say

SAMPLES = 60
UNLOAD_SECONDS = 60


def draw(matches: int, commands: int, studio: Studio) -> list[Stretch]:
    """Every fourth match is Star Breach, which makes five sockets a match."""
    infinity, star_breach = map(studio.recordings, (INFINITY, STAR_BREACH))
    chance, stretches = Random(0), []
    for number in range(matches):
        recording = chance.choice(infinity if number % 4 else star_breach)
        start = chance.randint(0, max(0, len(recording.commands) - commands))
        stretches.append(recording.stretch(start, start + commands))
    return stretches


async def endure(stretches: list[Stretch], seconds: float) -> list[Figure]:
    with Enfilade() as server:
        empty, samples = _resident(server), list[float]()
        say(f"Loading {len(stretches)} matches into a server of {empty:.0f} MB.")
        tables = await server.set_tables(stretches)

        async def sample() -> None:
            while True:
                samples.append(_resident(server))
                say(f"{samples[-1]:.0f} MB")
                await asyncio.sleep(seconds / SAMPLES)

        sampling = asyncio.create_task(sample())
        try:
            run = await measure_and_leave(server, tables, thoughtfully(seconds))
        finally:
            sampling.cancel()
        await _until_unloaded(server)
        await asyncio.sleep(seconds / 20)
        after = _resident(server)
        if errors := server.errors:
            raise Failure(f"The server logged an error: {errors[0]}")

    peak, quarter = max(samples), len(samples) // 4
    second, last = map(statistics.mean, (samples[quarter : 2 * quarter], samples[-quarter:]))
    creep = 1000 * (last - second) / (run.commands / 2)
    given_back = (peak - after) / (peak - empty)
    return [
        Figure("matches", "Live matches", [len(tables)]),
        Figure("sockets", "Sockets", [sum(len(table.sockets) for table in tables)]),
        Figure("commands", f"Commands in {run.seconds:.0f} s, with no error", [run.commands]),
        Figure("busy", "Share of the server's core", [run.server_cpu / run.seconds]),
        Figure("p99_ms", "From command to last frame: p99, ms", [p99_ms(run.latencies)]),
        Figure("empty_mb", "Memory with no match, MB", [empty]),
        Figure("peak_mb", "Memory at its peak, MB", [peak], most=1500),
        Figure("growth", "Memory in the last quarter ÷ the second", [last / second], most=1.1),
        Figure("creep_kb", "The same rise, in KB a command", [creep]),
        Figure("unloaded_mb", "Memory once all have unloaded, MB", [after]),
        Figure("given_back", "Share of the matches' memory given back", [given_back], least=0.5),
    ]


def _resident(server: Enfilade) -> float:
    return machine.resident_megabytes(server.process.pid)


async def _until_unloaded(server: Enfilade) -> None:
    async with httpx.AsyncClient(base_url=server.url, timeout=UNLOAD_SECONDS) as http:
        for _ in range(UNLOAD_SECONDS):
            if "enfilade_rooms 0.0" in (await http.get("/metrics")).text:
                return
            await asyncio.sleep(1)
    raise Failure(f"Matches were still loaded {UNLOAD_SECONDS} seconds after everyone left.")


def main(
    seconds: Annotated[int, typer.Option(min=2, max=86_400)] = 600,
    pause: Annotated[float, typer.Option(min=0.1, help="Mean seconds over a command.")] = 15,
    matches: flags.Matches = 1000,
    recordings: flags.Recordings = 10,
    commands: flags.Commands = None,
    reuse: flags.Reuse = False,
    publish: flags.Publish = False,
) -> None:
    machine.become_driver()
    studio = Studio(recordings, commands, reuse)
    stretches = draw(matches, math.ceil(seconds / pause), studio)
    try:
        figures = uvloop.run(endure(stretches, seconds))
    except Failure as failure:
        raise SystemExit(studio.explain(failure)) from None
    text = f"{targets_table(figures)}\n\n{machine.describe()}."
    print(text, json.dumps(medians(figures)), sep="\n\n")
    if publish:
        page.publish("endurance", text)


if __name__ == "__main__":
    typer.run(main)
