"""Change Facing: a harder Dodge, for a trooper that hears an enemy which it cannot see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option, plain_option
from enfilade.engine.match import Match
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.order import Turned
from enfilade.games.infinity.sequence.declarations import Attempt, Declaration, Outcome, Skill
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.dodge import evasion
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade.geometry import bearing
from enfilade_protocol.base import Modifier

CHANGE_FACING = Skill(
    "Change Facing",
    "aro only",
    "Roll PH−3 against every attack. Success turns the trooper towards the enemy.",
    movement=True,
)


@dataclass(frozen=True)
class ChangeFacing(Declaration):
    enemy: PieceId

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        yield evasion(scene, self, Modifier(label=CHANGE_FACING.name, value=-3))

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        trooper = match.table[self.piece]
        if outcomes[0].succeeded and not trooper.null:
            match.emit(Turned(self.piece, bearing(trooper.at, scene.table[self.enemy].at)))


@CHANGE_FACING.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    near = [each for each in scene.opponents(trooper) if scene.in_zone_of_control(trooper, each)]
    if near:
        declaration = ChangeFacing(CHANGE_FACING, trooper.id, near[0].id)
        yield plain_option(CHANGE_FACING.name, "defend", declaration)
