"""Random load-outs, for drafted rosters."""

from collections.abc import Sequence
from random import Random

from enfilade.games.star_breach.catalogue import (
    Allowance,
    Recruit,
    SoldierEntry,
    WarbandList,
    alpha_skills,
)
from enfilade.games.star_breach.mustering import Enlisting
from enfilade.games.star_breach.outfitting import (
    abilities_on_offer,
    entitled,
    relics_on_offer,
    weapons_on_offer,
)


def random_recruit(warband: WarbandList, entry: SoldierEntry, chance: Random) -> Recruit:
    """A legal line for this entry. Whether it suits the rest of a roster is for the caller."""

    def arms(slot: Allowance, *, grenades: bool = False, least: int = 0) -> tuple[str, ...]:
        offered = weapons_on_offer(warband, entry, slot, grenades=grenades)
        return _some(slot, list(offered), chance, least)

    recruit = Recruit(
        soldier=entry.name,
        primary=next(iter(arms(entry.primary, least=1)), None),
        secondary=next(iter(arms(entry.secondary)), None),
        grenades=arms(entry.grenades, grenades=True),
        variant=chance.choice(entry.variants) if entry.variants else None,
        m=chance.randint(entry.m, entry.most_m) if entry.m and entry.most_m else None,
        i=chance.randint(entry.i, entry.most_i) if entry.i and entry.most_i else None,
    )
    entry = entitled(Enlisting(warband, entry, recruit))
    relics = _some(entry.relics, list(relics_on_offer(warband, entry)), chance)
    school = chance.choice(entry.abilities.schools) if entry.abilities.schools else None
    named = school if len(entry.abilities.schools) > 1 else None
    recruit = recruit.model_copy(update={"relics": relics, "school": named})
    entry = entitled(Enlisting(warband, entry, recruit), relics=True)
    abilities = _some(entry.abilities, abilities_on_offer(entry.abilities, school), chance)
    return recruit.model_copy(update={"skills": _skills(entry, chance), "abilities": abilities})


def _count(allowance: Allowance, chance: Random) -> int:
    return allowance.free + chance.randint(0, allowance.paid)


def _some(
    allowance: Allowance, offered: Sequence[str], chance: Random, least: int = 0
) -> tuple[str, ...]:
    fresh = [name for name in offered if name not in allowance.issued]
    count = max(_count(allowance, chance), min(least, allowance.picks))
    return tuple(chance.sample(fresh, min(count, len(fresh))))


def _skills(entry: SoldierEntry, chance: Random) -> tuple[str, ...]:
    """A skill that builds on a known one is favoured, or the third in a line would be rare."""
    known = list(entry.skills.issued)
    for _ in range(_count(entry.skills, chance)):
        open_ = [s for s in alpha_skills() if s.name not in known and s.requires in (None, *known)]
        weights = [4 if skill.requires else 1 for skill in open_]
        known.append(chance.choices(open_, weights)[0].name)
    return tuple(known[len(entry.skills.issued) :])
