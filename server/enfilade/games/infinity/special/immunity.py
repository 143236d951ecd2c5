"""The Immunities, and Bioimmunity."""

from collections.abc import Collection

from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.saves import RESISTS, TARGET_SAVES, Hit, Save
from enfilade.games.infinity.trooper import Trooper

STANDARD = ("AP", "Breaker", "DA", "DT", "EXP", "Fire", "Nanotech", "Plasma", "Shock")
BIO_MUNITIONS = ("Shock",)

SHOCK_IMMUNITY = RULES.skill("Immunity: Shock", "Shock ammunition is only Normal against it.")
TOTAL_IMMUNITY = RULES.skill("Immunity: Total", f"{', '.join(STANDARD)} are Normal against it.")
POSSESSION_IMMUNITY = RULES.skill("Immunity: Possession", "Cannot be Possessed.")
BIOIMMUNITY = RULES.skill(
    "Bioimmunity", "Shock ammunition is only Normal, and it rolls the better of ARM and BTS."
)


@SHOCK_IMMUNITY.on(RESISTS)
def _resist_shock(bearer: Trooper, _: None, hit: Hit) -> Hit:
    return _as_normal(hit, ["Shock"])


@TOTAL_IMMUNITY.on(RESISTS)
def _resist_all(bearer: Trooper, _: None, hit: Hit) -> Hit:
    return _as_normal(hit, STANDARD)


@BIOIMMUNITY.on(RESISTS)
def _resist_toxins(bearer: Trooper, _: None, hit: Hit) -> Hit:
    resisted = _as_normal(hit, BIO_MUNITIONS)
    if resisted is not hit and bearer.profile.bts > bearer.profile.arm:
        return resisted.changed(normal="BTS")
    return resisted


@POSSESSION_IMMUNITY.on(TARGET_SAVES)
def _keep_control(bearer: Trooper, hit: Hit, saves: tuple[Save, ...]) -> tuple[Save, ...]:
    spared = (s.changed(states=tuple(n for n in s.states if n != "Possessed")) for s in saves)
    return tuple(save for save in spared if save.wounds or save.states)


def _as_normal(hit: Hit, kinds: Collection[str]) -> Hit:
    """A Hacking Program only borrows the rolls of its ammunition, and no Immunity helps."""
    mode = hit.mode
    if "Hacking Attack" in mode.traits or not any(kind in kinds for kind in mode.ammunition):
        return hit
    left = tuple(dict.fromkeys("N" if kind in kinds else kind for kind in mode.ammunition))
    return hit.changed(mode=mode.changed(ammunition=() if left == ("N",) else left))
