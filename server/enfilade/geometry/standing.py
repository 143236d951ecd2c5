"""Where a model may stand, and the nearest such place."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from enfilade.geometry import kernels
from enfilade.geometry.course import Course, plan_course
from enfilade.geometry.kernels.layout import HEADROOM, TOP, Floats
from enfilade.geometry.mobility import NO_OBSTACLES, Fault, Mobility, Obstacles
from enfilade.geometry.packing import packed_prisms, vector
from enfilade.geometry.paths import between
from enfilade.geometry.shapes import INCH, Cylinder, Point, Polygon, Terrain, sides

_FIRST_REACH = INCH
_GRID_STEPS = 12
"""A search covers its reach in this many steps each way, then doubles the reach."""
_WIDEST_STEP = INCH // 2


def standing_fault(
    terrain: Terrain, model: Cylinder, obstacles: Obstacles = NO_OBSTACLES
) -> Fault | None:
    """Why a model cannot stand where it is: off the table, unsupported, or in something."""
    return plan_course(terrain, model, Mobility(), obstacles, moving=False).place_fault(model.at)


def surfaces_at(terrain: Terrain, x: int, y: int) -> tuple[int, ...]:
    """The heights of the uncovered surfaces at a spot, lowest first; 0 is the table."""
    return tuple(map(int, kernels.standing.surfaces(packed_prisms(terrain), float(x), float(y))))


def rows_reached(terrain: Terrain, at: Point, radius: float) -> list[int]:
    """The numbers of the prisms that a disc overlaps, seen from above."""
    reached = kernels.standing.rows_reached(packed_prisms(terrain), vector(at), float(radius))
    rows: list[int] = reached.nonzero()[0].tolist()
    return rows


def nearest_standing_place(
    terrain: Terrain,
    model: Cylinder,
    obstacles: Obstacles = NO_OBSTACLES,
    *,
    inside: Polygon | None = None,
    accept: Callable[[Point], bool] | None = None,
) -> Point | None:
    """The legal place nearest to `model.at`, on any level, or None if none is found.

    The whole base must be `inside` the outline, and `accept` must agree, if they are given.
    """
    course = plan_course(terrain, model, Mobility(), obstacles, moving=False)
    return nearest_place(course, model.at, inside, accept)


def nearest_place(
    course: Course,
    wanted: Point,
    inside: Polygon | None = None,
    accept: Callable[[Point], bool] | None = None,
) -> Point | None:
    def is_legal(at: Point) -> bool:
        return (
            course.place_fault(at) is None
            and (not inside or len(_keep_inside(np.array([at], float), inside, course)) > 0)
            and (not accept or accept(at))
        )

    if is_legal(wanted):
        return wanted
    centre = _clamp_to_table(course, wanted)
    for places in _rings(course, centre):
        for at in _free_places(course, _keep_inside(places, inside, course) if inside else places):
            if not accept or accept(at):
                return _slide(at, (centre[0], centre[1], at[2]), is_legal)
    return None


def _clamp_to_table(course: Course, point: Point) -> Point:
    terrain, radius = course.terrain, int(course.gait.radius)
    highest = int(course.solids[:, TOP].max(initial=0))
    return (
        min(max(point[0], radius), terrain.width - radius),
        min(max(point[1], radius), terrain.depth - radius),
        min(max(point[2], 0), highest),
    )


def _rings(course: Course, centre: Point) -> Iterator[Floats]:
    """Ever wider and coarser shells of places around a point, each sorted by distance."""
    tops = course.solids[course.solids[:, HEADROOM] >= course.gait.height, TOP]
    rises = np.array(sorted({0.0, *tops.tolist()})) - centre[2]
    furthest = math.hypot(course.gait.width, course.gait.depth, np.abs(rises).max())
    searched, reach = -1, _FIRST_REACH
    while searched < furthest:
        step = min(reach // _GRID_STEPS, _WIDEST_STEP)
        line = np.arange(-(reach // step), reach // step + 1, dtype=np.float64) * step
        levels = rises[np.abs(rises) <= reach]
        squares = line[:, None, None] ** 2 + line[:, None] ** 2 + levels**2
        xs, ys, zs = np.nonzero((squares > searched * abs(searched)) & (squares <= reach**2))
        order = np.argsort(squares[xs, ys, zs], kind="stable")
        yield np.column_stack((line[xs], line[ys], levels[zs]))[order] + centre
        searched, reach = reach, 2 * reach


def _keep_inside(places: Floats, polygon: Polygon, course: Course) -> Floats:
    for (ax, ay), (bx, by) in sides(polygon):
        depths = (bx - ax) * (places[:, 1] - ay) - (by - ay) * (places[:, 0] - ax)
        places = places[depths >= course.gait.radius * math.hypot(bx - ax, by - ay)]
    return places


def _free_places(course: Course, places: Floats) -> Iterator[Point]:
    scene = course.solids, course.models, course.gait, places
    index = kernels.standing.next_free(*scene, 0)
    while index < len(places):
        x, y, z = map(int, places[index])
        yield x, y, z
        index = kernels.standing.next_free(*scene, index + 1)


def _slide(legal: Point, wanted: Point, is_legal: Callable[[Point], bool]) -> Point:
    """Closes the last of the distance, so that a base pushed out of a wall ends up touching it."""
    if is_legal(wanted):
        return wanted
    while math.dist(legal, wanted) > 2:
        middle = between(legal, wanted, 0.5)
        legal, wanted = (middle, wanted) if is_legal(middle) else (legal, middle)
    return legal
