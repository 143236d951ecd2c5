"""A* over a visibility graph of only the ground that a short enough route could cross.

Nothing is kept between searches. An edge is tested only when it is the best way on.
"""

import heapq
import math
from typing import NamedTuple

import numpy as np

from enfilade.geometry.kernels.layout import (
    EAST,
    GRIP,
    NORTH,
    SOUTH,
    WEST,
    Floats,
    Gait,
    Ints,
    Node,
    Scene,
    Vector,
    Verdict,
    X,
    Y,
    Z,
)
from enfilade.geometry.kernels.legs import footing, model_in_way, off_table, price, solid_in_way
from enfilade.geometry.kernels.outlines import kernel, leaf, norm
from enfilade.geometry.kernels.roadmap import add_turning_places
from enfilade.geometry.shapes import INCH

DETOURS = (1.0 * INCH, 4.0 * INCH, 12.0 * INCH, math.inf)
"""Most routes are nearly straight, so the search starts narrow and widens only if it fails."""
TANGENT = 0.45
"""A shortest route only grazes a corner: a little over the sine of half an octagon's turn."""
TURN_COST = 2.0
"""Breaks ties in favour of fewer legs."""
UNREACHED = -2


class Quest(NamedTuple):
    """From `start` to any of the goals, which lie within `spread` of `aim`, for at most `bound`."""

    start: Vector
    aim: Vector
    spread: float
    bound: float


@leaf
def _estimate(quest: Quest, x: float, y: float) -> float:
    return max(0.0, norm(x - quest.aim[0], y - quest.aim[1]) - quest.spread)


@leaf
def _on_the_way(quest: Quest, x: float, y: float, radius: float) -> bool:
    """Whether a route within the bound could come within `radius` of a spot."""
    least = norm(x - quest.start[0], y - quest.start[1]) + _estimate(quest, x, y)
    return least - 2 * radius <= quest.bound


@kernel
def _solids_on_the_way(solids: Floats, gait: Gait, quest: Quest) -> Floats:
    near = np.empty(len(solids), np.bool_)
    for row in range(len(solids)):
        wide, deep = solids[row, EAST] - solids[row, WEST], solids[row, NORTH] - solids[row, SOUTH]
        x, y = solids[row, WEST] + wide / 2, solids[row, SOUTH] + deep / 2
        near[row] = _on_the_way(quest, x, y, norm(wide, deep) / 2 + 1.5 * gait.radius + GRIP)
    return solids[near]


@leaf
def _allows(scene: Scene, gait: Gait, a: Vector, b: Vector) -> bool:
    solids, _, models = scene
    return (
        solid_in_way(solids, gait, a, b, any_one=True)[0] == Verdict.CLEAR
        and footing(solids, gait, a, b) >= 1
        and model_in_way(models, gait, a, b)[0] == Verdict.CLEAR
    )


@kernel
def _nodes(scene: Scene, gait: Gait, quest: Quest, ends: Floats) -> list[Node]:
    """The ends, then the turning places on the way that a moving base can be at."""
    nodes = [(end[X], end[Y], end[Z], 0.0, 0.0) for end in ends]
    places = nodes[:0]
    add_turning_places(places, scene, gait)
    for node in places:
        at = node[:3]
        wanted = _on_the_way(quest, at[0], at[1], 0.0) and not off_table(gait, at)
        if wanted and _allows(scene, gait, at, at):
            nodes.append(node)
    return nodes


@leaf
def _grazes(here: Node, there: Node, gait: Gait) -> bool:
    """Whether an edge could be part of a taut route. Short ones may start inside the corner."""
    dx, dy = there[0] - here[0], there[1] - here[1]
    square = dx * dx + dy * dy
    leaving, arriving = dx * here[3] + dy * here[4], dx * there[3] + dy * there[4]
    sharpest = max(leaving * leaving, arriving * arriving)
    return bool((sharpest <= TANGENT**2 * square) | (square < (gait.radius + 150) ** 2))


@kernel
def _explore(
    scene: Scene, gait: Gait, quest: Quest, nodes: list[Node], goals: int, parents: Ints
) -> int:
    """Fills in `parents` from node 0 until it comes to one of the next so many nodes, or -1."""
    edges = [(0.0, 0.0, 0, -1)]
    while edges:
        _, cost, here, parent = heapq.heappop(edges)
        a = nodes[here]
        if parents[here] != UNREACHED:
            continue
        if here and not _allows(scene, gait, nodes[parent][:3], a[:3]):
            continue
        parents[here] = parent
        if 0 < here <= goals:
            return here
        for there, b in enumerate(nodes):
            if parents[there] == UNREACHED and _grazes(a, b, gait):
                verdict, further = price(scene[1], gait, a[:3], b[:3])
                if verdict <= Verdict.DROP:
                    further += cost + TURN_COST
                    total = further + _estimate(quest, b[0], b[1])
                    if total <= quest.bound:
                        heapq.heappush(edges, (total, further, there, here))
    return -1


@kernel
def search(
    scene: Scene, gait: Gait, ends: Floats, aim: Vector, most: float
) -> tuple[Floats, Ints, int]:
    """The cheapest way, for at `most`, from the first of the `ends` to any of the others.

    Gives the places tried, the one before each, and the goal that was reached, or -1.
    """
    solids, ladders, models = scene
    start, spread = (ends[0, X], ends[0, Y], ends[0, Z]), 0.0
    for goal in ends[1:]:
        spread = max(spread, norm(goal[X] - aim[0], goal[Y] - aim[1]))
    direct = max(spread, norm(start[0] - aim[0], start[1] - aim[1]))
    for detour in DETOURS:
        quest = Quest(start, aim, spread, min(direct + detour, most))
        near = _solids_on_the_way(solids, gait, quest), ladders, models
        nodes = _nodes(near, gait, quest, ends)
        parents = np.full(len(nodes), UNREACHED, np.int64)
        reached = _explore(near, gait, quest, nodes, len(ends) - 1, parents)
        if reached >= 0 or quest.bound == most:
            break
    places = np.empty((len(nodes), 3))
    for row, node in enumerate(nodes):
        places[row, X], places[row, Y], places[row, Z] = node[:3]
    return places, parents, reached
