"""Leaving the ground: leaps, walls to scale, and edges to lean or climb over."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter

from enfilade.geometry.measures import (
    bearing,
    foot_on,
    horizontal_distance,
    nearest_side,
    point_at_bearing,
)
from enfilade.geometry.mobility import Fault, Obstacles
from enfilade.geometry.paths import between
from enfilade.geometry.shapes import (
    INCH,
    MM,
    TOLERANCE,
    Cylinder,
    Path,
    Point,
    Prism,
    Terrain,
    sides,
)
from enfilade.geometry.standing import nearest_standing_place, rows_reached, surfaces_at

ARMS_REACH = 5 * MM
"""How far from a wall or an edge a base may be, and still count as against it."""
_STEP = 2 * MM
_THICKEST_PARAPET = INCH

Profile = list[tuple[float, float]]
"""A leap seen from the side: distances along the ground, and heights."""


@dataclass(frozen=True, slots=True)
class Leap:
    """A flight through the air. One that falls short ends with a `fall` of that height."""

    path: Path
    length: int
    fall: int = 0


@dataclass(frozen=True, slots=True)
class Brink:
    """A place in the air just beyond an edge, and the height of what stands along the edge."""

    at: Point
    parapet: int


def leap(
    terrain: Terrain, model: Cylinder, goal: Point, limit: int, obstacles: Obstacles
) -> Leap | Fault:
    """The tightest arc to a place to stand. Scenery counts only above the model's own height."""
    span = horizontal_distance(model.at, goal)
    count = max(1, math.ceil(span / _STEP))
    below = [_under(terrain, model, between(model.at, goal, n / count)) for n in range(count + 1)]
    hurdles = _hurdles(below, max(model.at[2], goal[2]), model.height)
    if hurdles[0] > model.at[2] or hurdles[-1] > goal[2]:
        return Fault("There is scenery overhead.", model.at)

    def arc(vault: int) -> Profile:
        tops = [(span * n / count, float(top - vault)) for n, top in enumerate(hurdles)]
        return _taut([(0, model.at[2]), *tops[1:-1], (span, goal[2])])

    def place(along: float, height: float) -> Point:
        return *between(model.at, goal, along / span if span else 0)[:2], round(height)

    measured = arc(model.height)
    length = round(sum(math.dist(a, b) for a, b in pairwise(measured)))
    if length <= limit + TOLERANCE:
        return Leap(tuple(place(*each) for each in arc(0)), length)
    along, height = _cut(measured, limit)
    stall = place(along, height)
    landing = ground_below(terrain, model.moved_to(stall), obstacles, lift=model.height)
    flown = (place(*each) for each in arc(0) if each[0] < along)
    path = dict.fromkeys((model.at, *flown, (*stall[:2], max(stall[2], landing[2]))))
    return Leap((*path, landing), limit, max(0, stall[2] - landing[2]))


def ground_below(terrain: Terrain, model: Cylinder, obstacles: Obstacles, lift: int = 0) -> Point:
    """Where a model in the air comes down. It can still gain a surface `lift` above its base."""
    x, y, z = model.at
    floor = max((level for level in surfaces_at(terrain, x, y) if level <= z + lift), default=0)
    falling = model.moved_to((x, y, floor))
    spot = nearest_standing_place(terrain, falling, obstacles, accept=lambda at: at[2] <= z + lift)
    return spot or falling.at


def is_aloft(terrain: Terrain, model: Cylinder) -> bool:
    """Whether a model is in the air or on a wall, with nothing under its base."""
    level = model.at[2]
    return level > 0 and all(
        each.top != level for each in _reached(terrain, model.at, model.radius + TOLERANCE)
    )


def headroom(terrain: Terrain, model: Cylinder, limit: int) -> int:
    """How far, up to `limit`, a model could rise before it met scenery."""
    head = model.at[2] + model.height
    overhead = (each.base for each in _under(terrain, model, model.at) if each.base >= head)
    return min((limit, *(base - head for base in overhead)))


def ledge(terrain: Terrain, model: Cylinder, obstacles: Obstacles, above: int = 0) -> Point | None:
    """The lowest place to stand, more than `above` a model's base, on a wall that it is against."""
    feet, stride = model.at[2], 2 * model.radius + ARMS_REACH
    beyond = [
        point_at_bearing(model.at, bearing(model.at, nearest_on(wall, model.at)), stride)
        for wall in _reached(terrain, model.at, model.radius + ARMS_REACH)
        if wall.base <= feet + model.height and wall.top > feet
    ]
    tops = [(x, y, z) for x, y, _ in beyond for z in surfaces_at(terrain, x, y) if z > feet + above]
    for top in sorted(tops, key=itemgetter(2)):
        if _open_above(terrain, model, top[2]):
            spot = nearest_standing_place(
                terrain, model.moved_to(top), obstacles, furthest=2 * INCH
            )
            if spot and spot[2] == top[2] and horizontal_distance(spot, top) <= INCH:
                return spot
    return None


def brinks(terrain: Terrain, model: Cylinder) -> Iterator[Brink]:
    """The edges that a model stands at, over anything along them that it could vault."""
    level, seen = model.at[2], set()
    floors = (each for each in _reached(terrain, model.at, model.radius) if each.top == level)
    for (ax, ay), (bx, by) in (side for floor in floors for side in sides(floor.polygon)):
        outward = (bearing((ax, ay, 0), (bx, by, 0)) - 90) % 360
        inset = (bx - ax) * (model.at[1] - ay) - (by - ay) * (model.at[0] - ax)
        to_edge = round(inset / math.hypot(bx - ax, by - ay))
        if outward in seen or not 0 <= to_edge <= model.radius + ARMS_REACH + _THICKEST_PARAPET:
            continue
        beyond = point_at_bearing(model.at, outward, to_edge + model.radius + 2)
        touched = point_at_bearing(model.at, outward, ARMS_REACH + TOLERANCE + 2)
        way = (between(model.at, beyond, n / 4) for n in range(5))
        parapet = max(_rise(terrain, model, at) for at in way)
        against = to_edge <= model.radius + ARMS_REACH or _rise(terrain, model, touched) > 0
        clear = not any(
            each.top > level - model.height and each.base < level + model.height
            for each in _under(terrain, model, beyond)
        )
        if against and clear and parapet <= model.height:
            seen.add(outward)
            yield Brink(beyond, parapet)


def _reached(terrain: Terrain, at: Point, radius: int) -> list[Prism]:
    return [terrain.prisms[row] for row in rows_reached(terrain, at, radius)]


def _under(terrain: Terrain, model: Cylinder, at: Point) -> list[Prism]:
    """The scenery that a base overlaps there, seen from above."""
    return _reached(terrain, at, model.radius - TOLERANCE - 1)


def _rise(terrain: Terrain, model: Cylinder, at: Point) -> int:
    level = model.at[2]
    beside = (each for each in _under(terrain, model, at) if each.base < level + model.height)
    return max((0, *(each.top - level for each in beside)))


def _open_above(terrain: Terrain, model: Cylinder, level: int) -> bool:
    overhead = _under(terrain, model, model.at)
    return not any(each.top > model.at[2] and each.base < level + model.height for each in overhead)


def nearest_on(prism: Prism, at: Point) -> Point:
    """The nearest point of its outline, level with `at`."""
    x, y, z = at
    return *foot_on(nearest_side(prism.polygon, x, y), x, y), z


def _hurdles(below: list[list[Prism]], highest: int, height: int) -> list[int]:
    """The top to be cleared at each step. What the model passes under is left out."""
    while True:
        tops = [
            max((each.top for each in prisms if each.base < highest + height), default=0)
            for prisms in below
        ]
        if max(tops) <= highest:
            return tops
        highest = max(tops)


def _taut(points: Profile) -> Profile:
    """A string pulled tight over the points, from the first to the last."""
    string: Profile = []
    for x, y in points:
        while len(string) > 1:
            (ax, ay), (bx, by) = string[-2:]
            if (bx - ax) * (y - ay) < (by - ay) * (x - ax):
                break
            string.pop()
        string.append((x, y))
    return string


def _cut(profile: Profile, length: float) -> tuple[float, float]:
    for a, b in pairwise(profile):
        share = length / math.dist(a, b)
        if share < 1:
            return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
        length -= math.dist(a, b)
    return profile[-1]
