"""Damage, wounds, death and healing."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from enfilade.engine.hooks import Adjust, Gather, Trigger
from enfilade.engine.match import Step
from enfilade.engine.state import Frozen, PieceId
from enfilade.games.star_breach.events.soldiers import Did, Killed, Mended, Wounded
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.rulebook import Announce, Battle, Revise, in_force
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Soldier, Table

Kind = Literal["shot", "combat", "fall", "psychic", "relic"]


class Impact(NamedTuple):
    """Who strikes whom with what: all that damage depends on, so that it can be foreseen."""

    target: Soldier
    kind: Kind
    attacker: Soldier | None = None
    weapon: Weapon | None = None


class Hit(Frozen, frozen=True):
    """The soldiers are as they were when it landed. `margin` is what the roll was won by."""

    match: Battle
    target: Soldier
    kind: Kind
    attacker: Soldier | None = None
    weapon: Weapon | None = None
    margin: int = 0

    @property
    def impact(self) -> Impact:
        return Impact(self.target, self.kind, self.attacker, self.weapon)


class Damage(Frozen, frozen=True):
    """`armour` is None where health is lost directly. Halving comes after armour."""

    amount: int
    armour: int | None = None
    halved: bool = False

    @property
    def wounds(self) -> int:
        through = max(0, self.amount - (self.armour or 0))
        return (through + 1) // 2 if self.halved else through

    def against(self, extra_armour: int) -> "Damage":
        return self if self.armour is None else self.changed(armour=self.armour + extra_armour)

    def by_half(self) -> "Damage":
        """A direct loss of health is never halved."""
        return self.changed(halved=self.armour is not None)

    def plus(self, extra: int) -> "Damage":
        return self.changed(amount=self.amount + extra)

    def __str__(self) -> str:
        armour = "no armour" if self.armour is None else f"armour {self.armour}"
        return f"{self.amount} damage against {armour}{', halved' * self.halved}"


AVERTED = Damage(0, 0)
"""What `BEFORE_DAMAGE` gives to turn a hit into a miss. It is known by its identity."""

TOLLS_TAKEN: Gather[Soldier, Impact, str] = Gather()
"""The bearer's rules that each cost its target 1 health, before any shot or blow is rolled."""

TOLLS_PAID: Gather[Soldier, Impact, str] = Gather()
"""The same, heard by the target."""

MARGIN: Adjust[Soldier, Impact, int] = Adjust()
"""What the winning margin adds to the weapon's damage. Heard by the target."""

WEAPON_DAMAGE: Adjust[Soldier, Impact, Damage] = Adjust()
"""For a weapon that does damage in its own way. Heard before anything is added to it."""

DAMAGE_DEALT: Adjust[Soldier, Impact, Damage] = Adjust()
"""Heard by the attacker and its weapon."""

DAMAGE_TAKEN: Adjust[Soldier, Impact, Damage] = Adjust()
"""Heard by the target."""

BEFORE_DAMAGE: Revise[Soldier, Hit, Damage] = Revise()
"""The target's last word, where its player has a choice. Heard only if there would be wounds."""

ON_HIT: Trigger[Soldier, Hit] = Trigger()
"""Heard by the attacker and its weapon, once the wounds are applied, even if there were none."""

ON_WOUND: Trigger[Soldier, Hit] = Trigger()
"""The bearer has lost health. If it has none once this is over, it dies."""

ON_DYING: Trigger[Soldier, Hit] = Trigger()
"""The bearer has been removed. It is heard as it last stood, in its place."""

ON_DEATH: Announce[Hit] = Announce()
"""The target has been removed. Every warband is heard."""


def tolls(table: Table, impact: Impact) -> list[str]:
    attacker = in_force(table, impact.attacker) if impact.attacker else []
    return TOLLS_TAKEN(attacker, impact) + TOLLS_PAID([impact.target], impact)


def take_tolls(match: Battle, impact: Impact) -> Step[None]:
    for rule in tolls(match.table, impact):
        target = match.table[impact.target.id]
        yield from wound(Hit(match, target, "relic", impact.attacker), 1, rule)


def damage_dealt(table: Table, impact: Impact) -> Callable[[int], Damage]:
    """For each margin of a won roll: that and the weapon's bonus, against armour."""
    attacker, target = _wielder(table, impact), in_force(table, impact.target)
    bonus, armour = impact.weapon.damage if impact.weapon else 0, stats(table, impact.target).armour

    def by_margin(margin: int) -> Damage:
        plain = Damage(MARGIN(target, impact, margin) + bonus, armour)
        return DAMAGE_DEALT(attacker, impact, WEAPON_DAMAGE(attacker, impact, plain))

    return by_margin


def damage_taken(table: Table, impact: Impact, damage: Damage) -> Damage:
    return DAMAGE_TAKEN(in_force(table, impact.target), impact, damage)


def wounds_by_margin(table: Table, impact: Impact) -> Callable[[int], int]:
    dealt, target = damage_dealt(table, impact), in_force(table, impact.target)
    return lambda margin: DAMAGE_TAKEN(target, impact, dealt(margin)).wounds


def _wielder(table: Table, impact: Impact) -> list[Soldier]:
    return in_force(table, table[impact.attacker.id], impact.weapon) if impact.attacker else []


def land(hit: Hit) -> Step[bool]:
    """A won roll does its damage. False if it is averted."""
    table = hit.match.table
    attacker = _wielder(table, hit.impact)
    if (yield from _suffer(hit, damage_dealt(table, hit.impact)(hit.margin))) is AVERTED:
        return False
    yield from ON_HIT(attacker, hit)
    return True


def inflict(hit: Hit, damage: Damage) -> Step[None]:
    yield from _suffer(hit, damage)


def _suffer(hit: Hit, damage: Damage) -> Step[Damage]:
    match, victim = hit.match, hit.target.id
    if not (match.table[victim].place and match.table[victim].alive):
        return damage
    bearer = in_force(match.table, match.table[victim])
    damage = damage_taken(match.table, hit.impact._replace(target=match.table[victim]), damage)
    if damage.wounds:
        damage = yield from BEFORE_DAMAGE(bearer, hit, damage)
    if damage.wounds:
        yield from wound(hit, damage.wounds, str(damage))
    elif damage.amount:
        match.emit(Did(victim, f"is unharmed ({damage})."))
    return damage


def wound(hit: Hit, wounds: int, cause: str) -> Step[None]:
    """Takes health, with no word from the rules about damage."""
    match, victim = hit.match, hit.target.id
    if not (health := match.table[victim].health):
        return
    lost, by = min(wounds, health), hit.attacker.seat if hit.attacker else None
    gun = hit.weapon.name if hit.weapon and hit.kind == "shot" else ""
    match.emit(Wounded(victim, lost, health - lost, by, cause, gun))
    yield from ON_WOUND(in_force(match.table, match.table[victim]), hit)
    if (fallen := match.table[victim]).place and not fallen.alive:
        bearer = in_force(match.table, fallen)
        match.emit(Killed(victim))
        yield from ON_DYING(bearer, hit)
        yield from ON_DEATH(match.table, hit)


def heal(match: Battle, piece: PieceId, amount: int) -> None:
    soldier = match.table[piece]
    if regained := min(amount, soldier.profile.health - soldier.health):
        match.emit(Mended(piece, regained, soldier.health + regained))
