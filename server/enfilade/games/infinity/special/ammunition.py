"""Ammunition that forces rolls.

Each kind changes the rolls on its own Attribute, and adds one if there is none yet. That is all
that combining needs: AP + DA is two rolls on half ARM, and AP + E/M one on each of ARM and BTS.
"""

import math
from collections.abc import Callable

from enfilade.engine.hooks import Bearer, Rule
from enfilade.games.infinity.profiles import Mode
from enfilade.games.infinity.rulebook import RULES
from enfilade.games.infinity.sequence.damage import STRUCK, Aftermath
from enfilade.games.infinity.sequence.saves import (
    SAVES,
    TARGET_SAVES,
    Hit,
    Protection,
    Save,
    save_on,
)
from enfilade.games.infinity.sequence.states import inflict
from enfilade.games.infinity.trooper import Trooper
from enfilade_protocol.base import Modifier

FIXED_DAMAGE = 12
ADHESIVE_MOD = 6

Saves = tuple[Save, ...]
Effect = Callable[[Hit, Save], Save]

AMMUNITION: dict[str, Rule] = {}


def _ammunition(
    name: str, summary: str, *protections: Protection, rolls: int = 1, effect: Effect | None = None
) -> Rule:
    rule = AMMUNITION[name] = RULES.define(name, summary)

    @rule.on(SAVES)
    def _force_rolls(mode: Mode, hit: Hit, saves: Saves) -> Saves:
        for protection in protections:
            own = [save for save in saves if save.on == protection] or [save_on(protection, hit)]
            own += own[-1:] * (rolls - len(own))
            others = (save for save in saves if save.on != protection)
            saves = (*others, *(effect(hit, save) if effect else save for save in own))
        return saves

    return rule


def _halved(hit: Hit, save: Save) -> Save:
    half = math.ceil(save.armour.value / 2)
    return save.changed(armour=Modifier(label=f"Halved {save.on}", value=half))


def _unarmoured(hit: Hit, save: Save) -> Save:
    return save.changed(armour=Modifier(label="Ignored ARM", value=0), damage=FIXED_DAMAGE)


def _severing(hit: Hit, save: Save) -> Save:
    return _unarmoured(hit, save).changed(lethal=True)


def _shocking(hit: Hit, save: Save) -> Save:
    profile = hit.target.profile
    return save.changed(lethal=save.lethal or (profile.w == 1 and not profile.is_machine))


def _burning(hit: Hit, save: Save) -> Save:
    return save.changed(repeats=True)


def _gluing(hit: Hit, save: Save) -> Save:
    return save.changed(damage=ADHESIVE_MOD, wounds=0, states=("Immobilized-2",))


def _blinding(hit: Hit, save: Save) -> Save:
    return save.changed(wounds=0, states=("Blinded",))


def _jamming(hit: Hit, save: Save) -> Save:
    powered = hit.target.profile.type in ("HI", "REM", "TAG")
    states = ("Isolated", "Immobilized-2") if powered else ("Isolated",)
    return _halved(hit, save).changed(wounds=0, states=states)


_ammunition("N", "One ARM Roll.", "ARM")
_ammunition("AP", "Halves the target's ARM, rounding up.", "ARM", effect=_halved)
_ammunition("DA", "Two ARM Rolls for each hit.", "ARM", rolls=2)
_ammunition("EXP", "Three ARM Rolls for each hit.", "ARM", rolls=3)
_ammunition("Nanotech", "A BTS Roll in place of the ARM Roll.", "BTS")
_ammunition("Breaker", "A roll on half BTS in place of the ARM Roll.", "BTS", effect=_halved)
_ammunition("DT", "Two BTS Rolls for each hit.", "BTS", rolls=2)
_ammunition("Plasma", "An ARM Roll and a BTS Roll for each hit.", "ARM", "BTS")
_ammunition("K1", "Ignores ARM. Its Damage is always 12.", "ARM", effect=_unarmoured)
_ammunition(
    "Monofilament",
    "Ignores ARM, and a failed roll kills. Its Damage is always 12.",
    "ARM",
    effect=_severing,
)
_ammunition(
    "Shock", "A living target with W 1 that is wounded dies outright.", "ARM", effect=_shocking
)
_ammunition("Adhesive", "The target rolls PH−6, or is Immobilized-2.", "PH", effect=_gluing)
_ammunition("Flash", "The target passes a BTS Roll, or is Blinded.", "BTS", effect=_blinding)
FIRE = _ammunition(
    "Fire", "Each failed ARM Roll wounds, and forces another.", "ARM", effect=_burning
)
ELECTROMAGNETIC = _ammunition(
    "E/M",
    "Failing a roll on half BTS leaves the target Isolated, and HI, REMs and TAGs Immobilized-2.",
    "BTS",
    effect=_jamming,
)

FIRE_SENSITIVE = RULES.define("Fire-Sensitive", "Any hit with Fire leaves it Burnt.")
COMMS_EQUIPMENT = RULES.define("Comms Equipment", "A failed roll against E/M leaves it Disabled.")


@ELECTROMAGNETIC.on(SAVES)
def _take_the_critical(mode: Mode, hit: Hit, saves: Saves) -> Saves:
    """In close combat a Critical goes to the E/M roll, so that one comes first."""
    return tuple(sorted(saves, key=lambda save: save.on != "BTS")) if "CC" in mode.traits else saves


@FIRE_SENSITIVE.on(STRUCK)
def _burn(bearer: Bearer, aftermath: Aftermath) -> None:
    match, hit = aftermath.match, aftermath.blow.hit
    if FIRE.name in hit.mode.ammunition and match.table[hit.target.id].on_table:
        inflict(match, hit.target.id, "Burnt")


@COMMS_EQUIPMENT.on(TARGET_SAVES)
def _disable(bearer: Trooper, hit: Hit, saves: Saves) -> Saves:
    if ELECTROMAGNETIC.name not in hit.mode.ammunition:
        return saves
    return tuple(s.changed(states=(*s.states, "Disabled")) if s.on == "BTS" else s for s in saves)
