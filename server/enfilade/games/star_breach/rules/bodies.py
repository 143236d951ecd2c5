"""What low health does to soldiers, and all that sets mechs and bots apart."""

from enfilade.engine.hooks import Rule
from enfilade.games.star_breach.psychic.casting import CAST_TERMS
from enfilade.games.star_breach.rulebook import AILMENTS, RULES, Named
from enfilade.games.star_breach.sequence.aiming import SALVOS, Aiming, Salvo
from enfilade.games.star_breach.sequence.combat import COMBAT_TERMS
from enfilade.games.star_breach.sequence.mending import MEND_AMOUNT
from enfilade.games.star_breach.sequence.rolls import modifying, waiving
from enfilade.games.star_breach.sequence.shots import (
    ADVANCED,
    ATTACK_TERMS,
    DODGE_TERMS,
    DOWN,
    PARTIAL_COVER,
    RESPONSE,
)
from enfilade.games.star_breach.sequence.wounds import DAMAGE_TAKEN
from enfilade.games.star_breach.stats import capping, changing
from enfilade.games.star_breach.table import Soldier, Table

FLESH_AND_BLOOD = RULES.define("Flesh and Blood", "Is walking wounded at 3 health or less.")
WALKING_WOUNDED = RULES.define("Walking Wounded", "−2 movement; −2 to attack and combat rolls.")
changing(WALKING_WOUNDED, move=-2)
modifying(WALKING_WOUNDED, -2, ATTACK_TERMS, COMBAT_TERMS)


@FLESH_AND_BLOOD.on(AILMENTS)
def _wounded(bearer: Named, health: int, rules: tuple[str, ...]) -> tuple[str, ...]:
    return (*rules, WALKING_WOUNDED.name) if health <= 3 else rules


MECH = RULES.define(
    "Mech",
    "Fires its primary weapon twice or both weapons once, with no penalty for advancing or for "
    "answering an Assault. Gains nothing from cover or Down. Mends 3. Malfunctions from 4 health.",
)
waiving(MECH, ATTACK_TERMS, ADVANCED, RESPONSE)
waiving(MECH, CAST_TERMS, ADVANCED)
waiving(MECH, DODGE_TERMS, PARTIAL_COVER, DOWN)

DRIVE_TRAIN = changing(RULES.define("Drive-train Malfunction", "−2 movement."), move=-2)
WEAPONS = RULES.define("Weapons Malfunction", "Fires one weapon, once.")
CIRCUITRY = capping(RULES.define("Circuitry Malfunction", "Initiative is at most 2."), initiative=2)
MALFUNCTIONS = (4, DRIVE_TRAIN), (2, WEAPONS), (1, CIRCUITRY)


@MECH.on(AILMENTS)
def _malfunctions(bearer: Named, health: int, rules: tuple[str, ...]) -> tuple[str, ...]:
    return *rules, *(rule.name for most, rule in MALFUNCTIONS if health <= most)


@MECH.on(MEND_AMOUNT)
def _mends_three(bearer: Soldier, table: Table, amount: int | None) -> int:
    return amount or 3


@MECH.on(SALVOS)
def _two_attacks(bearer: Soldier, aiming: Aiming, salvos: list[Salvo]) -> list[Salvo]:
    if WEAPONS.name in bearer.rules:
        return salvos
    guns = tuple(weapon for weapon in bearer.weapons[:2] if weapon.shoots)
    twice = [guns[:1] * 2] if guns and guns[0] == bearer.weapons[0] else []
    return twice + ([guns] if guns and (len(guns) > 1 or not twice) else [])


RULES.define("Armoured Shell", "Damage that gets past any armour is halved, rounding up.").on(
    DAMAGE_TAKEN
)(lambda bearer, impact, damage: damage.by_half())


def shrugging_off(rule: Rule, *ailments: Rule) -> Rule:
    """Makes a rule spare its bearer these effects of low health."""
    names = [each.name for each in ailments]
    rule.on(AILMENTS)(lambda bearer, health, rules: tuple(r for r in rules if r not in names))
    return rule


def define_regeneration(name: str) -> None:
    RULES.define(name, "Mends 4 with no roll.").on(MEND_AMOUNT)(lambda bearer, table, amount: 4)
