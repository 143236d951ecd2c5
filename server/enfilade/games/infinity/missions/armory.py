"""The mission The Armory."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from enfilade.engine.match import Match, Step
from enfilade.engine.viewer import Part, Viewer, part
from enfilade.games.infinity.army import Feat
from enfilade.games.infinity.doors import Door
from enfilade.games.infinity.events.scenery import ItemsPlaced, TerrainChanged
from enfilade.games.infinity.events.states import UsesCounted
from enfilade.games.infinity.missions.objectives import (
    TASKS,
    WORK,
    Achieved,
    Task,
    award,
    award_to_leader,
    dominator,
    ends_the_round,
    feats_by_seat,
    hangs_on,
    has_trade,
    objectives,
    race_to,
    within_reach,
)
from enfilade.games.infinity.profiles import SILHOUETTES
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.scenery.floor_plans import middle
from enfilade.games.infinity.sequence.attacks import UNLOADED
from enfilade.games.infinity.sequence.ending import GAME_ENDS
from enfilade.games.infinity.sequence.phases import TABLE_SET, TURN_ENDS, Turn
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel, use_up
from enfilade.games.infinity.skills.activate import DoorMoved, DoorsHung
from enfilade.games.infinity.special.booty import loot
from enfilade.games.infinity.structures import ITEMS, Item
from enfilade.games.infinity.survey import GOALS
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.view import SHOWN
from enfilade.geometry import MM, Area, Point, Polygon, Prism, rectangle
from enfilade.geometry.measures import depth_inside
from enfilade.geometry.scenery import THICKNESS
from enfilade_protocol.sight import Goal
from enfilade_protocol.views import Entity, ZoneView

NARROW_GATE = 30 * MM
WALL, GATE = ITEMS["Outer Wall"], ITEMS["Security Gate"]
OPEN, LOOTED = "Open the Gates", "looted"
LOOTERS = ("Booty L1", "Booty L2", "Scavenger")

ARMORY = RULES.define(
    "The Armory",
    "1 Objective Point for more Army Points inside the Armory at the end of a round, and 3 at the "
    "end of the game; 2 for taking more from the Panoplies. A Specialist opens the Gates.",
)


@ARMORY.on(TABLE_SET)
def _build(table: Table, match: Match[Table]) -> None:
    """A roof, above the head of anyone who stands elsewhere, stands in for endless walls."""
    terrain, tallest = table.terrain, max(height for _, height in SILHOUETTES.values()) * MM
    height = max((prism.top for prism in terrain.prisms), default=0) + tallest
    building = max((prism.building or 0 for prism in terrain.prisms), default=0) + 1
    prisms = [Prism(_site(table), height, THICKNESS, "roof", building)]
    whole = Area(_site(table), 0, height, "plain")
    gates, items = list[Door](), list[Item]()
    for name, (left, gap, right) in _sides(_site(table)).items():
        wall = tuple(Prism(each, 0, height, "wall", building) for each in (left, right))
        leaf, door = Prism(gap, 0, height, "barrier", building), len(table.doors) + len(gates)
        prisms += [*wall, leaf]
        gates.append(Door(leaf, open=False, width="Narrow", lock=GATE.lock))
        items += [
            Item(WALL, (middle(wall[:1], 0),), wall, building=whole, label=f"{name} Wall"),
            Item(GATE, (middle([leaf], 0),), (leaf,), door=door, label=f"{name} Gate"),
        ]
    match.emit(TerrainChanged(replace(terrain, prisms=(*terrain.prisms, *prisms))))
    match.emit(DoorsHung(tuple(gates)), ItemsPlaced(tuple(items)))


def _site(table: Table) -> Polygon:
    mission = table.scenario.mission
    assert mission is not None
    assert mission.site is not None
    return mission.site


def _sides(site: Polygon) -> dict[str, list[Polygon]]:
    """The outlines of each: a length of wall, the Gate, and another length."""
    (west, south), _, (east, north), _ = site
    rows, files = (
        {"South": south, "North": north - THICKNESS},
        {"West": west, "East": east - THICKNESS},
    )
    return {
        name: [rectangle(a, y, b, y + THICKNESS) for a, b in _thirds(west, east)]
        for name, y in rows.items()
    } | {
        name: [rectangle(x, a, x + THICKNESS, b) for a, b in _thirds(south, north)]
        for name, x in files.items()
    }


def _thirds(low: int, high: int) -> Iterator[tuple[int, int]]:
    return pairwise((low, (low + high - NARROW_GATE) // 2, (low + high + NARROW_GATE) // 2, high))


def _closed_gates(table: Table) -> dict[int, Item]:
    """By the number of its door. A Damaged one cannot be worked."""
    gates = {item.door: item for item in table.scenery if item.door is not None and item.works}
    return {number: item for number, item in gates.items() if not table.doors[number].open}


@ARMORY.on(TASKS)
def _break_in(table: Table, context: tuple[Scene, Trooper]) -> Iterator[Task]:
    scene, trooper = context
    if scene.is_active(trooper) and has_trade(trooper):
        bodies, gates = (scene.start(trooper), trooper.body), _closed_gates(table).values()
        if any(gate.is_touched_by(body) for gate in gates for body in bodies):
            yield Task(WORK, trooper.id, OPEN, 0, _open_gates)


def _open_gates(match: Match[Table], specialist: Trooper) -> None:
    match.emit(*(DoorMoved(number, open=True) for number in _closed_gates(match.table)))


@ARMORY.on(TASKS)
def _logistics(table: Table, context: tuple[Scene, Trooper]) -> Iterator[Task]:
    scene, trooper = context
    for panoply in within_reach(scene, trooper, "Panoply") if scene.is_active(trooper) else ():
        if not _is_inside(table, trooper.at) and not _is_inside(table, scene.start(trooper).at):
            continue
        if panoply.name not in trooper.uses:
            mod = None if has_trade(trooper, LOOTERS) else 0
            reward = partial(_loot, panoply=panoply.name)
            yield Task(WORK, trooper.id, f"Loot {panoply.name}", mod, reward)
        if UNLOADED.name in trooper.states:
            yield Task(WORK, trooper.id, f"Reload at {panoply.name}", None, _reload)


def _loot(match: Match[Table], trooper: Trooper, panoply: str) -> Step[None]:
    use_up(match, trooper.id, panoply)
    match.emit(Achieved(trooper.seat, Feat(LOOTED, panoply)))
    if match.table[trooper.id].on_table:
        yield from loot(match, trooper.id, rolls=2 if has_trade(trooper) else 1)


def _reload(match: Match[Table], trooper: Trooper) -> None:
    gear = (name for name in trooper.profile.rules if RULES.listable.get(name) == "equipment")
    kit = *(weapon.name for weapon in trooper.profile.weapons), *gear
    match.emit(*(UsesCounted(trooper.id, name, 0) for name in kit if name in trooper.uses))
    cancel(match, trooper.id, UNLOADED.name)


def _is_inside(table: Table, at: Point) -> bool:
    return at[2] == 0 and depth_inside(_site(table), *at[:2]) > 0


@ARMORY.on(TURN_ENDS)
def _score_the_round(table: Table, turn: Turn) -> None:
    if ends_the_round(table) and (seat := dominator(table, partial(_is_inside, table))) is not None:
        award(turn.match, seat, f"Dominated the Armory in round {table.round}", 1)


@ARMORY.on(GAME_ENDS)
def _score_the_game(table: Table, match: Match[Table]) -> None:
    if (seat := dominator(table, partial(_is_inside, table))) is not None:
        award(match, seat, "Dominated the Armory at the end", 3)
    award_to_leader(match, feats_by_seat(table, LOOTED), "Took more from the Panoplies", 2)


@ARMORY.on(GOALS)
def _goals(table: Table, trooper: Trooper) -> Iterator[Goal]:
    if gates := _closed_gates(table):
        near = trooper.profile.radius + THICKNESS
        for gate in gates.values() if has_trade(trooper) else ():
            at = gate.places[0]
            yield Goal(label=gate.label, kind="race", at=at, within=near, points=3, deed=OPEN)
    elif 2 * trooper.profile.radius <= NARROW_GATE:
        (west, south), _, (east, north), _ = _site(table)
        if hangs_on(table, trooper, partial(_is_inside, table)):
            at, near = ((west + east) // 2, (south + north) // 2, 0), (east - west) // 2
            yield Goal(label="Armory", kind="post", at=at, within=near - THICKNESS, points=3)
        if _is_inside(table, trooper.at):
            panoplies = (p for p in objectives(table, "Panoply") if p.name not in trooper.uses)
            yield from (race_to(panoply, trooper, "Loot", 1) for panoply in panoplies)


@ARMORY.on(SHOWN)
def _show(table: Table, _: None) -> Iterator[Part]:
    yield part(_mark_the_floor, _site(table), table.scenery)


def _mark_the_floor(viewer: Viewer, site: Polygon, scenery: tuple[Item, ...]) -> Iterator[Entity]:
    yield ZoneView(id="zone:armory", label="Armory", polygon=site)
    for number, item in enumerate(scenery):
        if item.prisms and (item.lost or item.charges):
            yield from item.views(number)
