"""Scenery Buildings: the profiles that a table's buildings get, and their ruin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

from enfilade.engine.match import Match
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.doors import Door
from enfilade.games.infinity.events.scenery import ItemsPlaced
from enfilade.games.infinity.events.states import ZoneLifted, ZonePlaced
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenery.floor_plans import interior, middle, roofs, volume, walls
from enfilade.games.infinity.sequence.phases import TABLE_SET
from enfilade.games.infinity.skills.activate import DoorsHung, doorways
from enfilade.games.infinity.special.terrain import DIFFICULT, VERY_DIFFICULT
from enfilade.games.infinity.special.visibility import SATURATION
from enfilade.games.infinity.structures import ITEMS, AccessWidth, Item
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.view import SHOWN
from enfilade.games.infinity.zones import Zone
from enfilade.geometry import MM, Area, Point, Prism
from enfilade.geometry.measures import grown
from enfilade_protocol.views import Entity

STRUCTURES = RULES.define(
    "Scenery Structures", "Scenery with a profile can be harmed by Anti-materiel weapons."
)
BUILDINGS = RULES.define(
    "Scenery Buildings", "Each building's walls, roof and doors have profiles."
)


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


@STRUCTURES.on(SHOWN)
def _show(table: Table, _: None) -> Iterator[Part]:
    yield part(_tokens, table.scenery)


def _tokens(viewer: Viewer, scenery: tuple[Item, ...]) -> Iterator[Entity]:
    for number, item in enumerate(scenery):
        yield from item.views(number)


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
    whole, roof = volume(table.terrain, building), roofs(table.terrain)[building]
    items = [
        Item(wall, _label_place(side), side, building=whole, label=f"{owner}, {wall.name} {n}")
        for n, side in enumerate(walls(table.terrain, building), start=1)
    ]
    items += [
        Item(access, _label_place([leaf]), (leaf,), door=n, label=f"{owner}, {access.name} {n + 1}")
        for n, leaf in enumerate(leaves, start=len(table.doors))
    ]
    corner = *grown(roof.polygon, -20 * MM)[0], roof.top
    match.emit(ItemsPlaced((*items, Item(wall, (corner,), (roof,), label=f"{owner}, Roof"))))
    if blueprint.zone:
        match.emit(ZonePlaced(Zone(owner, interior(table.terrain, building), blueprint.zone)))


def state_of(table: Table, building: Area) -> str:
    """It is in the state that half of its walls or girders are in, and is otherwise sound."""
    parts = [item for item in table.scenery if item.building == building]
    counts = sum(each.destroyed for each in parts), sum(not each.works for each in parts)
    states = (state for state, count in zip(_RUINS, counts, strict=True) if 2 * count >= len(parts))
    return next(states, "")


def reassess(match: Match[Table], building: Area) -> None:
    area, state = replace(building, kind="difficult ground"), state_of(match.table, building)
    wanted = [Zone(state, area, _RUINS[state])] if state else []
    present = [zone for zone in match.table.zones if zone.area == area]
    if wanted != present:
        match.emit(*map(ZoneLifted, present), *map(ZonePlaced, wanted))


def _label_place(prisms: Sequence[Prism]) -> tuple[Point]:
    return (middle(prisms, (prisms[0].base + prisms[0].top) // 2),)
