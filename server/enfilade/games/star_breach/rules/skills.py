"""The Alpha skills of fighting and of healing."""

from collections.abc import Iterator

from enfilade.engine.asking import Option
from enfilade.engine.match import Step
from enfilade.games.star_breach.events.soldiers import Affected
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.consumables import doses_for
from enfilade.games.star_breach.rules.leadership import friends_in_reach
from enfilade.games.star_breach.sequence.acts import (
    AFTER_ORDER,
    TOO_BUSY,
    Deed,
    Execution,
    Payment,
    carry_out,
)
from enfilade.games.star_breach.sequence.aiming import TARGETABLE, Aiming, attack_options
from enfilade.games.star_breach.sequence.chances import Terms
from enfilade.games.star_breach.sequence.combat import COMBAT_TERMS
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.mending import MEND_AMOUNT, PATIENTS
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import modifying
from enfilade.games.star_breach.sequence.shooting import Attack
from enfilade.games.star_breach.sequence.shots import ATTACK_TERMS, DODGE_TERMS, Shot
from enfilade.games.star_breach.sequence.wounds import DAMAGE_TAKEN, Damage, Impact
from enfilade.games.star_breach.table import Effect, Order, Phase, Soldier, Table
from enfilade.geometry import INCH, prisms_near
from enfilade_protocol.base import Modifier

_SHOOTING = Order.FIRE, Order.COVER_FIRE

modifying(RULES.define("Deadeye 1", "+1 to attack rolls."), 1, ATTACK_TERMS)
modifying(RULES.define("Fighting Instinct 1", "+1 to close combat rolls."), 1, COMBAT_TERMS)
modifying(RULES.define("Fighting Instinct 2", "Another +1 to close combat rolls."), 1, COMBAT_TERMS)
modifying(RULES.define("Stealth 1", "+1 to dodge rolls."), 1, DODGE_TERMS)

DEADEYE_2 = RULES.define("Deadeye 2", "Another +1 to attack rolls with area weapons and grenades.")


@DEADEYE_2.on(ATTACK_TERMS)
def _lob_true(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    return (*terms, Modifier(label=DEADEYE_2.name, value=1)) if shot.weapon.area else terms


WEAPONS_MASTERY = offering(
    RULES.define(
        "Weapons Mastery", "After shooting on a Fire or Cover Fire order, may shoot again."
    )
)


RELOADING = RULES.define("Reloading", "Has given Cover Fire, and takes no special action.")
RELOADING.on(TOO_BUSY)(lambda bearer, table, busy: True)


@WEAPONS_MASTERY.on(AFTER_ORDER)
def _shoot_again(bearer: Soldier, execution: Execution) -> Step[None]:
    """An Ambush fires only once, and an answer to an Assault stays on the assailant."""
    (match, act, payment), table = execution, execution.match.table
    shot = isinstance(act.perform, Attack) and act.order in _SHOOTING
    if not shot or payment is Payment.FREE or table.phase is not Phase.ORDERS:
        return
    soldier, assailant = table[bearer.id], table[act.against] if act.against else None
    if assailant is None:
        aimings = [Aiming(table, soldier, order) for order in _SHOOTING]
    elif assailant.place:
        aimings = [Aiming(table, soldier, Order.FIRE, assailant, response=True)]
    else:
        return
    options = [option for aiming in aimings for option in attack_options(aiming)]
    offers = [Offer(bearer.seat, f"{bearer.name} may shoot again", options, bearer.id)]
    for second in (yield from offer(match, WEAPONS_MASTERY.name, offers, reaction=False)):
        if second.order is Order.COVER_FIRE and TOO_BUSY([soldier], table, True):
            match.emit(Affected(soldier.id, Effect(RELOADING.name, table.turn_end)))
        yield from carry_out(match, second, Payment.FREE)


@RULES.define("Stealth 2", 'While Down within 1" of cover, it can be hit only by area fire.').on(
    TARGETABLE
)
def _unseen(bearer: Soldier, aiming: Aiming, targetable: bool) -> bool:
    beside = prisms_near(aiming.table.terrain, bearer.body, INCH) if bearer.down else ()
    return targetable and not any(prism.top > bearer.at[2] for prism in beside)


@RULES.define("Tough Skin", "+1 armour against all damage.").on(DAMAGE_TAKEN)
def _tough_skin(bearer: Soldier, impact: Impact, damage: Damage) -> Damage:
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
