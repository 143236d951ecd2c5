"""Why a well-formed map cannot be played."""

from collections.abc import Iterator

from enfilade.engine.errors import Refusal
from enfilade.geometry import INCH, TOLERANCE, Cylinder, Terrain, standing_fault
from enfilade.tabletop.maps.building import (
    AREAS,
    LOWEST_ROOM,
    SMALLEST_ROOM,
    footprint,
    holds_a_room,
    levels_of,
    terrain_of,
)
from enfilade.tabletop.showing import in_inches
from enfilade_protocol.maps import Feature, MapFault, TableMap

MOST_PRISMS = 400
HIGHEST_STACK = 12 * INCH
LEAST_BETWEEN_ZONES = 6 * INCH

_BERTH = 3 * INCH // 2
"""The width and height of the space that one model needs at an edge."""


def map_faults(plan: TableMap) -> Iterator[MapFault]:
    for number, (feature, level) in enumerate(zip(plan.features, levels_of(plan), strict=True)):
        for fault in _feature_faults(plan, feature, level):
            yield MapFault(reason=f"{feature.kind.title()} {number + 1} {fault}.", feature=number)
    yield from (MapFault(reason=reason) for reason in _table_faults(plan))


def require_playable(plan: TableMap | None, width: int, depth: int) -> None:
    """Refuses a map that has faults, or is smaller than the table that a scenario is made for."""
    if plan is None:
        return
    if plan.width < width or plan.depth < depth:
        raise Refusal(
            f"{plan.name} is {in_inches(plan.width)} by {in_inches(plan.depth)}, and this match "
            f"needs a table of at least {in_inches(width)} by {in_inches(depth)}."
        )
    if fault := next(map_faults(plan), None):
        raise Refusal(f"{plan.name} cannot be played. {fault.reason}")


def _feature_faults(plan: TableMap, feature: Feature, level: int) -> Iterator[str]:
    if any(min(x, y, plan.width - x, plan.depth - y) < -TOLERANCE for x, y in footprint(feature)):
        yield "is not wholly on the table"
    if (top := level + feature.height) > HIGHEST_STACK:
        yield f"reaches {in_inches(top)}, and a stack may be {in_inches(HIGHEST_STACK)} high"
    if feature.kind == "building" and not holds_a_room(feature):
        wide, high = in_inches(SMALLEST_ROOM + 2 * TOLERANCE), in_inches(LOWEST_ROOM)
        yield f"is too small for a room: make it at least {wide} each way and {high} high"
    if feature.kind != "building" and (feature.doors or feature.windows):
        yield "is not a building, so it can have no doors or windows"
    if feature.kind in AREAS and feature.ladders:
        yield "is not solid, so it can have no ladder"


def _table_faults(plan: TableMap) -> Iterator[str]:
    terrain = terrain_of(plan)
    if len(terrain.prisms) > MOST_PRISMS:
        yield (
            f"The scenery has {len(terrain.prisms)} parts, and may have {MOST_PRISMS}. "
            "A building has 9 to 21, and any other solid feature one."
        )
    if plan.deployment and min(plan.width, plan.depth) - 2 * plan.deployment < LEAST_BETWEEN_ZONES:
        yield f"Opposite deployment zones must be at least {in_inches(LEAST_BETWEEN_ZONES)} apart."
    for edge in _crowded_edges(terrain):
        yield f"The {edge} edge is too crowded to deploy on: leave half of its length clear."


def _crowded_edges(terrain: Terrain) -> Iterator[str]:
    inset = _BERTH // 2 + TOLERANCE
    xs, ys = (range(inset, size - inset, _BERTH) for size in (terrain.width, terrain.depth))
    edges = {
        "south": [(x, inset) for x in xs],
        "east": [(terrain.width - inset, y) for y in ys],
        "north": [(x, terrain.depth - inset) for x in xs],
        "west": [(inset, y) for y in ys],
    }
    for edge, spots in edges.items():
        models = (Cylinder((x, y, 0), _BERTH // 2, _BERTH) for x, y in spots)
        if 2 * sum(standing_fault(terrain, model) is not None for model in models) > len(spots):
            yield edge
