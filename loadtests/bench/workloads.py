"""What is measured. Servers take turns, run by run, so that all meet the same noise."""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, TypeVar

from loadtests import geometry
from loadtests.bench.peer_servers import BoardgameIo, Colyseus
from loadtests.bench.recording import INFINITY, Kind, Recording, Stretch, deal, record_all
from loadtests.bench.runs import Manner, Run, flat_out, measure, measure_and_leave, thoughtfully
from loadtests.bench.servers import Enfilade, Server
from loadtests.bench.town import town
from loadtests.bench.trivial import random_moves
from tests.harness.services import Postgres

S = TypeVar("S", bound=Server)

Growth = Literal["matches", "log length", "terrain"]

TRIVIAL_GAME = "Trivial"
SLOW_SHARE = 5
"""The slower set-ups of boardgame.io play shorter matches, which is in their favour."""

say = partial(print, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Plan:
    runs: int
    matches: int
    moves: int
    recordings: int
    one_in: int
    spectators: int
    kinds: Sequence[Kind]
    stores: Sequence[Postgres | None]
    peers: bool
    reuse: bool

    def recorded(self, kind: Kind, count: int) -> list[Recording]:
        say(f"Recording {count} matches of {kind.name}, unless they are kept from before.")
        return record_all(kind, count, self.reuse)


@dataclass
class Results:
    """Each list has an item for each run. Runs are kept by game and server; times are in ms."""

    flat_out: dict[tuple[str, str], list[Run]] = field(default_factory=lambda: defaultdict(list))
    half_load: dict[tuple[str, str], list[Run]] = field(default_factory=lambda: defaultdict(list))
    crowd_players: list[float] = field(default_factory=list)
    crowd_ahead: list[float] = field(default_factory=list)
    crowd_last: list[float] = field(default_factory=list)
    loading: list[float] = field(default_factory=list)
    aro_check: list[float] = field(default_factory=list)
    growth: dict[Growth, list[float]] = field(default_factory=lambda: defaultdict(list))


@contextmanager
def serving(*servers: S) -> Iterator[Sequence[S]]:
    with ExitStack() as stack:
        for server in servers:
            stack.enter_context(server)
        yield servers


async def throughput(plan: Plan, results: Results, trivial: bool, real: bool) -> None:
    """Both in one loop, since the real games are compared with the peers' trivial one."""
    dealt = {kind.name: _deal(plan, kind) for kind in plan.kinds if real}
    peers = _peers(plan) if plan.peers else {}
    with serving(*map(Enfilade, plan.stores)) as ours, serving(*peers):
        lengths = (dict.fromkeys(ours, plan.moves) if trivial else {}) | peers
        for run in range(plan.runs + 1):
            for server, moves in lengths.items():
                scripts = [random_moves(f"{run}:{n}", moves) for n in range(plan.matches)]
                played = await measure_and_leave(
                    server, await server.set_trivial(scripts), flat_out()
                )
                _keep(results.flat_out, run, TRIVIAL_GAME, server, played)
            for game, hands in dealt.items():
                for server in ours:
                    played = await _play(server, hands[run], flat_out())
                    _keep(results.flat_out, run, game, server, played)


async def latency(plan: Plan, results: Results) -> None:
    """The same commands in twice the time, on servers that have not seen them."""
    dealt = {kind.name: _deal(plan, kind) for kind in plan.kinds}
    with serving(*map(Enfilade, plan.stores)) as ours:
        for run in range(plan.runs + 1):
            for game, hands in dealt.items():
                for server in ours:
                    seconds = 2 * results.flat_out[game, server.name][run - 1].seconds if run else 0
                    played = await _play(server, hands[run], thoughtfully(seconds, run))
                    _keep(results.half_load, run, game, server, played)


async def crowd(plan: Plan, results: Results) -> None:
    """A run is the worst of ten commands in a row, from the middle of a match."""
    (recording,) = plan.recorded(INFINITY, 1)
    with Enfilade() as server:
        stretch = recording.stretch(len(recording.commands) // 3)
        (table,) = await server.set_tables([stretch], plan.spectators)
        players, spectators = table.sockets[:2], table.sockets[2:]

        async def play() -> tuple[float, float, float]:
            command, sent = table.script.popleft(), time.perf_counter()
            await table.play(command)
            times = [1000 * (each.heard_at - sent) for each in spectators]
            opponent = 1000 * (players[1 - command.seat].heard_at - sent)
            return max(times), opponent, sum(each < opponent for each in times)

        for _ in range(plan.runs):
            last, opponent, ahead = map(max, *[await play() for _ in range(10)])
            results.crowd_last.append(last)
            results.crowd_players.append(opponent)
            results.crowd_ahead.append(ahead)
        table.leave()


async def loading(plan: Plan, results: Results) -> None:
    """From dialling to the snapshot of a match that the server has never seen."""
    recordings = plan.recorded(INFINITY, max(plan.runs, plan.recordings) + 1)
    with Enfilade() as server:
        for match in await server.store([each.stretch(len(each.commands)) for each in recordings]):
            began = time.perf_counter()
            socket = await server.enter(match, "spectator")
            results.loading.append(1000 * (time.perf_counter() - began))
            socket.transport.disconnect()
    del results.loading[0]


async def aro_check(plan: Plan, results: Results) -> None:
    for seed in range(plan.runs):
        times = geometry.time_queries([seed], only="sight_along")
        results.aro_check.append(statistics.median(times["sight_along"]))


async def growth(plan: Plan, results: Results) -> None:
    """The trivial game has no rules to hide a cost that grows, so it serves where it can."""
    played, step = plan.moves // 2, 10 * max(1, plan.moves // 50)
    sizes = [(1, 1), (10, 1), (1, 10)]
    with serving(*(Enfilade() for _ in sizes)) as servers:
        tables = []
        for server, (more, longer) in zip(servers, sizes, strict=True):
            first, moves = longer * played, (plan.runs + 1) * step // more
            scripts = [random_moves(str(n), moves, first) for n in range(more * plan.matches)]
            tables.append(await server.set_trivial(scripts, first))
        for run in range(plan.runs + 1):
            usual, many, long = [
                await measure(server, at, flat_out(step // more))
                for server, at, (more, _) in zip(servers, tables, sizes, strict=True)
            ]
            if run:
                results.growth["matches"].append(usual.rate / many.rate)
                results.growth["log length"].append(usual.rate / long.rate)


async def terrain(plan: Plan, results: Results) -> None:
    few = replace(plan, recordings=min(plan.recordings, 3), matches=min(plan.matches, 9))
    kinds = [Kind(f"Town of {n}", INFINITY.game, ("standard",), 2, town(n)) for n in (12, 120)]
    dealt = [_deal(few, kind) for kind in kinds]
    with Enfilade() as server:
        for run in range(plan.runs + 1):
            sparse, dense = [await _play(server, hands[run], flat_out()) for hands in dealt]
            if run:
                results.growth["terrain"].append(sparse.rate / dense.rate)


def _peers(plan: Plan) -> dict[Server, int]:
    """Each, with the length of its matches."""
    short = max(1, plan.moves // SLOW_SHARE)
    slow = [BoardgameIo(patches=True), *(BoardgameIo(each) for each in plan.stores if each)]
    return {Colyseus(): plan.moves, BoardgameIo(): plan.moves, **dict.fromkeys(slow, short)}


def _deal(plan: Plan, kind: Kind) -> list[list[Stretch]]:
    """Run 0 warms the server up, on a match that is not used again."""
    *recordings, spare = plan.recorded(kind, plan.recordings + 1)
    warming = [spare.cut(plan.one_in)[plan.one_in // 2]]
    return [warming, *deal(recordings, plan.matches, plan.runs, plan.one_in)]


async def _play(server: Enfilade, stretches: Sequence[Stretch], manner: Manner) -> Run:
    return await measure_and_leave(server, await server.set_tables(stretches), manner)


def _keep(
    kept: dict[tuple[str, str], list[Run]], run: int, game: str, server: Server, played: Run
) -> None:
    rate = f"{played.commands} commands in {played.seconds:.1f} s, {played.rate:.0f} a CPU-second"
    say(f"{f'Run {run}' if run else 'Warming up'}: {game} on {server.name}: {rate}")
    if run:
        kept[game, server.name].append(played)
