"""A* over a visibility graph whose edges are worked out on demand and remembered."""

import math

import numpy as np
from numpy.typing import NDArray

from enfilade.geometry.kernels.layout import (
    OUT_X,
    OUT_Y,
    Floats,
    Gait,
    Ints,
    Vector,
    Verdict,
    X,
    Y,
    Z,
)
from enfilade.geometry.kernels.legs import footing, model_in_way, off_table, price, solid_in_way
from enfilade.geometry.kernels.outlines import kernel, leaf

Memory = NDArray[np.int8]
UNKNOWN, OPEN, SHUT = 0, 1, 2
TANGENT = 0.45
"""A shortest route only grazes a corner: a little over the sine of half an octagon's turn."""
TURN_COST = 2.0
"""Breaks ties in favour of fewer legs."""


@leaf
def _place(nodes: Floats, node: int) -> Vector:
    return nodes[node, X], nodes[node, Y], nodes[node, Z]


@leaf
def _scenery_allows(solids: Floats, gait: Gait, a: Vector, b: Vector) -> bool:
    return (
        footing(solids, gait, a, b) >= 1
        and solid_in_way(solids, gait, a, b, any_one=True)[0] == Verdict.CLEAR
    )


@kernel
def passable(solids: Floats, models: Floats, gait: Gait, nodes: Floats) -> NDArray[np.bool_]:
    """Which nodes a moving base can be at."""
    result = np.empty(len(nodes), np.bool_)
    for node in range(len(nodes)):
        at = _place(nodes, node)
        result[node] = (
            not off_table(gait, at)
            and model_in_way(models, gait, at, at)[0] == Verdict.CLEAR
            and _scenery_allows(solids, gait, at, at)
        )
    return result


@leaf
def _grazes(nodes: Floats, here: int, there: int, gait: Gait) -> bool:
    """Whether an edge could be part of a taut route. Short ones may start inside the corner."""
    dx, dy = nodes[there, X] - nodes[here, X], nodes[there, Y] - nodes[here, Y]
    square = dx * dx + dy * dy
    leaving = dx * nodes[here, OUT_X] + dy * nodes[here, OUT_Y]
    arriving = dx * nodes[there, OUT_X] + dy * nodes[there, OUT_Y]
    sharpest = max(leaving * leaving, arriving * arriving)
    return bool((sharpest <= TANGENT**2 * square) | (square < (gait.radius + 150) ** 2))


@leaf
def _connected(
    solids: Floats, gait: Gait, nodes: Floats, memory: Memory, here: int, there: int
) -> bool:
    a, b = _place(nodes, here), _place(nodes, there)
    if max(here, there) >= len(memory):
        return _scenery_allows(solids, gait, a, b)
    # Threads may race here, but they can only write the same value.
    if memory[here, there] == UNKNOWN:
        memory[here, there] = OPEN if _scenery_allows(solids, gait, a, b) else SHUT
    return bool(memory[here, there] == OPEN)


@leaf
def _take_cheapest(waiting: Ints, count: int, costs: Floats, estimates: Floats) -> int:
    """Swaps the most promising of the first `count` waiting nodes to their end."""
    best, lowest = 0, math.inf
    for slot in range(count):
        total = costs[waiting[slot]] + estimates[waiting[slot]]
        if total < lowest:
            best, lowest = slot, total
    waiting[best], waiting[count - 1] = waiting[count - 1], waiting[best]
    return int(waiting[count - 1])


@leaf
def search(
    scene: tuple[Floats, Floats, Floats],
    gait: Gait,
    nodes: Floats,
    memory: Memory,
    start: int,
    waiting: Ints,
    estimates: Floats,
    bound: float,
    costs: Floats,
    parents: Ints,
) -> int:
    """Finds the cheapest goal within `bound`, or returns -1; fills in `costs` and `parents`.

    The nodes after `start` are the goals, and only those in `waiting` are used.
    """
    solids, ladders, models = scene
    costs[start] = 0.0
    for count in range(len(waiting), 0, -1):
        here = _take_cheapest(waiting, count, costs, estimates)
        if costs[here] == math.inf:
            break
        if here > start:
            return here
        a = _place(nodes, here)
        for slot in range(count - 1):
            there = waiting[slot]
            if not _grazes(nodes, here, there, gait):
                continue
            b = _place(nodes, there)
            verdict, cost = price(ladders, gait, a, b)
            cost += costs[here] + TURN_COST
            if verdict > Verdict.DROP or cost >= costs[there] or cost + estimates[there] > bound:
                continue
            if (
                _connected(solids, gait, nodes, memory, here, there)
                and model_in_way(models, gait, a, b)[0] == Verdict.CLEAR
            ):
                costs[there], parents[there] = cost, here
                if there > start:
                    bound = min(bound, cost + estimates[there])
    return -1
