"""Dual Wield."""

from itertools import combinations

from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.attacks import MODES
from enfilade.games.infinity.sequence.scene import Scene
from enfilade.games.infinity.trooper import Trooper

DUAL_WIELD = RULES.skill("Dual Wield", "Combines the Special Ammunition of two CC Weapons.")


@DUAL_WIELD.on(MODES)
def _pair_blades(bearer: Trooper, scene: Scene, modes: tuple[Mode, ...]) -> tuple[Mode, ...]:
    blades = [m for m in modes if "CC" in m.traits and m.ammunition and not (m.ranges or m.uses)]
    pairs = (pair for pair in combinations(blades, 2) if pair[0].ammunition != pair[1].ammunition)
    return *(_together(bearer, *pair) for pair in pairs), *modes


def _together(bearer: Trooper, one: Mode, other: Mode) -> Mode:
    """With the greater Damage, and the Traits of both, except that both must be Silent."""
    traits = dict.fromkeys(one.traits + other.traits)
    silent = "Silent" in one.traits and "Silent" in other.traits
    return max(one, other, key=bearer.profile.damage_with).changed(
        name=f"{one.name} + {other.name}",
        ammunition=tuple(dict.fromkeys(one.ammunition + other.ammunition)),
        traits=tuple(trait for trait in traits if silent or trait != "Silent"),
    )
