"""CC Attack: blows against enemies in base contact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from enfilade.engine.asking import Option
from enfilade.engine.parameters import Split
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.sequence.attacks import Attack, burst
from enfilade.games.infinity.sequence.declarations import Attempt, Declaration, Skill
from enfilade.games.infinity.sequence.scene import Line, Scene
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

CC_ATTACK = Skill(
    "CC Attack", "short", "Strike an enemy in base contact.", aro=True, while_engaged=True
)
BARE_HANDED = Mode("Bare-Handed", damage=-2, burst=1, adds_ph=True, traits=("CC",))


@dataclass(frozen=True)
class CcAttack(Attack):
    def attempts(self, scene: Scene) -> Iterator[Attempt]:
        fighter = scene.table[self.piece]
        for piece, dice in self.shares.items():
            target = scene.table[piece]
            yield Attempt(
                declaration=self,
                attribute=Modifier(label="CC", value=fighter.profile.cc),
                dice=dice + _idle_allies(scene, fighter, target),
                target=piece,
                mode=self.mode,
                line=Line(fighter.body, target.body).ends,
            )


@CC_ATTACK.offer
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    targets = [each for each in scene.in_contact(trooper) if each in scene.opponents(trooper)]
    if targets:
        modes = [mode for mode in trooper.profile.modes if "CC" in mode.traits]
        yield from (_option(scene, trooper, mode, targets) for mode in modes or [BARE_HANDED])


def _option(
    scene: Scene, fighter: Trooper, mode: Mode, targets: Sequence[Trooper]
) -> Option[Declaration]:
    total = burst(scene, fighter, mode, 1 if mode.ranges else mode.burst)
    favourite = min(targets, key=lambda target: target.null)
    split = Split("targets", "Burst", [target.id for target in targets], total, favourite.id)
    name = f"{CC_ATTACK.name}: {mode.name}"
    return Option(
        name,
        name,
        "attack",
        lambda values: CcAttack(CC_ATTACK, fighter.id, mode, values[split]),
        [split],
        hint=f"Damage {fighter.profile.damage_with(mode)}.",
    )


def _idle_allies(scene: Scene, fighter: Trooper, target: Trooper) -> int:
    """Each ally that is engaged with the target, and declares nothing, adds a die."""
    if scene.order.spearhead == fighter.id:
        return 0
    allies = [ally for ally in scene.in_contact(target) if ally.able and ally.id != fighter.id]
    return sum(not scene.order.by(ally.id) for ally in allies) * scene.table.scenario.full_rules
