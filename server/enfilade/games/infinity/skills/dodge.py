"""Dodge: one PH Roll against every attack, and a short move for a trooper in ARO."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.sequence.declarations import Attempt, Declaration, Outcome, Skill
from enfilade.games.infinity.sequence.movement import CLEARANCE, mover, obstacles_for
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Path, distance, inches, legal_part, nearest_standing_place
from enfilade_protocol.base import Modifier

DODGE = Skill(
    "Dodge",
    "short",
    "Roll PH against every attack. Success breaks off a close combat, and in ARO moves up to 2″.",
    aro=True,
    movement=True,
    while_engaged=True,
)
DODGE_MOVE = inches(2)
UNWIELDY = {"REM": -3, "TAG": -6}


def evasion(scene: Scene, declaration: Declaration, *modifiers: Modifier) -> Attempt:
    """The roll of a Dodge, and of the Skills that work like one."""
    profile = scene.table[declaration.piece].profile
    if profile.type in UNWIELDY:
        modifiers += (Modifier(label=profile.type, value=UNWIELDY[profile.type]),)
    attribute = Modifier(label="PH", value=profile.ph)
    return Attempt(declaration=declaration, attribute=attribute, modifiers=modifiers, evades=True)


@dataclass(frozen=True)
class Dodge(Declaration):
    escape: Path = ()

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        if len(self.escape) > 1:
            yield Sketch("path", self.escape, scene.table[self.piece].seat, DODGE.name)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield evasion(scene, self)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        table, trooper = match.table, match.table[self.piece]
        if trooper.null or not outcomes[0].succeeded:
            return
        if len(self.escape) > 1:
            # Others have moved since it was declared, so the route may be cut short.
            way = mover(table, trooper, DODGE_MOVE)
            route = legal_part(table.terrain, way.body, self.escape, way.mobility, way.obstacles)
            match.emit(Moved(trooper.id, route.path, trooper.facing))
        if scene.began_engaged(trooper) or not scene.is_active(trooper):
            _disengage(match, match.table[self.piece])


@DODGE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    if scene.is_active(trooper):
        attackers = [
            scene.table[d.piece] for d in scene.order.declarations if trooper.id in d.targets
        ]
        if scene.engaged(trooper) or any(scene.lines(trooper, each) for each in attackers):
            yield plain_option(DODGE.name, "defend", Dodge(DODGE, trooper.id))
    elif scene.engaged(trooper) or scene.visible(trooper):
        route = mover(scene.table, trooper, DODGE_MOVE).parameter(trooper.id, "Move if successful")
        yield Option(
            DODGE.name,
            DODGE.name,
            "defend",
            lambda values: Dodge(DODGE, trooper.id, values[route].path),
            [route],
        )


def _disengage(match: Match[Table], trooper: Trooper) -> None:
    """Steps just clear of enemy bases, where there is room."""
    table = match.table
    spot = nearest_standing_place(table.terrain, trooper.body, obstacles_for(table, trooper))
    if spot and 0 < distance(spot, trooper.at) <= 3 * CLEARANCE:
        match.emit(Moved(trooper.id, (trooper.at, spot), trooper.facing))
