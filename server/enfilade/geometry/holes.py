"""Holes cut through scenery. What is left is ordinary prisms, so sight and movement both obey."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from enfilade.geometry.measures import (
    convex_hull,
    depth_inside,
    foot_on,
    nearest_side,
    regular_polygon,
)
from enfilade.geometry.shapes import MM, TOLERANCE, Ladder, Point, Polygon, Prism, Terrain, sides

_Corner = tuple[float, float]

_THINNEST = MM
"""A sliver thinner than this is not left standing."""


def nearest_face(terrain: Terrain, point: Point) -> Point | None:
    """The point of any scenery that is nearest to this one, or None on a bare table."""
    faces = (_nearest_on(prism, point) for prism in terrain.prisms)
    return min(faces, key=lambda face: math.dist(face, point), default=None)


def with_hole(terrain: Terrain, point: Point, width: int) -> Terrain:
    """The terrain with a hole right through the face that is nearest to `point`.

    In a floor or a roof it is an octagon. In a wall it is a square, raised if need be so that all
    of it is above the table. A ladder that it touches goes too.
    """
    pierced = min(terrain.prisms, key=lambda prism: math.dist(_nearest_on(prism, point), point))
    x, y, z = face = _nearest_on(pierced, point)
    if z and z in (pierced.base, pierced.top) and depth_inside(pierced.polygon, x, y) > TOLERANCE:
        hole = replace(pierced, polygon=regular_polygon(face, width // 2, 8))
    else:
        hole = Prism(_tunnel(pierced.polygon, x, y, width), max(0, z - width // 2), width, "wall")
    return replace(
        terrain,
        prisms=tuple(part for prism in terrain.prisms for part in _without(prism, hole)),
        ladders=tuple(ladder for ladder in terrain.ladders if not _touches(ladder, hole)),
    )


def _nearest_on(prism: Prism, point: Point) -> Point:
    x, y, z = point
    edges = sides(prism.polygon)
    if any((bx - ax) * (y - ay) < (by - ay) * (x - ax) for (ax, ay), (bx, by) in edges):
        x, y = min([foot_on(side, x, y) for side in edges], key=partial(math.dist, (x, y)))
    return x, y, min(max(z, prism.base), prism.top)


def _tunnel(polygon: Polygon, x: int, y: int, width: int) -> Polygon:
    """The outline of a way in by the nearest side, and out at the back."""
    (ax, ay), (bx, by) = side = nearest_side(polygon, x, y)
    dx, dy = (bx - ax) / math.dist(*side), (by - ay) / math.dist(*side)
    depths = [(py - y) * dx - (px - x) * dy for px, py in polygon]
    near, far, half = min(depths) - TOLERANCE, max(depths) + TOLERANCE, width / 2
    return tuple(
        (round(x + along * dx - inward * dy), round(y + along * dy + inward * dx))
        for along, inward in ((-half, near), (half, near), (half, far), (-half, far))
    )


def _without(prism: Prism, hole: Prism) -> Iterator[Prism]:
    low, high = max(prism.base, hole.base), min(prism.top, hole.top)
    within: Sequence[_Corner] = prism.polygon
    around = []
    for a, b in sides(hole.polygon):
        around.append(_outline(_left_of(within, b, a)))
        within = _left_of(within, a, b)
    if low >= high or not (cut := _outline(within)):
        yield prism
        return
    yield from (replace(prism, polygon=polygon) for polygon in around if polygon)
    for base, top in ((prism.base, low), (high, prism.top)):
        if top - base >= _THINNEST:
            yield replace(prism, polygon=cut, base=base, height=top - base)


def _left_of(corners: Sequence[_Corner], a: _Corner, b: _Corner) -> list[_Corner]:
    kept = []
    for p, q in zip(corners, (*corners[1:], *corners[:1]), strict=True):
        here, there = _turn(a, b, p), _turn(a, b, q)
        if here >= 0:
            kept.append(p)
        if here * there < 0:
            share = here / (here - there)
            kept.append((p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])))
    return kept


def _outline(corners: Sequence[_Corner]) -> Polygon:
    """Whole-numbered corners, still convex after the rounding; none at all for a sliver."""
    hull = convex_hull((round(x), round(y)) for x, y in corners)
    widths = (max(_turn(a, b, p) for p in hull) / math.dist(a, b) for a, b in sides(hull))
    return hull if len(hull) > 2 and min(widths) >= _THINNEST else ()


def _turn(a: _Corner, b: _Corner, point: _Corner) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _touches(ladder: Ladder, hole: Prism) -> bool:
    level = ladder.foot[2] < hole.top and ladder.top[2] > hole.base
    return level and depth_inside(hole.polygon, *ladder.foot[:2]) >= -TOLERANCE
