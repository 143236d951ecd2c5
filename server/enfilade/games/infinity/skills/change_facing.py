"""Change Facing: a harder Dodge, for a trooper that hears an enemy which it cannot see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.engine.state import PieceId
from enfilade.games.infinity.events.order import Turned
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import aimed_at_one
from enfilade.games.infinity.sequence.positions import is_mobile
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
    answers_markers=True,
)


@dataclass(frozen=True)
class ChangeFacing(Declaration):
    enemy: PieceId

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        """Its own MOD stands for that of an unseen template too."""
        attempt = evasion(scene, self, Modifier(label=CHANGE_FACING.name, value=-3))
        yield attempt.changed(unsighted=True)

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        trooper = match.table[self.piece]
        if outcomes[0].succeeded and is_mobile(trooper):
            match.emit(Turned(self.piece, bearing(trooper.at, scene.table[self.enemy].at)))


@CHANGE_FACING.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    near = [each for each in scene.opponents(trooper) if scene.come_near(trooper, each)]
    return aimed_at_one(
        CHANGE_FACING, "defend", near, lambda enemy: ChangeFacing(CHANGE_FACING, trooper.id, enemy)
    )
