"""What BS and CC Attacks share: a weapon, and a Burst split among targets."""

from dataclasses import dataclass

from enfilade.engine.hooks import Adjust
from enfilade.engine.state import PieceId
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.table import Table
from enfilade.games.infinity.trooper import Trooper


@dataclass(frozen=True, slots=True)
class Wielding:
    scene: Scene
    mode: Mode


BURST: Adjust[Trooper, Wielding, int] = Adjust()
"""The dice that a trooper may share out with a weapon, after an ARO has cut them to one."""


def burst(scene: Scene, trooper: Trooper, mode: Mode, printed: int) -> int:
    return BURST([trooper], Wielding(scene, mode), printed if scene.is_active(trooper) else 1)


@dataclass(frozen=True)
class Attack(Declaration):
    mode: Mode
    shares: dict[PieceId, int]

    @property
    def targets(self) -> tuple[PieceId, ...]:
        return tuple(self.shares)

    def describe(self, table: Table) -> str:
        shares = ", ".join(f"{dice} at {table[each].name}" for each, dice in self.shares.items())
        return f"{self.skill.name} ({self.mode.name}): {shares}"
