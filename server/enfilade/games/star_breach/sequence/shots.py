"""One weapon fired at one soldier: the modifiers of the attack roll and of the dodge roll."""

from enfilade.engine.hooks import Adjust
from enfilade.engine.state import Frozen
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.rulebook import in_force
from enfilade.games.star_breach.sequence.chances import Terms, without
from enfilade.games.star_breach.sequence.rolls import initiative
from enfilade.games.star_breach.sequence.wounds import Impact
from enfilade.games.star_breach.sight import has_high_ground, in_cover
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import within
from enfilade_protocol.base import Modifier

COVER_FIRE = Modifier(label="Cover Fire", value=-2)
RESPONSE = Modifier(label="Answering an Assault", value=-2)
ADVANCED = Modifier(label="Advanced", value=-1)
AREA_WEAPON = Modifier(label="Area weapon", value=-1)
THROWN_BLIND = Modifier(label="Thrown blind", value=-1)
HALF_RANGE = Modifier(label="Half range", value=1)
HIGH_GROUND = Modifier(label="High ground", value=2)
PARTIAL_COVER = Modifier(label="Partial cover", value=1)
DOWN = Modifier(label="Down", value=2)


class Shot(Frozen, frozen=True):
    table: Table
    shooter: Soldier
    order: Order
    weapon: Weapon
    target: Soldier
    response: bool = False
    blind: bool = False
    in_the_open: bool = False
    """Whether to imagine the target with no cover, wherever it stands."""

    @property
    def impact(self) -> Impact:
        return Impact(self.target, "shot", self.shooter, self.weapon)


ATTACK_TERMS: Adjust[Soldier, Shot, Terms] = Adjust()
"""Heard by the shooter and its weapon."""

SHOT_AT: Adjust[Soldier, Shot, Terms] = Adjust()
"""What becomes of the shooter's terms. Heard by the target."""

CAN_BE_SHOT: Adjust[Soldier, Shot, bool] = Adjust()
"""Whether the bearer can be a target at all, singly or in an area."""

FOCUSED: Adjust[Soldier, Shot, bool] = Adjust()
"""Whether the shot takes away cover and Down. Heard by the shooter and its weapon."""

DODGE_TERMS: Adjust[Soldier, Shot, Terms] = Adjust()
"""Heard by the target."""

DODGE_KEPT: Adjust[Soldier, Shot, Terms] = Adjust()
"""What the target keeps of its terms. Heard by it once they are all in."""

DODGE_ALLOWED: Adjust[Soldier, Shot, Terms] = Adjust()
"""What is left of the target's terms. Heard last, by the shooter and its weapon."""


def attack_terms(shot: Shot) -> Terms:
    shooter, target, weapon = shot.shooter, shot.target, shot.weapon
    situation = (
        (COVER_FIRE, shot.order is Order.COVER_FIRE),
        (RESPONSE, shot.response),
        (ADVANCED, Order.ADVANCE in shooter.orders),
        (AREA_WEAPON, weapon.area),
        (THROWN_BLIND, shot.blind),
        (HALF_RANGE, within(shooter.body, target.body, weapon.reach // 2)),
        (HIGH_GROUND, has_high_ground(shooter, target)),
    )
    terms = initiative(shot.table, shooter), *(term for term, holds in situation if holds)
    terms = ATTACK_TERMS(in_force(shot.table, shooter, weapon), shot, terms)
    return SHOT_AT(in_force(shot.table, target), shot, terms)


def dodge_terms(shot: Shot) -> Terms:
    table, target = shot.table, shot.target
    covered = not shot.in_the_open and in_cover(table, shot.shooter, target)
    situation = (PARTIAL_COVER, covered), (DOWN, target.down)
    terms = initiative(table, target), *(term for term, holds in situation if holds)
    shooter = in_force(table, shot.shooter, shot.weapon)
    if FOCUSED(shooter, shot, shot.order is Order.FOCUS_FIRE):
        terms = without(terms, PARTIAL_COVER, DOWN)
    dodger = in_force(table, target)
    terms = DODGE_KEPT(dodger, shot, DODGE_TERMS(dodger, shot, terms))
    return DODGE_ALLOWED(shooter, shot, terms)
