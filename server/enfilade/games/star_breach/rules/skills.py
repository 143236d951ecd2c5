"""The Alpha skills of fighting and of healing."""

from collections.abc import Iterator

from enfilade.engine.asking import Option
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.consumables import doses_for
from enfilade.games.star_breach.rules.leadership import friends_in_reach
from enfilade.games.star_breach.sequence.acts import Deed
from enfilade.games.star_breach.sequence.combat import COMBAT_TERMS
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.mending import MEND_AMOUNT, PATIENTS
from enfilade.games.star_breach.sequence.rolls import modifying
from enfilade.games.star_breach.sequence.shots import ATTACK_TERMS, DODGE_TERMS
from enfilade.games.star_breach.sequence.wounds import DAMAGE_TAKEN, Damage, Hit
from enfilade.games.star_breach.table import Soldier, Table

modifying(RULES.define("Deadeye 1", "+1 to attack rolls."), 1, ATTACK_TERMS)
modifying(RULES.define("Fighting Instinct 1", "+1 to close combat rolls."), 1, COMBAT_TERMS)
modifying(RULES.define("Stealth 1", "+1 to dodge rolls."), 1, DODGE_TERMS)


@RULES.define("Tough Skin", "+1 armour against all damage.").on(DAMAGE_TAKEN)
def _tough_skin(bearer: Soldier, hit: Hit, damage: Damage) -> Damage:
    return damage.against(1)


FIELD_MEDICINE = RULES.define(
    "Field Medicine",
    "Mends 3 with no roll. May give its Mend, or a one-use relic as it goes Down, to a friend "
    'within 3" that is not a mech.',
)


@FIELD_MEDICINE.on(MEND_AMOUNT)
def _steady_hands(bearer: Soldier, table: Table, amount: int | None) -> int:
    return amount or 3


@FIELD_MEDICINE.on(PATIENTS)
def _patients(bearer: Soldier, table: Table) -> list[Soldier]:
    close = friends_in_reach(table, bearer, FIELD_MEDICINE.name, 3)
    return [friend for friend in close if not friend.profile.mech]


@FIELD_MEDICINE.on(WHILE_DOWN)
def _share_relics(bearer: Soldier, table: Table) -> Iterator[Option[Deed]]:
    return doses_for(table, bearer, _patients(bearer, table))


FIELD_MECHANIC = RULES.define("Field Mechanic", 'May give its Mend to a friendly mech within 3".')


@FIELD_MECHANIC.on(PATIENTS)
def _machines(bearer: Soldier, table: Table) -> list[Soldier]:
    close = friends_in_reach(table, bearer, FIELD_MECHANIC.name, 3)
    return [friend for friend in close if friend.profile.mech]
