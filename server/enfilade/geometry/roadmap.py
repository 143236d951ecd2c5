"""The places where a route may turn: round corners and models, and where levels meet."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from enfilade.geometry import kernels
from enfilade.geometry.course import Course
from enfilade.geometry.kernels.layout import BLOCKS, HEADROOM, Floats, Gait, X, Y, Z
from enfilade.geometry.measures import depth_inside
from enfilade.geometry.packing import per_terrain
from enfilade.geometry.shapes import INCH, Area, Polygon, Prism, Terrain, sides
from enfilade.geometry.standing import surfaces_at

Node = tuple[float, float, float, float, float]

_MARGIN = 2
"""Routes pass this far from things, so that rounding their points cannot make them illegal."""
_TURN = math.pi / 4
_LEDGE_SPACING = 3 * INCH // 2
_OCTAGON = np.array([(math.cos(k * _TURN), math.sin(k * _TURN)) for k in range(8)])
_MOST_ROADMAPS = 16


@dataclass(frozen=True, slots=True)
class Roadmap:
    nodes: Floats
    memory: NDArray[np.int8]
    """Which pairs of nodes the scenery lets a leg join, as far as searches have needed to know."""


@per_terrain
def _shelves(_: Terrain) -> Callable[[Gait, tuple[Area, ...]], list[Roadmap]]:
    """A place to keep a roadmap for each of the kinds of mover that were routed most recently."""
    return lru_cache(_MOST_ROADMAPS)(lambda _gait, _barred: [])


def roadmap_for(course: Course) -> Roadmap:
    shelf = _shelves(course.terrain)(course.gait, course.barred)
    if not shelf:
        shelf.append(_survey(course))
    return shelf[0]


def nodes_around_models(course: Course) -> Floats:
    """An octagon round each blocking model, on its own level and on the table beneath it."""
    models, gait = course.models, course.gait
    circles = [
        (x, y, level, kernels.legs.keep_out(models, row, gait, level, level))
        for row, (x, y, z, blocks) in enumerate(models[:, [X, Y, Z, BLOCKS]].tolist())
        if blocks
        for level in ((z, 0.0) if z else (z,))
    ]
    rows = np.array([circle for circle in circles if circle[3]]).reshape(-1, 1, 4)
    nodes = np.empty((len(rows), len(_OCTAGON), 5))
    reaches = (rows[..., 3:] + _MARGIN) / math.cos(_TURN / 2)
    nodes[..., :2] = np.rint(rows[..., :2] + reaches * _OCTAGON)
    nodes[..., 2], nodes[..., 3:] = rows[..., 2], _OCTAGON
    return _passable(course, nodes.reshape(-1, 5), models)


def _survey(course: Course) -> Roadmap:
    platforms = [
        prism
        for prism, headroom in zip(course.terrain.prisms, course.solids[:, HEADROOM], strict=False)
        if headroom >= course.gait.height
        and depth_inside(prism.polygon, *_middle(prism.polygon)) >= course.gait.radius
    ]
    nodes: list[Node] = []
    for level in sorted({0, *(platform.top for platform in platforms)}):
        nodes += _corners(course, level)
    for platform in platforms:
        nodes.append((*_middle(platform.polygon), platform.top, 0, 0))
        nodes += _ledges(course, platform)
    nodes += _ladder_ends(course)
    unique = np.array(list(dict.fromkeys(nodes)), np.float64).reshape(-1, 5)
    usable = _passable(course, unique, course.models[:0])
    return Roadmap(usable, np.zeros((len(usable), len(usable)), np.int8))


def _passable(course: Course, nodes: Floats, models: Floats) -> Floats:
    return nodes[kernels.search.passable(course.solids, models, course.gait, nodes)]


def _middle(polygon: Polygon) -> tuple[int, int]:
    xs, ys = zip(*polygon, strict=True)
    return sum(xs) // len(xs), sum(ys) // len(ys)


def _corners(course: Course, level: int) -> Iterator[Node]:
    shapes: tuple[Prism | Area, ...] = (*course.terrain.prisms, *course.barred)
    for row, shape in enumerate(shapes):
        if kernels.legs.obstructs(course.solids, row, course.gait, float(level), float(level)):
            yield from _round_outline(shape.polygon, level, course.gait.radius + _MARGIN)


def _round_outline(polygon: Polygon, level: int, reach: float) -> Iterator[Node]:
    """The corners of a polygon that encloses everything within `reach` of an outline."""
    normals = [math.atan2(ax - bx, by - ay) for (ax, ay), (bx, by) in sides(polygon)]
    for index, (x, y) in enumerate(polygon):
        turn = (normals[index] - normals[index - 1]) % math.tau
        count = math.ceil(turn / _TURN - 0.1)
        for part in range(count):
            angle = normals[index - 1] + turn * (part + 0.5) / count
            out = reach / math.cos(turn / count / 2)
            dx, dy = math.cos(angle), math.sin(angle)
            yield round(x + out * dx), round(y + out * dy), level, dx, dy


def _ledges(course: Course, platform: Prism) -> Iterator[Node]:
    """The two ends of each climb or drop at intervals along a platform's sides."""
    gait = course.gait
    if max(gait.climb, gait.drop) <= gait.vault or platform.top <= gait.vault:
        return
    for (ax, ay), (bx, by) in sides(platform.polygon):
        length = math.hypot(bx - ax, by - ay)
        count, out = math.ceil(length / _LEDGE_SPACING), (gait.radius + _MARGIN) / length
        for share in ((index + 0.5) / count for index in range(count)):
            x = round(ax + (bx - ax) * share + (by - ay) * out)
            y = round(ay + (by - ay) * share + (ax - bx) * out)
            levels = surfaces_at(course.terrain, x, y)
            floor = max((level for level in levels if level < platform.top), default=0)
            if gait.vault < platform.top - floor <= max(gait.climb, gait.drop):
                yield from ((x, y, floor, 0, 0), (x, y, platform.top, 0, 0))


def _ladder_ends(course: Course) -> Iterator[Node]:
    """Both ends of each ladder, for a base that stands out from the wall that it is fixed to."""
    reach = course.gait.radius + _MARGIN
    for ladder in course.terrain.ladders:
        (x, y, bottom), top = ladder.foot, ladder.top[2]
        for dx, dy in _ways_out(course.terrain, x, y, top):
            spot = round(x + dx * reach), round(y + dy * reach)
            yield from ((*spot, bottom, 0, 0), (*spot, top, 0, 0))


def _ways_out(terrain: Terrain, x: int, y: int, level: int) -> Iterator[tuple[float, float]]:
    """From a point near the edge of a platform to its nearest side, as a multiple of a reach."""
    for prism in terrain.prisms:
        if prism.top == level and abs(depth_inside(prism.polygon, x, y)) < INCH:
            yield max(
                (
                    ((x - ax) * (by - ay) + (y - ay) * (ax - bx)) / length,
                    ((by - ay) / length, (ax - bx) / length),
                )
                for (ax, ay), (bx, by) in sides(prism.polygon)
                if (length := math.hypot(bx - ax, by - ay))
            )[1]
