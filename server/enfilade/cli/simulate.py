"""`enfilade simulate`."""

import json
import time
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from enfilade.bots import find_bot, simulation
from enfilade.cli.installed import InstalledGames
from enfilade.engine.state import Setup
from enfilade.games import GAMES, find_game
from enfilade_protocol.lobby import GameInfo


def simulate(
    game: Annotated[str, typer.Option(help=" or ".join(GAMES))],
    scenario: Annotated[
        str | None, typer.Option(help="By default, the first for that many players.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(help="By default, the fewest that the scenario takes.")
    ] = None,
    matches: Annotated[int, typer.Option(min=1)] = 1,
    seed: Annotated[str, typer.Option(help="One seed always gives the same matches.")] = "0",
    bots: Annotated[str, typer.Option(help="Bots for the seats, such as A,B.")] = "random",
    out: Annotated[Path | None, typer.Option(help="A folder for one log per match.")] = None,
    data: Annotated[
        Path | None, typer.Option(help="A data folder, to field its imported armies too.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the totals as JSON.")] = False,
) -> None:
    """Have bots play whole matches, with no server."""
    rules = InstalledGames(data)(game) if data else find_game(game)
    scenario = scenario or _first_scenario(rules.info, players)
    players = rules.scenario(scenario).players[0] if players is None else players
    rules.complete(Setup(game, scenario, players, 0))
    names = [name.strip().lower() for name in bots.split(",")]
    for name in names:
        find_bot(name)
    if out:
        out.mkdir(parents=True, exist_ok=True)

    wins = dict.fromkeys(names, 0)
    commands = events = 0
    started = time.perf_counter()
    console = Console(stderr=True)
    for number in track(
        range(matches), "Playing", console=console, disable=not console.is_terminal
    ):
        match_seed = f"{seed}:{number}"
        setup = Setup(game, scenario, players, Random(f"{match_seed}:table").getrandbits(31))
        seated = [names[(seat + number) % len(names)] for seat in range(players)]
        played = simulation.simulate(rules, setup, seated, match_seed)
        commands += played.commands
        events += played.events
        for name in {seated[seat] for seat in played.result.winners}:
            wins[name] += 1
        if out:
            (out / f"{game}-{number:04}.jsonl").write_bytes(played.log)

    seconds = round(time.perf_counter() - started, 3)
    if as_json:
        totals = {"matches": matches, "finished": matches, "commands": commands, "events": events}
        typer.echo(json.dumps({**totals, "seconds": seconds, "wins": wins}))
    else:
        tally = ", ".join(f"{name} {count}" for name, count in wins.items())
        typer.echo(f"Finished {matches} in {seconds} s: {commands} commands, {events} events.")
        typer.echo(f"Wins: {tally}.")


def _first_scenario(game: GameInfo, players: int | None) -> str:
    fitting = (scenario for scenario in game.scenarios if players in scenario.players)
    return next(fitting, game.scenarios[0]).id
