"""The table that a battle is fought on."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from enfilade.geometry import (
    INCH,
    MM,
    Area,
    Cylinder,
    Polygon,
    Terrain,
    generate_table,
    prisms_near,
    regular_polygon,
)
from enfilade.tabletop.maps import RUBBLE

_RUBBLE_RADIUS = 3 * INCH // 2
_MARGIN = 8 * INCH
_MOST_TRIES = 50


@lru_cache(maxsize=64)
def battlefield(size: int, seed: int, keep_clear: tuple[Polygon, ...] = ()) -> Terrain:
    """A square town with a mirrored pair of rubble patches, if there is room for them."""
    chance, terrain = Random(seed), generate_table(size, size, seed, keep_clear)
    for _ in range(_MOST_TRIES):
        x = chance.randint(_MARGIN, size // 2 - _RUBBLE_RADIUS)
        y = chance.randint(_MARGIN, size - _MARGIN)
        if not prisms_near(terrain, Cylinder((x, y, 0), _RUBBLE_RADIUS, 4 * INCH)):
            middles = (x, y, 0), (size - x, size - y, 0)
            outlines = (regular_polygon(middle, _RUBBLE_RADIUS, 8) for middle in middles)
            areas = tuple(Area(outline, 0, 3 * MM, RUBBLE) for outline in outlines)
            return replace(terrain, areas=areas)
    return terrain
