"""Relics that several warbands list, and the kinds of relic that recur under other names."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.hooks import Rule
from enfilade.games.star_breach.mustering import OUTFITTED
from enfilade.games.star_breach.rulebook import AURAS, RULES, Aura
from enfilade.games.star_breach.rules.auras import over_enemies
from enfilade.games.star_breach.rules.consumables import boosting, consumable, healing, priming
from enfilade.games.star_breach.rules.leadership import SKILL_RADIUS
from enfilade.games.star_breach.sequence.chances import Terms, without
from enfilade.games.star_breach.sequence.down import WHILE_DOWN
from enfilade.games.star_breach.sequence.movement import FALL_WOUNDS, PACE, Moving, Pace
from enfilade.games.star_breach.sequence.orders import PREPARATIONS
from enfilade.games.star_breach.sequence.rolls import modifying
from enfilade.games.star_breach.sequence.shots import (
    ATTACK_TERMS,
    DODGE_ALLOWED,
    DOWN,
    PARTIAL_COVER,
    Shot,
)
from enfilade.games.star_breach.sequence.wounds import DAMAGE_TAKEN, Damage, Impact
from enfilade.games.star_breach.stats import changing
from enfilade.games.star_breach.table import Order, Soldier, Table


def flying(rule: Rule) -> Rule:
    """Makes a rule free its bearer's moves from all terrain."""
    rule.on(FALL_WOUNDS)(lambda bearer, table, wounds: 0)

    @rule.on(PACE)
    def _fly(bearer: Soldier, moving: Moving, pace: Pace) -> Pace:
        return Pace(replace(pace.mobility, flying=True), assaults_high_ground=True)

    return rule


def define_flight(name: str) -> None:
    flying(changing(RULES.define(name, "+1 movement, and terrain never hinders it."), move=1))


def define_plating(name: str) -> None:
    changing(RULES.define(name, "+1 armour."), armour=1)


def define_vitality(name: str, health: int) -> None:
    RULES.define(name, f"+{health} health.").on(OUTFITTED)(
        lambda bearer, enlisting, profile: replace(profile, health=profile.health + health)
    )


def define_salve(name: str, amount: int) -> None:
    relic = RULES.define(name, f"Once, on going Down by choice: regains {amount} health.")
    consumable(relic, WHILE_DOWN, healing(amount))


KEYED_UP = changing(RULES.define("Keyed Up", "+1 initiative."), initiative=1)


def define_stimulant(name: str) -> None:
    relic = RULES.define(name, "Once, before an order: +1 initiative for the turn.")
    consumable(relic, PREPARATIONS, boosting(KEYED_UP))


IN_THE_FUMES = RULES.define("In the Fumes", "Shots and blows do +2 damage to it.")


@IN_THE_FUMES.on(DAMAGE_TAKEN)
def _fester(bearer: Soldier, impact: Impact, damage: Damage) -> Damage:
    return damage.plus(2) if damage.amount and impact.kind in ("shot", "combat") else damage


def define_censer(name: str) -> None:
    @RULES.define(name, 'Shots and blows do +2 damage to enemies within 6".').on(AURAS)
    def _fume(bearer: Soldier, table: Table) -> Iterator[Aura]:
        yield over_enemies(table, bearer, 6, IN_THE_FUMES)


define_salve("Opiate Pack", 4)
define_salve("Illicit Opiate Pack", 2)
define_plating("Stolen Legionary Armor")

consumable(
    RULES.define("Illicit Steroid Pack", "Once, before an order: +2 movement for the turn."),
    PREPARATIONS,
    boosting(changing(RULES.define("Pumped", "+2 movement."), move=2)),
)

priming(
    RULES.define("Auto Targeting System", "Once: +1 to the attack rolls of one ranged attack."),
    modifying(RULES.define("Auto-targeting", "+1 to attack rolls."), 1, ATTACK_TERMS),
)


@RULES.define("Com-link", 'Its skills reach 4" further.').on(SKILL_RADIUS)
def _com_link(bearer: Soldier, skill: str, inches: int) -> int:
    return inches + 4


ACCURACY_LOCK = RULES.define(
    "Accuracy Lock", "On a Fire or Advance order, targets gain nothing from cover or Down."
)


@ACCURACY_LOCK.on(DODGE_ALLOWED)
def _lock_on(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    locked = shot.order in (Order.FIRE, Order.ADVANCE)
    return without(terms, PARTIAL_COVER, DOWN) if locked else terms
