"""Where a model may stand, and the nearest such place."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from enfilade.geometry import kernels
from enfilade.geometry.course import Course, plan_course
from enfilade.geometry.kernels.layout import HEADROOM, TOP, Floats
from enfilade.geometry.mobility import NO_OBSTACLES, Fault, Mobility, Obstacles
from enfilade.geometry.packing import packed_prisms, per_terrain, vector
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
    for at in _free_places(course, centre, fences, furthest):
        if not accept or accept(at):
            return _slide(at, (centre[0], centre[1], at[2]), is_legal)
    return None


def _clamp_to_table(course: Course, point: Point) -> Point:
    terrain, radius = course.terrain, int(course.gait.radius)
    return (
        min(max(point[0], radius), terrain.width - radius),
        min(max(point[1], radius), terrain.depth - radius),
        min(max(point[2], 0), _highest(terrain)),
    )


@per_terrain
def _highest(terrain: Terrain) -> int:
    return max((prism.top for prism in terrain.prisms), default=0)


def _free_places(
    course: Course, centre: Point, fences: list[_Fence], furthest: float
) -> Iterator[Point]:
    """Nearest first, in ever wider and coarser shells. Each is judged by the solids near it."""
    gait, packed_fences = course.gait, np.array(fences, np.float64).reshape(-1, 4)
    diagonal = math.hypot(gait.width, gait.depth, _highest(course.terrain))
    reach = _FIRST_REACH
    while reach // 2 < min(furthest, diagonal):
        radius = reach + gait.radius + TOLERANCE
        rows = kernels.standing.rows_reached(course.solids, vector(centre), radius)
        near = course.solids.take(rows, 0)
        tops = sorted({0.0, *near[near[:, HEADROOM] >= gait.height, TOP].tolist()})
        levels = tuple(top - centre[2] for top in tops if abs(top - centre[2]) <= reach)
        places = (_near_shell if reach <= _NEAR else _shell)(reach, levels) + centre
        scene, index = (near, course.models, gait, packed_fences, places), -1
        while (index := kernels.standing.next_free(*scene, index + 1)) < len(places):
            x, y, z = map(int, places[index].tolist())
            yield x, y, z
        reach *= 2


def _shell(reach: int, levels: tuple[float, ...]) -> Floats:
    """The offsets that are within a reach and beyond the reach before it, nearest first."""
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


def _slide(legal: Point, wanted: Point, is_legal: Callable[[Point], bool]) -> Point:
    """Closes the last of the distance, so that a base pushed out of a wall ends up touching it."""
    if is_legal(wanted):
        return wanted
    while math.dist(legal, wanted) > 2:
        middle = between(legal, wanted, 0.5)
        legal, wanted = (middle, wanted) if is_legal(middle) else (legal, middle)
    return legal
