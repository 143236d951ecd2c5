"""Measures Enfilade beside boardgame.io and Colyseus: `python -m loadtests.bench`.

Its last line is its figures, as JSON. A missed target is a figure like any other: it fails only if
a server does.
"""

import json
import time
from contextlib import ExitStack
from enum import StrEnum
from typing import Annotated

import typer
import uvloop

from loadtests.bench import flags, machine, page, report, workloads
from loadtests.bench.peer_servers import require_peers
from loadtests.bench.plot import plot
from loadtests.bench.recording import INFINITY, STAR_BREACH, Studio
from loadtests.bench.tables import Failure
from loadtests.bench.workloads import Plan, Results
from loadtests.progress import say
from tests.harness.services import NotInstalled, Postgres

Workload = StrEnum("Workload", "trivial real latency crowd loading aro growth terrain")
RealGame = StrEnum("RealGame", "infinity star_breach")
Store = StrEnum("Store", "sqlite postgres")

KINDS = {RealGame.infinity: INFINITY, RealGame.star_breach: STAR_BREACH}


async def run(plan: Plan, wanted: list[Workload]) -> Results:
    results = Results()
    speeds = [each in wanted for each in (Workload.trivial, Workload.real, Workload.latency)]
    if any(speeds):
        await workloads.speed(plan, results, *speeds)
    for name, workload in {
        Workload.crowd: workloads.crowd,
        Workload.loading: workloads.loading,
        Workload.aro: workloads.aro_check,
        Workload.growth: workloads.growth,
        Workload.terrain: workloads.terrain,
    }.items():
        if name in wanted:
            say(f"Measuring {name}.")
            await workload(plan, results)
    return results


def main(
    only: Annotated[list[Workload] | None, typer.Option(help="By default, all.")] = None,
    game: Annotated[list[RealGame] | None, typer.Option(help="By default, both.")] = None,
    store: Annotated[list[Store] | None, typer.Option(help="By default, both.")] = None,
    peers: Annotated[bool, typer.Option(help="Run boardgame.io and Colyseus too.")] = True,
    runs: Annotated[int, typer.Option(min=1, max=10)] = 5,
    matches: flags.Matches = 50,
    moves: Annotated[int, typer.Option(min=2, help="Of each trivial match.")] = 40,
    spectators: Annotated[int, typer.Option(min=1, max=10_000, help="In the crowd.")] = 2000,
    recordings: flags.Recordings = 10,
    commands: flags.Commands = None,
    reuse: flags.Reuse = False,
    publish: flags.Publish = False,
) -> None:
    began, studio = time.monotonic(), Studio(min(recordings, matches), commands, reuse)
    if matches % studio.count:
        raise typer.BadParameter("--matches must be a multiple of --recordings.")
    if publish and (only or game or store or commands or not peers):
        raise typer.BadParameter("--publish needs every workload, on whole matches.")
    machine.become_driver()
    try:
        if peers:
            require_peers()
        with ExitStack() as stack:
            stores = [
                stack.enter_context(Postgres(fsync="on")) if each == Store.postgres else None
                for each in dict.fromkeys(store or Store)
            ]
            kinds = [KINDS[each] for each in game or RealGame]
            plan = Plan(runs, matches, moves, spectators, studio, kinds, stores, peers)
            results = uvloop.run(run(plan, only or list(Workload)))
    except NotInstalled as missing:
        raise SystemExit(str(missing)) from None
    except Failure as failure:
        raise SystemExit(studio.explain(failure)) from None
    _tell(plan, results, round(time.monotonic() - began), publish)


def _tell(plan: Plan, results: Results, seconds: int, publish: bool) -> None:
    figures, limited = report.figures(results), report.limited_by_driver(results)
    parts = [report.servers_table(results)] if results.flat_out else []
    parts += [report.targets_table(figures)] if figures else []
    parts += [f"The driver may have been the limit for {each}." for each in limited]
    size = f"Runs: {plan.runs}. Matches: {plan.matches}. Crowd: {plan.spectators:,}."
    text = "\n\n".join([*parts, f"{size} It took {seconds} s.\n{machine.describe()}."])
    last = {**report.medians(figures), "driver_limited": limited, "seconds": seconds}
    print(text, json.dumps(last), sep="\n\n")
    if publish:
        page.PLOT.write_text(plot(results))
        page.publish("bench", f"![Commands per CPU-second](images/{page.PLOT.name})\n\n{text}")


if __name__ == "__main__":
    typer.run(main)
