"""Poison: an extra BTS Roll for each blow in close combat."""

from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.saves import SAVES, Hit, Save, save_on
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.cc_attack import CcAttack

POISON = RULES.skill(
    "Poison", "Each of its hits in close combat also forces a BTS Roll on the living."
)


@POISON.on(RESHAPE)
def _coat_the_blade(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    mode = attempt.mode
    if mode is None or not isinstance(attempt.declaration, CcAttack):
        return attempt
    return attempt.changed(mode=mode.changed(traits=(*mode.traits, POISON.name)))


@POISON.on(SAVES)
def _take_effect(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    if hit.target.profile.is_machine or not hit.damage:
        return saves
    return (*saves, save_on("BTS", hit).changed(extra=True))
