"""The pieces that a generated table is made of, each built around the origin."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from enfilade.geometry.measures import rectangle
from enfilade.geometry.shapes import INCH, MM, Ladder, Point, Polygon, Prism

THICKNESS = 5 * MM
ROOF_LEVEL = 3 * INCH
WALL_HEIGHT = ROOF_LEVEL - THICKNESS
PARAPET_HEIGHT = 18 * MM
LADDER_INSET = 18 * MM
DOOR_WIDTH = 64 * MM
WINDOW_WIDTH, WINDOW_SILL, WINDOW_HEAD = 36 * MM, 22 * MM, 46 * MM
CONTAINER_WIDTH, CONTAINER_HEIGHT = 56 * MM, 58 * MM
CRATE_HEIGHT = 24 * MM
LOW_WALL_HEIGHT = 22 * MM

Opening = Literal["door", "window", "none"]


@dataclass(frozen=True, slots=True)
class Piece:
    footprint: Polygon
    prisms: tuple[Prism, ...]
    ladders: tuple[Ladder, ...] = ()

    def placed(self, x: int, y: int, angle: int) -> "Piece":
        def move(point: Point) -> Point:
            return *turned((point[:2],), x, y, angle)[0], point[2]

        return Piece(
            turned(self.footprint, x, y, angle),
            tuple(replace(p, polygon=turned(p.polygon, x, y, angle)) for p in self.prisms),
            tuple(Ladder(move(ladder.foot), move(ladder.top)) for ladder in self.ladders),
        )


def turned(polygon: Polygon, x: int, y: int, angle: int) -> Polygon:
    """An outline turned about the origin by `angle` degrees, then moved by `x` and `y`."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return tuple(
        (x + round(px * cos - py * sin), y + round(px * sin + py * cos)) for px, py in polygon
    )


def building(chance: random.Random) -> Piece:
    """One room with two doors and windows, under a flat roof with a parapet and a ladder."""
    x, y = chance.randint(75, 105) * MM, chance.randint(60, 80) * MM
    others: list[Opening] = ["door", "window", "window"]
    chance.shuffle(others)
    if others[1] == "window":
        others[1] = "none"
    prisms = room(x, y, ROOF_LEVEL, ["door", *others], lambda play: chance.randint(-play, play))
    rungs = chance.choice((-1, 1)) * (x - LADDER_INSET)
    return Piece(_box(x, y), prisms, (Ladder((rungs, -y, 0), (rungs, -y, ROOF_LEVEL)),))


def room(
    x: int, y: int, roof: int, openings: Sequence[Opening], shift: Callable[[int], int]
) -> tuple[Prism, ...]:
    """Four walls out to `x` and `y`, counter-clockwise from the front, and a roof with a parapet.

    `shift` is told how far an opening may be from the middle of its wall, and says how far it is.
    """
    prisms = [Prism(_box(x, y), roof - THICKNESS, THICKNESS, "roof")]
    for side, opening in enumerate(openings):
        # The front and back walls run the whole length; the side walls fit between them.
        half, out = (y - THICKNESS, x) if side % 2 else (x, y)
        parapet = Prism(_strip(-half, half, out), roof, PARAPET_HEIGHT, "barrier")
        prisms += [
            replace(prism, polygon=turned(prism.polygon, 0, 0, 90 * side))
            for prism in (*_wall(half, out, roof - THICKNESS, opening, shift), parapet)
        ]
    return tuple(prisms)


def containers(chance: random.Random) -> Piece:
    """A shipping container with a ladder, or two stacked."""
    footprint = _box(chance.randint(55, 75) * MM, CONTAINER_WIDTH // 2)
    lower = Prism(footprint, 0, CONTAINER_HEIGHT, "crate")
    if chance.random() < 0.5:
        return Piece(footprint, (lower, replace(lower, base=lower.top)))
    side = -CONTAINER_WIDTH // 2
    return Piece(footprint, (lower,), (Ladder((0, side, 0), (0, side, lower.top)),))


def ruin(chance: random.Random) -> Piece:
    """The corner of a fallen building: a tall wall, and a lower one at right angles."""
    x, y = chance.randint(45, 65) * MM, chance.randint(18, 26) * MM
    tall = Prism(_strip(-x, x, y), 0, WALL_HEIGHT, "wall")
    low = Prism(rectangle(-x, THICKNESS - y, THICKNESS - x, y), 0, 2 * LOW_WALL_HEIGHT, "wall")
    return Piece(_box(x, y), (tall, low))


def crates(chance: random.Random) -> Piece:
    """A crate to stand on, beside a stack of two."""
    size = chance.randint(30, 42) * MM
    single = Prism(rectangle(-size, -size // 2, 0, size // 2), 0, CRATE_HEIGHT, "crate")
    lower = replace(single, polygon=rectangle(0, -size // 2, size, size // 2))
    return Piece(_box(size, size // 2), (single, lower, replace(lower, base=lower.top)))


def low_wall(chance: random.Random) -> Piece:
    footprint = _box(chance.randint(30, 55) * MM, 4 * MM)
    return Piece(footprint, (Prism(footprint, 0, LOW_WALL_HEIGHT, "barrier"),))


def _box(half_width: int, half_depth: int) -> Polygon:
    return rectangle(-half_width, -half_depth, half_width, half_depth)


def _strip(start: int, end: int, out: int) -> Polygon:
    """A length of wall along the x axis, its outer face at y = -out."""
    return rectangle(start, -out, end, THICKNESS - out)


def _wall(
    half: int, out: int, height: int, opening: Opening, shift: Callable[[int], int]
) -> Iterator[Prism]:
    if opening == "none":
        yield Prism(_strip(-half, half, out), 0, height, "wall")
        return
    width = DOOR_WIDTH if opening == "door" else WINDOW_WIDTH
    play = max(0, half - width // 2 - 36 * MM)
    left = shift(play) - width // 2
    yield Prism(_strip(-half, left, out), 0, height, "wall")
    yield Prism(_strip(left + width, half, out), 0, height, "wall")
    # A door is open right up to the roof, so that the tallest model passes.
    if opening == "window":
        frame = _strip(left, left + width, out)
        yield Prism(frame, 0, WINDOW_SILL, "wall")
        yield Prism(frame, WINDOW_HEAD, height - WINDOW_HEAD, "wall")
