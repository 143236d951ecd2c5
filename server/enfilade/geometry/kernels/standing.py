"""Where a model may stand."""

import math

from enfilade.geometry.kernels.layout import (
    BARRED,
    BOTTOM,
    SLACK,
    TOP,
    Body,
    Floats,
    Gait,
    Vector,
    Verdict,
    X,
    Y,
    Z,
)
from enfilade.geometry.kernels.legs import keep_out, off_table
from enfilade.geometry.kernels.outlines import box_is_near, covers, kernel, leaf, norm, swept_span

RIM_POINTS = 12
CONTACT_PLACES = 24


@leaf
def _rests_on_surface(solids: Floats, point: Vector) -> bool:
    for row in range(len(solids)):
        level = solids[row, TOP] == point[2] and not solids[row, BARRED]
        if level and covers(solids, row, point, SLACK):
            return True
    return False


@leaf
def _fully_supported(solids: Floats, radius: float, at: Vector) -> bool:
    if not _rests_on_surface(solids, at):
        return False
    for index in range(RIM_POINTS):
        angle = 2 * math.pi * index / RIM_POINTS
        rim = at[0] + radius * math.cos(angle), at[1] + radius * math.sin(angle), at[2]
        if not _rests_on_surface(solids, rim):
            return False
    return True


@leaf
def reaches(solids: Floats, row: int, at: Vector, radius: float) -> bool:
    """Whether a disc overlaps a solid, seen from above."""
    if not box_is_near(solids, row, at, at, radius):
        return False
    enters, leaves = swept_span(solids, row, at, at, radius)
    return enters <= leaves


@leaf
def judge_place(solids: Floats, models: Floats, gait: Gait, at: Vector) -> tuple[int, int]:
    """The verdict on standing here, and the row of the solid or model at fault."""
    if off_table(gait, at):
        return Verdict.OFF_TABLE.value, -1
    for row in range(len(solids)):
        above = solids[row, TOP] + solids[row, BARRED] > at[2]
        level = above and solids[row, BOTTOM] < at[2] + gait.height
        if level and reaches(solids, row, at, gait.radius - SLACK):
            return Verdict.NO_ROOM.value, row
    if at[2] > 0 and not _fully_supported(solids, gait.radius, at):
        return Verdict.NO_ROOM.value, -1
    for row in range(len(models)):
        reach = keep_out(models, row, gait, at[2], at[2]) - SLACK
        if norm(models[row, X] - at[0], models[row, Y] - at[1]) < reach:
            return Verdict.TAKEN.value, row
    return Verdict.CLEAR.value, -1


@kernel
def rows_reached(solids: Floats, at: Vector, radius: float) -> list[int]:
    """The solids that a disc overlaps, seen from above."""
    return [row for row in range(len(solids)) if reaches(solids, row, at, radius)]


@kernel
def surfaces(solids: Floats, x: float, y: float) -> list[float]:
    """The heights of the uncovered surfaces at a spot, lowest first; 0 is the table."""
    over = [
        row
        for row in range(len(solids))
        if reaches(solids, row, (x, y, 0.0), 0.5) and not solids[row, BARRED]
    ]
    levels = [0.0][:0]
    for level in [0.0] + [solids[row, TOP] for row in over]:
        covered = False
        for row in over:
            covered |= solids[row, BOTTOM] <= level < solids[row, TOP]
        if not covered and level not in levels:
            levels.insert(len([lower for lower in levels if lower < level]), level)
    return levels


@kernel
def places_around(
    solids: Floats, models: Floats, gait: Gait, target: Body, facing: float
) -> list[tuple[int, int, int]]:
    """The places to stand against a model, starting from the angle `facing`."""
    x, y, z, radius, height = target
    places, reach = [(0, 0, 0)][:0], gait.radius + radius + 1
    for index in range(CONTACT_PLACES):
        angle = facing + 2 * math.pi * index / CONTACT_PLACES
        at = float(round(x + reach * math.cos(angle))), float(round(y + reach * math.sin(angle))), z
        if judge_place(solids, models, gait, at)[0] == Verdict.CLEAR:
            places.append((int(at[0]), int(at[1]), int(z)))
            continue
        for level in surfaces(solids, at[0], at[1]):
            at, touches = (at[0], at[1], level), -gait.height <= level - z <= height
            if touches and judge_place(solids, models, gait, at)[0] == Verdict.CLEAR:
                places.append((int(at[0]), int(at[1]), int(level)))
    return places


@leaf
def _is_fenced_in(fences: Floats, at: Vector) -> bool:
    for row in range(len(fences)):
        if fences[row, 0] * at[1] - fences[row, 1] * at[0] - fences[row, 2] < fences[row, 3]:
            return False
    return True


@leaf
def next_free(
    solids: Floats, models: Floats, gait: Gait, fences: Floats, places: Floats, start: int
) -> int:
    """The first of `places` from `start` on where the model may stand, or their count."""
    for index in range(start, len(places)):
        at = places[index, X], places[index, Y], places[index, Z]
        # Most raised places are in mid-air, which is quicker to find than any other fault.
        likely = _is_fenced_in(fences, at) and (at[2] == 0 or _rests_on_surface(solids, at))
        if likely and judge_place(solids, models, gait, at)[0] == Verdict.CLEAR:
            return index
    return len(places)
