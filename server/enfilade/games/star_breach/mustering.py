"""The hooks by which rules speak while a warband is being built, before there is a table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from enfilade.engine.hooks import Adjust, Gather
from enfilade.games.star_breach.catalogue import (
    Recruit,
    RelicEntry,
    SoldierEntry,
    WarbandList,
    WeaponEntry,
    warband_lists,
)
from enfilade.games.star_breach.profiles import Profile
from enfilade.games.star_breach.rulebook import RULES


class Charter(NamedTuple):
    """The bearer for these hooks: the rules of a warband, or of one soldier and its gear."""

    rules: tuple[str, ...]


class Armoury(NamedTuple):
    weapons: tuple[WeaponEntry, ...]
    relics: tuple[RelicEntry, ...]


class Enlisting(NamedTuple):
    warband: WarbandList
    entry: SoldierEntry
    recruit: Recruit


class Lineup(NamedTuple):
    warband: WarbandList
    profiles: Sequence[Profile]


ARMOURY: Adjust[Charter, SoldierEntry, Armoury] = Adjust()
"""The lists that a soldier shops from. Of two rows with one name, it pays for the cheaper."""

ENTITLEMENT: Adjust[Charter, Enlisting, SoldierEntry] = Adjust()
"""What gear makes of a soldier's allowances. Heard by its weapons, and later by its relics."""

OUTFITTED: Adjust[Charter, Enlisting, Profile] = Adjust()
"""The finished profile. Heard by its traits and its relics, which may raise `Refusal`."""

MANY_ALPHAS: Adjust[Charter, Lineup, bool] = Adjust()
"""Whether the warband may have more than one Alpha."""

LINEUP_FAULTS: Gather[Charter, Lineup, str] = Gather()
"""Why these soldiers may not take the field together. Heard by the warband and their traits."""


def charter(*rules: Iterable[str]) -> list[Charter]:
    return [Charter(RULES.expand(rule for group in rules for rule in group))]


def armoury_of(warband: WarbandList, entry: SoldierEntry) -> Armoury:
    return ARMOURY(charter(warband.rules), entry, Armoury(warband.weapons, warband.relics))


def lineup_faults(warband: WarbandList, profiles: Sequence[Profile]) -> Iterator[str]:
    """Everything but costs: Alphas, unique soldiers and relics, and the warband's own rules."""
    lineup, rules = Lineup(warband, profiles), charter(warband.rules, *(p.traits for p in profiles))
    alphas = sum(profile.role == "alpha" for profile in profiles)
    if MANY_ALPHAS(rules, lineup, False):
        yield from ["A warband needs at least one Alpha."] * (not alphas)
    elif alphas != 1:
        yield f"A warband needs exactly one Alpha, not {alphas}."
    relics = (relic for each in warband_lists().values() for relic in each.relics)
    unique = {each.name for each in warband.soldiers if each.unique}
    unique |= {each.name for each in relics if each.unique}
    taken = Counter(name for profile in profiles for name in (profile.kind, *profile.relics))
    for name, count in taken.items():
        if count > 1 and name in unique:
            yield f"A warband may have only one {name}."
    yield from LINEUP_FAULTS(rules, lineup)
