"""Judging a path, and cutting it down to what is legal."""

import math
from collections.abc import Iterator
from itertools import pairwise

from enfilade.geometry.course import Course, plan_course
from enfilade.geometry.mobility import NO_OBSTACLES, Fault, Mobility, Obstacles, Route, Travel
from enfilade.geometry.paths import between
from enfilade.geometry.shapes import MM, Cylinder, Path, Point, Terrain
from enfilade.geometry.standing import surfaces_at

_BACK_OFF = 3 * MM


def check_path(
    terrain: Terrain,
    mover: Cylinder,
    path: Path,
    mobility: Mobility,
    obstacles: Obstacles = NO_OBSTACLES,
) -> Travel | Fault:
    """What a path costs, or the first thing wrong with it. Staying put is always legal."""
    if not path or path[0] != mover.at:
        return Fault("The path must start where the model stands.", mover.at)
    if all(point == mover.at for point in path):
        return Travel(0)
    course = plan_course(terrain, mover, mobility, obstacles, moving=True)
    travel = course.travel(path)
    return travel if isinstance(travel, Fault) else course.place_fault(path[-1]) or travel


def legal_part(
    terrain: Terrain,
    mover: Cylinder,
    path: Path,
    mobility: Mobility,
    obstacles: Obstacles = NO_OBSTACLES,
    *,
    limit: int | None = None,
) -> Route:
    """The longest start of a path that is legal and costs at most `limit`.

    This is a forced or interrupted move: it stops at walls, edges and clearances.
    """
    course = plan_course(terrain, mover, mobility, obstacles, moving=True)
    return follow(course, (mover.at, *path), limit)


def follow(course: Course, path: Path, limit: int | None) -> Route:
    """Goes along a path until something stops it, then back to the last place to stand."""
    path = (path[0], *(b for a, b in pairwise(path) if a != b))
    for candidate in _shortenings(course, path, math.inf if limit is None else limit):
        if course.place_fault(candidate[-1]) is None:
            travel = course.travel(candidate)
            if isinstance(travel, Travel) and (limit is None or travel.cost <= limit):
                return Route(candidate, travel.cost, travel.drops, reached=candidate == path)
    return Route(path[:1], 0, (), reached=len(path) == 1)


def _shortenings(course: Course, path: Path, budget: float) -> Iterator[Path]:
    """Ever shorter starts of the path, from the first place where it fails."""
    shares = []
    for a, b in pairwise(path):
        fault, cost, _ = course.leg(a, b)
        share = min(_share_on_table(course, a, b), max(0, budget) / cost if cost else 1.0)
        if fault:
            share = min(share, math.dist(a, fault.at) / math.dist(a, b))
        shares.append(1.0 if cost < budget + 0.5 and not fault else share)
        budget -= cost
        if fault or shares[-1] < 1:
            break
    for index in reversed(range(len(shares))):
        for stop in _stops(course, path[index], path[index + 1], shares[index]):
            yield *path[: index + 1], stop


def _share_on_table(course: Course, a: Point, b: Point) -> float:
    radius, share = course.gait.radius, 1.0
    for start, end, size in zip(a, b, (course.gait.width, course.gait.depth), strict=False):
        inside = min(max(end, radius), size - radius)
        if inside != end:
            share = min(share, (inside - start) / (end - start) if end != start else 0.0)
    return share


def _stops(course: Course, a: Point, b: Point, share: float) -> Iterator[Point]:
    """Places to try on a leg, going back from `share`, each on every surface within reach."""
    if share == 1:
        yield b
    run = math.dist(a[:2], b[:2])
    furthest = share * run
    backs = (0, 1, 2, *range(MM, math.ceil(furthest), _BACK_OFF))
    for along in (furthest - back for back in backs if back < furthest):
        x, y, z = between(a, b, along / run)
        for level in reversed(surfaces_at(course.terrain, x, y)):
            if course.gait.flying or abs(level - a[2]) <= course.gait.vault or level == z:
                yield x, y, level
