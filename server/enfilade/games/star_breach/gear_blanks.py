"""The choices that one soldier has, as the army builder's blanks."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from enfilade.engine.errors import Refusal
from enfilade.games.star_breach.cards import weapon_note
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
from enfilade.games.star_breach.psychic.schools import SCHOOL_OF
from enfilade.games.star_breach.rulebook import RULES
from enfilade_protocol.worksheets import Blank, Filling


def gear_blanks(warband: WarbandList, entry: SoldierEntry, recruit: Recruit) -> Iterator[Blank]:
    """Those with something to choose, or with a choice that should not be there to take back."""
    blanks = *_weapons(warband, entry, recruit), *_training(warband, entry, recruit)
    return (blank for blank in (*blanks, *_body(entry, recruit)) if blank.fillings)


def _weapons(warband: WarbandList, entry: SoldierEntry, recruit: Recruit) -> Iterator[Blank]:
    def fillings(slot: Allowance, *, grenades: bool = False) -> list[Filling]:
        return [
            _priced(name, slot, each.cost, weapon_note(each.weapon(), 1).detail)
            for name, each in weapons_on_offer(warband, entry, slot, grenades=grenades).items()
            if slot.picks
        ]

    needed = entry.primary.picks > 0 and not entry.primary.issued
    yield _one("primary", "Primary weapon", fillings(entry.primary), recruit.primary, needed)
    yield _one("secondary", "Secondary weapon", fillings(entry.secondary), recruit.secondary)
    grenades = fillings(entry.grenades, grenades=True)
    yield _some("grenades", entry.grenades, grenades, recruit.grenades)


def _training(warband: WarbandList, entry: SoldierEntry, recruit: Recruit) -> Iterator[Blank]:
    """Weapons may add to the relics that it can take, and relics to its abilities."""
    with suppress(Refusal):
        entry = entitled(Enlisting(warband, entry, recruit))
    relics = [
        _priced(name, entry.relics, each.cost, RULES.summary(each.effect))
        for name, each in relics_on_offer(warband, entry).items()
    ]
    yield _some("relics", entry.relics, relics, recruit.relics)
    with suppress(Refusal):
        entry = entitled(Enlisting(warband, entry, recruit), relics=True)
    skills = _rules(entry.skills, (skill.name for skill in alpha_skills()))
    yield _some("skills", entry.skills, skills, recruit.skills)
    schooling = entry.abilities
    schools = [Filling(value=each, label=each) for each in schooling.schools]
    implied = [SCHOOL_OF.get(each, "") for each in recruit.abilities[:1]]
    usual = [each for each in (*implied, *schooling.schools) if each in schooling.schools]
    school = _spelled(recruit.school, schools) if recruit.school else next(iter(usual), None)
    if len(schools) > 1 or recruit.school:
        yield _one("school", "Psychic school", schools, school, needed=bool(schools))
    offered = abilities_on_offer(schooling, school if school in schooling.schools else None)
    yield _some("abilities", schooling, _rules(schooling, offered), recruit.abilities)


def _body(entry: SoldierEntry, recruit: Recruit) -> Iterator[Blank]:
    variants = _rules(Allowance(), entry.variants)
    variant = recruit.variant or next(iter(entry.variants), None)
    yield _one("variant", "Variant", variants, variant, needed=bool(variants))
    for key, label, least, most, chosen in (
        ("m", "Movement", entry.m, entry.most_m, recruit.m),
        ("i", "Initiative", entry.i, entry.most_i, recruit.i),
    ):
        values = range(least, most + 1) if least and most else range(0)
        fillings = [Filling(value=each, label=str(each)) for each in values]
        yield _one(key, label, fillings, chosen or next(iter(values), None), needed=bool(values))


def _rules(allowance: Allowance, names: Iterable[str]) -> list[Filling]:
    fresh = (name for name in names if name not in allowance.issued)
    return [_priced(name, allowance, 0, RULES.summary(name)) for name in fresh]


def _priced(name: str, allowance: Allowance, listed: int, detail: str) -> Filling:
    cost = listed if allowance.price is None else allowance.price
    price = f"{cost} cr" if cost and allowance.paid else ""
    return Filling(value=name, label=name, price=price, detail=detail)


def _one(
    key: str, label: str, fillings: Sequence[Filling], pick: str | int | None, needed: bool = False
) -> Blank:
    chosen = () if pick is None else (_spelled(pick, fillings) if isinstance(pick, str) else pick,)
    offered = _including(chosen, fillings)
    return Blank(key=key, label=label, fillings=offered, chosen=chosen, optional=not needed)


def _some(
    key: str, allowance: Allowance, fillings: Sequence[Filling], picks: Sequence[str]
) -> Blank:
    fillings = fillings if allowance.picks else ()
    chosen = tuple(_spelled(pick, fillings) for pick in picks)
    free = f" ({allowance.free} free)" if allowance.free and allowance.paid else ""
    return Blank(
        key=key,
        label=key.title() + free,
        fillings=_including(chosen, fillings),
        chosen=chosen,
        slots=allowance.picks,
        optional=True,
    )


def _spelled(pick: str, fillings: Sequence[Filling]) -> str:
    meant = pick.casefold().split()
    return next((each.label for each in fillings if each.label.casefold().split() == meant), pick)


def _including(chosen: Sequence[str | int], fillings: Sequence[Filling]) -> tuple[Filling, ...]:
    offered = {each.value for each in fillings}
    strays = (each for each in dict.fromkeys(chosen) if each not in offered)
    return *fillings, *(Filling(value=each, label=str(each)) for each in strays)
