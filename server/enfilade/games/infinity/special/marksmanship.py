"""Marksmanship: Levels 1 and 2, and Level X, which includes neither."""

from enfilade.engine.asking import Option
from enfilade.engine.hooks import Bearer
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.aiming import COVER
from enfilade.games.infinity.sequence.attacks import bs_burst, modes_of
from enfilade.games.infinity.sequence.attempts import Attempt
from enfilade.games.infinity.sequence.contests import RESHAPE
from enfilade.games.infinity.sequence.declarations import Declaration
from enfilade.games.infinity.sequence.offers import OPTIONS, Offering
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.skills.bs_attack import BS_ATTACK, is_shot, shot_option, targets_of
from enfilade.games.infinity.skills.spots import is_targetless
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

LEVEL_1 = RULES.skill("Marksmanship L1", "Its shots have Shock ammunition as well as their own.")
LEVEL_2 = RULES.skill(
    "Marksmanship L2", "Its shots ignore the -3 for Partial Cover.", grants=(LEVEL_1,)
)
LEVEL_X = RULES.skill("Marksmanship LX", "In its Active Turn it may fire a single shot at +6.")
SINGLE_SHOT = RULES.define("Single Shot", "Burst 1, with a +6 MOD.")

_NO_SHOCK = {"Non-Lethal", "Targetless", "Technical Weapon", "Throwing Weapon"}


@LEVEL_1.on(RESHAPE)
def _add_shock(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    if attempt.mode and is_shot(attempt) and _NO_SHOCK.isdisjoint(attempt.mode.traits):
        return attempt.changed(mode=attempt.mode.loaded_with("Shock"))
    return attempt


@LEVEL_2.on(RESHAPE)
def _ignore_cover(bearer: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    """The target still adds its cover to its ARM."""
    if is_shot(attempt) and COVER in attempt.modifiers:
        offset = Modifier(label=LEVEL_2.name, value=-COVER.value)
        return attempt.changed(modifiers=(*attempt.modifiers, offset))
    return attempt


@LEVEL_X.on(OPTIONS)
def _offer_single_shots(
    shooter: Trooper, offering: Offering, options: list[Option[Declaration]]
) -> list[Option[Declaration]]:
    scene = offering.scene
    if offering.skill is not BS_ATTACK or not scene.is_active(shooter):
        return options
    if scene.began_engaged(shooter) or not (targets := targets_of(scene, shooter)):
        return options
    singles = (
        mode.changed(name=f"{mode.name}, single shot", traits=(*mode.traits, SINGLE_SHOT.name))
        for mode in modes_of(scene, shooter)
        if mode.ranges and not is_targetless(mode) and bs_burst(scene, shooter, mode) > 1
    )
    return options + [shot_option(scene, shooter, mode, targets, 1) for mode in singles]


@SINGLE_SHOT.on(RESHAPE)
def _take_aim(mode: Bearer, scene: Scene, attempt: Attempt) -> Attempt:
    return attempt.changed(modifiers=(*attempt.modifiers, Modifier(label=LEVEL_X.name, value=6)))
