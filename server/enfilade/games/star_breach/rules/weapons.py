"""Weapons' special rules. Each is heard only while its weapon is in use."""

from collections.abc import Iterator

from enfilade.engine.hooks import Rule
from enfilade.games.star_breach.events.soldiers import Affected, Did
from enfilade.games.star_breach.profiles import Stats, Weapon
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.sequence.aiming import ATTACK_BARS, WEAPON_AS_FIRED, Aiming
from enfilade.games.star_breach.sequence.chances import Terms, without_bonuses
from enfilade.games.star_breach.sequence.rolls import modifying, waiving
from enfilade.games.star_breach.sequence.shots import (
    ADVANCED,
    ATTACK_TERMS,
    DODGE_ALLOWED,
    FOCUSED,
    PARTIAL_COVER,
    Shot,
)
from enfilade.games.star_breach.sequence.wounds import ON_HIT, WEAPON_DAMAGE, Damage, Hit, Impact
from enfilade.games.star_breach.stats import CHANGES, capping, changing
from enfilade.games.star_breach.table import Effect, Order, Soldier, Table

waiving(RULES.define("Compact", "No penalty for advancing."), ATTACK_TERMS, ADVANCED)
waiving(RULES.define("Ignores Cover", "Cover does not help."), DODGE_ALLOWED, PARTIAL_COVER)


@RULES.define("Unwieldy", "Focus Fire with it is no better than Fire.").on(FOCUSED)
def _unwieldy(bearer: Soldier, shot: Shot, focused: bool) -> bool:
    return False


@RULES.define("No Cover Fire", "Cannot give Cover Fire.").on(ATTACK_BARS)
def _no_cover_fire(bearer: Soldier, aiming: Aiming) -> Iterator[str]:
    if aiming.order is Order.COVER_FIRE:
        yield f"{bearer.name}’s weapon cannot give Cover Fire."


@RULES.define("No Dodge Bonus", "Targets get no bonus of any kind to dodge.").on(DODGE_ALLOWED)
def _no_dodge_bonus(bearer: Soldier, shot: Shot, terms: Terms) -> Terms:
    return without_bonuses(terms)


@RULES.define("Scoped", 'On an Advance its range is only 24".').on(WEAPON_AS_FIRED)
def _scoped(bearer: Soldier, aiming: Aiming, weapon: Weapon) -> Weapon:
    return weapon.changed(range=24) if aiming.order is Order.ADVANCE else weapon


def inflicting(rule: Rule, effect: Rule) -> Rule:
    """Makes a hit from a weapon's shot leave an effect on its target until the turn ends."""

    @rule.on(ON_HIT)
    def _inflict(bearer: Soldier, hit: Hit) -> None:
        table, target = hit.match.table, hit.match.table[hit.target.id]
        if hit.kind == "shot" and target.alive and effect.name not in target.rules:
            told = Did(target.id, f"is {effect.name.lower()} until the turn ends.", "warning")
            hit.match.emit(Affected(target.id, Effect(effect.name, table.turn_end)), told)

    return rule


def silencing(rule: Rule) -> Rule:
    """Makes a rule forbid its bearer all ranged attacks."""
    rule.on(ATTACK_BARS)(lambda bearer, aiming: [f"{bearer.name} is {rule.name.lower()}."])
    return rule


inflicting(
    RULES.define("Ion", "A hit sets movement and initiative to 2 until the turn ends."),
    capping(
        RULES.define("Ionised", "Movement and initiative are at most 2."), move=2, initiative=2
    ),
)

EMP = inflicting(
    RULES.define("EMP", "No damage; a hit means −3 movement and no shooting until the turn ends."),
    silencing(changing(RULES.define("Disrupted", "−3 movement, and cannot shoot."), move=-3)),
)


@EMP.on(WEAPON_DAMAGE)
def _harmless(bearer: Soldier, impact: Impact, damage: Damage) -> Damage:
    return Damage(0)


inflicting(
    RULES.define("Starflare", "A hit sets movement and initiative to 1 until the turn ends."),
    capping(
        RULES.define("Dazzled", "Movement and initiative are at most 1."), move=1, initiative=1
    ),
)
inflicting(
    RULES.define("Net", "A hit means −3 movement and −3 initiative until the turn ends."),
    changing(RULES.define("Netted", "−3 movement and −3 initiative."), move=-3, initiative=-3),
)
modifying(RULES.define("Keen", "+1 to attack rolls."), 1, ATTACK_TERMS)


def _define_direct(wounds: int) -> None:
    summary = f"A shot that hits takes {wounds} health, whatever the margin and the armour."
    RULES.define(f"Direct {wounds}", summary).on(WEAPON_DAMAGE)(
        lambda bearer, impact, damage: Damage(wounds) if impact.kind == "shot" else damage
    )


for _wounds in (3, 4, 5):
    _define_direct(_wounds)

SHOCK = RULES.define(
    "Shock", "+2 to attack rolls. Each hit or won round takes 3 health, whatever the armour."
)
modifying(SHOCK, 2, ATTACK_TERMS).on(WEAPON_DAMAGE)(lambda bearer, impact, damage: Damage(3))

NERVE_GAS = RULES.define("Nerve Gas", "Each hit costs 1 movement for good, down to 1.")
GASSED = RULES.define("Gassed", "−1 movement for each hit of nerve gas, down to 1.")


@NERVE_GAS.on(ON_HIT)
def _gas(bearer: Soldier, hit: Hit) -> None:
    if hit.match.table[hit.target.id].alive:
        told = Did(hit.target.id, "is gassed: −1 movement.", "warning")
        hit.match.emit(Affected(hit.target.id, Effect(GASSED.name)), told)


@GASSED.on(CHANGES)
def _slowed(bearer: Soldier, table: Table) -> Iterator[Stats]:
    hits = sum(effect.rule == GASSED.name for effect in bearer.effects)
    base = bearer.profile.stats.move
    yield Stats(move=-min(hits, base - 1) if base else -min(hits, 1))
