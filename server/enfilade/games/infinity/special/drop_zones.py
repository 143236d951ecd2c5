"""A Drop Zone: a Circular Template of level ground, open to the sky and in plain view."""

from collections.abc import Sequence

from enfilade.games.infinity.sequence.entry import obstacles_to_deploy
from enfilade.games.infinity.sequence.templates import CIRCULAR
from enfilade.games.infinity.special.visibility import (
    LOW_VISIBILITY,
    POOR_VISIBILITY,
    ZERO_VISIBILITY,
)
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.zones import ENDLESS_HEIGHT
from enfilade.geometry import (
    TOLERANCE,
    Cylinder,
    Point,
    Polygon,
    horizontal_distance,
    in_area,
    nearest_standing_place,
    point_at_bearing,
    regular_polygon,
    standing_fault,
    surfaces_at,
)

RADIUS = CIRCULAR.length
_MURK = {LOW_VISIBILITY.name, POOR_VISIBILITY.name, ZERO_VISIBILITY.name}


def drop_zone(table: Table, bodies: Sequence[Cylinder]) -> Point | None:
    """The centre of a Drop Zone that holds all the bases, if one is found."""
    xs, ys, zs = zip(*(body.at for body in bodies), strict=True)
    middle, slack = (sum(xs) // len(xs), sum(ys) // len(ys), zs[0]), RADIUS - bodies[0].radius
    around = (
        point_at_bearing(middle, bearing, slack * thirds // 3)
        for thirds in (1, 2, 3)
        for bearing in range(0, 360, 15)
    )
    for centre in (middle, *around) if len({*zs}) == 1 else ():
        reaches = (horizontal_distance(centre, body.at) + body.radius for body in bodies)
        if max(reaches) <= RADIUS + TOLERANCE and _is_clear(table, centre):
            return centre
    return None


def find_drop_zone(table: Table, trooper: Trooper, inside: Polygon) -> Point | None:
    """The centre of an empty one, near the middle of the outline."""
    x, y = (sum(axis) // len(inside) for axis in zip(*inside, strict=True))
    around = obstacles_to_deploy(table, trooper, aloof=True)
    return nearest_standing_place(
        table.terrain,
        _shaft((x, y, 0)),
        around,
        inside=inside,
        accept=lambda c: _is_clear(table, c),
    )


def _shaft(centre: Point) -> Cylinder:
    return Cylinder(centre, RADIUS, ENDLESS_HEIGHT)


def _is_clear(table: Table, centre: Point) -> bool:
    shaft, level = _shaft(centre), centre[2]
    murky = (zone for zone in table.zones if not _MURK.isdisjoint(zone.rules))
    if any(in_area(shaft, zone.area) for zone in murky) or standing_fault(table.terrain, shaft):
        return False
    rim = regular_polygon(centre, RADIUS - TOLERANCE) if level else ()
    return all(level in surfaces_at(table.terrain, x, y) for x, y in rim)
