"""What a game says about a move, and what it is told."""

from dataclasses import dataclass
from typing import NamedTuple

from enfilade.geometry.shapes import Cylinder, Path, Point


@dataclass(frozen=True, slots=True)
class Mobility:
    """How a model gets about. By default it walks on the flat and uses ladders."""

    vault: int = 0
    """Obstacles and steps up to this high are crossed at no cost."""
    climb: int = 0
    """The highest wall that it scales, up or down, without a ladder."""
    drop: int = 0
    """The greatest height that it jumps down, at no cost."""
    jump: int = 0
    """The widest gap that it crosses. A base always bridges one narrower than itself."""
    flying: bool = False
    """Whether it goes in straight lines through everything; it must still land legally."""


class Blocker(NamedTuple):
    """A model that cannot be crossed, and the gap that must be kept from its base."""

    cylinder: Cylinder
    clearance: int = 0


@dataclass(frozen=True, slots=True)
class Obstacles:
    """What limits a move besides the scenery. Leave the mover itself out."""

    blocking: tuple[Blocker, ...] = ()
    crossable: tuple[Cylinder, ...] = ()
    """Models that may be moved through but not ended on."""
    barred_areas: frozenset[str] = frozenset()
    """The kinds of area that no part of the model may start in, enter or cross."""
    berth: int = 0
    """How far a route that is found keeps from those areas, until its last step."""


NO_OBSTACLES = Obstacles()


@dataclass(frozen=True, slots=True)
class Fault:
    """Why a path or a place is not legal, in a player's words, and where."""

    reason: str
    at: Point


@dataclass(frozen=True, slots=True)
class Travel:
    """A legal path: the distance that it uses up, and the height of each drop on it."""

    cost: int
    drops: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Route:
    """A legal path, its cost and drops, and whether it gets where it was meant to."""

    path: Path
    cost: int
    drops: tuple[int, ...]
    reached: bool

    @property
    def end(self) -> Point:
        return self.path[-1]
