"""Where a model may stand, and the nearest such place."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from enfilade.geometry import kernels
from enfilade.geometry.course import Course, plan_course
from enfilade.geometry.kernels.layout import HEADROOM, TOP, Floats, X, Y
from enfilade.geometry.mobility import NO_OBSTACLES, Fault, Mobility, Obstacles
from enfilade.geometry.packing import packed_prisms, vector
from enfilade.geometry.paths import between
from enfilade.geometry.shapes import INCH, TOLERANCE, Cylinder, Point, Polygon, Terrain, sides

_STILL = Mobility()
_FIRST_REACH = INCH
_GRID_STEPS = 12
"""A search covers its reach in this many steps each way, then doubles the reach."""
_WIDEST_STEP = INCH // 2
_NEAR = 2 * INCH
"""Most searches end within this reach, whose shells are small enough to keep."""

_Fence = tuple[int, int, int, float]
"""A side's dx, dy and offset, and the least `dx * y - dy * x - offset` of a base inside it."""


def standing_fault(
    terrain: Terrain, model: Cylinder, obstacles: Obstacles = NO_OBSTACLES
) -> Fault | None:
    """Why a model cannot stand where it is: off the table, unsupported, or in something."""
    return plan_course(terrain, model, _STILL, obstacles, moving=False).place_fault(model.at)


def surfaces_at(terrain: Terrain, x: int, y: int) -> tuple[int, ...]:
    """The heights of the uncovered surfaces at a spot, lowest first; 0 is the table."""
    return tuple(map(int, kernels.standing.surfaces(packed_prisms(terrain), float(x), float(y))))


def rows_reached(terrain: Terrain, at: Point, radius: float) -> list[int]:
    """The numbers of the prisms that a disc overlaps, seen from above."""
    return kernels.standing.rows_reached(packed_prisms(terrain), vector(at), float(radius))


def nearest_standing_place(
    terrain: Terrain,
    model: Cylinder,
    obstacles: Obstacles = NO_OBSTACLES,
    *,
    inside: Polygon | None = None,
    accept: Callable[[Point], bool] | None = None,
    furthest: float = math.inf,
) -> Point | None:
    """The legal place nearest to `model.at`, on any level, or None if none is found.

    The whole base must be `inside` the outline, and `accept` must agree, if they are given. The
    search widens no more once it has reached `furthest`.
    """
    course = plan_course(terrain, model, _STILL, obstacles, moving=False)
    return nearest_place(course, model.at, inside, accept, furthest)


def nearest_place(
    course: Course,
    wanted: Point,
    inside: Polygon | None = None,
    accept: Callable[[Point], bool] | None = None,
    furthest: float = math.inf,
) -> Point | None:
    fences = _fences(inside or (), course.gait.radius)

    def is_legal(at: Point) -> bool:
        return (
            all(dx * at[1] - dy * at[0] - offset >= least for dx, dy, offset, least in fences)
            and course.place_fault(at) is None
            and (not accept or accept(at))
        )

    if is_legal(wanted):
        return wanted
    centre = _clamp_to_table(course, wanted)
    for reach, places in _rings(course, centre, furthest):
        for at in _free_places(course, _keep_inside(places, fences), centre, reach):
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


def _rings(course: Course, centre: Point, furthest: float) -> Iterator[tuple[int, Floats]]:
    """Ever wider and coarser shells of places around a point: each one's reach, and its places by
    distance."""
    tops = course.solids[course.solids[:, HEADROOM] >= course.gait.height, TOP]
    rises = [top - centre[2] for top in sorted({0.0, *tops.tolist()})]
    diagonal = math.hypot(course.gait.width, course.gait.depth, max(map(abs, rises)))
    reach = _FIRST_REACH
    while reach // 2 < min(furthest, diagonal):
        levels = tuple(rise for rise in rises if abs(rise) <= reach)
        yield reach, (_near_shell if reach <= _NEAR else _shell)(reach, levels) + centre
        reach *= 2


def _shell(reach: int, levels: tuple[float, ...]) -> Floats:
    """The offsets that are within a reach, and beyond the reach before it."""
    searched = (reach // 2) ** 2 if reach > _FIRST_REACH else -1
    step, rises = min(reach // _GRID_STEPS, _WIDEST_STEP), np.array(levels)
    line = np.arange(-(reach // step), reach // step + 1, dtype=np.float64) * step
    squares = line[:, None, None] ** 2 + line[:, None] ** 2 + rises**2
    xs, ys, zs = np.nonzero((squares > searched) & (squares <= reach**2))
    order = np.argsort(squares[xs, ys, zs], kind="stable")
    return np.column_stack((line[xs], line[ys], rises[zs]))[order]


_near_shell = lru_cache(maxsize=64)(_shell)


def _fences(polygon: Polygon, radius: float) -> list[_Fence]:
    return [
        (bx - ax, by - ay, (bx - ax) * ay - (by - ay) * ax, radius * math.hypot(bx - ax, by - ay))
        for (ax, ay), (bx, by) in sides(polygon)
    ]


def _keep_inside(places: Floats, fences: list[_Fence]) -> Floats:
    if not fences:
        return places
    dx, dy, offset, least = np.array(fences).T[:, :, None]
    inside: Floats = places[(dx * places[:, Y] - dy * places[:, X] - offset >= least).all(axis=0)]
    return inside


def _free_places(course: Course, places: Floats, centre: Point, reach: int) -> Iterator[Point]:
    """The places are within `reach` of the centre, so they are judged by the solids near it."""
    radius = reach + course.gait.radius + TOLERANCE
    near = course.solids.take(
        kernels.standing.rows_reached(course.solids, vector(centre), radius), 0
    )
    scene = near, course.models, course.gait, places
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
