"""Measures Enfilade beside boardgame.io and Colyseus: `python -m loadtests.bench`.

Its last line is its figures, as JSON. A missed target is a figure like any other: it fails only if
a server does.
"""

import json
import time
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from loadtests.bench import machine, report, workloads
from loadtests.bench.plot import plot
from loadtests.bench.recording import INFINITY, STAR_BREACH
from loadtests.bench.tables import Failure
from loadtests.bench.workloads import Plan, Results
from tests.harness.services import NotInstalled, Postgres

Workload = StrEnum("Workload", "trivial real latency crowd loading aro growth terrain")
RealGame = StrEnum("RealGame", "infinity star_breach")
Store = StrEnum("Store", "sqlite postgres")

KINDS = {RealGame.infinity: INFINITY, RealGame.star_breach: STAR_BREACH}


async def run(plan: Plan, wanted: list[Workload]) -> Results:
    results = Results()
    trivial, real = Workload.trivial in wanted, bool({Workload.real, Workload.latency} & {*wanted})
    if trivial or real:
        await workloads.throughput(plan, results, trivial, real)
    for name, workload in {
        Workload.latency: workloads.latency,
        Workload.crowd: workloads.crowd,
        Workload.loading: workloads.loading,
        Workload.aro: workloads.aro_check,
        Workload.growth: workloads.growth,
        Workload.terrain: workloads.terrain,
    }.items():
        if name in wanted:
            workloads.say(f"Measuring {name}.")
            await workload(plan, results)
    return results


def main(
    only: Annotated[list[Workload] | None, typer.Option(help="By default, all.")] = None,
    game: Annotated[list[RealGame] | None, typer.Option(help="By default, both.")] = None,
    store: Annotated[list[Store] | None, typer.Option(help="By default, both.")] = None,
    peers: Annotated[bool, typer.Option(help="Run boardgame.io and Colyseus too.")] = True,
    runs: Annotated[int, typer.Option(min=1, max=10)] = 5,
    matches: Annotated[int, typer.Option(min=1, max=200, help="Played at once.")] = 50,
    moves: Annotated[int, typer.Option(min=2, help="Of each trivial match.")] = 100,
    recordings: Annotated[int, typer.Option(min=1, help="Whole matches of each game.")] = 25,
    one_in: Annotated[int, typer.Option(min=1, help="Play one recorded command in so many.")] = 1,
    spectators: Annotated[int, typer.Option(min=1, help="In the crowd.")] = 2000,
    reuse: Annotated[bool, typer.Option(help="Keep recordings made by other source.")] = False,
    markdown: Annotated[Path | None, typer.Option(help="A file for the tables.")] = None,
    svg: Annotated[Path | None, typer.Option(help="A file for the plot.")] = None,
) -> None:
    began, recordings = time.monotonic(), min(recordings, matches)
    if matches % recordings:
        raise typer.BadParameter("--matches must be a multiple of --recordings.")
    machine.become_driver()
    try:
        with ExitStack() as stack:
            stores = [
                stack.enter_context(Postgres(fsync="on")) if each == Store.postgres else None
                for each in dict.fromkeys(store or Store)
            ]
            kinds = [KINDS[each] for each in game or RealGame]
            plan = Plan(
                runs, matches, moves, recordings, one_in, spectators, kinds, stores, peers, reuse
            )
            results = uvloop.run(run(plan, only or list(Workload)))
    except (Failure, NotInstalled) as error:
        raise SystemExit(str(error)) from None
    _publish(results, markdown, svg, round(time.monotonic() - began))


def _publish(results: Results, markdown: Path | None, svg: Path | None, seconds: int) -> None:
    figures, limited = report.figures(results), report.limited_by_driver(results)
    parts = [report.servers_table(results)] if results.flat_out else []
    parts += [report.targets_table(figures)] if figures else []
    parts += [f"The driver may have been the limit for {each}." for each in limited]
    text = "\n\n".join([*parts, f"{machine.describe()}; {seconds} s.\n"])
    if markdown:
        markdown.write_text(text)
    if svg and results.flat_out:
        svg.write_text(plot(results))
    medians = {figure.key: round(figure.median, 3) for figure in figures}
    print(text, json.dumps({**medians, "driver_limited": limited, "seconds": seconds}), sep="\n")


if __name__ == "__main__":
    typer.run(main)
