"""The Resistance."""

from enfilade.games.star_breach.catalogue import SoldierEntry
from enfilade.games.star_breach.mustering import ARMOURY, Armoury, Charter
from enfilade.games.star_breach.profiles import Stats
from enfilade.games.star_breach.rulebook import RULES
from enfilade.games.star_breach.rules.contraband import contraband, well_connected
from enfilade.games.star_breach.stats import CHANGES
from enfilade.games.star_breach.table import Phase

BLEEDING_HEARTS = RULES.define("Bleeding Hearts", "+1 movement and initiative in turns 1 and 2.")
BLEEDING_HEARTS.on(CHANGES)(lambda bearer, table: [Stats(move=1, initiative=1)] * (table.turn <= 2))

WEAPONS_OF_REBELLION = RULES.define(
    "Weapons of Rebellion",
    "From initiative 4, buys weapons and grenades from the Legion, the Coven and the L’Orani, for "
    "at least 1 credit each.",
)


@WEAPONS_OF_REBELLION.on(ARMOURY)
def _smuggle(bearer: Charter, entry: SoldierEntry, own: Armoury) -> Armoury:
    foreign = contraband().weapons if well_connected(entry) else ()
    priced = (weapon.model_copy(update={"cost": max(1, weapon.cost)}) for weapon in foreign)
    return own._replace(weapons=(*own.weapons, *priced))


RULES.define("Token of the Resistance", "+1 initiative in the special phase.").on(CHANGES)(
    lambda bearer, table: [Stats(initiative=1)] * (table.phase is Phase.SPECIAL)
)
