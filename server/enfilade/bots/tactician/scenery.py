"""Places to stand, read from the table's view."""

import math
from collections.abc import Iterator

from enfilade.bots.surroundings import Surroundings
from enfilade_protocol.base import Point, Polygon
from enfilade_protocol.prompts import PathParameter

INCH = 254
LOW = 2 * INCH


def shelters(around: Surroundings, route: PathParameter, enemy: Point) -> list[Point]:
    """The places within a move that have low scenery between them and the enemy."""
    radius = around.pieces[route.piece].radius
    low = (prism for prism in around.table.prisms if not prism.base and prism.height < LOW)
    spots = (_behind(prism.polygon, enemy, radius) for prism in low)
    return [spot for spot in spots if math.dist(route.start, spot) < route.limit]


def ring(
    around: Surroundings, centre: Point, reach: float, towards: Point, count: int
) -> Iterator[Point]:
    """Evenly spaced places on the ground, less those off the table or inside scenery."""
    table, (x, y, _) = around.table, centre
    ahead = math.atan2(towards[1] - y, towards[0] - x)
    for turn in range(count):
        angle = ahead + math.tau * turn / count
        spot = round(x + reach * math.cos(angle)), round(y + reach * math.sin(angle)), 0
        on_table = INCH < spot[0] < table.width - INCH and INCH < spot[1] < table.depth - INCH
        if on_table and not any(
            not prism.base and _inside(prism.polygon, spot) for prism in table.prisms
        ):
            yield spot


def _sides(polygon: Polygon) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    return zip(polygon, (*polygon[1:], polygon[0]), strict=True)


def _inside(polygon: Polygon, spot: Point) -> bool:
    x, y, _ = spot
    return all(
        (bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in _sides(polygon)
    )


def _behind(polygon: Polygon, enemy: Point, radius: int) -> Point:
    """Where a base touches the side of the scenery that is turned furthest from the enemy."""

    def outside(a: tuple[int, int], b: tuple[int, int]) -> Point:
        scale = (radius + 2) / math.dist(a, b)
        x, y = (a[0] + b[0]) / 2 + (b[1] - a[1]) * scale, (a[1] + b[1]) / 2 - (b[0] - a[0]) * scale
        return round(x), round(y), 0

    spots = (outside(*side) for side in _sides(polygon))
    return max(spots, key=lambda spot: math.dist(spot, enemy))
