"""Models as the catalogue fields them, on top of `skirmish`."""

from enfilade.games.star_breach.rosters import muster
from tests.games.star_breach.seance import fielded
from tests.games.star_breach.skirmish import A, model, point
from tests.harness.sitting import choose

TARGET = [model((10, 30))]
RIFLEMAN = model((10, 10), "Bolt Rifle")
FIRE = choose("Fire: Bolt Rifle", A)
ASSAULT = choose("Assault", A)
KILL = [6, 6, 1, 1]
BY_TWO = [4, 4, 3, 3]
"""A Bolt Rifle's hit for 5 damage, which is 3 wounds through the usual armour."""
WIN_BY_4 = [5, 5, 3, 3]
"""Between equals, at a shot or in close combat."""


def enlisted(at, warband, soldier, **more):
    state = {key: more.pop(key) for key in ("health", "order", "down") if key in more}
    return point(*at), fielded(warband, soldier=soldier, **more), state


def bearing(*relics, weapon="Bolt Rifle", **more):
    return model((10, 10), weapon, relics=relics, **more)


def mustered(warband, *soldiers):
    return muster({"name": "Mine", "warband": warband, "soldiers": soldiers}, 120).profiles


def use(relic, piece=None):
    return choose(f"Use {relic}", piece)
