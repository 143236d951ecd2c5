"""Whether one straight leg of a path is legal, and what it costs.

A finding is a verdict, the row of the solid or model at fault, and how far along the leg it is.
"""

import math

from enfilade.geometry.kernels.layout import (
    BARRED,
    BLOCKS,
    BOTTOM,
    CLEARANCE,
    GRIP,
    HEADROOM,
    HEIGHT,
    RADIUS,
    SLACK,
    TOP,
    Floats,
    Gait,
    Vector,
    Verdict,
    X,
    Y,
    Z,
)
from enfilade.geometry.kernels.outlines import box_is_near, circle_span, leaf, norm, swept_span

Finding = tuple[Verdict, int, float]

LADDER_REACH = 100.0
"""How far the edge of a base may be from a ladder that it uses."""


@leaf
def off_table(gait: Gait, point: Vector) -> bool:
    x, y, z = point
    return z < 0 or min(x, y, gait.width - x, gait.depth - y) < gait.radius


@leaf
def obstructs(solids: Floats, row: int, gait: Gait, low: float, high: float) -> bool:
    """Whether a solid stops a base that is between two levels, rather than being vaulted."""
    if solids[row, BOTTOM] >= high + gait.height:
        return False
    if solids[row, BARRED]:
        return bool(solids[row, TOP] >= low)
    rise = solids[row, TOP] - low
    return bool(rise > gait.vault or (rise > 0 and 0 < solids[row, HEADROOM] < gait.height))


@leaf
def keep_out(models: Floats, row: int, gait: Gait, low: float, high: float) -> float:
    """How near a model's centre that of a base between two levels may come, seen from above."""
    level, clearance = models[row, Z], models[row, CLEARANCE]
    apart = max(0.0, level - high, low - level)
    contact = float(models[row, RADIUS] + gait.radius)
    if apart < clearance:
        return contact + math.sqrt(clearance * clearance - apart * apart)
    return contact if low < level + models[row, HEIGHT] and level < high + gait.height else 0.0


@leaf
def supported_until(solids: Floats, gait: Gait, a: Vector, b: Vector) -> float:
    """How far along a leg the base keeps touching a surface at the level of either end."""
    if min(a[2], b[2]) == 0:
        return 1.0
    reach = gait.radius + GRIP
    leap = max(0.0, gait.jump - 2 * gait.radius) / max(1.0, norm(b[0] - a[0], b[1] - a[1]))
    supported, next_by = -1.0, 0.0
    while supported < 1:
        before = supported
        for row in range(len(solids)):
            level = solids[row, TOP] == a[2] or solids[row, TOP] == b[2]
            if level and solids[row, HEADROOM] >= gait.height:
                enters, leaves = swept_span(solids, row, a, b, reach)
                if enters <= min(leaves, next_by) and leaves > supported:
                    supported, next_by = leaves, leaves + leap
        if supported == before:
            break
    return max(0.0, supported)


@leaf
def model_in_way(models: Floats, gait: Gait, a: Vector, b: Vector) -> Finding:
    low, high = min(a[2], b[2]), max(a[2], b[2])
    verdict, culprit, first = Verdict.CLEAR, -1, 2.0
    for row in range(len(models)):
        if models[row, BLOCKS]:
            reach = max(0.0, keep_out(models, row, gait, low, high) - SLACK)
            enters, leaves = circle_span(models[row, X], models[row, Y], reach, a, b)
            if enters <= leaves and enters < first:
                verdict, culprit, first = Verdict.MODEL, row, enters
    return verdict, culprit, first


@leaf
def solid_in_way(solids: Floats, gait: Gait, a: Vector, b: Vector, any_one: bool) -> Finding:
    """The first solid that the base runs into or, to save time, any one."""
    low, high = min(a[2], b[2]), max(a[2], b[2])
    verdict, culprit, first = Verdict.CLEAR, -1, 2.0
    for row in range(len(solids)):
        if box_is_near(solids, row, a, b, gait.radius) and obstructs(solids, row, gait, low, high):
            enters, leaves = swept_span(solids, row, a, b, gait.radius - SLACK)
            if enters <= leaves and enters < first:
                verdict, culprit, first = Verdict.SOLID, row, enters
                if any_one:
                    break
    return verdict, culprit, first


@leaf
def _at_ladder(ladders: Floats, gait: Gait, a: Vector, b: Vector) -> bool:
    for row in range(len(ladders)):
        beside = norm(ladders[row, X] - a[0], ladders[row, Y] - a[1]) <= gait.radius + LADDER_REACH
        if beside and ladders[row, Z] <= min(a[2], b[2]) and max(a[2], b[2]) <= ladders[row, -1]:
            return True
    return False


@leaf
def price(ladders: Floats, gait: Gait, a: Vector, b: Vector) -> tuple[Verdict, float]:
    """Whether the mover can make this change of height, and what the leg costs."""
    run, rise = norm(b[0] - a[0], b[1] - a[1]), abs(b[2] - a[2])
    if gait.flying:
        return Verdict.CLEAR, norm(run, rise)
    if rise <= gait.vault:
        return Verdict.CLEAR, run
    if run > 0:
        return Verdict.TOO_STEEP, 0.0
    if _at_ladder(ladders, gait, a, b):
        return Verdict.CLEAR, rise
    if b[2] < a[2] and rise <= gait.drop:
        return Verdict.DROP, 0.0
    if rise <= gait.climb:
        return Verdict.CLEAR, rise
    return (Verdict.TOO_HIGH if b[2] > a[2] else Verdict.TOO_DEEP), 0.0


@leaf
def footing(solids: Floats, gait: Gait, a: Vector, b: Vector) -> float:
    """How far along a leg the base has something under it; 1 for the whole way."""
    if a[2] != b[2] and supported_until(solids, gait, b, b) < 1:
        return 0.0
    return supported_until(solids, gait, a, b)


@leaf
def judge_leg(
    solids: Floats, ladders: Floats, models: Floats, gait: Gait, a: Vector, b: Vector
) -> tuple[int, int, float, float]:
    """The first finding on a leg, and its cost. A plain number is quicker to hand to Python."""
    verdict, cost = price(ladders, gait, a, b)
    if verdict > Verdict.DROP:
        return verdict.value, -1, 0.0, cost
    first = (Verdict.OFF_TABLE, -1, 1.0) if off_table(gait, b) else (verdict, -1, 2.0)
    if gait.flying:
        return first[0].value, first[1], first[2], cost
    supported = footing(solids, gait, a, b)
    for finding in (
        solid_in_way(solids, gait, a, b, any_one=False),
        model_in_way(models, gait, a, b),
        (Verdict.UNSUPPORTED, -1, supported if supported < 1 else 2.0),
    ):
        if finding[2] < first[2]:
            first = finding
    return first[0].value, first[1], first[2], cost
