"""The places where a route may turn: round corners and models, and where levels meet."""

import math

from enfilade.geometry.kernels.layout import (
    BARRED,
    BLOCKS,
    FIRST_SIDE,
    HEADROOM,
    SIDE,
    SIDES_END,
    TOP,
    Floats,
    Gait,
    Node,
    Scene,
    X,
    Y,
    Z,
)
from enfilade.geometry.kernels.legs import keep_out, obstructs
from enfilade.geometry.kernels.outlines import kernel, leaf, norm
from enfilade.geometry.kernels.standing import surfaces
from enfilade.geometry.shapes import INCH

MARGIN = 2
"""Routes pass this far from things, so that rounding their points cannot make them illegal."""
TURN = math.pi / 4
LEDGE_SPACING = 3 * INCH // 2


@leaf
def _node(x: float, y: float, level: float, out_x: float, out_y: float) -> Node:
    return float(round(x)), float(round(y)), level, out_x, out_y


@leaf
def _middle(solids: Floats, row: int) -> tuple[float, float]:
    x, y, corners = 0.0, 0.0, 0
    for side in range(FIRST_SIDE, int(solids[row, SIDES_END]), SIDE):
        x, y, corners = x + solids[row, side], y + solids[row, side + 1], corners + 1
    return x // corners, y // corners


@leaf
def _nearest_side(solids: Floats, row: int, x: float, y: float) -> tuple[float, int]:
    """How far inside an outline a point is, and the side that says so."""
    depth, nearest = math.inf, FIRST_SIDE
    for side in range(FIRST_SIDE, int(solids[row, SIDES_END]), SIDE):
        dx, dy = solids[row, side] - x, solids[row, side + 1] - y
        inside = dx * solids[row, side + 2] + dy * solids[row, side + 3]
        if inside < depth:
            depth, nearest = inside, side
    return depth, nearest


@kernel
def _round_outline(nodes: list[Node], solids: Floats, row: int, level: float, reach: float) -> None:
    """The corners of a polygon that encloses everything within `reach` of an outline."""
    end = int(solids[row, SIDES_END])
    before = math.atan2(solids[row, end - 1], solids[row, end - 2])
    for side in range(FIRST_SIDE, end, SIDE):
        normal = math.atan2(solids[row, side + 3], solids[row, side + 2])
        turn = (normal - before) % (2 * math.pi)
        count = math.ceil(turn / TURN - 0.1)
        for part in range(count):
            angle, out = before + turn * (part + 0.5) / count, reach / math.cos(turn / count / 2)
            dx, dy = math.cos(angle), math.sin(angle)
            x, y = solids[row, side] + out * dx, solids[row, side + 1] + out * dy
            nodes.append(_node(x, y, level, dx, dy))
        before = normal


@kernel
def _round_model(nodes: list[Node], models: Floats, row: int, gait: Gait, level: float) -> None:
    radius = keep_out(models, row, gait, level, level)
    if radius > 0:
        out = (radius + MARGIN) / math.cos(TURN / 2)
        for corner in range(8):
            dx, dy = math.cos(corner * TURN), math.sin(corner * TURN)
            nodes.append(_node(models[row, X] + out * dx, models[row, Y] + out * dy, level, dx, dy))


@kernel
def _ledges(nodes: list[Node], solids: Floats, row: int, gait: Gait) -> None:
    """The two ends of each climb or drop at intervals along a platform's sides."""
    top, most, out = solids[row, TOP], max(gait.climb, gait.drop), gait.radius + MARGIN
    if min(top, most) <= gait.vault:
        return
    end = int(solids[row, SIDES_END])
    for side in range(FIRST_SIDE, end, SIDE):
        following = side + SIDE if side + SIDE < end else FIRST_SIDE
        ax, ay = solids[row, side], solids[row, side + 1]
        dx, dy = solids[row, following] - ax, solids[row, following + 1] - ay
        count = math.ceil(norm(dx, dy) / LEDGE_SPACING)
        for index in range(count):
            x = float(round(ax + dx * (index + 0.5) / count + out * solids[row, side + 2]))
            y = float(round(ay + dy * (index + 0.5) / count + out * solids[row, side + 3]))
            floor = 0.0
            for level in surfaces(solids, x, y):
                floor = level if level < top else floor
            if gait.vault < top - floor <= most:
                nodes.append((x, y, floor, 0.0, 0.0))
                nodes.append((x, y, top, 0.0, 0.0))


@kernel
def _ladder_ends(nodes: list[Node], solids: Floats, ladder: Floats, reach: float) -> None:
    """Both ends, for a base that stands out from the wall that the ladder is fixed to."""
    for row in range(len(solids)):
        if solids[row, TOP] == ladder[-1] and not solids[row, BARRED]:
            depth, side = _nearest_side(solids, row, ladder[X], ladder[Y])
            if abs(depth) < INCH:
                x = ladder[X] + reach * solids[row, side + 2]
                y = ladder[Y] + reach * solids[row, side + 3]
                nodes.append(_node(x, y, ladder[Z], 0.0, 0.0))
                nodes.append(_node(x, y, ladder[-1], 0.0, 0.0))


@kernel
def _platforms(nodes: list[Node], solids: Floats, gait: Gait) -> list[float]:
    """The middle and the ledges of each solid that can be stood on. Gives every floor's level."""
    levels = [0.0]
    for row in range(len(solids)):
        x, y = _middle(solids, row)
        roomy = solids[row, HEADROOM] >= gait.height
        if roomy and _nearest_side(solids, row, x, y)[0] >= gait.radius:
            nodes.append((x, y, solids[row, TOP], 0.0, 0.0))
            _ledges(nodes, solids, row, gait)
            if solids[row, TOP] not in levels:
                levels.append(solids[row, TOP])
    return levels


@kernel
def add_turning_places(nodes: list[Node], scene: Scene, gait: Gait) -> None:
    """Some will lie where no base can be."""
    (solids, ladders, models), reach = scene, gait.radius + MARGIN
    for level in _platforms(nodes, solids, gait):
        for row in range(len(solids)):
            if obstructs(solids, row, gait, level, level):
                _round_outline(nodes, solids, row, level, reach)
    for row in range(len(ladders)):
        _ladder_ends(nodes, solids, ladders[row], reach)
    for row in range(len(models)):
        if models[row, BLOCKS]:
            _round_model(nodes, models, row, gait, 0.0)
            if models[row, Z] > 0:
                _round_model(nodes, models, row, gait, models[row, Z])
