"""Access Widths: who fits through a gate, Heavyweight, and the breaches in walls and roofs."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Adjust
from enfilade.engine.parameters import Facing, Values
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.ground import FENCES
from enfilade.games.infinity.sequence.movement import mover, obstacles_for
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.activate import DOORS
from enfilade.games.infinity.skills.move import Move, next_mov
from enfilade.games.infinity.structures import AccessWidth, Opening
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import (
    MM,
    TOLERANCE,
    Area,
    Point,
    Prism,
    bearing,
    distance,
    in_area,
    nearest_on_path,
    point_at_bearing,
    standing_fault,
    surfaces_at,
)
from enfilade.geometry.shapes import sides
from enfilade.tabletop import Journey

Fit = Literal["passes", "stops", "barred"]

FITS: Adjust[Trooper, AccessWidth, Fit] = Adjust()
"""How a trooper gets through a gate. One that `stops` ends its move on the far side."""

HEAVYWEIGHT = RULES.skill(
    "Heavyweight", "Cannot cross a Narrow Gate, and its move ends just beyond a Wide one."
)
PASS_THROUGH = Skill(
    "Pass through",
    "short movement",
    "Move to a breach or a tight gate, and end in base contact with its far side.",
    movement=True,
    travels=True,
    discreet=True,
)


@HEAVYWEIGHT.on(FITS)
def _squeeze(bearer: Trooper, width: AccessWidth, fits: Fit) -> Fit:
    return "barred" if width == "Narrow" else "stops" if width == "Wide" else fits


def opening_in(wall: Prism, near: Point) -> Opening:
    """On the middle line of a length of wall, as near as may be to a point."""
    face, depth, across = _section(wall)
    on_the_face = nearest_on_path(face, (*near[:2], wall.base)).at
    return Opening(point_at_bearing(on_the_face, across, depth // 2), across, depth)


@lru_cache(maxsize=512)
def _section(wall: Prism) -> tuple[tuple[Point, Point], int, int]:
    """Its longest face, its depth behind that, and the bearing across it."""
    edges = [((*a, wall.base), (*b, wall.base)) for a, b in sides(wall.polygon)]
    face = max(edges, key=lambda edge: math.dist(*edge))
    depth = max(distance(nearest_on_path(face, corner).at, corner) for corner, _ in edges)
    return face, depth, (bearing(*face) + 90) % 360


def faces_of(opening: Opening, margin: int, viewer: Point) -> list[Point]:
    """The places that far from each face of the wall, the viewer's side first."""
    reach = opening.depth // 2 + margin
    places = (point_at_bearing(opening.at, opening.across + turn, reach) for turn in (0, 180))
    return sorted(places, key=lambda place: distance(place, viewer))


def _fit(trooper: Trooper, width: AccessWidth) -> Fit:
    too_big = width == "Narrow" and trooper.profile.s > 2 and not trooper.prone
    return FITS([trooper], width, "barred" if too_big else "passes")


@DOORS.on(FENCES)
def _too_tight(table: Table, trooper: Trooper) -> Iterator[Area]:
    """One that stands in a gate may leave it."""
    for door in table.doors:
        if door.width != "Cargo" and door.open and (fit := _fit(trooper, door.width)) != "passes":
            advice = f" except by {PASS_THROUGH.name}" * (fit == "stops")
            leaf = door.leaf
            area = Area(leaf.polygon, leaf.base, leaf.height, f"a {door.width} Gate{advice}")
            if not in_area(trooper.body.narrowed(2 * MM), area):
                yield area


@PASS_THROUGH.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    table = scene.table
    for number, door in enumerate(table.doors):
        if door.width != "Cargo" and door.open and _fit(trooper, door.width) == "stops":
            ends = _either_side(opening_in(door.leaf, door.at), trooper)
            yield from _option(scene, trooper, f"door {number + 1}", ends)
    for item in table.scenery:
        if item.breach and _fit(trooper, "Narrow") == "passes":
            if item.is_roof:
                ends = _above_and_below(table, item.breach, trooper)
            else:
                ends = _either_side(item.breach, trooper)
            yield from _option(scene, trooper, item.name, ends)


def _either_side(opening: Opening, trooper: Trooper) -> list[Point]:
    return faces_of(opening, trooper.body.radius + TOLERANCE // 2, trooper.at)


def _above_and_below(table: Table, hole: Opening, trooper: Trooper) -> list[Point]:
    x, y, top = hole.at
    floor = max((level for level in surfaces_at(table.terrain, x, y) if level < top), default=0)
    return sorted((hole.at, (x, y, floor)), key=lambda place: distance(place, trooper.at))


def _option(
    scene: Scene, trooper: Trooper, name: str, ends: list[Point]
) -> Iterator[Option[Declaration]]:
    """The nearer end is first. The height between them counts as distance, as on a ladder."""
    table, body, prone = scene.table, trooper.body, trooper.prone
    near, far = ends
    rise = abs(far[2] - near[2])
    limit = next_mov(scene, trooper) // (2 if prone else 1) - rise
    if distance(trooper.at, near) > limit:
        return
    route = mover(table, trooper, limit).find([near])
    blocked = standing_fault(table.terrain, body.moved_to(far), obstacles_for(table, trooper))
    if blocked or distance(route.path[-1], near) > 2 * MM:
        return
    journey = Journey((*route.path, far), route.length + rise)
    facing = Facing("facing", "Facing", trooper.id, trooper.facing if rise else bearing(near, far))

    def declare(values: Values) -> Move:
        return Move(PASS_THROUGH, trooper.id, journey, values[facing], prone, prone)

    label = f"{PASS_THROUGH.name}: {name}"
    yield Option(label, label, "move", declare, [facing])
