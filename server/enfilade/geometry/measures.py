"""Distances, contact, facing and outlines."""

import math
from collections.abc import Iterable
from functools import lru_cache

from enfilade.geometry.shapes import TOLERANCE, Area, Cylinder, Point, Polygon, Side, Terrain, sides


def distance(a: Point, b: Point) -> int:
    return round(math.dist(a, b))


def horizontal_distance(a: Point, b: Point) -> int:
    return round(math.dist(a[:2], b[:2]))


def gap(a: Cylinder, b: Cylinder) -> int:
    """From base edge to base edge, in three dimensions."""
    across, up = _rim_to_rim(a, b), a.at[2] - b.at[2]
    return round(math.hypot(across, up)) if across > 0 else abs(up)


def horizontal_gap(a: Cylinder, b: Cylinder) -> int:
    """From base edge to base edge, seen from above."""
    return round(max(0.0, _rim_to_rim(a, b)))


def gap_to_point(model: Cylinder, point: Point) -> int:
    """From the edge of the base to a point, in three dimensions."""
    (x, y, z), (px, py, pz) = model.at, point
    across = math.hypot(x - px, y - py) - model.radius
    return round(math.hypot(across, z - pz)) if across > 0 else abs(z - pz)


def within(a: Cylinder, b: Cylinder, reach: int) -> bool:
    """Whether the gap between two bases is at most `reach`, give or take the tolerance."""
    plainly_not = math.dist(a.at, b.at) > a.radius + b.radius + reach + TOLERANCE + 1
    return not plainly_not and gap(a, b) <= reach + TOLERANCE


def touching(a: Cylinder, b: Cylinder) -> bool:
    """Whether two silhouettes are in contact."""
    return _rim_to_rim(a, b) <= TOLERANCE and _top_to_bottom(a, b) <= TOLERANCE


def overlapping(a: Cylinder, b: Cylinder) -> bool:
    """Whether two silhouettes share space, by more than the tolerance."""
    return _rim_to_rim(a, b) < -TOLERANCE and _top_to_bottom(a, b) < 0


def bearing(origin: Point, target: Point) -> int:
    """The facing that looks at `target`: 0 to 359 degrees, counter-clockwise from +x."""
    return round(math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0]))) % 360


def point_at_bearing(origin: Point, facing: int, length: int) -> Point:
    """The point `length` away along `facing`, at the same height."""
    dx, dy = _heading(facing)
    return origin[0] + round(dx * length), origin[1] + round(dy * length), origin[2]


def in_front_arc(viewer: Cylinder, facing: int, target: Cylinder) -> bool:
    """Whether any part of `target` is in the 180 degrees in front of `viewer`."""
    dx, dy = _heading(facing)
    ahead = dx * (target.at[0] - viewer.at[0]) + dy * (target.at[1] - viewer.at[1])
    return round(ahead) + target.radius >= 0


def rectangle(left: int, near: int, right: int, far: int) -> Polygon:
    """The upright rectangle between two opposite corners, given in either order."""
    (left, right), (near, far) = sorted((left, right)), sorted((near, far))
    return (left, near), (right, near), (right, far), (left, far)


def regular_polygon(centre: Point, radius: int, corners: int = 16) -> Polygon:
    """An outline with its corners on a circle, for round areas such as smoke."""
    return tuple(
        point_at_bearing(centre, 360 * corner // corners, radius)[:2] for corner in range(corners)
    )


def convex_hull(points: Iterable[tuple[int, int]]) -> Polygon:
    """The least outline that holds the points, starting from the westernmost."""
    ordered = sorted(set(points))
    hull: list[tuple[int, int]] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[tuple[int, int]] = []
        for x, y in sweep:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        hull += chain[:-1]
    return tuple(hull)


def depth_inside(polygon: Polygon, x: float, y: float) -> float:
    """How far a point is from the outline: positive inside it, negative outside."""
    edges = sides(polygon)
    depth = min(
        ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / math.hypot(bx - ax, by - ay)
        for (ax, ay), (bx, by) in edges
    )
    return depth if depth >= 0 else -min(distance_to_segment(x, y, a, b) for a, b in edges)


def nearest_side(polygon: Polygon, x: int, y: int) -> Side:
    return min(sides(polygon), key=lambda side: math.dist(foot_on(side, x, y), (x, y)))


def foot_on(side: Side, x: int, y: int) -> tuple[int, int]:
    """The point of a side that is nearest to a spot."""
    (ax, ay), (bx, by) = side
    share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)
    share = min(1.0, max(0.0, share))
    return round(ax + share * (bx - ax)), round(ay + share * (by - ay))


def distance_to_segment(x: float, y: float, a: tuple[int, int], b: tuple[int, int]) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy or 1)
    share = min(1.0, max(0.0, share))
    return math.hypot(a[0] + share * dx - x, a[1] + share * dy - y)


def base_inside(model: Cylinder, polygon: Polygon) -> bool:
    """Whether the whole base is inside the outline, seen from above."""
    return depth_inside(polygon, *model.at[:2]) >= model.radius - TOLERANCE


def base_touches(model: Cylinder, polygon: Polygon) -> bool:
    """Whether any of the base is inside the outline or in contact with it, seen from above."""
    (x, y, _), reach = model.at, model.radius + TOLERANCE
    xs, ys = zip(*polygon, strict=True)
    near = min(xs) - reach <= x <= max(xs) + reach and min(ys) - reach <= y <= max(ys) + reach
    return near and depth_inside(polygon, x, y) >= -reach


def grown(polygon: Polygon, margin: int) -> Polygon:
    """The outline with each side moved outwards by a margin, or inwards if that is negative."""
    normals = [
        ((by - ay) / length, (ax - bx) / length)
        for (ax, ay), (bx, by) in sides(polygon)
        if (length := math.hypot(bx - ax, by - ay))
    ]
    corners = []
    for index, (x, y) in enumerate(polygon):
        (ux, uy), (vx, vy) = normals[index - 1], normals[index]
        mitre = margin / (1 + ux * vx + uy * vy)
        corners.append((x + round((ux + vx) * mitre), y + round((uy + vy) * mitre)))
    return tuple(corners)


def in_area(model: Cylinder, area: Area) -> bool:
    """Whether any part of the silhouette is in the area."""
    level = model.at[2]
    return area.base - model.height < level <= area.top and base_touches(model, area.polygon)


def gap_to_table_edge(terrain: Terrain, model: Cylinder) -> int:
    """From the base to the nearest edge of the table; negative if it hangs over."""
    x, y, _ = model.at
    return min(x, y, terrain.width - x, terrain.depth - y) - model.radius


@lru_cache(maxsize=1024)
def _heading(facing: int) -> tuple[float, float]:
    angle = math.radians(facing)
    return math.cos(angle), math.sin(angle)


def _rim_to_rim(a: Cylinder, b: Cylinder) -> float:
    (ax, ay, _), (bx, by, _) = a.at, b.at
    return math.hypot(ax - bx, ay - by) - (a.radius + b.radius)


def _top_to_bottom(a: Cylinder, b: Cylinder) -> int:
    return max(a.at[2] - b.at[2] - b.height, b.at[2] - a.at[2] - a.height)
