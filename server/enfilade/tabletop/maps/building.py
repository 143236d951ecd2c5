"""The terrain that a map describes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from enfilade.geometry import MM, Area, Ladder, Polygon, Prism, Terrain, rectangle, surfaces_at
from enfilade.geometry.generator import apart
from enfilade.geometry.scenery import LADDER_INSET, Opening, room, turned
from enfilade_protocol.maps import Feature, Side, TableMap

RUBBLE, WOODS = "difficult ground", "woods"
"""The kinds of area that a map can have. Each game gives them its own rules."""

AREAS = {"rubble": RUBBLE, "woods": WOODS}
SIDES: tuple[Side, ...] = get_args(Side)

SMALLEST_ROOM = 100 * MM
LOWEST_ROOM = 60 * MM

_SKY = 1000 * MM
"""Far above any legal stack. Nothing is set down higher, so that every map fits in a view."""
_GRAZE = MM
"""Features that overlap by no more than this stand side by side."""
_FOOTHOLD = 13 * MM
"""How far from a ladder the middle of a small base is."""


@lru_cache(maxsize=32)
def terrain_of(plan: TableMap) -> Terrain:
    """Any map gives a terrain, so that one with faults can still be shown."""
    standing = list(zip(plan.features, levels_of(plan), strict=True))
    prisms = (prism for number, each in enumerate(standing) for prism in _prisms(*each, number))
    solid = Terrain(plan.width, plan.depth, tuple(prisms))
    ladders = (ladder for each in standing for ladder in _ladders(solid, *each))
    areas = (
        Area(footprint(feature), level, feature.height, AREAS[feature.kind])
        for feature, level in standing
        if feature.kind in AREAS
    )
    return replace(solid, ladders=tuple(ladders), areas=tuple(areas))


@lru_cache(maxsize=32)
def levels_of(plan: TableMap) -> tuple[int, ...]:
    """The height at which each feature stands. Larger ones go down first, and walkways last."""
    features = plan.features
    levels = [0] * len(features)
    tops: list[tuple[int, Polygon]] = []
    for number, feature in sorted(enumerate(features), key=lambda each: _precedence(each[1])):
        if feature.kind in AREAS:
            continue
        outline = footprint(feature)
        if feature.stacks:
            beneath = (top for top, other in tops if not apart(outline, other, -_GRAZE))
            levels[number] = min(max(beneath, default=0), _SKY)
        tops.append((levels[number] + feature.height, outline))
    return tuple(levels)


def footprint(feature: Feature) -> Polygon:
    x, y = feature.width // 2, feature.depth // 2
    outline = rectangle(-x, -y, x, y)
    if feature.kind in ("pillar", *AREAS):
        # An octagon, with a flat side wherever a ladder may go.
        u, v = x * 41 // 100, y * 41 // 100
        outline = (-u, -y), (u, -y), (x, -v), (x, v), (u, y), (-u, y), (-x, v), (-x, -v)
    return _placed(feature, outline)


def holds_a_room(feature: Feature) -> bool:
    return min(feature.width, feature.depth) >= SMALLEST_ROOM and feature.height >= LOWEST_ROOM


def _precedence(feature: Feature) -> tuple[bool, int]:
    return feature.kind == "walkway", -feature.width * feature.depth


def _placed(feature: Feature, outline: Polygon) -> Polygon:
    return turned(outline, feature.x, feature.y, feature.turn)


def _prisms(feature: Feature, level: int, number: int) -> Iterator[Prism]:
    match feature.kind:
        case "building" if holds_a_room(feature):
            openings = [_opening(feature, side) for side in SIDES]
            x, y = feature.width // 2, feature.depth // 2
            for part in room(x, y, feature.height, openings, lambda play: 0):
                outline = _placed(feature, part.polygon)
                yield Prism(outline, level + part.base, part.height, part.kind, number)
        case "building":
            yield Prism(footprint(feature), level, feature.height, "wall")
        case "walkway":
            yield Prism(footprint(feature), level, feature.height, "roof")
        case "crate" | "wall" | "barrier" | "pillar":
            yield Prism(footprint(feature), level, feature.height, feature.kind)


def _opening(building: Feature, side: Side) -> Opening:
    return "door" if side in building.doors else "window" if side in building.windows else "none"


def _ladders(solid: Terrain, feature: Feature, level: int) -> Iterator[Ladder]:
    """Each goes down to the first surface beside the feature. A building's is clear of its door."""
    if feature.kind in AREAS:
        return
    top, x, y = level + feature.height, feature.width // 2, feature.depth // 2
    for quarter, side in enumerate(SIDES):
        if side in feature.ladders:
            half, out = (y, x) if quarter % 2 else (x, y)
            along = max(0, half - LADDER_INSET) if feature.kind == "building" else 0
            spots = turned(((along, -out), (along, -out - _FOOTHOLD)), 0, 0, 90 * quarter)
            face, beside = _placed(feature, spots)
            if floors := [each for each in surfaces_at(solid, *beside) if each < top]:
                yield Ladder((*face, floors[-1]), (*face, top))
