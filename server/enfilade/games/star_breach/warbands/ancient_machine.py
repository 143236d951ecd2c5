"""The Ancient Machine."""

from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.bodies import define_regeneration
from enfilade.games.star_breach.rules.kinship import mourning
from enfilade.games.star_breach.rules.relics import define_stimulant
from enfilade.games.star_breach.sequence.chances import Terms
from enfilade.games.star_breach.sequence.shots import ATTACK_TERMS, HALF_RANGE, Shot
from enfilade.games.star_breach.sequence.wounds import (
    DAMAGE_TAKEN,
    ON_HIT,
    TOLLS_TAKEN,
    Damage,
    Hit,
    Impact,
    heal,
)
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Soldier

PLASMA_SHIELDING = RULES.define(
    "Plasma Shielding",
    "Damage that gets past any armour is halved, rounding up. Once the Alpha has died, it has "
    "armour 2 instead.",
)
UNSHIELDED = changing(RULES.define("Unshielded", "Armour 2, and damage is not halved."), armour=2)
mourning(PLASMA_SHIELDING, UNSHIELDED)


@PLASMA_SHIELDING.on(DAMAGE_TAKEN)
def _shield(bearer: Soldier, impact: Impact, damage: Damage) -> Damage:
    return damage if UNSHIELDED.name in bearer.rules else damage.by_half()


define_regeneration("Auto-Mend Protocol")

define_stimulant("Overclocked Driver")


@RULES.define("Telescoping Optics", "Every target counts as within half range.").on(ATTACK_TERMS)
def _zoom(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    return terms if HALF_RANGE in terms else (*terms, HALF_RANGE)


GUN_CELL = RULES.define("Sub-Gamma Gun Cell", "A Beam weapon’s target loses 1 health, hit or miss.")


@GUN_CELL.on(TOLLS_TAKEN)
def _irradiate(bearer: Soldier, impact: Impact) -> list[str]:
    beam = impact.kind == "shot" and impact.weapon is not None and "Beam" in impact.weapon.name
    return [GUN_CELL.name] * beam


RADIATION = RULES.define("Sub-Gamma Radiation", "An enemy loses 1 health as close combat begins.")
RADIATION.on(TOLLS_TAKEN)(lambda bearer, impact: [RADIATION.name] * (impact.kind == "combat"))

DIODE = RULES.define("Dark Crystal Diode", "Regains 2 health when an Electrified weapon wounds.")


@DIODE.on(ON_HIT)
def _siphon(bearer: Soldier, hit: Hit) -> None:
    table = hit.match.table
    wounded = len(table[hit.target.id].harm) > len(hit.target.harm)
    if wounded and table[bearer.id].alive and hit.weapon and "Electrified" in hit.weapon.name:
        heal(hit.match, bearer.id, 2)
