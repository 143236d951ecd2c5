"""The Nomadic Raiders."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from enfilade.games.star_breach.catalogue import SoldierEntry
from enfilade.games.star_breach.mustering import ARMOURY, LINEUP_FAULTS, Armoury, Charter, Lineup
from enfilade.games.star_breach.psychic.casting import shifting_power
from enfilade.games.star_breach.rulebook import AURAS, CIRCUMSTANCES, RULES, Aura
from enfilade.games.star_breach.rules.contraband import contraband, well_connected
from enfilade.games.star_breach.rules.kinship import alpha_of
from enfilade.games.star_breach.sight import near, sees
from enfilade.games.star_breach.table import Soldier, Table

THICK_AS_THIEVES = RULES.define(
    "Thick as Thieves", 'The 1st Mate has the Captain’s skills while in sight of him within 12".'
)


def _borrowed_skills(table: Table, soldier: Soldier) -> tuple[str, ...]:
    captain = alpha_of(table, soldier) if soldier.profile.kind == "1st Mate" else None
    if captain and near(soldier, [captain], 12) and sees(table, soldier, captain):
        return captain.profile.skills
    return ()


THICK_AS_THIEVES.on(CIRCUMSTANCES)(lambda bearer, table: _borrowed_skills(table, bearer))


@THICK_AS_THIEVES.on(AURAS)
def _pass_on(bearer: Soldier, table: Table) -> list[Aura]:
    """Auras are heard before conditions, so those of borrowed skills must be asked for here."""
    if skills := _borrowed_skills(table, bearer):
        stand_in = bearer.changed(profile=replace(bearer.profile, traits=(), skills=skills))
        return AURAS([stand_in], table)
    return []


BLACK_MARKET_GOODS = RULES.define(
    "Black Market Goods",
    "Takes relics, and from initiative 4 weapons, from the Legion, the Coven and the L’Orani. No "
    "two soldiers may have the same one.",
)


@BLACK_MARKET_GOODS.on(ARMOURY)
def _fence(bearer: Charter, entry: SoldierEntry, own: Armoury) -> Armoury:
    weapons, relics = contraband()
    stolen = (weapon for weapon in weapons if well_connected(entry) and not weapon.grenade)
    return Armoury((*own.weapons, *stolen), (*own.relics, *relics))


@BLACK_MARKET_GOODS.on(LINEUP_FAULTS)
def _one_of_each(bearer: Charter, lineup: Lineup) -> Iterator[str]:
    plentiful = [weapon.name for weapon in lineup.warband.weapons]
    holders = Counter(
        name
        for profile in lineup.profiles
        for name in dict.fromkeys((*(weapon.name for weapon in profile.weapons), *profile.relics))
    )
    for name, count in holders.items():
        if count > 1 and name not in plentiful:
            yield f"The black market has only one soldier’s {name}, and {count} have it."


shifting_power(
    RULES.define(
        "Wandering Mage", "Knows the one school that its roster names, at +1 power level."
    ),
    1,
)
