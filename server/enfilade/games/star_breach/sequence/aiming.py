"""The ranged attacks that a soldier may declare, and whether an aim is legal."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, product
from typing import Any, NamedTuple

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust, Gather
from enfilade.engine.parameters import Parameter, Pieces, Template, Values
from enfilade.engine.state import Frozen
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

_AREA_OUTLINE = regular_polygon((0, 0, 0), AREA_RADIUS)


class Aiming(Frozen, frozen=True):
    """A soldier about to shoot. With a `quarry`, that enemy must be among the targets.

    A `bonus` attack is one that a rule grants or forces.
    """

    table: Table
    shooter: Soldier
    order: Order
    quarry: Soldier | None = None
    response: bool = False
    bonus: bool = False


SALVOS: Adjust[Soldier, Aiming, list[Salvo]] = Adjust()
"""The ways in which the bearer may combine its weapons: by default, any one alone."""

WEAPON_AS_FIRED: Adjust[Soldier, Aiming, Weapon] = Adjust()
"""A weapon's profile for this attack. Heard by the shooter and that weapon."""

ATTACK_BARS: Gather[Soldier, Aiming, str] = Gather()
"""Why a weapon may not be fired. Heard by the shooter and that weapon."""

TARGETABLE: Adjust[Soldier, Aiming, bool] = Adjust()
"""Whether the bearer, in range and in sight, may be picked as a single target."""


FIRE_MODES: Adjust[Soldier, Aiming, Salvo] = Adjust()
"""The profiles among which a weapon may choose. Heard by the shooter and that weapon."""

SPREAD: Adjust[Soldier, Aiming, Spread] = Adjust()
"""The shape of area fire. Heard by the shooter and its weapon."""

SPOTTERS: Gather[Soldier, Aiming, Soldier] = Gather()
"""Others whose sight of an area is as good as the shooter's. Heard by it and its weapon."""

WEAPON_USES: Gather[Soldier, Aiming, Option[Act]] = Gather()
"""What may be done, in place of a freely chosen shot, with a weapon that makes no attack."""


class _Sights(NamedTuple):
    """A weapon that has something to fire at: how it is aimed, and how the aim is read."""

    weapon: Weapon
    parameter: Parameter[Any]
    read: Callable[[Values], Volley]


def attack_options(aiming: Aiming) -> Iterator[Option[Act]]:
    """One option for each salvo, less the weapons that cannot fire; or the reason for none.

    Each is worked out only when it is reached, since a caller often wants just one.
    """
    shooter, offered, reasons = aiming.shooter, [], []
    for salvo in salvos(aiming):
        sights: list[_Sights] = []
        for weapon in salvo:
            try:
                sights.append(_take_aim(aiming, weapon, len(sights)))
            except Refusal as refusal:
                reasons.append(refusal.reason)
        if sights and (option := _option(aiming, sights)).id not in offered:
            offered.append(option.id)
            yield option
    others = list(_other_uses(aiming))
    yield from others
    if not (offered or others):
        reason = reasons[0] if reasons else f"{shooter.name} has no ranged weapon."
        yield barred(shooter, aiming.order, reason)


def reaim(table: Table, attack: Attack) -> Attack | None:
    """The same attack now that its targets have moved, unless that leaves it none."""
    shooter, volleys = table[attack.shooter], []
    for volley in attack.volleys:
        if volley.spread:
            volleys.append(volley.changed(targets=volley.spread.caught(table, shooter, volley.aim)))
        elif (target := table[volley.targets[0]]).place and (
            within(shooter.body, target.body, volley.weapon.reach) and sees(table, shooter, target)
        ):
            volleys.append(volley.changed(aim=target.at))
    left = (table[target].seat for volley in volleys for target in volley.targets)
    worthwhile = any(table.opposed(shooter.seat, seat) for seat in left)
    return attack.changed(volleys=tuple(volleys)) if worthwhile else None


def salvos(aiming: Aiming) -> Iterator[Salvo]:
    table, shooter = aiming.table, aiming.shooter
    singly: list[Salvo] = [(each,) for each in dict.fromkeys(shooter.weapons) if each.shoots]
    for salvo in SALVOS(in_force(table, shooter), aiming, singly):
        modes = (FIRE_MODES(in_force(table, shooter, each), aiming, (each,)) for each in salvo)
        distinct: dict[frozenset[Weapon], Salvo] = {}
        for mix in product(*modes):
            distinct.setdefault(frozenset(mix), mix)
        yield from distinct.values()


def _other_uses(aiming: Aiming) -> Iterator[Option[Act]]:
    if aiming.quarry or aiming.order is Order.COVER_FIRE:
        return
    for weapon in dict.fromkeys(aiming.shooter.weapons):
        if weapon.range and not weapon.shoots:
            yield from WEAPON_USES(in_force(aiming.table, aiming.shooter, weapon), aiming)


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
    body, quarry = aiming.shooter.body, aiming.quarry
    enemies = [quarry] if quarry else aiming.table.enemies(aiming.shooter.seat)
    close = [enemy for enemy in enemies if within(body, enemy.body, reach)]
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
    volleys = (
        list(_first_legal_volleys(aiming, weapon)) if weapon.rolls else [_screen(aiming, weapon)]
    )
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
        for spot in chain([enemy.at], around):
            try:
                yield _volley_at(aiming, weapon, spot)
            except Refusal:
                continue
            break


def _screen(aiming: Aiming, weapon: Weapon) -> Volley:
    """A weapon that makes no rolls needs no enemy. It starts just ahead, towards the nearest."""
    shooter = aiming.shooter
    for enemy in _enemies_within(aiming, aiming.table.terrain.width * 2)[:1]:
        ahead = shooter.profile.radius + AREA_RADIUS * 3 // 2
        spot = point_at_bearing(shooter.at, bearing(shooter.at, enemy.at), ahead)
        with suppress(Refusal):
            return _volley_at(aiming, weapon, spot)
    return _volley_at(aiming, weapon, shooter.at)


def _worth(aiming: Aiming, volley: Volley) -> int:
    table, seat = aiming.table, aiming.shooter.seat
    return sum(1 if table.opposed(seat, table[each].seat) else -2 for each in volley.targets)


def _volley_at(aiming: Aiming, weapon: Weapon, spot: Point) -> Volley:
    table, shooter, quarry = aiming.table, aiming.shooter, aiming.quarry
    x, y, z = spot
    if not (0 <= x <= table.terrain.width and 0 <= y <= table.terrain.depth and z >= 0):
        raise Refusal("That point is off the table.")
    if gap_to_point(shooter.body, spot) > weapon.reach + TOLERANCE:
        raise Refusal(f'That point is beyond the {weapon.name}’s range of {weapon.range}".')
    bearer = in_force(table, shooter, weapon)
    blind = not any(sees_spot(table, each, spot) for each in (shooter, *SPOTTERS(bearer, aiming)))
    if blind and not weapon.grenade:
        raise Refusal(f"{shooter.name} cannot see that point.")
    if blind and not can_lob(table, shooter, spot):
        raise Refusal('A grenade clears obstacles only up to 3" high.')
    spread = SPREAD(bearer, aiming, Spread())
    targets = spread.caught(table, shooter, spot) if weapon.rolls else ()
    if quarry and quarry.id not in targets:
        raise Refusal(f"The area must take in {quarry.name}.")
    if weapon.rolls and not any(
        table.opposed(aiming.shooter.seat, table[each].seat) for each in targets
    ):
        raise Refusal("No enemy is in that area.")
    return Volley(weapon, spot, targets, spread, blind)
