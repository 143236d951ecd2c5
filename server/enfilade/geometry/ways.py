"""The way across one course from a place to the nearest of some others."""

import math
from functools import partial
from itertools import pairwise

import numpy as np

from enfilade.geometry import kernels
from enfilade.geometry.course import Course
from enfilade.geometry.kernels.layout import Floats, Ints
from enfilade.geometry.movement import follow
from enfilade.geometry.packing import vector
from enfilade.geometry.paths import between
from enfilade.geometry.shapes import INCH, MM, Path, Point
from enfilade.geometry.standing import surfaces_at

_LEEWAY = 5 * MM
"""A search counts a little more than a route costs, for its turns."""
_APPROACHES = 12
"""How many ways towards an unreachable goal are compared."""


def way_towards(course: Course, start: Point, goals: list[Point], aim: Point) -> tuple[Path, bool]:
    """The way to the cheapest goal, or else towards `aim`, and whether it is the former."""
    if goals and (way := _straight(course, start, goals)):
        return _grounded(course, way), True
    if course.gait.flying:
        return (start, aim), False
    places, parents, goal = _search(course, start, goals, aim, math.inf)
    way = _trace(places, parents, goal) if goal >= 0 else _approach(course, places, parents, aim)
    return _grounded(course, way), goal >= 0


def way_within(
    course: Course, start: Point, goals: list[Point], aim: Point, limit: int
) -> Path | None:
    """The way to the cheapest goal. No detour is tried that is clearly longer than `limit`."""
    if not goals:
        return None
    if way := _straight(course, start, goals):
        return _grounded(course, way)
    places, parents, goal = _search(course, start, goals, aim, limit + _LEEWAY)
    return _grounded(course, _trace(places, parents, goal)) if goal >= 0 else None


def _straight(course: Course, start: Point, goals: list[Point]) -> Path | None:
    nearest = min(goals, key=partial(math.dist, start))
    return (start, nearest) if course.gait.flying or course.allows(start, nearest) else None


def _grounded(course: Course, way: Path) -> Path:
    if course.gait.flying:
        return way
    return way[0], *(point for a, b in pairwise(way) for point in _stay_low(course, a, b))


def _stay_low(course: Course, a: Point, b: Point) -> Path:
    """A leg's points after `a`, with any step up or down made at the obstacle, not in mid-air."""
    if a[2] == b[2] or a[:2] == b[:2]:
        return (b,)
    low, high = (a, b) if a[2] < b[2] else (b, a)
    outside, inside = low, (high[0], high[1], low[2])
    while math.dist(outside, inside) > MM:
        middle = between(outside, inside, 0.5)
        over = high[2] in surfaces_at(course.terrain, *middle[:2])
        outside, inside = (outside, middle) if over else (middle, inside)
    return (outside, b) if course.allows(a, outside) and course.allows(outside, b) else (b,)


def _search(
    course: Course, start: Point, goals: list[Point], aim: Point, most: float
) -> tuple[Floats, Ints, int]:
    scene, ends = (course.solids, course.ladders, course.models), np.array([start, *goals], float)
    return kernels.search.search(scene, course.gait, ends, vector(aim), float(most))


def _approach(course: Course, places: Floats, parents: Ints, aim: Point) -> Path:
    """The way that ends nearest to a place that the search did not reach."""
    reached = np.flatnonzero(parents != kernels.search.UNREACHED)
    distances = np.linalg.norm(places[reached] - aim, axis=1)
    closest = reached[np.argsort(distances, kind="stable")[:_APPROACHES]]
    ways = (press_on(course, _trace(places, parents, node), aim) for node in (0, *closest))
    return min(ways, key=lambda way: math.dist(way[-1], aim) // INCH)


def press_on(course: Course, way: Path, aim: Point) -> Path:
    """Carries a way straight on towards `aim`, as far as a model can go and stand."""
    return follow(course, (*way, (aim[0], aim[1], way[-1][2])), None).path


def _trace(places: Floats, parents: Ints, node: int) -> Path:
    points = []
    while node >= 0:
        x, y, z = map(int, places[node].tolist())
        points.append((x, y, z))
        node = parents[node]
    return tuple(reversed(points))
