"""Damage, wounds, death and healing."""

from dataclasses import dataclass
from typing import Literal

from enfilade.engine.hooks import Adjust, Trigger
from enfilade.engine.match import Step
from enfilade.engine.state import PieceId
from enfilade.games.star_breach.events.soldiers import Did, Killed, Mended, Wounded
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.rulebook import Battle, Revise, every_warband, in_force
from enfilade.games.star_breach.stats import stats
from enfilade.games.star_breach.table import Soldier, Warband


@dataclass(frozen=True)
class Hit:
    """The soldiers are as they were when it landed. `margin` is what the roll was won by."""

    match: Battle
    target: Soldier
    kind: Literal["shot", "combat", "fall"]
    attacker: Soldier | None = None
    weapon: Weapon | None = None
    margin: int = 0


@dataclass(frozen=True)
class Damage:
    """`armour` is None where it does not apply."""

    amount: int
    armour: int | None = None

    @property
    def wounds(self) -> int:
        return max(0, self.amount - (self.armour or 0))

    def against(self, extra_armour: int) -> "Damage":
        return self if self.armour is None else Damage(self.amount, self.armour + extra_armour)

    def __str__(self) -> str:
        armour = "no armour" if self.armour is None else f"armour {self.armour}"
        return f"{self.amount} damage against {armour}"


DAMAGE_DEALT: Adjust[Soldier, Hit, Damage] = Adjust()
"""Heard by the attacker and its weapon."""

DAMAGE_TAKEN: Adjust[Soldier, Hit, Damage] = Adjust()
"""Heard by the target."""

BEFORE_DAMAGE: Revise[Soldier, Hit, Damage] = Revise()
"""The target's last word, where its player has a choice. Heard only if there would be wounds."""

ON_HIT: Trigger[Soldier, Hit] = Trigger()
"""Heard by the attacker and its weapon, once the wounds are applied, even if there were none."""

ON_WOUND: Trigger[Soldier, Hit] = Trigger()
"""The bearer has lost health. If it has none once this is over, it dies."""

ON_DEATH: Trigger[Warband, Hit] = Trigger()
"""The target has been removed. Every warband is heard."""


def land(hit: Hit) -> Step[None]:
    """A won roll: its margin and the weapon's bonus go against the target's armour."""
    table, bonus = hit.match.table, hit.weapon.damage if hit.weapon else 0
    attacker = in_force(table, hit.attacker, hit.weapon) if hit.attacker else []
    damage = Damage(hit.margin + bonus, stats(table, hit.target).armour)
    yield from inflict(hit, DAMAGE_DEALT(attacker, hit, damage))
    yield from ON_HIT(attacker, hit)


def inflict(hit: Hit, damage: Damage) -> Step[None]:
    match, victim = hit.match, hit.target.id
    bearer = in_force(match.table, match.table[victim])
    damage = DAMAGE_TAKEN(bearer, hit, damage)
    if damage.wounds:
        damage = yield from BEFORE_DAMAGE(bearer, hit, damage)
    if not damage.wounds:
        if damage.amount:
            match.emit(Did(victim, f"is unharmed ({damage})."))
        return
    health = match.table[victim].health
    lost = min(damage.wounds, health)
    by = hit.attacker.seat if hit.attacker else None
    match.emit(Wounded(victim, lost, health - lost, by, str(damage)))
    yield from ON_WOUND(in_force(match.table, match.table[victim]), hit)
    if not match.table[victim].alive:
        match.emit(Killed(victim))
        yield from ON_DEATH(every_warband(match.table), hit)


def heal(match: Battle, piece: PieceId, amount: int) -> None:
    soldier = match.table[piece]
    if regained := min(amount, soldier.profile.health - soldier.health):
        match.emit(Mended(piece, regained, soldier.health + regained))
