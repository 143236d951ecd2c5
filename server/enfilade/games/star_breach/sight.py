"""Who sees what, from how far, and with how much cover."""

from collections.abc import Iterable

from enfilade.games.star_breach.table import Soldier, Table
from enfilade.geometry import (
    INCH,
    MM,
    TOLERANCE,
    Cylinder,
    Point,
    gap_to_point,
    in_sight,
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
    return in_sight(table.terrain, viewer.body, target.body)


def sees_spot(table: Table, viewer: Soldier, spot: Point) -> bool:
    """A spot under a model counts as seen if the model is."""
    return sees_point(table.terrain, viewer.body, spot) or any(
        gap_to_point(other.body, spot) <= TOLERANCE and sees(table, viewer, other)
        for other in table.standing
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
    bodies = [soldier.body for soldier in table.standing]
    return percent_visible(table.terrain, shooter.body, target.body, bodies) <= 100 - LEAST_COVER


def has_high_ground(soldier: Soldier, other: Soldier) -> bool:
    return soldier.at[2] - other.at[2] >= HIGH_GROUND - TOLERANCE


def near(soldier: Soldier, others: Iterable[Soldier], inches: int) -> list[Soldier]:
    return [other for other in others if within(soldier.body, other.body, inches * INCH)]
