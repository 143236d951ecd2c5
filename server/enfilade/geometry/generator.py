"""Seeded tables that are the same from both sides."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from enfilade.geometry import scenery
from enfilade.geometry.scenery import Piece
from enfilade.geometry.shapes import INCH, MM, Ladder, Point, Polygon, Prism, Terrain, sides

CLEAR_BORDER = 3 * INCH
STREET = 62 * MM
"""The least space between two pieces: a 55 mm base passes, with room to turn."""

_SIZES = range(18 * INCH, 96 * INCH + 1)
_ATTEMPTS = 250
_FULL_TABLE = (48 * INCH) ** 2
_PAIRS_ON_A_FULL_TABLE = (
    (scenery.building, 3),
    (scenery.containers, 4),
    (scenery.ruin, 3),
    (scenery.crates, 7),
    (scenery.low_wall, 7),
)


def generate_table(
    width: int, depth: int, seed: int, keep_clear: Sequence[Polygon] = ()
) -> Terrain:
    """A town of buildings, containers, ruins, crates and low walls, the same for the same seed.

    Turned half round it is unchanged, and its outer three inches are empty, as are the outlines to
    `keep_clear`. `width` and `depth` are lengths like any other, such as `inches(48)`.
    """
    if width not in _SIZES or depth not in _SIZES:
        raise ValueError(
            f"A table must be 18 to 96 inches each way, not {width / INCH:g} by {depth / INCH:g}."
        )
    chance = random.Random(f"{width}x{depth}:{seed}")
    pieces: list[Piece] = []
    clear = [*keep_clear, *(_opposite_outline(outline, width, depth) for outline in keep_clear)]
    for make, pairs in _PAIRS_ON_A_FULL_TABLE:
        for _ in range(math.ceil(pairs * width * depth / _FULL_TABLE)):
            taken = [*clear, *(piece.footprint for piece in pieces)]
            pieces += _place_pair(make(chance), taken, width, depth, chance)
    return _assemble(width, depth, pieces)


def _place_pair(
    piece: Piece, taken: list[Polygon], width: int, depth: int, chance: random.Random
) -> list[Piece]:
    """The piece and its opposite number, or nothing if no room is found for them."""
    middles = [[sum(axis) / len(other) for axis in zip(*other, strict=True)] for other in taken]
    for _ in range(_ATTEMPTS):
        x, y = (chance.randint(CLEAR_BORDER, size - CLEAR_BORDER) for size in (width, depth))
        angle = 90 * chance.randrange(4) + chance.choice((0, 0, 0, 20, 45, 70))
        footprint = scenery.turned(piece.footprint, x, y, angle)
        if min(min(x, y, width - x, depth - y) for x, y in footprint) < CLEAR_BORDER:
            continue
        # Nearest first, since most attempts fail, and on that one.
        ranked = sorted(zip(map(partial(math.dist, (x, y)), middles), taken, strict=True))
        others = *(other for _, other in ranked), _opposite_outline(footprint, width, depth)
        if all(apart(footprint, other, STREET) for other in others):
            first = piece.placed(x, y, angle)
            return [first, _opposite(first, width, depth)]
    return []


def apart(a: Polygon, b: Polygon, space: int) -> bool:
    """Whether one outline is `space` beyond some side of the other. It may be negative."""
    for one, other in ((a, b), (b, a)):
        for (px, py), (qx, qy) in sides(one):
            dx, dy = qx - px, qy - py
            least = space * math.hypot(dx, dy)
            for x, y in other:
                if dy * (x - px) - dx * (y - py) < least:
                    break
            else:
                return True
    return False


def _opposite_outline(polygon: Polygon, width: int, depth: int) -> Polygon:
    return tuple((width - x, depth - y) for x, y in polygon)


def _opposite(piece: Piece, width: int, depth: int) -> Piece:
    def across(point: Point) -> Point:
        return width - point[0], depth - point[1], point[2]

    return Piece(
        _opposite_outline(piece.footprint, width, depth),
        tuple(replace(p, polygon=_opposite_outline(p.polygon, width, depth)) for p in piece.prisms),
        tuple(Ladder(across(ladder.foot), across(ladder.top)) for ladder in piece.ladders),
    )


def _assemble(width: int, depth: int, pieces: list[Piece]) -> Terrain:
    prisms: list[Prism] = []
    for number, piece in enumerate(pieces):
        roofed = any(prism.kind == "roof" for prism in piece.prisms)
        prisms += [replace(prism, building=number if roofed else None) for prism in piece.prisms]
    ladders = tuple(ladder for piece in pieces for ladder in piece.ladders)
    return Terrain(width, depth, tuple(prisms), ladders)
