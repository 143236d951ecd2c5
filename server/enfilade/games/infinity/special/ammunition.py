"""Special Ammunition."""

import math
from dataclasses import replace

from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import SAVES, Hit, Save
from enfilade_protocol.base import Modifier

AP = RULES.define("AP", "Halves the target's ARM, rounding up.")
SHOCK = RULES.define("Shock", "A living target with W 1 that is wounded dies outright.")


@AP.on(SAVES)
def _halve_armour(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    halved = Modifier(label="Halved ARM", value=math.ceil(hit.target.profile.arm / 2))
    return tuple(replace(save, armour=halved) for save in saves)


@SHOCK.on(SAVES)
def _kill_outright(mode: Mode, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    profile = hit.target.profile
    lethal = profile.w == 1 and not profile.is_machine
    return tuple(replace(save, lethal=lethal) for save in saves)
