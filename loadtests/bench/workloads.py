"""What is measured. Servers take turns, run by run, so that all meet the same noise."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from loadtests import geometry
from loadtests.bench.peer_servers import BoardgameIo, Colyseus
from loadtests.bench.recording import INFINITY, Kind, Stretch, Studio
from loadtests.bench.runs import Run, flat_out, measure, measure_and_leave, thoughtfully
from loadtests.bench.servers import Enfilade, Server
from loadtests.bench.tables import Table
from loadtests.bench.town import town
from loadtests.bench.trivial import random_moves
from loadtests.progress import say
from tests.harness.services import Postgres

S = TypeVar("S", bound=Server)

Growth = Literal["matches", "log length", "terrain"]

TRIVIAL_GAME = "Trivial"
CROWD_COMMANDS = 10


@dataclass(frozen=True)
class Plan:
    runs: int
    matches: int
    moves: int
    spectators: int
    studio: Studio
    kinds: Sequence[Kind]
    stores: Sequence[Postgres | None]
    peers: bool

    @property
    def countdown(self) -> range:
        """For each run, how many are left, itself included."""
        return range(self.runs, 0, -1)

    def stretches(self, kind: Kind) -> list[Stretch]:
        """The recordings, cut into matches. No command is in two, so no cache can flatter."""
        each = self.matches // self.studio.count
        return [part for whole in self.studio.recordings(kind) for part in whole.cut(each)]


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


async def speed(plan: Plan, results: Results, trivial: bool, real: bool, latency: bool) -> None:
    """All in one loop, since each figure is set against another, and the machine's speed drifts.

    For `latency`, a spare server plays the same commands straight afterwards, in twice the time.
    """
    games = {kind.name: plan.stretches(kind) for kind in plan.kinds if real or latency}
    peers = _peers(plan) if plan.peers else {}
    with (
        serving(*map(Enfilade, plan.stores)) as ours,
        serving(*map(Enfilade, plan.stores if latency else ())) as spares,
        serving(*peers),
    ):
        lengths = (dict.fromkeys(ours, plan.moves) if trivial else {}) | peers

        async def march(server: Server) -> Run:
            scripts = [random_moves(str(n), lengths[server]) for n in range(plan.matches)]
            return await measure_and_leave(server, await server.set_trivial(scripts), flat_out())

        say("Warming up.")
        for server in lengths:
            await march(server)
        seated, again = await _seat(games, ours), await _seat(games, spares)
        for left in plan.countdown:
            for server in lengths:
                _keep(results.flat_out, TRIVIAL_GAME, server, await march(server))
            for n, (game, server, tables) in enumerate(seated):
                run = await measure(server, tables, flat_out(left))
                _keep(results.flat_out, game, server, run)
                if latency:
                    _, spare, tables = again[n]
                    half = await measure(spare, tables, thoughtfully(2 * run.seconds, left))
                    _keep(results.half_load, game, spare, half)


async def crowd(plan: Plan, results: Results) -> None:
    """A run is the worst of ten commands in a row, from the middle of a match."""
    recording = plan.studio.recordings(INFINITY)[0]
    start = len(recording.commands) // 3
    stretch = recording.stretch(start, start + CROWD_COMMANDS * plan.runs)
    with Enfilade() as server:
        (table,) = await server.set_tables([stretch], plan.spectators)
        players, spectators = table.sockets[:2], table.sockets[2:]
        for left in plan.countdown:
            heard = []
            for command in table.take_share(left):
                sent = time.perf_counter()
                await table.play(command)
                if "spectator" in command.told:
                    times = [1000 * (each.heard_at - sent) for each in spectators]
                    player = 1000 * (max(each.heard_at for each in players) - sent)
                    heard.append((max(times), player, sum(each < player for each in times)))
            last, player, ahead = map(max, zip(*heard, strict=True))
            results.crowd_last.append(last)
            results.crowd_players.append(player)
            results.crowd_ahead.append(ahead)


async def loading(plan: Plan, results: Results) -> None:
    """From dialling to the snapshot of a match that the server has never seen."""
    ends = [each.stretch(len(each.commands)) for each in plan.studio.recordings(INFINITY)]
    with Enfilade() as server:
        for match in await server.store(ends):
            began = time.perf_counter()
            socket = await server.enter(match, "spectator")
            results.loading.append(1000 * (time.perf_counter() - began))
            socket.transport.disconnect()


async def aro_check(plan: Plan, results: Results) -> None:
    for seed in range(plan.runs):
        times = geometry.time_queries([seed], only="sight_along")
        results.aro_check.append(statistics.median(times["sight_along"]))


async def growth(plan: Plan, results: Results) -> None:
    """The trivial game has no rules to hide a cost that grows, so it serves where it can."""
    moves = 10 * max(1, plan.moves // 30) * plan.runs
    # Each set-up's matches, its moves to play, and those played before, for ten times the mean log.
    sizes = (
        (plan.matches, moves, 0),
        (10 * plan.matches, moves // 10, moves * 9 // 20),
        (plan.matches, moves, moves * 9 // 2),
    )
    with serving(*(Enfilade() for _ in sizes)) as servers:
        seated = {}
        for server, (matches, count, played) in zip(servers, sizes, strict=True):
            scripts = [random_moves(str(n), count, played) for n in range(matches)]
            seated[server] = await server.set_trivial(scripts, played)
        for left in plan.countdown:
            usual, many, long = [await measure(*each, flat_out(left)) for each in seated.items()]
            results.growth["matches"].append(usual.rate / many.rate)
            results.growth["log length"].append(usual.rate / long.rate)


async def terrain(plan: Plan, results: Results) -> None:
    """The forces are the same on both tables, but the bots play each table as they find it."""
    studio = replace(plan.studio, count=min(plan.studio.count, 2))
    few = replace(plan, studio=studio, matches=5 * studio.count)
    towns = [Kind(f"Town of {n}", INFINITY.game, ("standard",), 2, town(n)) for n in (12, 120)]
    games = {kind.name: few.stretches(kind) for kind in towns}
    with Enfilade() as server:
        seated = await _seat(games, [server])
        for left in plan.countdown:
            sparse, dense = [await measure(server, at, flat_out(left)) for _, _, at in seated]
            results.growth["terrain"].append(sparse.rate / dense.rate)


def _peers(plan: Plan) -> dict[Server, int]:
    """Each, with its matches' length. A slow one's are short, and a short log is in its favour."""
    return {
        Colyseus(): 4 * plan.moves,
        BoardgameIo(): plan.moves,
        BoardgameIo(patches=True): max(1, plan.moves // 20),
        **{BoardgameIo(each): max(1, plan.moves // 5) for each in plan.stores if each},
    }


async def _seat(
    games: Mapping[str, Sequence[Stretch]], servers: Sequence[Enfilade]
) -> list[tuple[str, Server, list[Table]]]:
    """Each game's matches, loaded on each server."""
    return [
        (game, server, await server.set_tables(stretches))
        for game, stretches in games.items()
        for server in servers
    ]


def _keep(kept: dict[tuple[str, str], list[Run]], game: str, server: Server, run: Run) -> None:
    runs = kept[game, server.name]
    runs.append(run)
    rate = f"{run.commands} commands in {run.seconds:.1f} s, {run.rate:.0f} a CPU-second"
    say(f"Run {len(runs)}: {game} on {server.name}: {rate}")
