"""Electric Pulse: a CC weapon that rolls nothing, and stuns whoever fumbles against it."""

from collections.abc import Iterator

from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import NO_ROLL, Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE, WEAPON_MODS, Pairing
from enfilade.games.infinity.sequence.resolution import WEAPON_CONCLUDES, Conclusion
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.sequence.states import inflict
from enfilade.games.infinity.skills.cc_attack import CC_ATTACK
from enfilade.games.infinity.skills.dodge import DODGE
from enfilade.games.infinity.special.incapacity import IMMOBILIZED_2
from enfilade_protocol.base import Modifier

ELECTRIC_PULSE = RULES.define(
    "Electric Pulse",
    "An enemy's CC Attack or Dodge is a Normal Roll at -6. Failing by 6 or less leaves it "
    "Immobilized-2 until the end of the next Player Turn.",
)
SHOCK = Modifier(label=ELECTRIC_PULSE.name, value=-6)


@ELECTRIC_PULSE.on(RESHAPE)
def _need_no_roll(mode: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    return attempt.changed(attribute=NO_ROLL, dice=1, automatic=True, harmless=True)


@ELECTRIC_PULSE.on(WEAPON_MODS)
def _jolt(mode: Mode, pairing: Pairing) -> Iterator[Modifier]:
    other = pairing.other
    striking = other.declaration.skill is CC_ATTACK and other.attacks(pairing.attempt.roller)
    if striking or other.declaration.skill is DODGE:
        yield SHOCK


@ELECTRIC_PULSE.on(WEAPON_CONCLUDES)
def _stun(mode: Mode, moment: tuple[Attempt, Conclusion]) -> None:
    pulse, conclusion = moment
    for outcome in conclusion.outcomes:
        attempt = outcome.attempt
        if attempt.roller != pulse.target or SHOCK not in attempt.modifiers or attempt.automatic:
            continue
        # An Attribute that the MOD takes below 1 fails unrolled, and for that reason.
        undone = attempt.value < 1 <= attempt.value - SHOCK.value
        if undone or 0 < outcome.failure_category <= -SHOCK.value:
            inflict(conclusion.match, attempt.roller, IMMOBILIZED_2.name, turns=2)
