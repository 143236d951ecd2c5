"""Weapons' special rules. Each is heard only while its weapon is in use."""

from collections.abc import Iterator
from dataclasses import replace

from enfilade.engine.hooks import Rule
from enfilade.games.star_breach.events.soldiers import Affected, Did
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.sequence.aiming import ATTACK_BARS, WEAPON_AS_FIRED, Aiming
from enfilade.games.star_breach.sequence.rolls import Terms, waiving
from enfilade.games.star_breach.sequence.shots import (
    ADVANCED,
    ATTACK_TERMS,
    DODGE_ALLOWED,
    FOCUSED,
    PARTIAL_COVER,
    Shot,
)
from enfilade.games.star_breach.sequence.wounds import DAMAGE_DEALT, ON_HIT, Damage, Hit
from enfilade.games.star_breach.stats import capping, changing
from enfilade.games.star_breach.table import Effect, Order, Soldier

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
    return terms[0], *(term for term in terms[1:] if term.value < 0)


@RULES.define("Scoped", 'On an Advance its range is only 24".').on(WEAPON_AS_FIRED)
def _scoped(bearer: Soldier, aiming: Aiming, weapon: Weapon) -> Weapon:
    return replace(weapon, range=24) if aiming.order is Order.ADVANCE else weapon


def inflicting(rule: Rule, effect: Rule) -> Rule:
    """Makes a hit from a weapon's shot leave an effect on its target until the turn ends."""

    @rule.on(ON_HIT)
    def _inflict(bearer: Soldier, hit: Hit) -> None:
        table, target = hit.match.table, hit.target.id
        if hit.kind == "shot" and table[target].alive:
            told = Did(target, f"is {effect.name.lower()} until the turn ends.", "warning")
            hit.match.emit(Affected(target, Effect(effect.name, table.turn_end)), told)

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


@EMP.on(DAMAGE_DEALT)
def _harmless(bearer: Soldier, hit: Hit, damage: Damage) -> Damage:
    return Damage(0)
