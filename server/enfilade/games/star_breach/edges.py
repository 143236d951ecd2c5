"""The table's four edges, and the zones along them."""

from enfilade.games.star_breach.table import Zone
from enfilade.geometry import INCH, Point, Terrain, rectangle

EDGES = "South", "East", "North", "West"


def edge_point(terrain: Terrain, edge: int, along: int, inward: int) -> Point:
    """Measured along an edge from its left-hand corner, as one faces the table, and in from it."""
    width, depth = terrain.width, terrain.depth
    return (
        (along, inward, 0),
        (width - inward, along, 0),
        (width - along, depth - inward, 0),
        (inward, depth - along, 0),
    )[edge]


def edge_offsets(terrain: Terrain, edge: int, point: Point) -> tuple[int, int]:
    """The `along` and `inward` that `edge_point` would turn into this point."""
    (x, y, _), width, depth = point, terrain.width, terrain.depth
    return ((x, y), (y, width - x), (width - x, depth - y), (depth - y, x))[edge]


def edge_length(terrain: Terrain, edge: int) -> int:
    return terrain.depth if edge % 2 else terrain.width


def edge_zone(terrain: Terrain, edge: int, start: int, width: int, depth: int = 3 * INCH) -> Zone:
    near, far = edge_point(terrain, edge, start, 0), edge_point(terrain, edge, start + width, depth)
    return Zone(f"{EDGES[edge]} zone", rectangle(*near[:2], *far[:2]), edge)


def frontage(terrain: Terrain, zone: Zone) -> tuple[int, int]:
    """How far along its edge a zone starts and ends."""
    along = [edge_offsets(terrain, zone.edge, (x, y, 0))[0] for x, y in zone.polygon]
    return min(along), max(along)


def opposite(edge: int) -> int:
    return (edge + 2) % len(EDGES)
