"""The ranged attacks that a soldier may declare, and whether an aim is legal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust, Gather
from enfilade.engine.parameters import Parameter, Pieces, Template, Values
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.rulebook import in_force
from enfilade.games.star_breach.sequence.acts import Act, barred
from enfilade.games.star_breach.sequence.shooting import (
    AREA_RADIUS,
    Attack,
    Spread,
    Volley,
    preview_attack,
)
from enfilade.games.star_breach.sequence.shots import CAN_BE_SHOT, Shot
from enfilade.games.star_breach.sight import can_lob, sees, sees_spot
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import (
    TOLERANCE,
    Point,
    bearing,
    gap,
    gap_to_point,
    point_at_bearing,
    regular_polygon,
    within,
)
from enfilade_protocol.prompts import Preview

Salvo = tuple[Weapon, ...]
"""The weapons that one attack fires together."""

_CIRCLE = Spread()
_AREA_OUTLINE = regular_polygon((0, 0, 0), AREA_RADIUS)


@dataclass(frozen=True)
class Aiming:
    """A soldier about to shoot. With a `quarry`, that enemy must be among the targets.

    It shoots at the enemies of its `master`, if another seat has seized it. A `bonus` attack was
    granted by another.
    """

    table: Table
    shooter: Soldier
    order: Order
    quarry: Soldier | None = None
    response: bool = False
    master: int | None = None
    bonus: bool = False

    @property
    def seat(self) -> int:
        return self.shooter.seat if self.master is None else self.master


SALVOS: Adjust[Soldier, Aiming, list[Salvo]] = Adjust()
"""The ways in which the bearer may combine its weapons: by default, any one alone."""

WEAPON_AS_FIRED: Adjust[Soldier, Aiming, Weapon] = Adjust()
"""A weapon's profile for this attack. Heard by the shooter and that weapon."""

ATTACK_BARS: Gather[Soldier, Aiming, str] = Gather()
"""Why a weapon may not be fired. Heard by the shooter and that weapon."""

TARGETABLE: Adjust[Soldier, Aiming, bool] = Adjust()
"""Whether the bearer, in range and in sight, may be picked as a single target."""


class _Sights(NamedTuple):
    """A weapon that has something to fire at: how it is aimed, and how the aim is read."""

    weapon: Weapon
    parameter: Parameter[Any]
    read: Callable[[Values], Volley]


def attack_options(aiming: Aiming) -> list[Option[Act]]:
    """One option for each salvo, less the weapons that cannot fire; or the reason for none."""
    table, shooter = aiming.table, aiming.shooter
    singly: list[Salvo] = [(each,) for each in dict.fromkeys(shooter.weapons) if each.range]
    options: dict[str, Option[Act]] = {}
    reasons = []
    for salvo in SALVOS(in_force(table, shooter), aiming, singly):
        sights: list[_Sights] = []
        for weapon in salvo:
            try:
                sights.append(_take_aim(aiming, weapon, len(sights)))
            except Refusal as refusal:
                reasons.append(refusal.reason)
        if sights:
            option = _option(aiming, sights)
            options.setdefault(option.id, option)
    reason = reasons[0] if reasons else f"{shooter.name} has no ranged weapon."
    return list(options.values()) or [barred(shooter, aiming.order, reason)]


def _option(aiming: Aiming, sights: list[_Sights]) -> Option[Act]:
    shooter, order, quarry = aiming.shooter, aiming.order, aiming.quarry
    names = [each.weapon.name for each in sights]
    weapons = f"{names[0]} twice" if names[1:] == names[:1] else " and ".join(names)
    label = f"{Order.FIRE if order is Order.ADVANCE else order}: {weapons}"

    def declare(values: Values) -> Act:
        volleys = tuple(each.read(values) for each in sights)
        against = quarry.id if quarry and aiming.response else None
        attack = Attack(shooter.id, order, volleys, aiming.response, aiming.bonus)
        return Act(shooter.id, order, attack, against)

    def preview(act: Act) -> Preview:
        assert isinstance(act.perform, Attack)
        return preview_attack(aiming.table, act.perform)

    parameters = [each.parameter for each in sights]
    return Option(label, label, "attack", declare, parameters, shooter.id, preview=preview)


def _take_aim(aiming: Aiming, weapon: Weapon, index: int) -> _Sights:
    bearer = in_force(aiming.table, aiming.shooter, weapon)
    if bars := ATTACK_BARS(bearer, aiming):
        raise Refusal(bars[0])
    if weapon.area and aiming.order is Order.COVER_FIRE:
        raise Refusal("An area weapon cannot give Cover Fire.")
    if weapon.grenade and (aiming.response or aiming.order is Order.ADVANCE):
        raise Refusal("A grenade needs a Fire order or Focus Fire.")
    weapon = WEAPON_AS_FIRED(bearer, aiming, weapon)
    suffix = str(index + 1) if index else ""
    if weapon.area or aiming.order is Order.COVER_FIRE:
        return _at_an_area(aiming, weapon, f"aim{suffix}")
    return _at_one_target(aiming, weapon, f"target{suffix}")


def _enemies_within(aiming: Aiming, reach: int) -> list[Soldier]:
    """Nearest first."""
    body = aiming.shooter.body
    enemies = [aiming.quarry] if aiming.quarry else aiming.table.enemies(aiming.seat)
    others = (enemy for enemy in enemies if enemy.id != aiming.shooter.id)
    close = (enemy for enemy in others if within(body, enemy.body, reach))
    return sorted(close, key=lambda enemy: gap(body, enemy.body))


def _can_be_shot(aiming: Aiming, weapon: Weapon, target: Soldier) -> bool:
    shot = Shot(aiming.table, aiming.shooter, aiming.order, weapon, target, aiming.response)
    return CAN_BE_SHOT(in_force(aiming.table, target), shot, True)


def _at_one_target(aiming: Aiming, weapon: Weapon, name: str) -> _Sights:
    table = aiming.table
    targets = [
        enemy.id
        for enemy in _enemies_within(aiming, weapon.reach)
        if sees(table, aiming.shooter, enemy)
        and TARGETABLE(in_force(table, enemy), aiming, True)
        and _can_be_shot(aiming, weapon, enemy)
    ]
    if not targets:
        raise Refusal(f"No enemy is in sight and within the {weapon.name}’s range.")
    parameter = Pieces(name, f"Target of the {weapon.name}", targets, default=targets[:1])

    def read(values: Values) -> Volley:
        return Volley(weapon, table[values[parameter][0]].at, values[parameter])

    return _Sights(weapon, parameter, read)


def _at_an_area(aiming: Aiming, weapon: Weapon, name: str) -> _Sights:
    shooter = aiming.shooter
    volleys = list(_first_legal_volleys(aiming, weapon))
    if not volleys:
        raise Refusal(f"The {weapon.name} cannot be aimed near any enemy.")
    best = max(volleys, key=lambda volley: _worth(aiming, volley))
    reach = weapon.reach + shooter.profile.radius
    label = f"Aim of the {weapon.name}"
    parameter = Template(name, label, shooter.at, reach, _AREA_OUTLINE, "aim", best.aim)
    return _Sights(weapon, parameter, lambda values: _volley_at(aiming, weapon, values[parameter]))


def _first_legal_volleys(aiming: Aiming, weapon: Weapon) -> Iterator[Volley]:
    """For each enemy, a volley at its feet or else at a spot around it, if any is legal."""
    for enemy in _enemies_within(aiming, weapon.reach + AREA_RADIUS):
        facing, out = bearing(enemy.at, aiming.shooter.at), enemy.profile.radius + AREA_RADIUS
        around = (point_at_bearing(enemy.at, facing + turn, out) for turn in (0, 90, 270))
        for spot in (enemy.at, *around):
            try:
                yield _volley_at(aiming, weapon, spot)
            except Refusal:
                continue
            break


def _worth(aiming: Aiming, volley: Volley) -> int:
    table, seat = aiming.table, aiming.seat
    return sum(1 if table.opposed(seat, table[each].seat) else -2 for each in volley.targets)


def _volley_at(aiming: Aiming, weapon: Weapon, spot: Point) -> Volley:
    table, shooter, quarry = aiming.table, aiming.shooter, aiming.quarry
    x, y, z = spot
    if not (0 <= x <= table.terrain.width and 0 <= y <= table.terrain.depth and z >= 0):
        raise Refusal("That point is off the table.")
    if gap_to_point(shooter.body, spot) > weapon.reach + TOLERANCE:
        raise Refusal(f'That point is beyond the {weapon.name}’s range of {weapon.range}".')
    blind = not sees_spot(table, shooter, spot)
    if blind and not weapon.grenade:
        raise Refusal(f"{shooter.name} cannot see that point.")
    if blind and not can_lob(table, shooter, spot):
        raise Refusal('A grenade clears obstacles only up to 3" high.')
    caught = [s for s in table.standing if gap_to_point(s.body, spot) <= AREA_RADIUS + TOLERANCE]
    targets = tuple(soldier.id for soldier in caught)
    if quarry and quarry.id not in targets:
        raise Refusal(f"The area must take in {quarry.name}.")
    if not any(table.opposed(aiming.seat, soldier.seat) for soldier in caught):
        raise Refusal('No enemy is within 2" of that point.')
    return Volley(weapon, spot, targets, _CIRCLE, blind)
