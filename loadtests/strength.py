"""How often the tactician beats `random`: `python -m loadtests.strength GAME MATCHES SEED`.

The scenarios come in turn, each with its fewest players. The tactician takes one side and `random`
all the others. Every table is played twice, the second time with the tactician on the next side.
All seats field the same ready-made force, drawn by lot; with `--unequal`, each draws its own.
"""

import gc
import statistics
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

import typer

from enfilade.bots import find_bot
from enfilade.bots.bot import Bot, Counsel
from enfilade.bots.simulation import simulate
from enfilade.engine.game import Game
from enfilade.engine.state import Setup
from enfilade.games import find_game
from enfilade.games.star_breach.scenarios import SCENARIOS
from enfilade_protocol.lobby import ScenarioInfo
from enfilade_protocol.prompts import Pick

OUTCOMES = "won", "drawn", "lost"


class Trial:
    def __init__(self, game: Game[Any], *, unequal: bool) -> None:
        self.game = game
        self.unequal = unequal
        self.decisions: list[float] = []
        """The CPU seconds of each of the tactician's."""

    def play(self, scenario: ScenarioInfo, seed: str, side: int) -> str:
        players, sides = scenario.players[0], _sides(scenario)
        seats = [seat for seat in range(players) if seat % sides == side % sides]
        bots = ["tactician" if seat in seats else "random" for seat in range(players)]
        lots = Random(f"{seed}:table")
        setup = Setup(self.game.info.id, scenario.id, players, lots.getrandbits(31))
        forces = None if self.unequal else [lots.choice(self.game.ready_forces(setup))] * players
        winners = simulate(self.game, setup, bots, seed, forces, self._bot).result.winners
        return "won" if seats[0] in winners else "lost" if winners else "drawn"

    def _bot(self, name: str) -> Bot:
        return self._timed if name == "tactician" else find_bot(name)

    def _timed(self, counsel: Counsel, chance: Random) -> tuple[Pick, ...]:
        started = time.process_time()
        picks = find_bot("tactician")(counsel, chance)
        self.decisions.append(time.process_time() - started)
        return picks


def _sides(scenario: ScenarioInfo) -> int:
    teams = SCENARIOS[scenario.id].teams if scenario.id in SCENARIOS else None
    return teams or scenario.players[0]


def _play(game: str, seed: str, unequal: bool, number: int) -> tuple[str, str, list[float]]:
    """The match's scenario and outcome, and the time of each decision."""
    trial = Trial(find_game(game), unequal=unequal)
    scenarios, (pair, swapped) = trial.game.info.scenarios, divmod(number, 2)
    lap, index = divmod(pair, len(scenarios))
    outcome = trial.play(scenarios[index], f"{seed}:{pair}", lap + swapped)
    return scenarios[index].id, outcome, trial.decisions


def main(game: str, matches: int, seed: str, unequal: bool = False) -> None:
    tallies, decisions = defaultdict[str, Counter[str]](Counter), list[float]()
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        played = pool.map(partial(_play, game, seed, unequal), range(matches))
        for number, (scenario, outcome, times) in enumerate(played):
            tallies[scenario][outcome] += 1
            decisions += times
            print(number, scenario, outcome, flush=True)
    tallies["all"] = sum(tallies.values(), Counter[str]())
    for name, tally in tallies.items():
        print(f"{name:24}", *(f"{outcome} {tally[outcome]:<4}" for outcome in OUTCOMES))
    median, slowest = statistics.median(decisions), max(decisions)
    print(f"Decisions: median {1000 * median:.0f} ms, slowest {1000 * slowest:.0f} ms.")


if __name__ == "__main__":
    typer.run(main)
