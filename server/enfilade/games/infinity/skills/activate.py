"""Activate: opening and closing a door in base contact."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from enfilade.engine.asking import Option, barred_option, plain_option
from enfilade.engine.events import TableEvent
from enfilade.engine.hooks import Gather
from enfilade.engine.match import Match
from enfilade.engine.match_events import Noted
from enfilade.engine.viewer import Viewer
from enfilade.games.infinity.doors import Door
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.phases import TURN_BEGINS, Turn
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import TOLERANCE, Cylinder, Prism, Terrain, distance, standing_fault
from enfilade.geometry.heights import ARMS_REACH
from enfilade.geometry.measures import depth_inside
from enfilade.geometry.scenery import DOOR_WIDTH
from enfilade_protocol.narration import Narration, Remark

ACTIVATE = Skill(
    "Activate",
    "short movement",
    "Work a door in base contact. It opens at once, and closes as the Order ends.",
    aro=True,
    movement=True,
    discreet=True,
)
DOORS = RULES.define("Doors", "Each doorway has a door, which starts open.")

WORKS: Gather[Table, tuple[Scene, Trooper], Option[Declaration]] = Gather()
"""What else a trooper may Activate. The scenario's rules speak."""


@dataclass(frozen=True, slots=True)
class DoorsHung(TableEvent[Table]):
    doors: tuple[Door, ...]

    def apply(self, table: Table) -> Table:
        return table.changed(doors=table.doors + self.doors)


@dataclass(frozen=True, slots=True)
class DoorMoved(TableEvent[Table]):
    number: int
    open: bool

    def apply(self, table: Table) -> Table:
        doors = list(table.doors)
        door = doors[self.number] = replace(doors[self.number], open=self.open)
        prisms = tuple(each for each in table.terrain.prisms if each != door.leaf)
        terrain = replace(table.terrain, prisms=prisms if self.open else (*prisms, door.leaf))
        return table.changed(doors=tuple(doors), terrain=terrain)

    def narrate(self, table: Table, viewer: Viewer) -> Narration:
        return Remark(text=f"Door {self.number + 1} {'opens' if self.open else 'closes'}.")


@dataclass(frozen=True)
class Activate(Declaration):
    number: int
    opens: bool

    def describe(self, table: Table) -> str:
        return f"{ACTIVATE.name}: {'open' if self.opens else 'close'} door {self.number + 1}"

    def begin(self, match: Match[Table]) -> None:
        """A door that is open for any of an Order is open for all of it."""
        if self.opens and not match.table.doors[self.number].open:
            match.emit(DoorMoved(self.number, open=True))

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if not self.opens:
            close(match, self.number)


@ACTIVATE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    if any(each.skill is ACTIVATE for each in scene.order.by(trooper.id)):
        return
    for number, door in enumerate(scene.table.doors):
        if door.lock is None and can_work(trooper, door):
            declaration = Activate(ACTIVATE, trooper.id, number, not door.open)
            label = declaration.describe(scene.table)
            if door.open and _jammed(scene.table, door):
                yield barred_option(label, "support", "The doorway is not clear.")
            else:
                yield plain_option(label, "support", declaration)
    yield from WORKS([scene.table], (scene, trooper))


def can_work(trooper: Trooper, door: Door) -> bool:
    return not door.stuck and _overlap(trooper.body, door) >= -ARMS_REACH


def close(match: Match[Table], number: int) -> None:
    door = match.table.doors[number]
    if door.open and _jammed(match.table, door):
        match.emit(Noted(f"Door {number + 1} cannot close: the doorway is not clear."))
    elif door.open and not door.stuck:
        match.emit(DoorMoved(number, open=False))


@DOORS.on(TURN_BEGINS)
def _hang_doors(table: Table, turn: Turn) -> None:
    if not table.turns_played:
        hung = [door.leaf for door in table.doors]
        if doors := tuple(Door(leaf) for leaf in doorways(table.terrain) if leaf not in hung):
            turn.match.emit(DoorsHung(doors))


def doorways(terrain: Terrain) -> Iterator[Prism]:
    """What would fill each gap of a door's width between one length of wall and the next."""
    for left, right in pairwise(each for each in terrain.prisms if each.kind == "wall"):
        if len(left.polygon) == len(right.polygon) == 4 and left.top == right.top:
            corners = left.polygon[1], right.polygon[0], right.polygon[3], left.polygon[2]
            widths = (distance((*corners[n], 0), (*corners[n + 1], 0)) for n in (0, 2))
            if all(abs(width - DOOR_WIDTH) <= TOLERANCE for width in widths):
                yield replace(left, polygon=corners, kind="barrier")


def _jammed(table: Table, door: Door) -> bool:
    """Whether anyone could no longer stand where it is, were the door closed."""
    near = [piece.body for piece in table.standing if _overlap(piece.body, door) > 0]
    alone = replace(table.terrain, prisms=(door.leaf,))
    return any(standing_fault(alone, body.moved_to((*body.at[:2], 0))) for body in near)


def _overlap(body: Cylinder, door: Door) -> float:
    """How far a base reaches into the doorway; negative if it stands off."""
    leaf, (x, y, z) = door.leaf, body.at
    near = math.dist((x, y), leaf.polygon[0]) < 2 * DOOR_WIDTH + body.radius
    if near and leaf.base - body.height < z < leaf.top:
        return depth_inside(leaf.polygon, x, y) + body.radius
    return -DOOR_WIDTH
