"""The few places to which a move is worth routing, out of many that are judged by eye."""

import math
from collections.abc import Callable, Iterator

from enfilade.bots.tactician.ground import Ground
from enfilade.bots.tactician.scenery import body, towards
from enfilade.geometry import INCH
from enfilade_protocol.base import Point

MOST_SHELTERS = 5
MOST_ROUTES = 3
MOST_PERCHES = 2
MOST_GOALS = 2
FULL_TILT = 0.97
"""The share of its move that a piece can count on making good."""
RINGS = (FULL_TILT, 10), (0.5, 4)
"""Each is a share of the move, and the number of places to try at that distance."""
A_NUDGE, NUDGES, MOST_NUDGED = 1.6 * INCH, 5, 2
"""How far, in how many directions, and from how many of the best places it looks for better."""
BEARINGS, ASTRAY = 24, 0.6
"""A runner's choice of directions, and how far from the straight way it may stop, in moves."""


def destinations(ground: Ground, reach: int, worth: Callable[[Point], float]) -> list[Point]:
    aims: list[Point] = []
    if quarry := ground.quarry(ground.here):
        spots = [*_stops(ground, reach), *_spots(ground, reach, quarry)]
        best = sorted(spots, key=worth, reverse=True)[:MOST_ROUTES]
        best += (at for aim in best[:MOST_NUDGED] for at in _beside(ground, aim, reach, quarry))
        perches = ground.situation.scenery.perches(body(ground.piece), reach, quarry)
        aims += sorted(best, key=worth, reverse=True)[:MOST_ROUTES]
        aims += quarry, *sorted(perches, key=worth, reverse=True)[:MOST_PERCHES]
    for goal in ground.goals.best(MOST_GOALS):
        aims += ground.goals.brink(goal), goal.at
    return list(dict.fromkeys(aims))


def _spots(ground: Ground, reach: int, quarry: Point) -> Iterator[Point]:
    scenery, model = ground.situation.scenery, body(ground.piece)
    shelters = scenery.shelters(model, reach, quarry)
    yield from ground.situation.chance.sample(shelters, min(len(shelters), MOST_SHELTERS))
    for share, count in RINGS:
        yield from scenery.ring(model, reach * share, quarry, count)


def _stops(ground: Ground, reach: int) -> Iterator[Point]:
    """Places at which a runner loses little ground on the way to its best goal."""
    scenery, model = ground.situation.scenery, body(ground.piece)
    for goal in ground.goals.best(1) if ground.goals.haste else ():
        ahead = towards(ground.here, goal.at, reach)
        ring = scenery.ring(model, reach * FULL_TILT, goal.at, BEARINGS)
        shelters = scenery.shelters(model, reach, ground.quarry(ahead) or ahead)
        yield from (at for at in (*ring, *shelters) if math.dist(at, ahead) < reach * ASTRAY)


def _beside(ground: Ground, aim: Point, reach: int, quarry: Point) -> list[Point]:
    ring = ground.situation.scenery.ring(body(ground.piece, aim), A_NUDGE, quarry, NUDGES)
    return [at for at in ring if math.dist(at, ground.here) < reach]
