"""The arrays and codes that the kernels and their callers share."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Vector = tuple[float, float, float]
Body = tuple[float, float, float, float, float]
"""x, y, z, radius and height."""

# A row of `solids`: a prism or a barred area. From FIRST_SIDE to SIDES_END, each side takes
# SIDE columns: the x and y of the corner where it starts, then its outward unit normal.
WEST, SOUTH, EAST, NORTH, BOTTOM, TOP, HEADROOM, BARRED, SIDES_END, FIRST_SIDE = range(10)
SIDE = 4

# A row of `models`. Sight reads the first five columns only.
X, Y, Z, RADIUS, HEIGHT, CLEARANCE, BLOCKS = range(7)

Scene = tuple[Floats, Floats, Floats]
"""Solids, ladders and models."""

Node = tuple[float, float, float, float, float]
"""A place on a route: x, y, z, then the direction away from the corner that it rounds, if any."""

SLACK = 1.5
"""How far a base may dip into something, so that rounding to integers never breaks a path."""
GRIP = 20.0
"""How far a moving base may be from a ledge and still count as on it."""


class Gait(NamedTuple):
    """A mover's size and mobility, and the size of the table."""

    radius: float
    height: float
    vault: float
    climb: float
    drop: float
    jump: float
    flying: float
    width: float
    depth: float


class Verdict(IntEnum):
    """What a kernel says of a leg or a standing place. Everything above DROP is a fault."""

    CLEAR = 0
    DROP = 1
    OFF_TABLE = 2
    SOLID = 3
    MODEL = 4
    UNSUPPORTED = 5
    TOO_STEEP = 6
    TOO_HIGH = 7
    TOO_DEEP = 8
    NO_ROOM = 9
    TAKEN = 10
