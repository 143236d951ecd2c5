"""The mission The Armory."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from enfilade.engine.events import TableEvent
from enfilade.engine.match import Match, Step
from enfilade.engine.match_events import Noted
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.army import Feat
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
    has_trade,
    within_reach,
)
from enfilade.games.infinity.profiles import SILHOUETTES
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import UNLOADED
from enfilade.games.infinity.sequence.ending import GAME_ENDS
from enfilade.games.infinity.sequence.phases import TABLE_SET, TURN_ENDS, Turn
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import cancel, use_up
from enfilade.games.infinity.special.booty import loot
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.games.infinity.view import SHOWN
from enfilade.geometry import MM, Point, Polygon, Prism, rectangle
from enfilade.geometry.heights import ARMS_REACH
from enfilade.geometry.measures import depth_inside
from enfilade.geometry.scenery import THICKNESS
from enfilade_protocol.views import Entity, ZoneView

NARROW_GATE = 30 * MM
LOOTED = "looted"
LOOTERS = ("Booty L1", "Booty L2", "Scavenger")

ARMORY = RULES.define(
    "The Armory",
    "1 Objective Point for more Army Points inside the Armory at the end of a round, and 3 at the "
    "end of the game; 2 for taking more from the Panoplies. A Specialist opens the Gates.",
)


@dataclass(frozen=True, slots=True)
class Rebuilt(TableEvent[Table]):
    added: tuple[Prism, ...] = ()
    removed: tuple[Prism, ...] = ()

    def apply(self, table: Table) -> Table:
        kept = tuple(each for each in table.terrain.prisms if each not in self.removed)
        return replace(table, terrain=replace(table.terrain, prisms=kept + self.added))


@ARMORY.on(TABLE_SET)
def _build(table: Table, match: Match[Table]) -> None:
    """The walls are taller than anyone can stand, so nobody sees over them."""
    tallest = max(height for _, height in SILHOUETTES.values()) * MM
    height = max((prism.top for prism in table.terrain.prisms), default=0) + tallest + MM
    walls, gates = _plan(_site(table))
    prisms = [Prism(outline, 0, height, "wall") for outline in walls]
    match.emit(Rebuilt((*prisms, *(Prism(each, 0, height, "barrier") for each in gates))))


def _site(table: Table) -> Polygon:
    mission = table.scenario.mission
    assert mission is not None
    assert mission.site is not None
    return mission.site


def _plan(site: Polygon) -> tuple[list[Polygon], list[Polygon]]:
    """The outlines of the walls, and of the Gate in the middle of each."""
    (west, south), _, (east, north), _ = site
    x, y, half = (west + east) // 2, (south + north) // 2, NARROW_GATE // 2
    sides = [
        [rectangle(a, row, b, row + THICKNESS) for a, b in _thirds(west, x, east, half)]
        for row in (south, north - THICKNESS)
    ] + [
        [rectangle(file, a, file + THICKNESS, b) for a, b in _thirds(south, y, north, half)]
        for file in (west, east - THICKNESS)
    ]
    return [wall for side in sides for wall in side[::2]], [side[1] for side in sides]


def _thirds(low: int, middle: int, high: int, half: int) -> list[tuple[int, int]]:
    return [(low, middle - half), (middle - half, middle + half), (middle + half, high)]


def _closed_gates(table: Table) -> tuple[Prism, ...]:
    _, gates = _plan(_site(table))
    return tuple(each for each in table.terrain.prisms if each.polygon in gates)


@ARMORY.on(TASKS)
def _break_in(table: Table, context: tuple[Scene, Trooper]) -> Iterator[Task]:
    scene, trooper = context
    bodies = [body for body in (scene.start(trooper), trooper.body) if body.at[2] == 0]
    if not (scene.is_active(trooper) and has_trade(trooper)):
        return
    if any(
        depth_inside(gate.polygon, *body.at[:2]) >= -body.radius - ARMS_REACH
        for gate in _closed_gates(table)
        for body in bodies
    ):
        yield Task(WORK, trooper.id, "Open the Gates", 0, _open_gates)


def _open_gates(match: Match[Table], specialist: Trooper) -> None:
    if gates := _closed_gates(match.table):
        match.emit(Rebuilt(removed=gates), Noted("The Gates of the Armory open.", specialist.seat))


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
    match.emit(*(UsesCounted(trooper.id, weapon.name, 0) for weapon in trooper.profile.weapons))
    cancel(match, trooper.id, UNLOADED.name)


def _is_inside(table: Table, at: Point) -> bool:
    return depth_inside(_site(table), *at[:2]) > 0


@ARMORY.on(TURN_ENDS)
def _score_the_round(table: Table, turn: Turn) -> None:
    if ends_the_round(table) and (seat := dominator(table, partial(_is_inside, table))) is not None:
        award(turn.match, seat, f"Dominated the Armory in round {table.round}", 1)


@ARMORY.on(GAME_ENDS)
def _score_the_game(table: Table, match: Match[Table]) -> None:
    if (seat := dominator(table, partial(_is_inside, table))) is not None:
        award(match, seat, "Dominated the Armory at the end", 3)
    award_to_leader(match, feats_by_seat(table, LOOTED), "Took more from the Panoplies", 2)


@ARMORY.on(SHOWN)
def _mark_the_floor(table: Table, viewer: Viewer) -> Iterator[Entity]:
    yield ZoneView(id="zone:armory", label="Armory", polygon=_site(table))
