"""A terrain as the arrays that the kernels read, made once per terrain object."""

import math
import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import numpy as np

from enfilade.geometry import kernels
from enfilade.geometry.kernels.layout import FIRST_SIDE, SIDE, Body, Floats, Vector
from enfilade.geometry.shapes import Area, Cylinder, Point, Prism, Terrain, sides

_Result = TypeVar("_Result")


def per_terrain(make: Callable[[Terrain], _Result]) -> Callable[[Terrain], _Result]:
    """Remembers a result for as long as its terrain lives, without hashing the terrain."""
    results: dict[int, _Result] = {}

    @wraps(make)
    def remembered(terrain: Terrain) -> _Result:
        key = id(terrain)
        if key not in results:
            results[key] = make(terrain)
            weakref.finalize(terrain, results.pop, key, None)
        return results[key]

    return remembered


def vector(point: Point) -> Vector:
    return float(point[0]), float(point[1]), float(point[2])


def packed_body(model: Cylinder) -> Body:
    (x, y, z), radius, height = model
    return float(x), float(y), float(z), float(radius), float(height)


@per_terrain
def packed_solids(terrain: Terrain) -> Floats:
    """A row for each prism, then one for each area."""
    shapes: list[Prism | Area] = [*terrain.prisms, *terrain.areas]
    most_sides = max((len(shape.polygon) for shape in shapes), default=0)
    solids = np.zeros((len(shapes), FIRST_SIDE + SIDE * most_sides))
    for row, shape in zip(solids, shapes, strict=True):
        values = _row(shape)
        row[: len(values)] = values
    kernels.headroom.measure(solids[: len(terrain.prisms)])
    return solids


@per_terrain
def packed_prisms(terrain: Terrain) -> Floats:
    return packed_solids(terrain)[: len(terrain.prisms)]


@per_terrain
def packed_ladders(terrain: Terrain) -> Floats:
    """A row for each ladder: its foot, then the height of its top."""
    rows = [(*ladder.foot, ladder.top[2]) for ladder in terrain.ladders]
    return np.array(rows, np.float64).reshape(-1, 4)


def _row(shape: Prism | Area) -> list[float]:
    xs, ys = zip(*shape.polygon, strict=True)
    barred = isinstance(shape, Area)
    headroom = -1 if barred else math.inf
    row = [min(xs), min(ys), max(xs), max(ys), shape.base, shape.top, headroom, barred]
    row.append(FIRST_SIDE + SIDE * len(xs))
    for (ax, ay), (bx, by) in sides(shape.polygon):
        length = math.hypot(bx - ax, by - ay)
        row += [ax, ay, (by - ay) / length, (ax - bx) / length]
    return row
