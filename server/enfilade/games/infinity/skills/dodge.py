"""Dodge: one PH Roll against every attack, and a short move for a trooper in ARO."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.engine.parameters import Alternative, Choice, Facing, Values
from enfilade.games.infinity.events.order import Moved
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.contests import UNSEEN_TEMPLATE
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.ground import evasive_move
from enfilade.games.infinity.sequence.movement import (
    CLEARANCE,
    may_lie_down,
    may_stand,
    mover,
    obstacles_for,
    route_parameter,
    take_posture,
)
from enfilade.games.infinity.sequence.positions import is_mobile
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Sketch, Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import Path, distance, legal_part, nearest_standing_place
from enfilade_protocol.base import Modifier

DODGE = Skill(
    "Dodge",
    "short",
    "Roll PH against every attack. Success breaks off a close combat, and in ARO moves up to 2″.",
    aro=True,
    movement=True,
    answers_markers=True,
    while_engaged=True,
)
UNWIELDY = {"REM": -3, "TAG": -6}


def evasion(scene: Scene, declaration: Declaration, *modifiers: Modifier) -> Attempt:
    """The roll of a Dodge, and of the Skills that work like one."""
    profile = scene.table[declaration.piece].profile
    if profile.type in UNWIELDY:
        modifiers += (Modifier(label=profile.type, value=UNWIELDY[profile.type]),)
    attribute = Modifier(label="PH", value=profile.ph)
    return Attempt(declaration=declaration, attribute=attribute, modifiers=modifiers, evades=True)


@dataclass(frozen=True, slots=True)
class Escape:
    """Where a Dodge in ARO goes, and how the trooper then stands."""

    path: Path
    facing: int
    prone: bool


@dataclass(frozen=True)
class Dodge(Declaration):
    escape: Escape | None = None

    @property
    def moves(self) -> bool:
        return self.escape is not None and len(self.escape.path) > 1

    def sketches(self, scene: Scene) -> Iterator[Sketch]:
        if self.escape and self.moves:
            yield Sketch("path", self.escape.path, scene.table[self.piece].seat, DODGE.name)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        """With nothing in sight but a template, even a harmless one, the roll is harder."""
        trooper = scene.table[self.piece]
        if scene.templates_on(trooper) and not _knows_of_danger(scene, trooper):
            yield evasion(scene, self, UNSEEN_TEMPLATE).changed(unsighted=True)
        else:
            yield evasion(scene, self)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        trooper = match.table[self.piece]
        if not (is_mobile(trooper) and outcomes[0].succeeded):
            return
        if self.escape:
            _get_away(match, trooper, self.escape)
        if scene.began_engaged(trooper) or not scene.is_active(trooper):
            _disengage(match, match.table[self.piece])


@DODGE.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    if not (_knows_of_danger(scene, trooper) or scene.templates_on(trooper)):
        return
    if scene.is_active(trooper):
        yield plain_option(DODGE.name, "defend", Dodge(DODGE, trooper.id))
        return
    limit = evasive_move(scene.table, trooper)
    route = route_parameter(scene.table, trooper, limit, "Move if successful")
    facing = Facing("facing", "Facing", trooper.id, trooper.facing)
    postures = [Alternative(False, "Standing"), Alternative(True, "Prone")]
    posture = Choice("posture", "Ends", postures[::-1] if trooper.prone else postures)
    may_lie = may_lie_down(scene.table, trooper)

    def declare(values: Values) -> Dodge:
        prone = may_lie and values[posture]
        return Dodge(DODGE, trooper.id, Escape(values[route].path, values[facing], prone))

    parameters = (route, facing, posture) if may_lie else (route, facing)
    yield Option(DODGE.name, DODGE.name, "defend", declare, parameters)


def _knows_of_danger(scene: Scene, trooper: Trooper) -> bool:
    enemies = scene.attackers(trooper) if scene.is_active(trooper) else scene.opponents(trooper)
    return scene.engaged(trooper) or any(scene.has_line(trooper, each) for each in enemies)


def _get_away(match: Match[Table], trooper: Trooper, escape: Escape) -> None:
    """Others have moved since it was declared, so the route may be cut short."""
    way = mover(match.table, trooper, evasive_move(match.table, trooper))
    route = legal_part(way.terrain, way.body, escape.path, way.mobility, way.obstacles)
    match.emit(Moved(trooper.id, route.path, escape.facing))
    if escape.prone or may_stand(match.table, match.table[trooper.id]):
        take_posture(match, trooper.id, prone=escape.prone)


def _disengage(match: Match[Table], trooper: Trooper) -> None:
    """Steps just clear of enemy bases, where there is room."""
    table = match.table
    spot = nearest_standing_place(table.terrain, trooper.body, obstacles_for(table, trooper))
    if spot and 0 < distance(spot, trooper.at) <= 3 * CLEARANCE:
        match.emit(Moved(trooper.id, (trooper.at, spot), trooper.facing))
