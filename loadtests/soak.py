"""Plays many seeded matches between random bots, and reports what never came into play.

python -m loadtests.soak --game star-breach --matches 1000
"""

import gc
import os
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from enfilade.bots.bot import Counsel
from enfilade.bots.random_bot import play_at_random
from enfilade.bots.simulation import simulate
from enfilade.cli.installed import InstalledGames
from enfilade.engine.game import Game
from enfilade.engine.hooks import Rulebook
from enfilade.engine.state import Setup
from enfilade.games import GAMES, find_game
from enfilade_protocol.prompts import Pick, Question
from loadtests.rule_watch import RuleWatch

RAREST = 3


@dataclass
class Findings:
    """`curiosity` is the share of decisions that go to an option not yet tried in the match."""

    curiosity: float = 0
    commands: int = 0
    failures: list[str] = field(default_factory=list)
    offered: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)
    fired: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Findings") -> None:
        self.commands += other.commands
        self.failures += other.failures
        self.offered += other.offered
        self.chosen += other.chosen
        self.fired += other.fired

    def play(self, counsel: Counsel, chance: Random) -> tuple[Pick, ...]:
        """The random bot, with a note of what it could have done and what it did."""
        prompt = counsel.prompt
        if self.curiosity and chance.random() < self.curiosity:
            questions = tuple(map(self._narrowed, prompt.questions))
            counsel.prompt = prompt.changed(questions=questions)
        picks = play_at_random(counsel, chance)
        for question, pick in zip(prompt.questions, picks, strict=True):
            self.offered.update({_kind(each.id) for each in question.options if not each.barred})
            self.chosen[_kind(pick.option)] += 1
        return picks

    def _narrowed(self, question: Question) -> Question:
        """To the untried options that have been on offer least, if it has any."""
        active = (each for each in question.options if not each.barred and each.intent != "pass")
        untried = [each for each in active if not self.chosen[_kind(each.id)]]
        rarest = sorted(untried, key=lambda each: self.offered[_kind(each.id)])[:RAREST]
        return question.changed(options=tuple(rarest)) if rarest else question


def soak_one(
    game_id: str, scenarios: Sequence[str], seed: str, number: int, curiosity: float = 0
) -> Findings:
    """Match `number` takes the next scenario and player count, with random settings and rosters."""
    game, chance = find_game(game_id), Random(f"{seed}:{number}:setup")
    findings = Findings(curiosity)
    watch, setup = RuleWatch(_rulebook(game_id)), _setup(game, scenarios, number, chance)
    try:
        assert game.rosters is not None
        forces = [game.rosters.draft(setup, chance) for _ in range(setup.players)]
        with watch.watching():
            bots = ["random"] * setup.players
            played = simulate(
                game, setup, bots, f"{seed}:{number}", forces, lambda _: findings.play
            )
        findings.commands = played.commands
    except Exception:
        findings.failures.append(f"Match {number}, {setup}:\n{traceback.format_exc(limit=-6)}")
    findings.fired = watch.fired
    return findings


def soak(
    game: Annotated[str, typer.Option(help=" or ".join(GAMES))],
    matches: int = 100,
    first: Annotated[int, typer.Option(help="The first match's number, to repeat one.")] = 0,
    scenario: Annotated[list[str] | None, typer.Option(help="By default, all of them.")] = None,
    seed: str = "0",
    data: Annotated[Path | None, typer.Option(help="Draft from its imported armies too.")] = None,
    curiosity: Annotated[
        float, typer.Option(min=0, max=1, help="The share of decisions that try a rare option.")
    ] = 0,
    jobs: int = os.cpu_count() or 1,
) -> None:
    """Exits with 1 if any match raised, stuck or broke an invariant."""
    findings, started = Findings(), time.perf_counter()
    console = Console(stderr=True)
    quiet = not console.is_terminal
    scenarios = scenario or [each.id for each in find_game(game).info.scenarios]
    with ProcessPoolExecutor(jobs, initializer=partial(_prepare, game, data)) as pool:
        numbers = range(first, first + matches)
        played = pool.map(partial(soak_one, game, scenarios, seed, curiosity=curiosity), numbers)
        for each in track(played, "Playing", matches, console=console, disable=quiet):
            findings.add(each)
            for failure in each.failures:
                typer.echo(failure)
    unchosen = [
        f"{name} ({n})" for name, n in findings.offered.items() if not findings.chosen[name]
    ]
    silent = [rule.name for rule in _rulebook(game) if rule.hooks and not findings.fired[rule.name]]
    typer.echo(f"Options never chosen (times offered): {', '.join(sorted(unchosen)) or 'none'}")
    typer.echo(f"Rules that never fired: {', '.join(sorted(silent)) or 'none'}")
    typer.echo(
        f"{matches - len(findings.failures)} of {matches} matches finished clean: "
        f"{findings.commands} commands in {time.perf_counter() - started:.0f} s."
    )
    raise typer.Exit(1 if findings.failures else 0)


def _prepare(game_id: str, data: Path | None) -> None:
    gc.set_threshold(50_000, 20)
    if data:
        InstalledGames(data)(game_id)


def _setup(game: Game[Any], scenarios: Sequence[str], number: int, chance: Random) -> Setup:
    kinds = [(each, n) for each in map(game.scenario, scenarios) for n in each.players]
    scenario, players = kinds[number % len(kinds)]
    settings = {each.id: chance.choice(each.alternatives).id for each in scenario.settings}
    return Setup(game.info.id, scenario.id, players, chance.getrandbits(31), settings)


def _rulebook(game_id: str) -> Rulebook:
    rules: Rulebook = import_module(f"enfilade.games.{GAMES[game_id]}.rulebook").RULES
    return rules


def _kind(option_id: str) -> str:
    """An option's id without the piece that it is for."""
    return option_id.partition(":")[0]


if __name__ == "__main__":
    typer.run(soak)
