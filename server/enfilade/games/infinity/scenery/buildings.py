"""Scenery Buildings: the profiles that a table's buildings get, and their ruin."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, groupby
from random import Random

from enfilade.engine.match import Match
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.doors import Door
from enfilade.games.infinity.events.scenery import ItemsPlaced
from enfilade.games.infinity.events.states import ZoneLifted, ZonePlaced
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.skills.activate import DoorsHung, doorways
from enfilade.games.infinity.special.terrain import DIFFICULT, VERY_DIFFICULT
from enfilade.games.infinity.special.visibility import SATURATION
from enfilade.games.infinity.structures import ITEMS, AccessWidth, Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.view import SHOWN
from enfilade.games.infinity.zones import Zone
from enfilade.geometry import Area, Point, Prism, Terrain
from enfilade_protocol.views import Entity

STRUCTURES = RULES.define(
    "Scenery Structures", "Scenery with a profile can be harmed by Anti-materiel weapons."
)
BUILDINGS = RULES.define("Scenery Buildings", "Each building's walls and doors have profiles.")


@dataclass(frozen=True, slots=True)
class Blueprint:
    name: str
    walls: str
    access: str
    widths: tuple[AccessWidth, ...]
    zone: tuple[str, ...] = ()


BLUEPRINTS = (
    Blueprint("Administration Building", "Outer Wall", "Security Gate", ("Narrow", "Wide")),
    Blueprint("Biobungalow", "Biowall", "Doorway", ("Narrow",)),
    Blueprint("Bunker", "Reinforced Wall", "Armored Door", ("Narrow", "Wide")),
    Blueprint("Colony Prefab", "Bulkhead", "Doorway", ("Narrow", "Wide")),
    Blueprint("Engine Room", "Outer Wall", "Security Gate", ("Wide",), (SATURATION.name,)),
    Blueprint("Multitower", "Inner Wall", "Security Gate", ("Narrow",)),
    Blueprint("Residence", "Inner Wall", "Doorway", ("Narrow",)),
)
_RUINS = {
    "Destroyed building": (VERY_DIFFICULT.name, SATURATION.name),
    "Damaged building": (DIFFICULT.name,),
}


def roofs(terrain: Terrain) -> dict[int, Prism]:
    """By building."""
    return {p.building: p for p in terrain.prisms if p.kind == "roof" and p.building is not None}


def middle(prisms: Sequence[Prism], level: int) -> Point:
    xs, ys = zip(*(corner for prism in prisms for corner in prism.polygon), strict=True)
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2, level


def floor_of(terrain: Terrain, building: int) -> int:
    return min(prism.base for prism in terrain.prisms if prism.building == building)


@STRUCTURES.on(SHOWN)
def _show(table: Table, _: None) -> Iterator[Part]:
    for number, item in enumerate(table.scenery):
        yield part(_tokens, item, number)


def _tokens(viewer: Viewer, item: Item, number: int) -> tuple[Entity, ...]:
    return tuple(item.views(number))


@BUILDINGS.on(TABLE_SET)
def _survey(table: Table, match: Match[Table]) -> None:
    """A generated table's buildings come in opposite pairs, which are alike."""
    blueprints = Random(match.setup.table_seed).sample(BLUEPRINTS, len(BLUEPRINTS))
    for count, building in enumerate(roofs(table.terrain)):
        give_profile(match, building, blueprints[count // 2 % len(blueprints)], count + 1)


def give_profile(match: Match[Table], building: int, blueprint: Blueprint, count: int) -> None:
    table, owner = match.table, f"{blueprint.name} {count}"
    wall, access = ITEMS[blueprint.walls], ITEMS[blueprint.access]
    leaves = [leaf for leaf in doorways(table.terrain) if leaf.building == building]
    widths = zip(leaves, cycle(blueprint.widths))
    match.emit(DoorsHung(tuple(Door(leaf, width=w, lock=access.lock) for leaf, w in widths)))
    items = [
        Item(wall, _label_place(side), side, building=building, label=f"{owner}, {wall.name} {n}")
        for n, side in enumerate(_sides(table.terrain, building), start=1)
    ]
    items += [
        Item(access, _label_place([leaf]), (leaf,), door=n, label=f"{owner}, {access.name} {n + 1}")
        for n, leaf in enumerate(leaves, start=len(table.doors))
    ]
    match.emit(ItemsPlaced(tuple(items)))
    if blueprint.zone:
        match.emit(ZonePlaced(Zone(owner, _inside(table.terrain, building), blueprint.zone)))


def reassess(match: Match[Table], building: int) -> None:
    """A building is in the state that half of its walls are in."""
    table = match.table
    walls = [item for item in table.scenery if item.building == building]
    counts = sum(each.destroyed for each in walls), sum(not each.works for each in walls)
    states = (
        s for s, count in zip(_RUINS, counts, strict=True) if count >= math.ceil(len(walls) / 2)
    )
    area = replace(_inside(table.terrain, building), kind="difficult ground")
    wanted = [Zone(state, area, _RUINS[state]) for state in states][:1]
    present = [zone for zone in table.zones if zone.area == area]
    if wanted != present:
        match.emit(*map(ZoneLifted, present), *map(ZonePlaced, wanted))


def _sides(terrain: Terrain, building: int) -> Iterator[tuple[Prism, ...]]:
    """The lengths of wall of each side are listed together, and a parapet follows them."""
    parts = (prism for prism in terrain.prisms if prism.building == building)
    return (tuple(side) for kind, side in groupby(parts, lambda p: p.kind) if kind == "wall")


def _label_place(prisms: Sequence[Prism]) -> tuple[Point]:
    return (middle(prisms, (prisms[0].base + prisms[0].top) // 2),)


def _inside(terrain: Terrain, building: int) -> Area:
    roof, floor = roofs(terrain)[building], floor_of(terrain, building)
    return Area(roof.polygon, floor, roof.top - floor, "plain")
