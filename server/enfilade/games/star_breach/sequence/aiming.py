"""The ranged attacks that a soldier may declare, and whether an aim is legal."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

from enfilade.engine.asking import Option
from enfilade.engine.errors import Refusal
from enfilade.engine.hooks import Adjust, Gather
from enfilade.engine.parameters import Parameter, Pieces, Template, Values
from enfilade.engine.state import Frozen
from enfilade.games.star_breach.profiles import Weapon
from enfilade.games.star_breach.rulebook import in_force
from enfilade.games.star_breach.sequence.acts import Act, barred
from enfilade.games.star_breach.sequence.areas import AreaFire
from enfilade.games.star_breach.sequence.forecasts import preview_attack
from enfilade.games.star_breach.sequence.shooting import AREA_RADIUS, Attack, Spread, Volley
from enfilade.games.star_breach.sequence.shots import CAN_BE_SHOT, Shot
from enfilade.games.star_breach.sight import nearest_within, sees
from enfilade.games.star_breach.table import Order, Soldier, Table
from enfilade.geometry import regular_polygon, within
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


def _can_be_shot(aiming: Aiming, weapon: Weapon, target: Soldier) -> bool:
    shot = Shot(aiming.table, aiming.shooter, aiming.order, weapon, target, aiming.response)
    return CAN_BE_SHOT(in_force(aiming.table, target), shot, True)


def _at_one_target(aiming: Aiming, weapon: Weapon, name: str) -> _Sights:
    table = aiming.table
    enemies = [aiming.quarry] if aiming.quarry else table.enemies(aiming.shooter.seat)
    targets = [
        enemy.id
        for enemy in nearest_within(aiming.shooter, enemies, weapon.reach)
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
    table, shooter = aiming.table, aiming.shooter
    bearer = in_force(table, shooter, weapon)
    spotters, spread = SPOTTERS(bearer, aiming), SPREAD(bearer, aiming, Spread())
    fire = AreaFire(table, shooter, weapon, spread, spotters, aiming.quarry)
    reach, label = weapon.reach + shooter.profile.radius, f"Aim of the {weapon.name}"
    parameter = Template(name, label, shooter.at, reach, _AREA_OUTLINE, "aim", fire.suggested().aim)
    return _Sights(weapon, parameter, lambda values: fire.at(values[parameter]))
