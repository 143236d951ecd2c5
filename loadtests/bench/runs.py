"""One run: some tables play their commands on one server, while its CPU is counted."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from random import Random

from loadtests.bench.machine import cpu_seconds
from loadtests.bench.servers import Server
from loadtests.bench.tables import Failure, Table

SETTLE_SECONDS = 0.2
"""For work that trails the last frame: boardgame.io writes after it broadcasts."""
STALL_SECONDS = 60
CPU_TICK = 0.01

Manner = Callable[[Table], Awaitable[list[float]]]
"""Plays at a table, and gives each command's latency."""


@dataclass(frozen=True)
class Run:
    """Times are in seconds. `bytes` is the mean for one command and one client."""

    latencies: list[float]
    enquiries: list[float]
    seconds: float
    server_cpu: float
    database_cpu: float
    driver_cpu: float
    bytes: float

    @property
    def commands(self) -> int:
        return len(self.latencies)

    @property
    def rate(self) -> float:
        return self.commands / self.server_cpu

    @property
    def rate_with_database(self) -> float:
        return self.commands / (self.server_cpu + self.database_cpu)


def p99_ms(seconds: Sequence[float]) -> float:
    return 1000 * sorted(seconds)[len(seconds) * 99 // 100]


def flat_out(runs_left: int = 1) -> Manner:
    """Each command goes as soon as everyone has the last."""

    async def play(table: Table) -> list[float]:
        return [await table.play(command) for command in table.take_share(runs_left)]

    return play


def thoughtfully(seconds: float, runs_left: int = 1) -> Manner:
    """Commands go at random moments over so many seconds, each after its previews."""
    chance = Random(runs_left)

    async def play(table: Table) -> list[float]:
        began, commands, latencies = time.perf_counter(), table.take_share(runs_left), []
        moments = sorted(chance.uniform(began, began + seconds) for _ in commands)
        for due, command in zip(moments, commands, strict=True):
            await asyncio.sleep(due - time.perf_counter())
            for enquiry in command.enquiries:
                await table.ask(command.seat, enquiry)
            latencies.append(await table.play(command))
        return latencies

    return play


async def measure(server: Server, tables: Sequence[Table], manner: Manner) -> Run:
    def meters() -> tuple[float, float, int]:
        database = cpu_seconds(server.postgres.process.pid) if server.postgres else 0
        return cpu_seconds(server.process.pid), database, sum(table.bytes for table in tables)

    await asyncio.sleep(SETTLE_SECONDS)
    watchdog, before = asyncio.create_task(_watch(tables)), meters()
    began, driver_began = time.perf_counter(), time.process_time()
    try:
        played = await asyncio.gather(*map(manner, tables))
    except Failure as failure:
        raise Failure(f"{server.name}: {failure}\n{server.output[-2000:]}") from None
    finally:
        watchdog.cancel()
    seconds, driver = time.perf_counter() - began, time.process_time() - driver_began
    await asyncio.sleep(SETTLE_SECONDS)
    cpu, database, received = (now - then for now, then in zip(meters(), before, strict=True))
    heard = sum(len(each) * len(table.sockets) for each, table in zip(played, tables, strict=True))
    latencies = [latency for each in played for latency in each]
    if not latencies:
        raise Failure("The matches have too few commands for so many runs.")
    enquiries = [wait for table in tables for wait in table.take_waits()]
    return Run(
        latencies, enquiries, seconds, max(cpu, CPU_TICK), database, driver, received / heard
    )


async def measure_and_leave(server: Server, tables: Sequence[Table], manner: Manner) -> Run:
    run = await measure(server, tables, manner)
    for table in tables:
        table.leave()
    return run


async def _watch(tables: Sequence[Table]) -> None:
    """One timer for the run, since one for each command would load the driver."""
    while True:
        before = [table.bytes for table in tables]
        await asyncio.sleep(STALL_SECONDS)
        if before == [table.bytes for table in tables]:
            for table in tables:
                table.fail(Failure(f"Nothing came for {STALL_SECONDS} seconds."))
