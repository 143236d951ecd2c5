"""Finding a way to a place, or into contact with a model."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from enfilade.geometry import kernels
from enfilade.geometry.course import Course, plan_course
from enfilade.geometry.kernels.layout import Floats, Ints
from enfilade.geometry.measures import grown, touching
from enfilade.geometry.mobility import NO_OBSTACLES, Blocker, Mobility, Obstacles, Route
from enfilade.geometry.movement import follow
from enfilade.geometry.packing import per_terrain
from enfilade.geometry.paths import between
from enfilade.geometry.roadmap import nodes_around_models, roadmap_for
from enfilade.geometry.shapes import INCH, MM, Cylinder, Path, Point, Terrain
from enfilade.geometry.standing import nearest_place, surfaces_at

_DETOURS = (INCH, 4 * INCH, 12 * INCH, math.inf)
"""Most routes are nearly straight, so the search starts narrow and widens only if it fails."""
_CONTACT_PLACES = 24
_APPROACHES = 12
"""How many ways towards an unreachable goal are compared."""


def find_route(
    terrain: Terrain,
    mover: Cylinder,
    waypoints: Sequence[Point],
    mobility: Mobility,
    obstacles: Obstacles = NO_OBSTACLES,
    *,
    limit: int | None = None,
) -> Route:
    """A short legal route through the waypoints, the last of which is the goal.

    A waypoint where the model cannot be is replaced by the nearest place where it can. If the
    goal cannot be reached, or not for `limit`, the route goes as far towards it as it may.
    `reached` says that it ends at the goal or its replacement.
    """
    course = plan_course(terrain, mover, mobility, obstacles, moving=True)
    wary = _wary(course, mover, mobility, obstacles)
    path: Path = (mover.at,)
    for number, waypoint in enumerate(waypoints, start=1):
        passing = number < len(waypoints) and course.allows(waypoint, waypoint)
        goal = waypoint if passing else nearest_place(course, waypoint)
        if goal is None:
            return replace(follow(course, path, limit), reached=False)
        way, arrives = _clear_way(course, wary, path[-1], [goal], goal)
        path += way[1:]
        if not arrives:
            return replace(follow(course, path, limit), reached=False)
    return follow(course, path, limit)


def route_to_contact(
    terrain: Terrain,
    mover: Cylinder,
    target: Cylinder,
    mobility: Mobility,
    obstacles: Obstacles = NO_OBSTACLES,
    *,
    limit: int | None = None,
) -> Route:
    """A short legal route that ends `touching` the target, or as much of it as `limit` allows.

    The target blocks, with no clearance, whatever `obstacles` says of it.
    """
    if touching(mover, target):
        return Route((mover.at,), 0, (), reached=True)
    others = tuple(blocker for blocker in obstacles.blocking if blocker.cylinder != target)
    obstacles = replace(obstacles, blocking=(*others, Blocker(target)))
    course = plan_course(terrain, mover, mobility, obstacles, moving=True)
    wary = _wary(course, mover, mobility, obstacles)
    way, _ = _clear_way(course, wary, mover.at, _contact_places(course, mover, target), target.at)
    route = follow(course, way, limit)
    return replace(route, reached=touching(mover.moved_to(route.end), target))


def _contact_places(course: Course, mover: Cylinder, target: Cylinder) -> list[Point]:
    """The places to stand against the target, starting with the one that faces the mover."""
    (x, y, z), reach = target.at, mover.radius + target.radius + 1
    facing = math.atan2(mover.at[1] - y, mover.at[0] - x)
    places = []
    for index in range(_CONTACT_PLACES):
        angle = facing + math.tau * index / _CONTACT_PLACES
        spot = round(x + reach * math.cos(angle)), round(y + reach * math.sin(angle))
        if course.place_fault((*spot, z)) is None:
            places.append((*spot, z))
            continue
        places += [
            (*spot, level)
            for level in surfaces_at(course.terrain, *spot)
            if -mover.height <= level - z <= target.height
            and course.place_fault((*spot, level)) is None
        ]
    return places


def _wary(course: Course, mover: Cylinder, mobility: Mobility, obstacles: Obstacles) -> Course:
    """The same course, with the berth added to each barred area."""
    if not (course.barred and obstacles.berth):
        return course
    terrain = _with_wider_areas(course.terrain)(obstacles.berth)
    return plan_course(terrain, mover, mobility, obstacles, moving=True)


@per_terrain
def _with_wider_areas(terrain: Terrain) -> Callable[[int], Terrain]:
    bare, areas = (terrain.width, terrain.depth, terrain.prisms, terrain.ladders), terrain.areas
    return cache(
        lambda by: Terrain(*bare, tuple(replace(a, polygon=grown(a.polygon, by)) for a in areas))
    )


def _clear_way(
    course: Course, wary: Course, start: Point, goals: list[Point], aim: Point
) -> tuple[Path, bool]:
    """As `_way`, but only its first and last steps may come within the berth."""
    if wary is course:
        return _way(course, start, goals, aim)

    def threshold(place: Point) -> Point | None:
        clear = place if wary.allows(place, place) else nearest_place(wary, place)
        return clear if clear and course.allows(clear, place) else None

    outset, ends = threshold(start), {clear: goal for goal in goals if (clear := threshold(goal))}
    if outset is None or (goals and not ends):
        return _way(course, start, goals, aim)
    way, arrives = _way(wary, outset, list(ends), aim)
    way = (start, *way)
    return ((*way, ends[way[-1]]), True) if arrives else (_press_on(course, way, aim), False)


def _way(course: Course, start: Point, goals: list[Point], aim: Point) -> tuple[Path, bool]:
    """The way to the cheapest goal, or else towards `aim`, and whether it is the former."""
    nearest = min(goals, key=lambda goal: math.dist(start, goal), default=aim)
    if course.gait.flying:
        return (start, nearest), bool(goals)
    straight = bool(goals) and course.allows(start, nearest)
    way, arrives = ((start, nearest), True) if straight else _search(course, start, goals, aim)
    return (start, *(point for a, b in pairwise(way) for point in _stay_low(course, a, b))), arrives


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


def _search(course: Course, start: Point, goals: list[Point], aim: Point) -> tuple[Path, bool]:
    roadmap = roadmap_for(course)
    ends = np.array([(*point, 0, 0) for point in (start, *goals)], np.float64)
    nodes = np.concatenate((roadmap.nodes, nodes_around_models(course), ends))
    first = len(nodes) - len(ends)
    spread = max((math.dist(goal[:2], aim[:2]) for goal in goals), default=0.0)
    estimates = np.maximum(_distances(nodes[:, :2], aim[:2]) - spread, 0.0)
    least = _distances(nodes[:, :2], start[:2]) + estimates
    scene = course.solids, course.ladders, course.models
    for detour in _DETOURS:
        bound = float(estimates[first] + spread + detour)
        costs, parents = np.full(len(nodes), math.inf), np.full(len(nodes), -1, np.int64)
        waiting = np.flatnonzero(least <= bound)
        goal = kernels.search.search(
            scene,
            course.gait,
            nodes,
            roadmap.memory,
            first,
            waiting,
            estimates,
            bound,
            costs,
            parents,
        )
        if goal >= 0:
            return _trace(nodes, parents, goal), True
    reached = np.flatnonzero(costs < math.inf)
    closest = reached[np.argsort(_distances(nodes[reached, :3], aim), kind="stable")[:_APPROACHES]]
    ways = (_press_on(course, _trace(nodes, parents, node), aim) for node in (first, *closest))
    return min(ways, key=lambda way: math.dist(way[-1], aim) // INCH), False


def _press_on(course: Course, way: Path, aim: Point) -> Path:
    """Carries a way straight on towards `aim`, as far as a model can go and stand."""
    return follow(course, (*way, (aim[0], aim[1], way[-1][2])), None).path


def _distances(places: Floats, point: tuple[int, ...]) -> Floats:
    offsets = places - point
    distances: Floats = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
    return distances


def _trace(nodes: Floats, parents: Ints, node: int) -> Path:
    points: list[Point] = []
    while node >= 0:
        x, y, z = map(int, nodes[node, :3])
        points.append((x, y, z))
        node = parents[node]
    return tuple(reversed(points))
