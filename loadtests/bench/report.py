"""Results as Markdown tables, and as figures for scripts."""

import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from loadtests.bench.runs import Run, p99_ms
from loadtests.bench.workloads import TRIVIAL_GAME, Results

SQLITE, POSTGRES = "Enfilade, SQLite", "Enfilade, Postgres"
BGIO, BGIO_POSTGRES, COLYSEUS = "boardgame.io, memory", "boardgame.io, Postgres", "Colyseus, memory"

MOST_DRIVER_SHARE = 0.8
"""Of the server's CPU. A driver that needs less than the server can keep it busy."""


class Figure(NamedTuple):
    """A value for each run. Its median should be at `least`, or under `most`, so much."""

    key: str
    label: str
    values: Sequence[float]
    least: float | None = None
    most: float | None = None

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    def cells(self) -> list[str]:
        target = verdict = ""
        if self.least is not None:
            target, verdict = f"at least {self.least:,g}", _yes(self.median >= self.least)
        if self.most is not None:
            target, verdict = f"under {self.most:,g}", _yes(self.median < self.most)
        return [self.label, spread(self.values), target, verdict]


def figures(results: Results) -> list[Figure]:
    every = (*_speeds(results), *_bytes(results), *_latencies(results), *_others(results))
    return [figure for figure in every if figure.values]


def medians(rows: Iterable[Figure]) -> dict[str, float]:
    return {figure.key: round(figure.median, 3) for figure in rows}


def limited_by_driver(results: Results) -> list[str]:
    return [
        f"{game} on {server}"
        for (game, server), runs in results.flat_out.items()
        if statistics.median(run.driver_cpu / run.server_cpu for run in runs) > MOST_DRIVER_SHARE
    ]


def targets_table(rows: Iterable[Figure]) -> str:
    return _table(["Measure", "Median (range)", "Target", "Met"], [row.cells() for row in rows])


def servers_table(results: Results) -> str:
    def cells(game: str, server: str, runs: list[Run]) -> list[str]:
        with_database = [run.rate_with_database for run in runs if run.database_cpu]
        busy = [(run.server_cpu / run.seconds, run.driver_cpu / run.seconds) for run in runs]
        return [
            game,
            server,
            spread([run.rate for run in runs]),
            spread(with_database) if with_database else "",
            number(statistics.median(run.commands / run.seconds for run in runs)),
            number(_mean_bytes(runs)),
            " / ".join(f"{statistics.median(each):.0%}" for each in zip(*busy, strict=True)),
        ]

    head = ["Game", "Server", "Commands per CPU-second", "With Postgres's CPU", "Per second"]
    rows = [cells(game, server, runs) for (game, server), runs in results.flat_out.items()]
    return _table([*head, "Bytes", "Server / driver busy"], rows)


def number(value: float) -> str:
    whole = abs(value) >= 100 or value == int(value)
    return f"{value:,.{0 if whole else 1 if abs(value) >= 10 else 2}f}"


def spread(values: Sequence[float]) -> str:
    median = number(statistics.median(values))
    return f"{median} ({number(min(values))}–{number(max(values))})" if values[1:] else median


def _speeds(results: Results) -> Iterator[Figure]:
    """Each run is set against the peer's run of the same round."""
    for game in _games(results):
        pairs = [("vs_bgio", SQLITE, BGIO, 2 if game == TRIVIAL_GAME else 0.5)]
        pairs.append(("postgres_vs_bgio", POSTGRES, BGIO, pairs[0][-1]))
        if game == TRIVIAL_GAME:
            pairs.append(("vs_colyseus", SQLITE, COLYSEUS, 0))
        else:
            pairs.append(("postgres_vs_bgio_postgres", POSTGRES, BGIO_POSTGRES, 4))
        for key, server, peer, least in pairs:
            ours = results.flat_out.get((game, server), [])
            theirs = results.flat_out.get((TRIVIAL_GAME, peer), [])
            ratios = [a.rate / b.rate for a, b in zip(ours, theirs, strict=False)]
            label = f"{game} on {_store(server)} ÷ {peer}"
            yield Figure(_key(game, key), label, ratios, least=least or None)


def _bytes(results: Results) -> Iterator[Figure]:
    for game in _games(results):
        ours = results.flat_out.get((game, SQLITE))
        theirs = results.flat_out.get((TRIVIAL_GAME, BGIO))
        if ours and theirs and game != TRIVIAL_GAME:
            share = _mean_bytes(ours) / _mean_bytes(theirs)
            label = f"{game}: mean bytes ÷ boardgame.io's"
            yield Figure(_key(game, "bytes_vs_bgio"), label, [share], most=0.2)


def _latencies(results: Results) -> Iterator[Figure]:
    for (game, server), runs in results.half_load.items():
        load = number(statistics.median(run.commands / run.seconds for run in runs))
        busy = statistics.median(run.server_cpu / run.seconds for run in runs)
        key, where = _key(game, _store(server)), f"{game} on {_store(server)}"
        label = f"{where} with previews, {load} a second, {busy:.0%} busy: p99, ms"
        yield Figure(f"{key}_p99_ms", label, [p99_ms(run.latencies) for run in runs], most=25)
        previews = [p99_ms(run.enquiries) for run in runs if run.enquiries]
        yield Figure(f"{key}_preview_p99_ms", f"{where}: p99 of those previews, ms", previews)


def _others(results: Results) -> Iterator[Figure]:
    crowd = "A crowd: ms until the"
    yield Figure("crowd_ms", f"{crowd} last spectator has a frame", results.crowd_last, most=150)
    yield Figure("crowd_player_ms", f"{crowd} players have it", results.crowd_players)
    ahead = "A crowd: spectators who have it before a player"
    yield Figure("crowd_ahead", ahead, results.crowd_ahead, most=1)
    yield Figure("load_ms", "Loading a finished Infinity match, ms", results.loading, most=100)
    yield Figure("aro_ms", "ARO check, 8 inches and 20 enemies, ms", results.aro_check, most=1)
    for what, ratios in results.growth.items():
        label = f"Cost of a command, with ten times the {what}"
        yield Figure(_key("growth", what), label, ratios, most=2)


def _games(results: Results) -> Iterable[str]:
    return dict.fromkeys(game for game, _ in results.flat_out)


def _mean_bytes(runs: Sequence[Run]) -> float:
    return statistics.fmean([run.bytes for run in runs], [run.commands for run in runs])


def _store(server: str) -> str:
    return server.partition(", ")[2]


def _key(*words: str) -> str:
    return " ".join(words).lower().replace(" ", "_")


def _yes(met: bool) -> str:
    return "yes" if met else "**no**"


def _table(head: list[str], rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    lines = head, ["-" * width for width in widths], *rows
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
