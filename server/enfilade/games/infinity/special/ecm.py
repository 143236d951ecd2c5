"""ECM: an ARO that takes a Guided shot's +6 away."""

from collections.abc import Iterator

from enfilade.engine.asking import Option, plain_option
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import TARGET_RESHAPES
from enfilade.games.infinity.sequence.declarations import Declaration, Skill
from enfilade.games.infinity.sequence.offers import special_offer
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.special.guided import GUIDED, GUIDED_ATTACK
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

ECM = RULES.equipment("ECM", "In ARO it may cancel the +6 of a Guided shot at it.")
ADVANCED_ECM = RULES.equipment(
    "Advanced ECM", "Its ECM also gives the shot a -3 MOD.", grants=(ECM,)
)
JAM = Skill("ECM", "aro only", "Cancel the +6 of a Guided shot, in place of a Dodge.")


@special_offer(ECM, JAM)
def _offer(scene: Scene, trooper: Trooper) -> Iterator[Option[Declaration]]:
    if any(d.skill is GUIDED_ATTACK and trooper.id in d.targets for d in scene.order.declarations):
        yield plain_option(JAM.name, "defend", Declaration(JAM, trooper.id))


@ECM.on(TARGET_RESHAPES)
def _jam(bearer: Trooper, scene: Scene, attempt: Attempt) -> Attempt:
    jamming = any(each.skill is JAM for each in scene.order.by(bearer.id))
    if not jamming or attempt.declaration.skill is not GUIDED_ATTACK:
        return attempt
    guidance = sum(each.value for each in attempt.modifiers if each.label == GUIDED.name)
    mods = [Modifier(label=ECM.name, value=-guidance)]
    if ADVANCED_ECM.name in bearer.rules:
        mods.append(Modifier(label=ADVANCED_ECM.name, value=-3))
    return attempt.changed(modifiers=(*attempt.modifiers, *mods))
