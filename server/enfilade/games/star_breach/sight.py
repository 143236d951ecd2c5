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
    gap,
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


def sees(table: Table, viewer: Soldier, target: Soldier) -> bool:
    """Other models never block sight; they only give cover."""
    return _in_sight(table, viewer.body, target.body)


def sees_spot(table: Table, viewer: Soldier, spot: Point) -> bool:
    """A spot under a model counts as seen if the model is."""
    return _spot_in_sight(table, viewer.body, spot)


def can_lob(table: Table, thrower: Soldier, spot: Point) -> bool:
    """Whether there is a way up, across just above a 3" obstacle, and down to the spot."""
    rise, fall = (Cylinder((x, y, z + LOB_HEIGHT), MM, MM) for x, y, z in (thrower.at, spot))
    return (
        in_sight(table.terrain, thrower.body, rise)
        and in_sight(table.terrain, rise, fall)
        and sees_point(table.terrain, fall, spot)
    )


def in_cover(table: Table, shooter: Soldier, target: Soldier) -> bool:
    return shooter.id != target.id and _covered(table, shooter.body, target.body)


def has_high_ground(soldier: Soldier, other: Soldier) -> bool:
    return soldier.at[2] - other.at[2] >= HIGH_GROUND - TOLERANCE


def near(soldier: Soldier, others: Iterable[Soldier], inches: int) -> list[Soldier]:
    """A soldier that is off the table is near nobody."""
    if not soldier.place:
        return []
    body, reach = soldier.body, inches * INCH
    return [other for other in others if other.place and within(body, other.body, reach)]


def nearest_within(soldier: Soldier, others: Iterable[Soldier], reach: int) -> list[Soldier]:
    """Nearest first."""
    body = soldier.body
    close = [other for other in others if within(body, other.body, reach)]
    return sorted(close, key=lambda other: gap(body, other.body))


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
def _in_sight(table: Table, viewer: Cylinder, target: Cylinder) -> bool:
    return in_sight(table.terrain, viewer, target, _smoke_between(table, viewer, target))


@per_scene
def _spot_in_sight(table: Table, viewer: Cylinder, spot: Point) -> bool:
    smoke = _smoke_between(table, viewer, Cylinder(spot, MM, MM))
    return sees_point(table.terrain, viewer, spot, smoke) or any(
        _in_sight(table, viewer, other.body) for other in around(table, spot, 0)
    )


@per_scene
def _covered(table: Table, viewer: Cylinder, target: Cylinder) -> bool:
    if any(overlapping(cloud.body, target) for cloud in table.clouds):
        return True
    bodies = [soldier.body for soldier in table.standing] + _smoke_between(table, viewer, target)
    return percent_visible(table.terrain, viewer, target, bodies) <= 100 - LEAST_COVER


def _smoke_between(table: Table, *ends: Cylinder) -> list[Cylinder]:
    """A cloud hides what is behind it, but not what is in it, nor anything from those in it."""
    return [c.body for c in table.clouds if not any(overlapping(c.body, end) for end in ends)]
