"""Who sees what, from how far, and with how much cover."""

import math
from collections.abc import Iterable

from enfilade.games.star_breach.memos import per_scene
from enfilade.games.star_breach.table import Soldier, Table
from enfilade.geometry import (
    INCH,
    MM,
    TOLERANCE,
    Cylinder,
    Point,
    gap_to_point,
    in_sight,
    overlapping,
    percent_visible,
    sees_point,
    within,
)

HIGH_GROUND = 3 * INCH
LOB_HEIGHT = 3 * INCH + MM
LEAST_COVER = 10
"""The share of a model, in percent, that must be hidden: hands and feet do not count."""

_Answers = dict[tuple[Cylinder, Cylinder], bool]


def sees(table: Table, viewer: Soldier, target: Soldier) -> bool:
    """Other models never block sight; they only give cover."""
    known, ends = _lines_tried(table), (viewer.body, target.body)
    if ends not in known:
        known[ends] = in_sight(table.terrain, *ends, _smoke_between(table, *ends))
    return known[ends]


def sees_spot(table: Table, viewer: Soldier, spot: Point) -> bool:
    """A spot under a model counts as seen if the model is."""
    smoke = _smoke_between(table, viewer.body, Cylinder(spot, MM, MM))
    return sees_point(table.terrain, viewer.body, spot, smoke) or any(
        sees(table, viewer, other) for other in around(table, spot, 0)
    )


def can_lob(table: Table, thrower: Soldier, spot: Point) -> bool:
    """Whether there is a way up, across just above a 3" obstacle, and down to the spot."""
    rise, fall = (Cylinder((x, y, z + LOB_HEIGHT), MM, MM) for x, y, z in (thrower.at, spot))
    return (
        in_sight(table.terrain, thrower.body, rise)
        and in_sight(table.terrain, rise, fall)
        and sees_point(table.terrain, fall, spot)
    )


def in_cover(table: Table, shooter: Soldier, target: Soldier) -> bool:
    if shooter.id == target.id:
        return False
    if any(overlapping(cloud.body, target.body) for cloud in table.clouds):
        return True
    known = _covers_tried(table)
    if (ends := (shooter.body, target.body)) not in known:
        bodies = [soldier.body for soldier in table.standing] + _smoke_between(table, *ends)
        known[ends] = percent_visible(table.terrain, *ends, bodies) <= 100 - LEAST_COVER
    return known[ends]


def has_high_ground(soldier: Soldier, other: Soldier) -> bool:
    return soldier.at[2] - other.at[2] >= HIGH_GROUND - TOLERANCE


def near(soldier: Soldier, others: Iterable[Soldier], inches: int) -> list[Soldier]:
    """A soldier that is off the table is near nobody."""
    if not soldier.place:
        return []
    body, reach = soldier.body, inches * INCH
    return [other for other in others if other.place and within(body, other.body, reach)]


def around(table: Table, spot: Point, reach: int) -> list[Soldier]:
    """Those whose bases are within reach of a spot. Most are plainly too far off to measure."""
    reach += TOLERANCE
    return [
        each
        for each in table.standing
        if math.dist(each.body.at, spot) <= each.body.radius + reach + 1
        and gap_to_point(each.body, spot) <= reach
    ]


@per_scene
def _lines_tried(table: Table) -> _Answers:
    """Each weapon, ability and aura asks about the same lines."""
    return {}


@per_scene
def _covers_tried(table: Table) -> _Answers:
    """A shot is weighed for going Down, and then fired, with nobody changed in between."""
    return {}


def _smoke_between(table: Table, *ends: Cylinder) -> list[Cylinder]:
    """A cloud hides what is behind it, but not what is in it, nor anything from those in it."""
    return [c.body for c in table.clouds if not any(overlapping(c.body, end) for end in ends)]
