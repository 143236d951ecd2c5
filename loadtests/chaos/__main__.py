"""Plays matches on three nodes while breaking everything, then audits the logs.

Run it from the root, as `python -m loadtests.chaos`. Its last line is its figures, as JSON, and it
fails if any promise was broken. `docs/operations.md` describes the method.
"""

import asyncio
import gc
import json
import os
import statistics
import time
from collections import Counter
from random import Random
from typing import Annotated, Any

import typer
import uvloop

from enfilade.games import GAMES, find_game
from enfilade.store.postgres import open_postgres
from loadtests.chaos.audit import VIOLATIONS, audit
from loadtests.chaos.cluster import Cluster, open_cluster
from loadtests.chaos.crowd import Crowd
from loadtests.chaos.faults import Storm
from loadtests.progress import say

FINISH_SECONDS = 1200
BROKEN_PROMISES = (
    *VIOLATIONS,
    "slow_resumptions",
    "accepted_without_postgres",
    "client_errors",
    "server_errors",
)


async def run(
    games: list[str], matches: int, faults: int, thought: float, resume_within: float, seed: int
) -> dict[str, Any]:
    started, chance, loads = time.monotonic(), Random(seed), []
    async with open_cluster(bot_pause=thought / 10) as cluster:
        urls = [relay.url for relay in cluster.relays]
        crowd = Crowd(urls, [find_game(game).info for game in games], matches, thought, chance)
        storm = Storm(cluster, crowd, chance)
        for number in range(1, faults + 1):
            await asyncio.sleep(chance.uniform(0.2, 1))
            await crowd.fill_tables()
            say(f"Fault {number} of {faults}: {await storm.strike()}")
            loads.append(os.getloadavg()[0])
        say("Playing every match to its end.")
        client_errors = await crowd.finish(FINISH_SECONDS)
        server_errors = [line for relay in cluster.relays for line in relay.node.errors]
        for error in client_errors + server_errors:
            say(error)
        violations = await _audit_all(cluster, crowd)
    resumptions = sorted(storm.resumptions) or [0]
    return {
        "faults": storm.faults.total(),
        "acknowledged": sum(len(client.acknowledged) for client in crowd.clients),
        **{name: violations[name] for name in VIOLATIONS},
        "matches": len(crowd.tables),
        "by_kind": storm.faults,
        "resumptions": len(storm.resumptions),
        "slow_resumptions": sum(seconds > resume_within for seconds in resumptions),
        "resume_median_seconds": round(statistics.median(resumptions), 2),
        "resume_p99_seconds": round(resumptions[len(resumptions) * 99 // 100], 2),
        "resume_slowest_seconds": round(resumptions[-1], 2),
        "heard_without_redis": storm.heard_without_redis,
        "accepted_without_postgres": storm.accepted_without_postgres,
        "told_to_try_again": sum(client.told_to_try_again for client in crowd.clients),
        "client_errors": len(client_errors),
        "server_errors": len(server_errors),
        "mean_load": round(statistics.mean(loads), 1),
        "seconds": round(time.monotonic() - started),
    }


async def _audit_all(cluster: Cluster, crowd: Crowd) -> Counter[str]:
    violations: Counter[str] = Counter()
    async with open_postgres(cluster.database) as store:
        for match, clients in crowd.tables.items():
            violations += audit(await store.rows(match), clients)
    return violations


def main(
    matches: Annotated[int, typer.Option(min=1, help="How many are played at once.")] = 50,
    faults: Annotated[int, typer.Option(min=1)] = 100,
    game: Annotated[list[str] | None, typer.Option(help="By default, every game.")] = None,
    thought: Annotated[float, typer.Option(min=0, help="Mean seconds over a decision.")] = 4,
    resume_within: Annotated[float, typer.Option(help="Seconds, from a node's death.")] = 2,
    seed: Annotated[int, typer.Option(help="Of the choice of faults.")] = 0,
) -> None:
    # One process stands in for every browser, so its pauses would count against the servers.
    gc.freeze()
    gc.set_threshold(100_000)
    figures = uvloop.run(run(game or list(GAMES), matches, faults, thought, resume_within, seed))
    print(json.dumps(figures))
    raise typer.Exit(any(figures[name] for name in BROKEN_PROMISES))


if __name__ == "__main__":
    typer.run(main)
