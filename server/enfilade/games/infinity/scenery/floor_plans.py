"""The parts of a table's buildings, as its terrain has them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from enfilade.geometry import MM, Area, Point, Prism, Terrain
from enfilade.geometry.measures import grown
from enfilade.geometry.scenery import THICKNESS


def roofs(terrain: Terrain) -> dict[int, Prism]:
    """By building."""
    return {p.building: p for p in terrain.prisms if p.kind == "roof" and p.building is not None}


def walls(terrain: Terrain, building: int) -> Iterator[tuple[Prism, ...]]:
    """The lengths of wall of each side are listed together, and a parapet follows them."""
    parts = (prism for prism in terrain.prisms if prism.building == building)
    return (tuple(side) for kind, side in groupby(parts, lambda p: p.kind) if kind == "wall")


def middle(prisms: Sequence[Prism], level: int) -> Point:
    xs, ys = zip(*(corner for prism in prisms for corner in prism.polygon), strict=True)
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2, level


def floor_of(terrain: Terrain, building: int) -> int:
    return min(prism.base for prism in terrain.prisms if prism.building == building)


def volume(terrain: Terrain, building: int) -> Area:
    """All of it: whoever is on its roof or against its walls is in it."""
    roof, floor = roofs(terrain)[building], floor_of(terrain, building)
    return Area(roof.polygon, floor, roof.top - floor, "plain")


def interior(terrain: Terrain, building: int) -> Area:
    """What is within its walls and under its roof."""
    roof, floor = roofs(terrain)[building], floor_of(terrain, building)
    return Area(grown(roof.polygon, -THICKNESS), floor, roof.base - floor - MM, "plain")
