"""Finding a way to a place, or into contact with a model."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from enfilade.geometry import kernels
from enfilade.geometry.course import Course, plan_course
from enfilade.geometry.measures import grown, touching
from enfilade.geometry.mobility import NO_OBSTACLES, Blocker, Mobility, Obstacles, Route
from enfilade.geometry.movement import follow
from enfilade.geometry.packing import packed_body, per_terrain
from enfilade.geometry.shapes import Cylinder, Path, Point, Terrain
from enfilade.geometry.standing import nearest_place
from enfilade.geometry.ways import press_on, way_towards, way_within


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
    obstacles = _closing_on(target, obstacles)
    course = plan_course(terrain, mover, mobility, obstacles, moving=True)
    wary = _wary(course, mover, mobility, obstacles)
    way, _ = _clear_way(course, wary, mover.at, _contact_places(course, mover, target), target.at)
    route = follow(course, way, limit)
    return replace(route, reached=touching(mover.moved_to(route.end), target))


def contact_within(
    terrain: Terrain,
    mover: Cylinder,
    target: Cylinder,
    mobility: Mobility,
    obstacles: Obstacles,
    limit: int,
) -> Route | None:
    """A route that ends `touching` the target for at most `limit`, if there is one.

    It looks no further than that, so it is quicker than `route_to_contact`. It keeps no berth.
    """
    if touching(mover, target):
        return Route((mover.at,), 0, (), reached=True)
    course = plan_course(terrain, mover, mobility, _closing_on(target, obstacles), moving=True)
    way = way_within(course, mover.at, _contact_places(course, mover, target), target.at, limit)
    if way and touching(mover.moved_to((route := follow(course, way, limit)).end), target):
        return route if route.reached else replace(route, reached=True)
    return None


def _closing_on(target: Cylinder, obstacles: Obstacles) -> Obstacles:
    others = [each for each in obstacles.blocking if each.cylinder.at != target.at]
    return replace(obstacles, blocking=(*others, Blocker(target)))


def _contact_places(course: Course, mover: Cylinder, target: Cylinder) -> list[Point]:
    facing = math.atan2(mover.at[1] - target.at[1], mover.at[0] - target.at[0])
    scene = course.solids, course.models, course.gait
    return kernels.standing.places_around(*scene, packed_body(target), facing)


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
    """As `way_towards`, but only its first and last steps may come within the berth."""
    if wary is course:
        return way_towards(course, start, goals, aim)

    def threshold(place: Point) -> Point | None:
        clear = place if wary.allows(place, place) else nearest_place(wary, place)
        return clear if clear and course.allows(clear, place) else None

    outset, ends = threshold(start), {clear: goal for goal in goals if (clear := threshold(goal))}
    if outset is None or (goals and not ends):
        return way_towards(course, start, goals, aim)
    way, arrives = way_towards(wary, outset, list(ends), aim)
    way = (start, *way)
    return ((*way, ends[way[-1]]), True) if arrives else (press_on(course, way, aim), False)
