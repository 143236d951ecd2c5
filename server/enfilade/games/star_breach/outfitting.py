"""One soldier's gear: what its entry allows, and what that costs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.catalogue import (
    Allowance,
    Recruit,
    SoldierEntry,
    WarbandList,
    WeaponEntry,
    alpha_skills,
)
from enfilade.games.star_breach.profiles import Profile, Stats, Weapon
from enfilade.games.star_breach.rulebook import RULES
from enfilade.geometry import MM
from enfilade_protocol.views import Figure

V = TypeVar("V")

ALPHA_BOUNTY = 55

_BASE_AND_HEIGHT_MM: dict[Figure, tuple[int, int]] = {
    "light": (25, 32),
    "heavy": (32, 36),
    "leader": (32, 38),
    "remote": (25, 24),
    "beast": (32, 32),
    "mech": (50, 55),
}


class _Gear(NamedTuple):
    names: tuple[str, ...]
    cost: int


def look_up(entries: Mapping[str, V], name: str, where: str) -> V:
    """Letter case and spacing do not matter."""
    for key, entry in entries.items():
        if key.casefold().split() == name.casefold().split():
            return entry
    raise Refusal(f"{name[:64]!r} is not among {where} ({', '.join(entries) or 'none'}).")


def outfit(warband: WarbandList, recruit: Recruit) -> Profile:
    entries = {entry.name: entry for entry in warband.soldiers}
    entry = look_up(entries, recruit.soldier, f"the soldiers of the {warband.name}")
    weapons, weapons_cost = _arm(warband, entry, recruit)
    prices = {r.name: r.cost for r in warband.relics if not r.only or entry.name in r.only}
    relics = _take(entry.relics, recruit.relics, prices, "relics")
    skills = _train(entry, recruit)
    cost = entry.cost + weapons_cost + relics.cost + skills.cost
    figure = entry.figure or _figure(entry)
    base, height = _BASE_AND_HEIGHT_MM[figure]
    body = "Mech" if entry.mech else "Flesh and Blood"
    return Profile(
        name=recruit.name or entry.name,
        kind=entry.name,
        role=entry.role,
        mech=entry.mech,
        stats=Stats(entry.m, entry.i, entry.a),
        health=entry.h,
        cost=cost,
        bounty=cost - entry.cost + ALPHA_BOUNTY if entry.role == "alpha" else cost,
        figure=figure,
        radius=base * MM // 2,
        height=height * MM,
        weapons=weapons,
        traits=RULES.expand((body, *warband.rules, *entry.rules)),
        skills=skills.names,
        relics=relics.names,
    )


def _figure(entry: SoldierEntry) -> Figure:
    return "mech" if entry.mech else "leader" if entry.role == "alpha" else "light"


def _take(
    allowance: Allowance, picks: Sequence[str], prices: Mapping[str, int], kind: str
) -> _Gear:
    """The dearest picks are the free ones. Naming issued gear uses up no pick."""
    offered = {name: name for name in (*allowance.issued, *(allowance.among or prices))}
    chosen = [look_up(offered, pick, f"the {kind} that it may take") for pick in picks]
    for name in allowance.issued:
        if name in chosen:
            chosen.remove(name)
    if len(chosen) > (most := allowance.free + allowance.paid):
        raise Refusal(f"It may choose {most} of the {kind}, not {len(chosen)}.")
    costs = sorted(prices[name] if allowance.price is None else allowance.price for name in chosen)
    return _Gear((*allowance.issued, *chosen), sum(costs[: max(0, len(costs) - allowance.free)]))


def _arm(
    warband: WarbandList, entry: SoldierEntry, recruit: Recruit
) -> tuple[tuple[Weapon, ...], int]:
    fits = "mech" if entry.mech else "soldier", "either"
    suited = {weapon.name: weapon for weapon in warband.weapons if weapon.fits in fits}
    # A weapon that the entry names is taken even if it is listed for the other kind of model.
    armoury = {weapon.name: weapon for weapon in warband.weapons} | suited
    guns = {name: weapon.cost for name, weapon in suited.items() if not weapon.grenade}
    bombs = {name: weapon.cost for name, weapon in suited.items() if weapon.grenade}
    named = (*entry.primary.among, *entry.secondary.among)
    prices = {name: armoury[name].cost for name in named}
    slots = [
        _take(
            slot, [pick] if pick else [], guns | prices if slot.among else guns, f"{kind} weapons"
        )
        for slot, pick, kind in (
            (entry.primary, recruit.primary, "primary"),
            (entry.secondary, recruit.secondary, "secondary"),
        )
    ]
    if not slots[0].names:
        raise Refusal("It needs a primary weapon.")
    held = [armoury[name] for slot in slots for name in slot.names]
    if entry.primary.paid and entry.secondary.paid:
        held.sort(key=_slot_order)
    grenades = _take(entry.grenades, recruit.grenades, bombs, "grenades")
    weapons = *held, *(armoury[name] for name in grenades.names)
    return tuple(each.weapon() for each in weapons), sum(gear.cost for gear in (*slots, grenades))


def _slot_order(weapon: WeaponEntry) -> tuple[bool, int]:
    """Of two freely chosen weapons, the ranged one is the primary; or else the dearer."""
    return not weapon.range, -weapon.cost


def _train(entry: SoldierEntry, recruit: Recruit) -> _Gear:
    prices = {skill.name: 0 for skill in alpha_skills()}
    skills = _take(entry.skills, recruit.skills, prices, "skills")
    for skill in alpha_skills():
        if skills.names.count(skill.name) > 1:
            raise Refusal(f"It has {skill.name} twice.")
        if skill.name in skills.names and skill.requires not in (None, *skills.names):
            raise Refusal(f"{skill.name} needs {skill.requires}.")
    return skills
