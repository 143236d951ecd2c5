"""The Hive."""

from dataclasses import replace

from enfilade.engine.hooks import Adjust
from enfilade.engine.match import Step
from enfilade.engine.state import owner_of
from enfilade.games.star_breach.events.soldiers import Affected, Lifted
from enfilade.games.star_breach.memos import per_roll_call
from enfilade.games.star_breach.profiles import Stats, Weapon
from enfilade.games.star_breach.rulebook import CIRCUMSTANCES, RULES, Battle
from enfilade.games.star_breach.rules.consumables import offer_charge
from enfilade.games.star_breach.rules.kinship import alpha_of, kin_of
from enfilade.games.star_breach.rules.relics import (
    define_plating,
    define_stimulant,
    define_vitality,
    flying,
)
from enfilade.games.star_breach.sequence.acts import AFTER_ORDER, Execution, Payment, carry_out
from enfilade.games.star_breach.sequence.aiming import WEAPON_AS_FIRED, Aiming
from enfilade.games.star_breach.sequence.combat import BARE_HANDS
from enfilade.games.star_breach.sequence.displacement import free_move_option
from enfilade.games.star_breach.sequence.manoeuvres import fire_options
from enfilade.games.star_breach.sequence.movement import FALL_WOUNDS, PACE, Moving, Pace
from enfilade.games.star_breach.sequence.offers import Offer, offer, offering
from enfilade.games.star_breach.sequence.rolls import BEFORE_ROLL, Roll
from enfilade.games.star_breach.sequence.turns import TURN_STARTED
from enfilade.games.star_breach.sequence.wounds import DAMAGE_DEALT, Damage, Impact
from enfilade.games.star_breach.stats import CHANGES, changing
from enfilade.games.star_breach.table import Effect, Order, Phase, Soldier, Table, Warband

_SCUTTERERS = 3

MIND: Adjust[Soldier, Table, Soldier | None] = Adjust()
"""Whose death ends the Hivemind. Heard by the whole roster, living or dead."""

HIVEMIND = RULES.define("Hivemind", "Once the Alpha has died, every base initiative is 1.")
MINDLESS = RULES.define("Mindless", "Base initiative 1.")
MINDLESS.on(CHANGES)(lambda bearer, table: [Stats(initiative=1 - bearer.profile.stats.initiative)])

RULES.define("Brood Mother", "The Hivemind rests on her, and not on the Alpha.").on(MIND)(
    lambda bearer, table, mind: bearer
)


@HIVEMIND.on(CIRCUMSTANCES)
def _lose_the_mind(bearer: Soldier, table: Table) -> list[str]:
    return [MINDLESS.name] if _mind_is_lost(table, owner_of(bearer.id)) else []


@per_roll_call
def _mind_is_lost(table: Table, seat: int) -> bool:
    kin = kin_of(table, seat)
    mind = MIND(kin, table, alpha_of(table, kin[0]))
    return mind is not None and mind.has_fallen


SCUTTERING_HORDE = RULES.define(
    "Scuttering Horde",
    "Ignores difficult ground, climbs any wall and falls unharmed. As each turn starts, three "
    'soldiers may move 3".',
)
offering(SCUTTERING_HORDE).on(FALL_WOUNDS)(lambda bearer, table, wounds: 0)


@SCUTTERING_HORDE.on(PACE)
def _scutter(bearer: Soldier, moving: Moving, pace: Pace) -> Pace:
    mobility = replace(pace.mobility, climb=pace.mobility.drop)
    return pace.changed(mobility=mobility, barred_areas=frozenset())


@SCUTTERING_HORDE.on(TURN_STARTED)
def _surge(bearer: Warband, match: Battle) -> Step[None]:
    if match.table.turn < match.table.opening_turn:
        return
    start = match.table
    for left in range(_SCUTTERERS, 0, -1):
        options = [
            free_move_option(match.table, each, "Scutter", 3, "scutters")
            for each in match.table.standing
            if each.seat == bearer.seat
            and SCUTTERING_HORDE.name in each.rules
            and each.place == start[each.id].place
        ]
        offers = [Offer(bearer.seat, f'Move a soldier 3" ({left} left)', options)]
        taken = yield from offer(match, SCUTTERING_HORDE.name, offers, reaction=False)
        if not taken:
            return
        yield from taken[0](match) or ()


flying(RULES.define("Flying", "Terrain never hinders it."))

REAPER = offering(RULES.define("Reaper", "One die pays for two Fire orders in a row."))


@REAPER.on(AFTER_ORDER)
def _reap(bearer: Soldier, execution: Execution) -> Step[None]:
    match, act, payment = execution
    has_die = payment is not Payment.FREE and match.table.phase is Phase.ORDERS
    assailant = match.table[act.against] if act.against else None
    if act.order is Order.FIRE and has_die and (assailant is None or assailant.place):
        options = fire_options(match.table, match.table[bearer.id], assailant)
        offers = [Offer(bearer.seat, f"{bearer.name} may Fire again", options, bearer.id)]
        for second in (yield from offer(match, REAPER.name, offers, reaction=False)):
            yield from carry_out(match, second, Payment.FREE)


define_stimulant("Adrenalin Sac")
define_plating("Scales of the Fallen")
define_vitality("Hyper Adaptive Scaling", 2)
changing(RULES.define("Elongated Limbs", "+1 movement."), move=1)


@RULES.define("Oversized Mandible", "+2 damage with melee weapons.").on(DAMAGE_DEALT)
def _bite(bearer: Soldier, impact: Impact, damage: Damage) -> Damage:
    melee = (
        impact.weapon is not None and impact.weapon is not BARE_HANDS and not impact.weapon.range
    )
    return damage.plus(2) if melee else damage


@RULES.define("Magnified Oculus", 'Its ranged weapons reach 6" further.').on(WEAPON_AS_FIRED)
def _magnify(bearer: Soldier, aiming: Aiming, weapon: Weapon) -> Weapon:
    return weapon.changed(range=weapon.range + 6)


TOXIN_SAC = RULES.define(
    "Toxin Sac", "Once, before an attack or combat roll: a hit ignores armour."
)
ENVENOMED = RULES.define("Envenomed", "A hit with this roll ignores armour.")
ENVENOMED.on(DAMAGE_DEALT)(lambda bearer, impact, damage: Damage(damage.amount))
ENVENOMED.on(AFTER_ORDER)(lambda bearer, done: done.match.emit(Lifted(bearer.id, ENVENOMED.name)))


@offering(TOXIN_SAC).on(BEFORE_ROLL)
def _envenom(bearer: Warband, match: Battle, roll: Roll) -> Step[Roll]:
    soldier = match.table[roll.soldier.id]
    if soldier.seat == bearer.seat and roll.kind in ("attack", "combat"):
        if ENVENOMED.name in soldier.rules:
            match.emit(Lifted(soldier.id, ENVENOMED.name))
        if (yield from offer_charge(match, TOXIN_SAC, soldier.id, roll.text)):
            match.emit(Affected(soldier.id, Effect(ENVENOMED.name, match.table.time)))
    return roll
