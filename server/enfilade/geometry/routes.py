"""Finding a way to a place, or into contact with a model."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from enfilade.geometry import kernels
from enfilade.geometry.course import Course, plan_course
from enfilade.geometry.kernels.layout import Floats, Ints
from enfilade.geometry.measures import touching
from enfilade.geometry.mobility import NO_OBSTACLES, Blocker, Mobility, Obstacles, Route
from enfilade.geometry.movement import follow
from enfilade.geometry.roadmap import nodes_around_models, roadmap_for
from enfilade.geometry.shapes import INCH, Cylinder, Path, Point, Terrain
from enfilade.geometry.standing import nearest_place, surfaces_at

_DETOURS = (INCH, 4 * INCH, 12 * INCH, math.inf)
"""Most routes are nearly straight, so the search starts narrow and widens only if it fails."""
_CONTACT_PLACES = 24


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
    path: Path = (mover.at,)
    for number, waypoint in enumerate(waypoints, start=1):
        passing = number < len(waypoints) and course.allows(waypoint, waypoint)
        goal = waypoint if passing else nearest_place(course, waypoint)
        if goal is None:
            return replace(follow(course, path, limit), reached=False)
        way, arrives = _way(course, path[-1], [goal], goal)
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
    way, _ = _way(course, mover.at, _contact_places(course, mover, target), target.at)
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


def _way(course: Course, start: Point, goals: list[Point], aim: Point) -> tuple[Path, bool]:
    """The way to the cheapest goal, or else towards `aim`, and whether it is the former."""
    nearest = min(goals, key=lambda goal: math.dist(start, goal), default=aim)
    if goals and course.allows(start, nearest):
        return (start, nearest), True
    if course.gait.flying:
        return (start, aim), False
    return _search(course, start, goals, aim)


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
    misses = np.where(costs < math.inf, _distances(nodes[:, :3], aim), math.inf)
    way = _trace(nodes, parents, int(misses.argmin()))
    return (*way, (aim[0], aim[1], way[-1][2])), False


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
