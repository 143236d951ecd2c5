"""What stands on a table. Every length is an integer number of tenths of a millimetre."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

MM = 10
INCH = 254
TOLERANCE = 5
"""How far apart two things may be and still touch: half a millimetre."""

Point = tuple[int, int, int]
"""x along the table's width, y along its depth and z up, from a corner of the table."""
Polygon = tuple[tuple[int, int], ...]
"""The corners of a convex outline, counter-clockwise."""
Side = tuple[tuple[int, int], tuple[int, int]]
Path = tuple[Point, ...]
"""The places that the centre of a base passes, starting where it stands."""
PrismKind = Literal["wall", "roof", "crate", "barrier", "pillar", "hull", "ramp"]


def inches(count: float) -> int:
    return round(count * INCH)


class Cylinder(NamedTuple):
    """A model's volume. `at` is the centre of the underside of its base."""

    at: Point
    radius: int
    height: int

    def moved_to(self, at: Point) -> "Cylinder":
        return Cylinder(at, self.radius, self.height)

    def narrowed(self, by: int) -> "Cylinder":
        return Cylinder(self.at, self.radius - by, self.height)


@dataclass(frozen=True, slots=True)
class Prism:
    """Solid scenery from `base` up to `base + height`. One building's parts share a number."""

    polygon: Polygon
    base: int
    height: int
    kind: PrismKind
    building: int | None = None

    def __post_init__(self) -> None:
        _require_convex(self.polygon)

    @property
    def top(self) -> int:
        return self.base + self.height


@dataclass(frozen=True, slots=True)
class Ladder:
    """Both ends lie on the face of the wall: `foot` on the floor, `top` level with the roof."""

    foot: Point
    top: Point


@dataclass(frozen=True, slots=True)
class Area:
    """A volume that stops nothing by itself, such as difficult ground or smoke."""

    polygon: Polygon
    base: int
    height: int
    kind: str

    def __post_init__(self) -> None:
        _require_convex(self.polygon)

    @property
    def top(self) -> int:
        return self.base + self.height


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Terrain:
    """A table and its scenery. Reuse one object: what is worked out about it is kept with it."""

    width: int
    depth: int
    prisms: tuple[Prism, ...] = ()
    ladders: tuple[Ladder, ...] = ()
    areas: tuple[Area, ...] = ()


def sides(polygon: Polygon) -> list[Side]:
    return list(pairwise((*polygon, *polygon[:1])))


def _require_convex(polygon: Polygon) -> None:
    turns = [
        [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in polygon]
        for (ax, ay), (bx, by) in sides(polygon)
    ]
    if not turns or any(min(side) < 0 or max(side) == 0 for side in turns):
        raise ValueError(
            f"An outline needs three or more distinct corners, convex and counter-clockwise: "
            f"{polygon}"
        )
