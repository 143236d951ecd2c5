"""Sat-Lock: a Comms Attack that makes an enemy in the Sensor Area Targeted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.match import Match
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt, Outcome
from enfilade.games.infinity.sequence.concealment import reveal
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import aimed_at_one, special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.ammunition import COMMS_EQUIPMENT
from enfilade.games.infinity.special.camouflage import is_camouflaged
from enfilade.games.infinity.special.forward_observer import FORWARD_OBSERVER, TARGETING
from enfilade.games.infinity.special.sensor import SENSOR, in_sensor_area
from enfilade.games.infinity.special.traits import NON_LETHAL
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

SAT_LOCK = RULES.skill(
    "Sat-Lock",
    "With Sensor and Forward Observer, it may make an unseen enemy in its Sensor Area Targeted.",
    grants=(COMMS_EQUIPMENT,),
)
LOCK_ON = Skill(
    SAT_LOCK.name,
    "entire order",
    "Roll WIP−6 to make an enemy in the Sensor Area Targeted, and reveal it if it is camouflaged.",
    attack=True,
    comms=True,
    full_rules=True,
)
_BEAM = Mode(SAT_LOCK.name, traits=(NON_LETHAL.name, TARGETING.name))


@dataclass(frozen=True)
class Lock(Declaration):
    enemy: PieceId

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return (self.enemy,)

    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        wip = Modifier(label="WIP−6", value=scene.table[self.piece].profile.wip - 6)
        yield Attempt(
            declaration=self,
            attribute=wip,
            unmodified=True,
            comms=True,
            target=self.enemy,
            mode=_BEAM,
        )

    def take_effect(self, match: Match[Table], scene: Scene, outcomes: Sequence[Outcome]) -> None:
        if outcomes[0].succeeded and match.table[self.enemy].concealed:
            reveal(match, match.table[self.enemy], towards=match.table[self.piece])


@special_offer(SAT_LOCK, LOCK_ON)
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    equipped = SENSOR.name in trooper.rules and FORWARD_OBSERVER.name in trooper.rules
    enemies = [
        enemy
        for enemy in (scene.opponents(trooper) if equipped else ())
        if (is_camouflaged(enemy) or not enemy.concealed) and in_sensor_area(scene, trooper, enemy)
    ]
    return aimed_at_one(LOCK_ON, "attack", enemies, lambda enemy: Lock(LOCK_ON, trooper.id, enemy))
