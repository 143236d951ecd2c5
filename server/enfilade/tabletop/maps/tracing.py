"""A generated table as a map, for a player to start from."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from enfilade.geometry import TOLERANCE, Ladder, Prism, generate_table
from enfilade.geometry.measures import distance_to_segment
from enfilade.geometry.shapes import sides
from enfilade.tabletop.maps.building import SIDES
from enfilade_protocol.maps import MOST_FEATURES, Feature, TableMap

_WALLS_AROUND_A_DOOR, _WALLS_AROUND_A_WINDOW = 2, 4


def generated_map(width: int, depth: int, seed: int) -> TableMap:
    """The generator's table, but with each door and window in the middle of its wall.

    The largest tables lose their last and smallest features to the format's limit.
    """
    terrain = generate_table(width, depth, seed)
    features: list[Feature] = []
    for building, parts in groupby(terrain.prisms, lambda prism: prism.building):
        if building is None:
            features += (_feature(part, terrain.ladders, kind=part.kind) for part in parts)
        else:
            features.append(_building(list(parts), terrain.ladders))
    kept = tuple(features[:MOST_FEATURES])
    return TableMap(version=1, name=f"Town {seed}", width=width, depth=depth, features=kept)


def _building(parts: Sequence[Prism], ladders: Sequence[Ladder]) -> Feature:
    """The roof comes first, and then each side's lengths of wall and its parapet."""
    roof, *rest = parts
    runs = groupby(rest, lambda part: part.kind)
    walls = dict(zip(SIDES, (len(list(run)) for kind, run in runs if kind == "wall"), strict=True))
    return _feature(
        roof,
        ladders,
        kind="building",
        height=roof.top,
        doors=[side for side in SIDES if walls[side] == _WALLS_AROUND_A_DOOR],
        windows=[side for side in SIDES if walls[side] == _WALLS_AROUND_A_WINDOW],
    )


def _feature(box: Prism, ladders: Sequence[Ladder], **particulars: Any) -> Feature:
    first, second, third, _ = box.polygon
    fields = {
        "x": (first[0] + third[0]) // 2,
        "y": (first[1] + third[1]) // 2,
        "width": round(math.dist(first, second)),
        "depth": round(math.dist(second, third)),
        "height": box.height,
        "turn": round(math.degrees(math.atan2(second[1] - first[1], second[0] - first[0]))) % 360,
        "ladders": list(_sides_climbed(box, ladders)),
    }
    return Feature.model_validate(fields | particulars)


def _sides_climbed(box: Prism, ladders: Sequence[Ladder]) -> Iterator[str]:
    tops = [ladder.top for ladder in ladders if ladder.top[2] == box.top]
    for side, ends in zip(SIDES, sides(box.polygon), strict=True):
        if any(distance_to_segment(x, y, *ends) <= TOLERANCE for x, y, _ in tops):
            yield side
