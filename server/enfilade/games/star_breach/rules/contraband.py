"""The armouries from which other warbands borrow."""

from enfilade.games.star_breach.catalogue import SoldierEntry, warband_lists
from enfilade.games.star_breach.mustering import Armoury

_SUPPLIERS = "legion", "coven", "lorani"


def contraband() -> Armoury:
    suppliers = [warband_lists()[each] for each in _SUPPLIERS]
    return Armoury(
        tuple(weapon for each in suppliers for weapon in each.weapons),
        tuple(relic for each in suppliers for relic in each.relics),
    )


def well_connected(entry: SoldierEntry) -> bool:
    """Only those with a base initiative of 4 or more can come by foreign weapons."""
    return (entry.i or 0) >= 4
