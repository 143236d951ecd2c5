"""Setting models down in a zone."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from enfilade.engine.errors import Refusal
from enfilade.geometry import (
    NO_OBSTACLES,
    Cylinder,
    Obstacles,
    Point,
    Polygon,
    Terrain,
    base_inside,
    nearest_standing_place,
    standing_fault,
)
from enfilade.geometry.shapes import sides


def suggest_deployment(
    terrain: Terrain,
    zone: Polygon,
    models: Sequence[Cylinder],
    obstacles: Obstacles = NO_OBSTACLES,
) -> list[Point]:
    """A legal place for each model, spread along the zone's length. Their own `at` is ignored."""
    places = []
    for model, wanted in zip(models, _spread(zone, len(models)), strict=True):
        place = nearest_standing_place(terrain, model.moved_to(wanted), obstacles, inside=zone)
        if place is None:
            raise ValueError(f"The zone has no room for {len(models)} models.")
        places.append(place)
        obstacles = _with(obstacles, model.moved_to(place))
    return places


def check_deployment(
    terrain: Terrain,
    zones: Sequence[Polygon],
    models: Iterable[tuple[str, Cylinder]],
    obstacles: Obstacles = NO_OBSTACLES,
) -> None:
    """Refuses, by its name, the first model that is not wholly in a zone or cannot stand there."""
    for name, model in models:
        if not any(base_inside(model, zone) for zone in zones):
            raise Refusal(f"{name}: the whole base must be inside the deployment zone.")
        if fault := standing_fault(terrain, model, obstacles):
            raise Refusal(f"{name}: {fault.reason}")
        obstacles = _with(obstacles, model)


def _with(obstacles: Obstacles, model: Cylinder) -> Obstacles:
    return replace(obstacles, crossable=(*obstacles.crossable, model))


def _spread(zone: Polygon, count: int) -> list[Point]:
    """Evenly spaced points on the line through the zone's middle, along its longest side."""
    middle_x, middle_y = (sum(axis) / len(zone) for axis in zip(*zone, strict=True))
    (ax, ay), (bx, by) = max(sides(zone), key=lambda side: math.dist(*side))
    shares = ((number + 1) / (count + 1) - 0.5 for number in range(count))
    return [
        (round(middle_x + share * (bx - ax)), round(middle_y + share * (by - ay)), 0)
        for share in shares
    ]
