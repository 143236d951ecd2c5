"""When, in a battle, something happens."""

from enum import IntEnum
from typing import NamedTuple


class Phase(IntEnum):
    DEPLOYMENT = 0
    START = 1
    ORDERS = 2
    SPECIAL = 3
    END = 4
    OVER = 5


class Time(NamedTuple):
    turn: int
    phase: Phase
