"""Times the geometry on generated 48-inch tables: `python -m loadtests.geometry`."""

import random
import statistics
import time
from collections.abc import Callable, Iterable

from enfilade import geometry as g

SIZE = g.inches(48)
TABLES, CALLS = 4, 100
WALK = g.Mobility(vault=400)
RUN = g.Mobility(vault=g.INCH, climb=g.inches(3), drop=g.inches(3), jump=g.inches(2))


def scatter(terrain: g.Terrain, chance: random.Random, count: int) -> list[g.Cylinder]:
    models: list[g.Cylinder] = []
    while len(models) < count:
        model = g.Cylinder((chance.randrange(SIZE), chance.randrange(SIZE), 0), 125, 400)
        if not g.standing_fault(terrain, model, g.Obstacles(crossable=tuple(models))):
            models.append(model)
    return models


def queries(terrain: g.Terrain, chance: random.Random) -> dict[str, Callable[[], object]]:
    mover, *enemies = scatter(terrain, chance, 21)
    obstacles = g.Obstacles(tuple(g.Blocker(enemy) for enemy in enemies))
    near = g.point_at_bearing(mover.at, chance.randrange(360), g.inches(8))
    far, path = g.point_at_bearing(enemies[0].at, 0, g.INCH), (mover.at, near)
    return {
        "in_sight": lambda: g.in_sight(terrain, mover, enemies[0], enemies),
        "percent_visible": lambda: g.percent_visible(terrain, mover, enemies[0], enemies),
        "sight_along": lambda: g.sight_along(terrain, mover, path, enemies, enemies),
        "check_path": lambda: g.check_path(terrain, mover, path, WALK, obstacles),
        "find_route, 8 inches": lambda: g.find_route(terrain, mover, [near], WALK, obstacles),
        "find_route, anywhere": lambda: g.find_route(terrain, mover, [far], WALK, obstacles),
        "find_route, climbing": lambda: g.find_route(terrain, mover, [far], RUN, obstacles),
    }


def time_queries(seeds: Iterable[int], only: str | None = None) -> dict[str, list[float]]:
    """Each call's milliseconds of CPU, by query, on the tables of these seeds."""
    g.warm_up()
    times: dict[str, list[float]] = {}
    for seed in seeds:
        terrain, chance = g.generate_table(SIZE, SIZE, seed), random.Random(seed)
        for _ in range(CALLS):
            for name, query in queries(terrain, chance).items():
                if only in (None, name):
                    start = time.thread_time()
                    query()
                    times.setdefault(name, []).append(1000 * (time.thread_time() - start))
    return times


def main() -> None:
    for name, spent in time_queries(range(TABLES)).items():
        median, slow = statistics.median(spent), statistics.quantiles(spent, n=20)[-1]
        print(f"{name:24} median {median:6.2f} ms   95th percentile {slow:6.2f} ms")


if __name__ == "__main__":
    main()
