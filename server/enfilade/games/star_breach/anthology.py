"""The warbands' lists as people and scripts read them."""

from collections.abc import Iterator
from typing import Any

from enfilade.games.star_breach.catalogue import (
    Allowance,
    Schooling,
    SoldierEntry,
    WarbandList,
    WeaponEntry,
    warband_id,
    warband_lists,
)
from enfilade.games.star_breach.rulebook import RULES

Row = dict[str, Any]


def anthology(only: str | None = None) -> list[Row]:
    """Every warband, or the one with this id or name, as plain data with base values."""
    lists = warband_lists()
    chosen = lists if only is None else [warband_id(only)]
    return [_warband(key, lists[key]) for key in chosen]


def _warband(key: str, warband: WarbandList) -> Row:
    names = [weapon.name for weapon in warband.weapons]
    return {
        "id": key,
        "name": warband.name,
        "rules": [{"name": rule, "summary": RULES.summary(rule)} for rule in warband.rules],
        "soldiers": [_soldier(entry) for entry in warband.soldiers],
        "weapons": [_weapon(each, names.count(each.name) > 1) for each in warband.weapons],
        "relics": [
            relic.model_dump(include={"name", "cost", "only", "unique"})
            | {"summary": RULES.summary(relic.effect)}
            for relic in warband.relics
        ],
    }


def _soldier(entry: SoldierEntry) -> Row:
    facts = {"name", "role", "m", "i", "h", "a", "cost", "unique", "mech", "tag", "rules"}
    return entry.model_dump(include=facts) | {
        "psychic": entry.psychic,
        "loadout": dict(_loadout(entry)),
    }


def _weapon(entry: WeaponEntry, has_namesake: bool) -> Row:
    marked = has_namesake and entry.fits == "mech"
    return entry.model_dump() | {"name": entry.name + " (m)" * marked}


def _loadout(entry: SoldierEntry) -> Iterator[tuple[str, str]]:
    """By the roster's name for each choice."""
    for slot in ("primary", "secondary", "grenades", "relics", "skills", "abilities"):
        if text := _allowance(getattr(entry, slot)):
            yield slot, text
    if entry.melee:
        yield "melee", entry.melee
    if entry.variants:
        yield "variant", " or ".join(entry.variants)
    yield from (
        (k, f"up to {most}") for k, most in (("m", entry.most_m), ("i", entry.most_i)) if most
    )


def _allowance(allowance: Allowance) -> str:
    schools = allowance.schools if isinstance(allowance, Schooling) else ()
    choice = " or ".join(allowance.among or schools)
    price = "at cost" if allowance.price is None else f"at {allowance.price} each"
    terms = (allowance.free, "free"), (allowance.paid, price)
    picks = " and ".join(f"{count} {term}" for count, term in terms if count)
    if choice:
        picks = f"{picks} from {choice}" if picks else f"all of {choice}"
    return ", ".join(filter(None, (*allowance.issued, picks)))
