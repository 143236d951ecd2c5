"""Points and segments against outlines and circles, seen from above.

A span is the part of a segment that is inside a shape, as two shares of its length. It is empty
when the first is greater than the second.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from enfilade.geometry.kernels.layout import (
    EAST,
    FIRST_SIDE,
    NORTH,
    SIDE,
    SIDES_END,
    SOUTH,
    WEST,
    Floats,
    Vector,
)

_Function = TypeVar("_Function", bound=Callable[..., object])
Span = tuple[float, float]
EMPTY = (1.0, 0.0)

_OPTIONS: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy"}
_LEAF_OPTIONS: dict[str, Any] = {**_OPTIONS, "_nrt": False}


def kernel(function: _Function) -> _Function:
    """Compiles a function, keeping its signature for the type checker."""
    return cast("_Function", numba.njit(**_OPTIONS)(function))


def leaf(function: _Function) -> _Function:
    """Compiles a function that allocates nothing, without counting references to its arrays."""
    return cast("_Function", numba.njit(**_LEAF_OPTIONS)(function))


@leaf
def norm(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@leaf
def box_is_near(solids: Floats, row: int, a: Vector, b: Vector, margin: float) -> bool:
    """The broad phase: false only if the solid is further than `margin` from the segment."""
    west, east = solids[row, WEST] - margin, solids[row, EAST] + margin
    south, north = solids[row, SOUTH] - margin, solids[row, NORTH] + margin
    dx, dy = b[0] - a[0], b[1] - a[1]
    x, y = west + east - a[0] - b[0], south + north - a[1] - b[1]
    # Three separating axes, joined without branches because the outcome is hard to predict.
    return bool(
        (abs(x) <= east - west + abs(dx))
        & (abs(y) <= north - south + abs(dy))
        & (abs(x * dy - y * dx) <= (east - west) * abs(dy) + (north - south) * abs(dx))
    )


@leaf
def outline_span(solids: Floats, row: int, a: Vector, b: Vector, margin: float) -> Span:
    """The span inside the outline with each of its sides moved out by `margin`."""
    enters, leaves = 0.0, 1.0
    for side in range(FIRST_SIDE, int(solids[row, SIDES_END]), SIDE):
        x, y = solids[row, side], solids[row, side + 1]
        nx, ny = solids[row, side + 2], solids[row, side + 3]
        start = (a[0] - x) * nx + (a[1] - y) * ny - margin
        end = (b[0] - x) * nx + (b[1] - y) * ny - margin
        if start > 0:
            if end > 0:
                return EMPTY
            enters = max(enters, start / (start - end))
        elif end > 0:
            leaves = min(leaves, start / (start - end))
    return enters, leaves


@leaf
def covers(solids: Floats, row: int, point: Vector, margin: float) -> bool:
    return (
        box_is_near(solids, row, point, point, margin)
        and outline_span(solids, row, point, point, margin)[0] == 0
    )


@leaf
def circle_span(x: float, y: float, radius: float, a: Vector, b: Vector) -> Span:
    dx, dy, ox, oy = b[0] - a[0], b[1] - a[1], a[0] - x, a[1] - y
    square, outside = dx * dx + dy * dy, ox * ox + oy * oy - radius * radius
    if square == 0:
        return (0.0, 1.0) if outside < 0 else EMPTY
    half = ox * dx + oy * dy
    discriminant = half * half - square * outside
    if discriminant <= 0:
        return EMPTY
    root = math.sqrt(discriminant)
    return max(0.0, (-half - root) / square), min(1.0, (-half + root) / square)


@leaf
def swept_span(solids: Floats, row: int, a: Vector, b: Vector, radius: float) -> Span:
    """The span along which a disc of `radius` overlaps the outline."""
    enters, leaves = outline_span(solids, row, a, b, radius)
    if enters > leaves:
        return EMPTY
    # Moving the sides out leaves sharp corners, where the true shape has arcs.
    first, _ = _round_corner(solids, row, a, b, radius, enters)
    _, last = _round_corner(solids, row, a, b, radius, leaves)
    return first, last


@leaf
def _round_corner(
    solids: Floats, row: int, a: Vector, b: Vector, radius: float, share: float
) -> Span:
    """The span in the arc of the corner that is nearest at `share`; `share` if a side is."""
    px, py = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
    previous = int(solids[row, SIDES_END]) - SIDE
    for side in range(FIRST_SIDE, int(solids[row, SIDES_END]), SIDE):
        x, y = solids[row, side], solids[row, side + 1]
        before_side = (py - y) * solids[row, side + 2] < (px - x) * solids[row, side + 3]
        past_previous = (py - y) * solids[row, previous + 2] > (px - x) * solids[row, previous + 3]
        if before_side and past_previous:
            enters, leaves = circle_span(x, y, radius, a, b)
            return (enters, leaves) if enters <= leaves else (2.0, -1.0)
        previous = side
    return share, share
