"""Paths as plain lines: their length, the points on them and the areas that they cross."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from enfilade.geometry.measures import distance_to_segment, in_area
from enfilade.geometry.shapes import TOLERANCE, Area, Cylinder, Path, Point, Polygon, Terrain, sides


class PathPoint(NamedTuple):
    """A place on a path, and how far along the path it is."""

    at: Point
    distance: int


def path_length(path: Path) -> int:
    """The length of the line. What a move along it costs comes from `check_path`."""
    return round(sum(math.dist(a, b) for a, b in pairwise(path)))


def between(a: Point, b: Point, share: float) -> Point:
    return (
        round(a[0] + (b[0] - a[0]) * share),
        round(a[1] + (b[1] - a[1]) * share),
        round(a[2] + (b[2] - a[2]) * share),
    )


def cut_path(path: Path, distance: int) -> Path:
    """The first `distance` of a path. `legal_part` also sees that a model can stop there."""
    left = float(distance)
    for index, (a, b) in enumerate(pairwise(path), start=1):
        length = math.dist(a, b)
        if left < length - 0.5:
            end = between(a, b, left / length) if left > 0 else a
            return path[:index] if end == a else (*path[:index], end)
        left -= length
    return path


def point_along(path: Path, distance: int) -> Point:
    """The point `distance` along a path, or its end if it is shorter."""
    return cut_path(path, distance)[-1]


def nearest_on_path(path: Path, point: Point) -> PathPoint:
    """The place on a path that is closest to `point`; the earliest, if several are."""
    candidates = [PathPoint(path[0], 0)]
    travelled = 0.0
    for a, b in pairwise(path):
        length = math.dist(a, b)
        ahead = sum((p - s) * (e - s) for p, s, e in zip(point, a, b, strict=True))
        share = min(1.0, max(0.0, ahead / length**2)) if length else 0.0
        candidates.append(PathPoint(between(a, b, share), round(travelled + share * length)))
        travelled += length
    return min(candidates, key=lambda candidate: math.dist(candidate.at, point))


def areas_on_path(terrain: Terrain, mover: Cylinder, path: Path) -> tuple[Area, ...]:
    """The areas that any part of the mover starts in, enters or crosses."""
    return tuple(
        area
        for area in terrain.areas
        if any(in_area(mover.moved_to(point), area) for point in path)
        or any(_sweeps(mover, a, b, area) for a, b in pairwise(path))
    )


def lies_between(area: Area, a: Cylinder, b: Cylinder) -> bool:
    """Whether either model is in the area, or the line between their middles passes through it."""
    x, y, radius = _bounding_circle(area.polygon)
    if distance_to_segment(x, y, a.at[:2], b.at[:2]) > radius + max(a.radius, b.radius) + TOLERANCE:
        return False
    near = (m for m in (a, b) if math.dist((x, y), m.at[:2]) <= radius + m.radius + TOLERANCE)
    return _crosses(area, a, b) or any(in_area(model, area) for model in near)


@lru_cache(maxsize=256)
def _bounding_circle(polygon: Polygon) -> tuple[float, float, float]:
    x, y = (sum(axis) / len(polygon) for axis in zip(*polygon, strict=True))
    return x, y, max(math.dist((x, y), corner) for corner in polygon)


def _crosses(area: Area, a: Cylinder, b: Cylinder) -> bool:
    first, second = sorted((*model.at[:2], model.at[2] + model.height // 2) for model in (a, b))
    return _pierces(first, second, area.polygon, area.base, area.top)


def _sweeps(mover: Cylinder, a: Point, b: Point, area: Area) -> bool:
    lowest = area.base - mover.height + 1
    if max(a[2], b[2]) < lowest or min(a[2], b[2]) > area.top:
        return False
    reach = mover.radius + TOLERANCE
    return (
        _pierces(a, b, area.polygon, lowest, area.top)
        or any(distance_to_segment(x, y, a[:2], b[:2]) <= reach for x, y in area.polygon)
        or any(in_area(mover.moved_to((*end[:2], area.base)), area) for end in (a, b))
    )


def _pierces(a: Point, b: Point, polygon: Polygon, bottom: int, top: int) -> bool:
    """Clips the segment by each face in turn, given how far inside that face its ends are."""
    depths = [(a[2] - bottom, b[2] - bottom), (top - a[2], top - b[2])]
    depths += [
        (
            (qx - px) * (a[1] - py) - (qy - py) * (a[0] - px),
            (qx - px) * (b[1] - py) - (qy - py) * (b[0] - px),
        )
        for (px, py), (qx, qy) in sides(polygon)
    ]
    if any(start < 0 and end < 0 for start, end in depths):
        return False
    enters = max((start / (start - end) for start, end in depths if start < 0), default=0.0)
    leaves = min((start / (start - end) for start, end in depths if end < 0), default=1.0)
    return enters <= leaves
