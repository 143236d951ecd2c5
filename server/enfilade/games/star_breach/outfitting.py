"""One soldier's gear: what its entry allows, and what that costs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.catalogue import (
    Allowance,
    Recruit,
    RelicEntry,
    Schooling,
    SoldierEntry,
    WarbandList,
    WeaponEntry,
    alpha_skills,
    look_up,
)
from enfilade.games.star_breach.mustering import (
    ENTITLEMENT,
    OUTFITTED,
    Enlisting,
    armoury_of,
    charter,
)
from enfilade.games.star_breach.profiles import Profile, Stats
from enfilade.games.star_breach.psychic.schools import SCHOOLS
from enfilade.games.star_breach.rulebook import RULES
from enfilade.geometry import MM
from enfilade_protocol.views import Figure

G = TypeVar("G", WeaponEntry, RelicEntry)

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


def outfit(warband: WarbandList, recruit: Recruit) -> Profile:
    entry = warband.entry(recruit.soldier)
    weapons, weapons_cost = _arm(warband, entry, recruit)
    entry = entitled(Enlisting(warband, entry, recruit))
    relics = _adorn(warband, entry, recruit)
    entry = entitled(Enlisting(warband, entry, recruit), relics=True)
    skills, abilities = _train(entry, recruit), _teach(entry.abilities, recruit)
    if (recruit.m, recruit.i) != (None, None) and not (entry.most_m or entry.most_i):
        raise Refusal("Its movement and initiative are fixed.")
    upgrades = weapons_cost + relics.cost + skills.cost + abilities.cost
    worth = entry.bounty or (ALPHA_BOUNTY if entry.role == "alpha" else entry.cost)
    figure = entry.figure or _figure(entry)
    base, height = _BASE_AND_HEIGHT_MM[figure]
    nature = "Mech" if entry.mech else "Flesh and Blood", *["Psychic"] * entry.psychic
    profile = Profile(
        name=recruit.name or entry.name,
        kind=entry.name,
        role=entry.role,
        mech=entry.mech,
        stats=Stats(entry.m or 0, entry.i or 0, entry.a or 0),
        health=entry.h,
        cost=entry.cost + upgrades,
        bounty=worth + upgrades,
        figure=figure,
        radius=base * MM // 2,
        height=height * MM,
        weapons=tuple(each.weapon() for each in weapons),
        traits=RULES.expand((*nature, *warband.rules, *entry.rules, *_variant(entry, recruit))),
        skills=skills.names,
        relics=relics.names,
        abilities=abilities.names,
    )
    rules = charter(profile.traits, profile.relics)
    return OUTFITTED(rules, Enlisting(warband, entry, recruit), profile)


def entitled(enlisting: Enlisting, *, relics: bool = False) -> SoldierEntry:
    """The entry with the allowances that its weapons, or else its relics, add."""
    if relics:
        rules = _adorn(*enlisting).names
    else:
        rules = tuple(rule for weapon in _arm(*enlisting)[0] for rule in weapon.rules)
    return ENTITLEMENT(charter(rules), enlisting, enlisting.entry)


def weapons_on_offer(
    warband: WarbandList, entry: SoldierEntry, slot: Allowance, *, grenades: bool = False
) -> dict[str, WeaponEntry]:
    """A weapon that the entry names may be taken even if it is listed for another kind of model."""
    if slot.among:
        return {name: _named_weapon(warband, entry, name) for name in slot.among}
    listed = armoury_of(warband, entry).weapons
    return _cheapest(each for each in listed if each.suits(entry) and each.grenade == grenades)


def relics_on_offer(warband: WarbandList, entry: SoldierEntry) -> dict[str, RelicEntry]:
    listed, among = armoury_of(warband, entry).relics, entry.relics.among
    return _cheapest(
        each for each in listed if (each.name in among if among else each.suits(entry))
    )


def abilities_on_offer(schooling: Schooling, school: str | None) -> Sequence[str]:
    return schooling.among or (SCHOOLS[school] if school else ())


def _cheapest(rows: Iterable[G]) -> dict[str, G]:
    kept: dict[str, G] = {}
    for row in rows:
        if row.name not in kept or row.cost < kept[row.name].cost:
            kept[row.name] = row
    return kept


def _named_weapon(warband: WarbandList, entry: SoldierEntry, name: str) -> WeaponEntry:
    rows = (weapon for weapon in warband.weapons if weapon.name == name)
    return max(rows, key=lambda weapon: weapon.suits(entry))


def _figure(entry: SoldierEntry) -> Figure:
    return "mech" if entry.mech else "leader" if entry.role == "alpha" else "light"


def _variant(entry: SoldierEntry, recruit: Recruit) -> tuple[str, ...]:
    if recruit.variant is None:
        return entry.variants[:1]
    return (look_up({each: each for each in entry.variants}, recruit.variant, "its variants"),)


def _take(
    allowance: Allowance, picks: Sequence[str], prices: Mapping[str, int], kind: str
) -> _Gear:
    """The dearest picks are the free ones. Naming issued gear uses up no pick."""
    offered = {name: name for name in (*allowance.issued, *(prices if allowance.picks else ()))}
    chosen = [look_up(offered, pick, f"the {kind} that it may take") for pick in picks]
    for name in allowance.issued:
        if name in chosen:
            chosen.remove(name)
    if len(chosen) > allowance.picks:
        raise Refusal(f"It may choose {allowance.picks} of the {kind}, not {len(chosen)}.")
    costs = sorted(prices[name] if allowance.price is None else allowance.price for name in chosen)
    return _Gear((*allowance.issued, *chosen), sum(costs[: max(0, len(costs) - allowance.free)]))


def _arm(
    warband: WarbandList, entry: SoldierEntry, recruit: Recruit
) -> tuple[list[WeaponEntry], int]:
    costs = []

    def fill(slot: Allowance, picks: Sequence[str | None], kind: str) -> list[WeaponEntry]:
        offered = weapons_on_offer(warband, entry, slot, grenades=kind == "grenades")
        prices = {name: weapon.cost for name, weapon in offered.items()}
        gear = _take(slot, [pick for pick in picks if pick], prices, kind)
        costs.append(gear.cost)
        issued = (_named_weapon(warband, entry, name) for name in slot.issued)
        return [*issued, *(offered[name] for name in gear.names[len(slot.issued) :])]

    held = fill(entry.primary, [recruit.primary], "primary weapons")
    if entry.primary.picks and not held:
        raise Refusal("It needs a primary weapon.")
    held += fill(entry.secondary, [recruit.secondary], "secondary weapons")
    if all(slot.picks and not slot.among for slot in (entry.primary, entry.secondary)):
        held.sort(key=_slot_order)
    if entry.melee:
        held.append(_named_weapon(warband, entry, entry.melee))
    held += fill(entry.grenades, recruit.grenades, "grenades")
    return held, sum(costs)


def _adorn(warband: WarbandList, entry: SoldierEntry, recruit: Recruit) -> _Gear:
    """The relics, by the names of their rules."""
    offered = relics_on_offer(warband, entry)
    prices = {name: relic.cost for name, relic in offered.items()}
    relics = _take(entry.relics, recruit.relics, prices, "relics")
    listed = {relic.name: relic for relic in warband.relics} | offered
    return relics._replace(names=tuple(listed[name].effect for name in relics.names))


def _teach(schooling: Schooling, recruit: Recruit) -> _Gear:
    """With no school named, it follows that of its first pick, or else its first."""
    schools = {school: school for school in schooling.schools}
    first = [pick.strip().casefold() for pick in recruit.abilities[:1]]
    fitting = (s for s in schools if any(a.casefold() in first for a in SCHOOLS[s]))
    school = next(fitting, next(iter(schools), None))
    if recruit.school:
        school = look_up(schools, recruit.school, "the schools that it may follow")
    offered = abilities_on_offer(schooling, school)
    if not schooling.picks:
        schooling = schooling.model_copy(update={"issued": (*offered, *schooling.issued)})
    abilities = _take(schooling, recruit.abilities, dict.fromkeys(offered, 0), "abilities")
    if twice := [name for name in abilities.names if abilities.names.count(name) > 1]:
        raise Refusal(f"It has {twice[0]} twice.")
    return abilities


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
